#include "lint/lint.hpp"

#include <algorithm>

#include "classify/type_text.hpp"
#include "lint/dropped_code.hpp"
#include "lint/host_views.hpp"
#include "lint/refusals.hpp"
#include "lint/rules.hpp"
#include "lint/target_remedies.hpp"
#include "model/gaps/kinds.hpp"
#include "model/names/arrays.hpp"
#include "model/rows/foreign.hpp"
#include "model/rows/glob.hpp"
#include "model/rows/usage.hpp"
#include "render/text_table.hpp"
#include "support/word_list.hpp"

namespace kstat {
namespace {

const Suspect* first_pointer(const Suspects& suspects, PointerKind pointed) {
  const auto found = std::find_if(suspects.members.begin(), suspects.members.end(), [&](const Suspect& one) {
    return one.held == Held::raw_pointer && one.pointed == pointed && one.touch != Touch::never &&
           !is_view_type(one.type) && (pointed != PointerKind::unknown || one.pointee_holds.empty());
  });
  return found != suspects.members.end() ? &*found : nullptr;
}

void add_pointer_gaps(const KernelRow& row, const Suspects& suspects, Gaps& gaps) {
  if (const Suspect* const unseen = first_pointer(suspects, PointerKind::unknown))
    gaps.add(
        {.kind = &gap::unseen_pointers, .count = 1, .names = {unseen->path + " in " + render::elided(row.name, 60)}});
  if (first_pointer(suspects, PointerKind::nowhere) != nullptr ||
      first_pointer(suspects, PointerKind::allocation) != nullptr)
    gaps.add(gap::later_pointers);
}

// A graver finding sorts first.
std::pair<Severity, bool> gravity(const LintFinding& finding) { return {finding.severity, finding.is_harmless}; }

class Linter {
 public:
  Linter(const Profile& profile, const LintOptions& options)
      : options_(options), pointers_(profile), used_(options.exceptions.size()) {
    result_.strict = options.strict;
  }

  void add(const KernelRow& row) {
    if (row.is_kokkos_own() || row.placement.mechanism == Mechanism::host) return;
    const Suspects suspects = suspects_of(row, pointers_);
    const std::size_t before = result_.findings.size();
    if (row.site != nullptr) apply(kernel_rules(), row, {{{.row = &row}, row.name}});
    for (const Suspect& suspect : suspects.members) {
      // An abort, or code that was dropped, stays so on any GPU.
      if (options_.gpu_reads_host_memory && !suspect.holds_code && suspect.touch < Touch::dropped) continue;
      apply(member_rules(), suspect,
            {{{.row = &row}, row.name, suspect.path, suspect.type}, suspect.touch == Touch::never});
    }
    Gaps gaps;
    result_.checked += suspects.is_whole ? 1 : 0;
    if (!suspects.is_whole)
      gaps.add(row.bypasses_hook() && !is_foreign(row) ? gap::bypassed_captures : gap::no_debug_info);
    if (row.site != nullptr && row.site->backend <= Backend::host) gaps.add(gap::host_build);
    add_pointer_gaps(row, suspects, gaps);
    if (result_.findings.size() != before && row.code != nullptr && !row.code->reads.are_known())
      gaps.add({.kind = &gap::unread_code, .count = 1, .names = {why_unread(*row.code)}});
    // A finding about a member already says why the code is gone.
    const auto explains = [](const Suspect& one) { return one.touch == Touch::dropped || one.touch == Touch::aborts; };
    if (std::none_of(suspects.members.begin(), suspects.members.end(), explains))
      add(dropped_code_rule, dropped_code(row, gaps), {{{.row = &row}, row.name}});
    add(cannot_launch_rule, refused_launch(row, gaps), {{{.row = &row}, row.name}});
    result_.gaps.add(gaps);
    if (!options_.notes_unseen) return;
    if (row.code == nullptr || !row.code->reads.are_known()) gaps.add(gap::unread_code);
    note_unseen(&row, gaps);
  }

