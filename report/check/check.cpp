#include "check/check.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <iterator>
#include <unordered_set>

#include "diff/gaps.hpp"
#include "model/findings/slow_code.hpp"
#include "model/gaps/kinds.hpp"
#include "model/rows/glob.hpp"
#include "model/tuning/tuning_gaps.hpp"
#include "read/load/input_gaps.hpp"
#include "steps/gaps.hpp"
#include "steps/phrases.hpp"
#include "support/error.hpp"

namespace kstat {
namespace {

bool goes_to_gpu(const KernelRow& row) { return mechanism_rank(row.placement.mechanism) != 0; }

std::set<std::string> architectures_of(const Side& side) {
  std::set<std::string> archs;
  for (const KernelRow& row : side.rows) {
    for (const DeviceCode& code : row.compiled) archs.insert(code.arch);
  }
  return archs;
}

void require_device_code(const Side& side) {
  if (!architectures_of(side).empty()) return;
  for (const KernelRow& row : side.rows) {
    if (row.code == nullptr) continue;
    throw Error(side.name + ": its device code is for " + row.code->arch +
                ", and --rules asks for another vendor's, so registers and stack cannot be checked");
  }
  throw Error(side.name +
              ": no compiled device code, so registers and stack cannot be checked; give a CUDA or HIP build "
              "for a real architecture, or a scan of one by this kstat");
}

// Those that only `side` has. Throws an Error if that is all of them.
std::set<std::string> new_architectures(const Side& side, const Side& baseline) {
  const std::set<std::string> now = architectures_of(side);
  const std::set<std::string> before = architectures_of(baseline);
  std::set<std::string> added;
  std::set_difference(now.begin(), now.end(), before.begin(), before.end(), std::inserter(added, added.end()));
  if (added.size() < now.size()) return added;
  throw Error(fmt::format("--resources: {} is built for {} and {} for {}, so nothing can be compared", side.name,
                          fmt::join(now, ", "), baseline.name, fmt::join(before, ", ")));
}

// What a limit on all kernels means for this one. The user cannot change the code of Kokkos's own.
Allowance blanket_limits(const KernelRow& row, Allowance limits) {
  if (row.is_kokkos_own()) limits.registers = limits.stack_bytes = std::nullopt;
  return limits;
}

using Rows = std::unordered_set<const KernelRow*>;

class Checker {
 public:
  Checker(const Side& side, const Criteria& criteria) : side_(side), criteria_(criteria) {
    result_.strict = criteria.strict;
    gaps() = criteria.baseline != nullptr ? gaps_of_comparison(*criteria.baseline, side, *criteria.changes) : side.gaps;
    gaps().add(tuning_gaps(side));
    gaps().add(gaps_of_code(side));
  }

  void check_all(const Allowance& limits, std::string_view option) {
    bool has_applied = false;
    for (const KernelRow& row : side_.rows) {
      if (!goes_to_gpu(row)) continue;
      if (const Allowance own = blanket_limits(row, limits); own.any()) {
        apply({&row, own, option});
        has_applied = true;
      }
    }
    if (!has_applied)
      throw Error(fmt::format("{}: all its kernels are Kokkos's own, which {} leaves out", side_.name, option));
  }

  void check_tuning() {
    for (const KernelRow& row : side_.rows) {
      if (goes_to_gpu(row) && row.site->has_flag(KSTAT_FLAG_TUNING)) apply({&row, {}, "--strict"});
    }
  }

  void note_unused_lines(const std::vector<BudgetLine>& budget, const std::vector<bool>& used) {
    for (std::size_t i = 0; i < budget.size(); ++i) {
      // A last line for all other kernels is no mistake where there are no others.
      const bool is_for_the_rest = budget[i].pattern == "*" && i + 1 == budget.size();
      if (!used[i] && !is_for_the_rest)
        gaps().add(gap::unused_budget_line, budget[i].place + ": '" + budget[i].pattern + "'");
    }
  }

  void check_budget(const std::vector<BudgetLine>& budget) {
    std::vector<bool> used(budget.size());
    bool has_limited = false;
    for (const KernelRow& row : side_.rows) {
      if (!goes_to_gpu(row) && !row.lacks_hook()) continue;
      const std::vector<std::string> names = names_of(row);
      for (std::size_t i = 0; i < budget.size(); ++i) {
        const auto fits = [&](const std::string& name) { return glob_matches(budget[i].pattern, name); };
        if (std::none_of(names.begin(), names.end(), fits)) continue;
        if (row.site == nullptr && budget[i].pattern == "*") break;  // `*` does not cover a library's unhooked kernel.
        used[i] = true;
        const Allowance limits = budget[i].pattern == "*" ? blanket_limits(row, budget[i].limits) : budget[i].limits;
        if (limits.any()) {
          apply({&row, limits, budget[i].place});
          has_limited = true;
        } else {
          exempt_.insert(&row);
        }
        break;
      }
    }
    note_unused_lines(budget, used);
    if (!has_limited) {
      throw Error(budget.front().place + ": no pattern with a limit, from here on, matches a kernel of " + side_.name +
                  "; kstat report lists their names, which in a scan are not labels");
    }
  }

