#include "lint/lint.hpp"

#include <algorithm>

#include "model/names/arrays.hpp"
#include "model/rows/glob.hpp"
#include "model/rows/usage.hpp"

namespace kstat {
namespace {

std::string_view member_of(const Finding& finding) {
  return finding.subject.suspect != nullptr ? finding.subject.suspect->path : std::string_view();
}

bool has_pointer(const Suspects& suspects, PointerKind pointed) {
  return std::any_of(suspects.members.begin(), suspects.members.end(), [&](const Suspect& one) {
    return one.held == Held::raw_pointer && one.pointed == pointed && one.touch != Touch::never &&
           !is_view_type(one.type) && (pointed != PointerKind::unknown || one.pointee_holds.empty());
  });
}

// The worse comes first.
std::pair<Severity, bool> gravity(const Finding& finding) { return {finding.severity, is_harmless(finding)}; }

class Linter {
 public:
  Linter(const Profile& profile, const LintOptions& options)
      : options_(options), pointers_(profile), used_(options.exceptions.size()) {}

  void add(const KernelRow& row, Coverage& coverage) {
    if (row.is_kokkos_own() || row.placement.mechanism == Mechanism::host) return;
    Suspects suspects = suspects_of(row, pointers_);
    ++(suspects.is_whole ? result_.checked : coverage.without_members);
    coverage.of_host_build += row.site != nullptr && row.site->backend <= Backend::host ? 1 : 0;
    coverage.unseen_pointers += has_pointer(suspects, PointerKind::unknown) ? 1U : 0U;
    coverage.glimpsed_pointers +=
        has_pointer(suspects, PointerKind::nowhere) || has_pointer(suspects, PointerKind::allocation) ? 1U : 0U;
    if (row.site != nullptr) judge({.row = &row});
    const std::size_t before = result_.findings.size();
    for (Suspect& suspect : suspects.members) {
      // An abort, or code that was dropped, stays so on any GPU.
      if (options_.gpu_reads_host_memory && !suspect.holds_code && suspect.touch < Touch::dropped) continue;
      if (!judge({.row = &row, .suspect = &result_.suspects.emplace_back(std::move(suspect))}))
        result_.suspects.pop_back();
    }
    if (result_.findings.size() != before && row.code != nullptr && !row.code->reads.are_known()) {
      ++coverage.with_unread_code;
      coverage.why_unread = why_unread(*row.code);
    }
  }

  LintResult result(Coverage coverage) && {
    for (std::size_t i = 0; i < used_.size(); ++i) {
      const Exception& line = options_.exceptions[i];
      const bool is_for_gpu_build = line.rule == "host-view" && coverage.of_host_build != 0;
      if (!used_[i] && !is_for_gpu_build)
        coverage.unused_exceptions.push_back(line.place + ": '" + line.kernel +
                                             (line.member == "*" ? "'" : "' with the member '" + line.member + "'"));
    }
    const auto order = [](const Finding& one) {
      return std::tuple(gravity(one), one.kind, std::string_view(one.subject.row->name));
    };
    std::stable_sort(result_.findings.begin(), result_.findings.end(),
                     [&](const Finding& a, const Finding& b) { return order(a) < order(b); });
    result_.coverage = std::make_unique<Coverage>(std::move(coverage));
    result_.gaps = findings_of({.coverage = result_.coverage.get()}, options_.strict, Scope::lint);
    return std::move(result_);
  }

 private:
  // Returns whether it kept a finding.
  bool judge(const Examined& subject) {
    const std::size_t before = result_.findings.size();
    for (const Finding& finding : findings_of(subject, options_.strict, Scope::lint)) {
      is_excepted(finding) ? void(++result_.excepted) : result_.findings.push_back(finding);
    }
    return result_.findings.size() != before;
  }

  bool is_excepted(const Finding& finding) {
    if (used_.empty()) return false;
    const std::vector<std::string> names = names_of(*finding.subject.row);
    bool is_silenced = false;
    for (std::size_t i = 0; i < used_.size(); ++i) {
      const Exception& line = options_.exceptions[i];
      const auto fits = [&](const std::string& name) { return glob_matches(line.kernel, name); };
      if (glob_matches(line.rule, finding.kind->name) && glob_matches(line.member, member_of(finding)) &&
          std::any_of(names.begin(), names.end(), fits)) {
        used_[i] = is_silenced = true;
      }
    }
    return is_silenced;
  }

  const LintOptions& options_;
  PointerFacts pointers_;
  std::vector<bool> used_;
  LintResult result_;
};

}  // namespace

bool is_harmless(const Finding& finding) {
  return finding.subject.suspect != nullptr && finding.subject.suspect->touch == Touch::never;
}

std::size_t LintResult::count(Severity severity) const {
  const auto has_it = [&](const Finding& finding) { return finding.severity == severity; };
  return static_cast<std::size_t>(std::count_if(findings.begin(), findings.end(), has_it));
}

bool LintResult::passes() const {
  const auto fails = [](const Finding& finding) { return finding.fails; };
  return std::none_of(findings.begin(), findings.end(), fails) && std::none_of(gaps.begin(), gaps.end(), fails);
}

std::vector<Finding> LintResult::listed() const {
  std::vector<Finding> all = findings;
  std::copy_if(gaps.begin(), gaps.end(), std::back_inserter(all),
               [](const Finding& gap) { return gap.severity != Severity::note; });
  return all;
}

LintResult lint(const Profile& profile, const std::vector<KernelRow>& rows, const LintOptions& options) {
  Coverage coverage = coverage_of_inputs({"the input", profile, {}}, nullptr);
  if (lists_unhooked_kernels(rows)) coverage.unhooked_files.clear();
  coverage.unread_folders = options.unread_folders;
  Linter linter(profile, options);
  for (const KernelRow& row : rows) linter.add(row, coverage);
  return std::move(linter).result(std::move(coverage));
}

void keep_new_findings(LintResult& result, const LintResult& before, const std::vector<KernelChange>& changes) {
  using Key = std::tuple<const KernelRow*, const FindingKind*, std::string_view>;
  std::map<Key, std::pair<Severity, bool>> known;
  for (const Finding& old : before.findings)
    known.try_emplace({old.subject.row, old.kind, member_of(old)}, gravity(old));
  std::multimap<const KernelRow*, const KernelRow*> partners;
  for (const KernelChange& change : changes) {
    if (change.before != nullptr && change.after != nullptr && !change.guessed)
      partners.emplace(change.after, change.before);
  }
  const auto is_old = [&](const Finding& finding) {
    const auto [first, last] = partners.equal_range(finding.subject.row);
    return std::any_of(first, last, [&](const auto& partner) {
      const auto old = known.find({partner.second, finding.kind, member_of(finding)});
      return old != known.end() && old->second <= gravity(finding);
    });
  };
  const std::size_t all = result.findings.size();
  result.findings.erase(std::remove_if(result.findings.begin(), result.findings.end(), is_old), result.findings.end());
  result.in_baseline = all - result.findings.size();
}

}  // namespace kstat
