// What a baseline demands of each kernel's mechanism, resources and size of code.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <iterator>

#include "check/demands.hpp"
#include "diff/gaps.hpp"
#include "model/gaps/kinds.hpp"
#include "support/error.hpp"

namespace kstat {
namespace {

// An estimate that could have been either is no proof that the exact size has got worse.
Mechanism allowed_mechanism(const KernelChange& change) {
  const Placement& before = change.before->placement;
  const bool was_unsure =
      before.evidence == Evidence::borderline && change.after->placement.evidence == Evidence::exact;
  return was_unsure ? before.at_worst : before.mechanism;
}

// A kernel with no sure mechanism in the baseline is held to the best one, so that a new name cannot hide a growth.
void demand_mechanism(const KernelChange& change, bool allow_new, Demands& demands) {
  const KernelRow& row = *change.after;
  if (change.has_sure_baseline()) {
    if (goes_to_gpu(row) || row.lacks_hook())
      demands.add({&row, {.mechanism = allowed_mechanism(change)}, "--baseline", &change});
    return;
  }
  if (!goes_to_gpu(row) || is_unseen_in_baseline(change)) return;
  if (allow_new && change.mechanism_steps() <= 0) {
    // --allow-new does not excuse a kernel that is slower than its doubtful match.
    if (row.placement.mechanism != Mechanism::argument) demands.gaps().add(gap::allowed_new);
  } else {
    demands.add({&row, {.mechanism = Mechanism::argument}, "--baseline", &change});
  }
}

// A doubtful match is held to its likeliest predecessor.
void demand_resources(const KernelChange& change, Demands& demands) {
  const KernelRow& row = *change.after;
  if (!change.compares_resources()) demands.unknown_resources.insert(&row);
  for (const auto& [before, after] : change.codes) {
    demands.result().archs.insert(after->arch);
    if (!before->registers || !after->registers || !before->stack_bytes || !after->stack_bytes) {
      demands.unknown_resources.insert(&row);
    } else if ((!before->occupancy() || !after->occupancy()) &&
               (after->registers > before->registers || after->scalar_registers > before->scalar_registers)) {
      demands.gaps().add(gap::unknown_occupancy, after->arch);
    }
  }
  if (change.guessed && change.compares_resources() && !change.has_worse_resources())
    demands.gaps().add(gap::guessed_resources);
  demands.add({&row, {.keeps_resources = true}, "--resources", &change});
}

void demand_of_kernel(const KernelChange& change, const Comparing& comparing, Demands& demands) {
  const auto compares = [&](CheckKind kind) { return demands.result().kinds.count(kind) != 0; };
  const KernelRow& row = *change.after;
  if (change.before != nullptr && row.lacks_hook())
    (change.before->lacks_hook() ? demands.never_hooked : demands.once_hooked).insert(&row);
  if (compares(CheckKind::mechanism)) demand_mechanism(change, comparing.allow_new, demands);
  if (!is_users_on_gpu(&row)) return;
  if (compares(CheckKind::resources) && change.before != nullptr) demand_resources(change, demands);
  if (compares(CheckKind::resources) && change.split_from != nullptr)
    demand_resources(demands.result().splits.emplace_back(guessed_change(*change.split_from, row)), demands);
  if (compares(CheckKind::resources) && change.rival_of != nullptr &&
      guessed_change(*change.rival_of, row).has_worse_resources())
    demands.gaps().add(gap::guessed_resources);
  if (compares(CheckKind::code) && change.compares_resources())
    demands.add({&row, {.code_growth = comparing.max_code_growth}, "--max-code-growth", &change});
}

// Whether the two have device code for one architecture. If not, that is a gap, or an error if the user needs it.
bool share_architecture(const Side& baseline, const Comparing& comparing, Demands& demands) {
  const Side& side = demands.side();
  if (comparing.needs_resources) {
    require_device_code(side);
    require_device_code(baseline);
  }
  const std::set<std::string> now = architectures_of(side);
  const std::set<std::string> before = architectures_of(baseline);
  std::vector<std::string> added;
  std::set_difference(now.begin(), now.end(), before.begin(), before.end(), std::back_inserter(added));
  if (added.size() < now.size()) {
    demands.gaps().add({.kind = &gap::new_architecture, .names = added});
    return true;
  }
  const auto target = [](const std::set<std::string>& archs) {
    return archs.empty() ? "no GPU" : fmt::to_string(fmt::join(archs, ", "));
  };
  const std::string cause =
      fmt::format("{} is built for {} and {} for {}", side.name, target(now), baseline.name, target(before));
  if (comparing.needs_resources) throw Error("--resources: " + cause + ", so nothing can be compared");
  if (now.empty() && before.empty()) {
    demands.gaps().add(gap::no_device_code);
  } else {
    demands.gaps().add({.kind = &gap::no_common_code, .count = 1, .details = {cause + '.'}});
  }
  return false;
}

}  // namespace

void demand_baseline(const Side& baseline, const Comparing& comparing, Demands& demands) {
  CheckResult& result = demands.result();
  const bool has_code = (comparing.wants(CheckKind::resources) || comparing.wants(CheckKind::code)) &&
                        share_architecture(baseline, comparing, demands);
  for (const CheckKind kind : {CheckKind::mechanism, CheckKind::resources, CheckKind::code}) {
    if (comparing.wants(kind) && (kind == CheckKind::mechanism || has_code)) result.kinds.insert(kind);
  }
  for (const KernelChange& change : result.changes) {
    if (change.after != nullptr) demand_of_kernel(change, comparing, demands);
  }
  if (!comparing.wants(CheckKind::mechanism) || !result.checked.empty()) return;
  throw Error(demands.side().name +
              (comparing.allow_new ? ": no kernel of it is in the baseline, so --allow-new leaves nothing to check"
                                   : ": the baseline could not have seen its kernels; make that again"));
}

}  // namespace kstat