  void check_baseline(const std::vector<KernelChange>& changes) {
    if (criteria_.keeps_resources) {
      for (const std::string& arch : new_architectures(side_, *criteria_.baseline))
        gaps().add(gap::new_architecture, arch);
    }
    std::uint64_t missing = 0;
    Rows in_baseline;
    for (const KernelChange& change : changes) {
      if (change.before != nullptr && goes_to_gpu(*change.before) && !change.before->is_kokkos_own() &&
          (change.after != nullptr || change.change == Change::gone)) {
        in_baseline.insert(change.before);
        missing += change.after == nullptr ? 1 : 0;
      }
      if (change.after != nullptr) check_change(change);
    }
    gaps().add({.kind = 10 * missing > in_baseline.size() ? &gap::baseline_missing : &gap::gone,
                .count = missing,
                .total = in_baseline.size()});
    if (checked_.empty() && criteria_.allow_new) {
      throw Error(side_.name + ": no kernel of it is in the baseline, so --allow-new leaves nothing to check");
    }
    if (checked_.empty())
      throw Error(side_.name + ": the baseline's scan could not have seen its kernels; scan that again");
    for (const auto& [id, run] : side_.profile.runs) {
      if (criteria_.baseline_libraries.count(run.executable.path) != 0) gaps().add(gap::shared_library, run.program);
    }
  }

  void check_step(const StepChange& change) {
    gaps().add(gaps_of(change));
    for (const OperationKind kind : operation_kinds) {
      if (!change.gains(kind)) continue;
      const ChangeTexts texts = change_texts(change, kind);
      const Finding finding{
          .rule = "step-gains",
          .fails = true,
          .message = fmt::format("a step has {}, and had {}", texts.after, texts.before),
          .remedy = "kstat steps lists all that a step does. If the increase is intended, record a new baseline."};
      result_.gains.push_back({finding, {.criterion = "--steps"}});
    }
  }

  CheckResult result() && {
    for (const StepChange* change : criteria_.steps) check_step(*change);
    const auto order = [](const Demand& demand) {
      const KernelRow& row = *demand.row;
      return std::tuple(~row.placement.closure_size.value_or(0), std::string_view(row.name), row.id);
    };
    std::stable_sort(demands_.begin(), demands_.end(),
                     [&](const Demand& a, const Demand& b) { return order(a) < order(b); });
    add_size_findings(demands_, result_.findings);
    add_resource_findings(demands_, result_.findings);
    for (const Finding& finding : result_.findings) (finding.fails ? failed_ : borderline_).insert(finding.row);
    count_the_rest();
    const std::vector<CheckFinding> slow = slow_code_warnings(side_, criteria_.changes);
    result_.findings.insert(result_.findings.end(), slow.begin(), slow.end());
    result_.slow = slow.size();
    result_.checked = checked_.size();
    result_.failed = failed_.size();
    return std::move(result_);
  }

 private:
  Gaps& gaps() { return result_.gaps; }

  // A kernel with no sure mechanism in the baseline is held to the best one, so that a new name cannot hide a growth.
  void check_change(const KernelChange& change) {
    const KernelRow& row = *change.after;
    if (change.before != nullptr && row.lacks_hook()) {
      (change.before->lacks_hook() ? never_hooked_ : once_hooked_).insert(&row);
    }
    if (criteria_.keeps_resources && goes_to_gpu(row)) {
      if (change.before != nullptr) check_resources(change);
      if (change.split_from != nullptr)
        check_resources(result_.splits.emplace_back(guessed_change(*change.split_from, row)));
    }
    if (change.has_sure_baseline()) {
      if (goes_to_gpu(row) || row.lacks_hook())
        apply({&row, {.mechanism = change.before->placement.mechanism}, "--baseline", &change});
      return;
    }
    if (!goes_to_gpu(row) || is_unseen_in_baseline(change)) return;
    if (criteria_.allow_new && change.mechanism_steps() <= 0) {
      // --allow-new does not excuse a kernel that is slower than its doubtful match.
      if (row.placement.mechanism != Mechanism::argument) gaps().add(gap::allowed_new);
    } else {
      apply({&row, {.mechanism = Mechanism::argument}, "--baseline", &change});
    }
  }

