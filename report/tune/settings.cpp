#include "tune/settings.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "model/rows/glob.hpp"
#include "support/error.hpp"
#include "tune/harm.hpp"

namespace kstat {
namespace {

// A rule for it also moves its twins.
std::string harm_with_twins(const Tunable& kernel, Mechanism wanted, const std::vector<Tunable>& kernels) {
  if (const Harm harm = harm_of(kernel, wanted); harm != Harm::none) return std::string(reason_of(harm));
  const KernelKey key = kernel.rule_key();
  for (const Tunable& twin : kernels) {
    if (!key.fits(twin.key) || !twin.obstacle(wanted).empty()) continue;
    const Harm harm = harm_of(twin, wanted);
    if (harm != Harm::none) return fmt::format("its rule would also catch {}, and {}", twin.row->name, reason_of(harm));
  }
  return {};
}

// Why it cannot have a rule of its own.
std::string hindrance_to_rule(const Tunable& kernel, Mechanism wanted, const std::vector<Tunable>& kernels) {
  if (kernel.key.is_lambda() && !kernel.key.has_size()) {
    return kernel.key.backend == Backend::unknown
               ? "a lambda's rule needs its size in a CUDA or HIP build; give that build, or name it with --target"
               : "a lambda's rule needs its exact size; build with $(kstat flags)";
  }
  const std::string obstacle = kernel.obstacle(wanted);
  return !obstacle.empty() ? obstacle : harm_with_twins(kernel, wanted, kernels);
}

// The same for a `*` or a threshold. A user who names a tile's kernel may take its block on trust until kstat check.
std::string hindrance_to_broad_move(const Tunable& kernel, Mechanism wanted, const std::vector<Tunable>& kernels) {
  std::string reason = hindrance_to_rule(kernel, wanted, kernels);
  if (!reason.empty() || !kernel.tried.empty() || !registers_limit_block(*kernel.row->site)) return reason;
  return "it may then need more registers than its tile or team can have, which only a trial build shows; add --build, "
         "with the command that builds it";
}

// Why it cannot follow the setting. `kernel` is null if no rule can reach the row.
std::string hindrance(const KernelRow& row, const Tunable* kernel, const Setting& setting,
                      const std::vector<Tunable>& kernels) {
  if (row.site == nullptr) return "it has no size information; build with $(kstat flags)";
  if (row.placement.mechanism == Mechanism::host) return "it runs on the host";
  if (kernel == nullptr) {
    return row.site->backend == Backend::sycl ? "Kokkos's choice cannot be changed on SYCL"
                                              : "it is not a parallel_for, parallel_reduce or parallel_scan of Kokkos";
  }
  const Mechanism wanted = setting.mechanism;
  if (setting.pattern != "*") return hindrance_to_rule(*kernel, wanted, kernels);
  const bool has_rule = kernel->needs_own_rule(wanted) && kernel->is_moved_by(wanted);
  return has_rule ? hindrance_to_broad_move(*kernel, wanted, kernels) : kernel->obstacle(wanted);
}

// Those that have a wish or a refusal.
std::set<const KernelRow*> rows_taken(const Settled& settled) {
  std::set<const KernelRow*> taken;
  for (const Wish& wish : settled.wishes) taken.insert(wish.kernel->row);
  for (const Refusal& refusal : settled.refusals) taken.insert(refusal.row);
  return taken;
}

// Gives a wish or a refusal to each kernel that has neither, and that the threshold moves only by a rule of its own.
void apply_threshold(std::uint64_t threshold, const std::vector<Tunable>& kernels, Settled& settled) {
  const std::set<const KernelRow*> taken = rows_taken(settled);
  for (const Tunable& kernel : kernels) {
    const Mechanism wanted = Tuning{threshold, {}}.outcome(kernel);
    if (taken.count(kernel.row) != 0 || !kernel.needs_own_rule() || wanted == kernel.own()) continue;
    std::string reason = wanted != Mechanism::unknown ? hindrance_to_broad_move(kernel, wanted, kernels)
                                                      : "its closure may lie on either side of the threshold";
    if (reason.empty()) {
      settled.wishes.push_back({&kernel, wanted});
    } else {
      settled.refusals.push_back({kernel.row, std::move(reason)});
    }
  }
}

// The first `named` wishes, and of the others those that only a rule of their own can grant, or that such a rule
// catches.
std::vector<Wish> wishes_for_rules(const std::vector<Wish>& wishes, std::size_t named) {
  std::vector<Wish> ruled;
  std::vector<Wish> others;
  for (std::size_t i = 0; i < wishes.size(); ++i) {
    const auto& [kernel, mechanism] = wishes[i];
    (i < named || (kernel->needs_own_rule(mechanism) && kernel->is_moved_by(mechanism)) ? ruled : others)
        .push_back(wishes[i]);
  }
  const std::vector<Wish> with_own_rule = ruled;
  for (const Wish& other : others) {
    const auto catches = [&](const Wish& wish) {
      return wish.mechanism == other.mechanism && wish.kernel->key.without_size().fits(other.kernel->key);
    };
    const bool can_have_rule = other.kernel->key.has_size() && other.kernel->is_moved_by(other.mechanism);
    if (can_have_rule && std::any_of(with_own_rule.begin(), with_own_rule.end(), catches)) ruled.push_back(other);
  }
  return ruled;
}

void apply_setting(const Setting& setting, const Side& side, const std::vector<Tunable>& kernels, Settled& settled) {
  std::map<const KernelRow*, const Tunable*> by_row;
  for (const Tunable& kernel : kernels) by_row.emplace(kernel.row, &kernel);
  const std::set<const KernelRow*> taken = rows_taken(settled);
  const std::size_t wishes = settled.wishes.size();
  const std::size_t refusals = settled.refusals.size();
  bool matches = false;
  for (const KernelRow& row : side.rows) {
    const std::vector<std::string> names = names_of(row);
    const auto fits = [&](const std::string& name) { return glob_matches(setting.pattern, name); };
    if (std::none_of(names.begin(), names.end(), fits)) continue;
    matches = true;
    if (taken.count(&row) != 0) continue;
    const Tunable* const kernel = by_row[&row];
    if (std::string reason = hindrance(row, kernel, setting, kernels); !reason.empty()) {
      settled.refusals.push_back({&row, std::move(reason)});
    } else {
      settled.wishes.push_back({kernel, setting.mechanism});
    }
  }
  if (settled.wishes.size() != wishes) return;
  if (settled.refusals.size() != refusals) {
    const Refusal& first = settled.refusals[refusals];
    throw Error(fmt::format("--set {}: refused for {}: {}", setting.text, first.row->name, first.reason));
  }
  if (matches) throw Error("--set " + setting.text + ": an earlier --set has taken every kernel that it matches");
  throw Error(
      fmt::format("--set {}: it matches no kernel of {}; kstat report lists their names, which in a scan are "
                  "not labels",
                  setting.text, side.name));
}

}  // namespace

Settled settle(const std::vector<Setting>& settings, std::optional<std::uint64_t> threshold, const Side* side,
               const std::vector<Tunable>& kernels) {
  Settled settled;
  const Setting* for_all = nullptr;
  std::size_t named = 0;  // How many wishes come before those of `*`.
  for (const Setting& setting : settings) {
    if (for_all != nullptr) throw Error("--set " + setting.text + ": the first match counts, so put it before the *");
    if (setting.pattern == "*") {
      for_all = &setting;
    } else if (side == nullptr) {
      throw Error("--set " + setting.text + ": give a build or a database in which to find those kernels");
    }
    if (side != nullptr) apply_setting(setting, *side, kernels, settled);
    if (for_all == nullptr) named = settled.wishes.size();
  }
  if (threshold) apply_threshold(*threshold, kernels, settled);
  settled.tuning = tuning_for(wishes_for_rules(settled.wishes, named), kernels);
  settled.tuning.threshold = threshold;
  settled.tuning.only_safe_moves = threshold || for_all != nullptr;
  if (for_all != nullptr) settled.tuning.entries.push_back(for_every_kernel(for_all->mechanism));
  return settled;
}

}  // namespace kstat