  void add_host_code(const Profile& profile) {
    for (const auto& [access, fault] : views_on_host(profile, result_.gaps))
      add(view_on_host_rule, fault, {{{.source = access->source}, access->function, {}, {}, access->function}});
    Gaps gaps = result_.gaps.only({&gap::unread_host_code});
    if (!profile.has_gpu_site()) gaps.add(gap::host_build);
    note_unseen(nullptr, gaps);
  }

  LintResult result() && {
    for (std::size_t i = 0; i < used_.size(); ++i) {
      const Exception& line = options_.exceptions[i];
      const bool is_for_gpu_build =
          is_listed_in(line.rule, "host-view cannot-launch device-view-on-host dropped-code") &&
          result_.gaps.count(gap::host_build) != 0;
      if (used_[i] || is_for_gpu_build) continue;
      result_.gaps.add(
          gap::unused_exception,
          line.place + ": '" + line.kernel + (line.member == "*" ? "'" : "' with the member '" + line.member + "'"));
    }
    const std::vector<std::string_view> rules = lint_rule_names();
    const auto order = [&](const LintFinding& one) {
      return std::tuple(gravity(one), std::find(rules.begin(), rules.end(), one.rule), std::string_view(one.name));
    };
    std::stable_sort(result_.findings.begin(), result_.findings.end(),
                     [&](const LintFinding& a, const LintFinding& b) { return order(a) < order(b); });
    return std::move(result_);
  }

 private:
  void note_unseen(const KernelRow* row, const Gaps& gaps) {
    for (const BlindSpot& spot : blind_spots()) {
      if (gaps.count(*spot.gap) != 0) result_.unseen.emplace(row, spot.gap);
    }
  }

  // `finding` says what the subject is, and each rule that fits fills in the rest.
  template <class Subject>
  void apply(const std::vector<LintRule<Subject>>& rules, const Subject& subject, const LintFinding& finding) {
    for (const LintRule<Subject>& rule : rules) {
      if (!rule.test(subject)) continue;
      const bool is_sure = rule.is_certain != nullptr && rule.is_certain(subject);
      LintFinding placed = finding;
      if (rule.source != nullptr) placed.source = rule.source(subject);
      add({rule.name, rule.title, rule.remedy}, Fault{is_sure, rule.message(subject)}, std::move(placed));
    }
  }

  void add(const FaultRule& rule, const std::optional<Fault>& fault, LintFinding finding) {
    if (!fault) return;
    finding.rule = rule.name;
    finding.severity = fault->is_sure ? Severity::error : Severity::warning;
    finding.fails = fails_at(finding.severity, options_.strict);
    finding.message = fault->message;
    finding.title = rule.title;
    finding.remedy = rule.remedy;
    if (is_excepted(finding)) {
      ++result_.excepted;
    } else {
      result_.findings.push_back(std::move(finding));
    }
  }

  bool is_excepted(const LintFinding& finding) {
    if (used_.empty()) return false;
    const std::vector<std::string> names =
        finding.row != nullptr
            ? names_of(*finding.row)
            : std::vector{finding.name, source_text(finding), std::string(without_folder(finding.source.file))};
    bool is_silenced = false;
    for (std::size_t i = 0; i < used_.size(); ++i) {
      const Exception& line = options_.exceptions[i];
      const auto fits = [&](const std::string& name) { return glob_matches(line.kernel, name); };
      if (glob_matches(line.rule, finding.rule) && glob_matches(line.member, finding.member.value_or("")) &&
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

std::size_t LintResult::count(Severity severity) const {
  const auto has_it = [&](const LintFinding& finding) { return finding.severity == severity; };
  return static_cast<std::size_t>(std::count_if(findings.begin(), findings.end(), has_it));
}

bool LintResult::passes() const {
  const auto fails = [](const LintFinding& finding) { return finding.fails; };
  return std::none_of(findings.begin(), findings.end(), fails) && !gaps.fail(strict);
}

LintResult lint(const Profile& profile, const std::vector<KernelRow>& rows, const LintOptions& options) {
  Linter linter(profile, options);
  for (const KernelRow& row : rows) linter.add(row);
  linter.add_host_code(profile);
  LintResult result = std::move(linter).result();
  if (!rows.empty() && rows.front().has_partner.has_value()) result.gaps = with_target_remedies(result.gaps);
  return result;
}

}  // namespace kstat