  // A doubtful match is held to its likeliest predecessor. Kokkos's own kernels come and go with the types of Views, so
  // a guess among those is worthless.
  void check_resources(const KernelChange& change) {
    const KernelRow& row = *change.after;
    if (change.guessed && row.is_kokkos_own()) return;
    if (!change.compares_resources()) unknown_resources_.insert(&row);
    for (const auto& [before, after] : change.codes) {
      result_.archs.insert(after->arch);
      if (!before->registers || !after->registers || !before->stack_bytes || !after->stack_bytes) {
        unknown_resources_.insert(&row);
      } else if ((!before->occupancy() || !after->occupancy()) && !row.is_kokkos_own() &&
                 (after->registers > before->registers || after->scalar_registers > before->scalar_registers)) {
        gaps().add(gap::unknown_occupancy, after->arch);
      }
    }
    if (change.guessed && change.compares_resources() && !change.has_worse_resources())
      gaps().add(gap::guessed_resources);
    apply({&row, {.keeps_resources = true}, "--resources", &change});
  }

  void apply(const Demand& demand) {
    const Allowance& limits = demand.limits;
    if (limits.registers || limits.stack_bytes) {
      if (demand.row->compiled.empty()) unknown_resources_.insert(demand.row);
      for (const DeviceCode& code : demand.row->compiled) {
        result_.archs.insert(code.arch);
        if ((limits.registers && !code.registers) || (limits.stack_bytes && !code.stack_bytes))
          unknown_resources_.insert(demand.row);
      }
    }
    checked_.insert(demand.row);
    demands_.push_back(demand);
  }

  // The unhooked kernels are counted again, to leave out those that failed, are exempt or never had the hook.
  void count_the_rest() {
    const std::uint64_t unlisted = side_.profile.sum_of_note(note::unhooked_kernels);
    const std::uint64_t as_before =
        criteria_.baseline != nullptr
            ? std::min(unlisted, criteria_.baseline->profile.sum_of_note(note::unhooked_kernels))
            : 0;
    gaps().remove(gap::unhooked);
    gaps().add(gap::unhooked, unlisted - as_before);
    gaps().add(gap::never_hooked, as_before);
    const bool needs_hook = is_hooked_gpu_build(side_.rows);
    for (const KernelRow& row : side_.rows) {
      if (!row.is_kokkos_own()) count_gaps_of(row, needs_hook);
    }
  }

  void count_gaps_of(const KernelRow& row, bool needs_hook) {
    const auto is_in = [&](const Rows& rows) { return rows.count(&row) != 0; };
    if (is_in(unknown_resources_)) gaps().add(gap::unknown_resources);
    if (is_in(failed_)) return;
    if (is_in(borderline_)) gaps().add(gap::too_near);
    if (row.lacks_hook() && !is_in(exempt_)) {
      if (is_in(never_hooked_)) {
        if (!is_in(checked_)) gaps().add(gap::never_hooked);
      } else if (row.site == nullptr || needs_hook || is_in(once_hooked_)) {
        gaps().add(gap::unhooked);
      }
    } else if (!is_in(checked_) && criteria_.baseline == nullptr && criteria_.has_limits() &&
               (goes_to_gpu(row) || row.lacks_hook())) {
      gaps().add(gap::no_limit);
    }
  }

  const Side& side_;
  const Criteria& criteria_;
  std::vector<Demand> demands_;
  CheckResult result_;
  Rows checked_;
  Rows failed_;
  Rows borderline_;
  Rows unknown_resources_;
  Rows exempt_;  // By a budget's line with no limit.
  Rows never_hooked_;
  Rows once_hooked_;
};

}  // namespace

void require_static_info(const Side& side) {
  if (std::any_of(side.rows.begin(), side.rows.end(), goes_to_gpu)) return;
  if (side.rows.empty()) throw Error(side.name + ": no kernel in it, so nothing can be checked");
  const auto on_host = [](const KernelRow& row) { return row.placement.mechanism == Mechanism::host; };
  if (std::any_of(side.rows.begin(), side.rows.end(), on_host)) {
    throw Error(side.name + ": all its kernels of known size run on the host, so nothing can be checked");
  }
  throw Error(
      side.name +
      ": no size information, so nothing can be checked; add $(kstat flags) to the C++ compiler's flags, or link "
      "the CMake target kstat::hook, and rebuild");
}

CheckResult check(const Side& side, const Criteria& criteria) {
  require_static_info(side);
  if (criteria.max_registers || criteria.max_stack || criteria.keeps_resources) require_device_code(side);
  if (criteria.keeps_resources) require_device_code(*criteria.baseline);
  Checker checker(side, criteria);
  if (!criteria.has_limits()) checker.check_tuning();
  if (criteria.changes != nullptr) checker.check_baseline(*criteria.changes);
  if (!criteria.budget.empty()) checker.check_budget(criteria.budget);
  if (criteria.max_closure_size) checker.check_all({.closure_size = criteria.max_closure_size}, "--max-closure-size");
  if (criteria.max_registers) checker.check_all({.registers = criteria.max_registers}, "--max-registers");
  if (criteria.max_stack) checker.check_all({.stack_bytes = criteria.max_stack}, "--max-stack");
  return std::move(checker).result();
}

CheckResult check_steps_alone(const Side& side, const Criteria& criteria) { return Checker(side, criteria).result(); }

}  // namespace kstat
