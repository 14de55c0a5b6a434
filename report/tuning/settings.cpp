#include "tuning/settings.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "analysis/glob.hpp"
#include "support/error.hpp"

namespace kstat {
namespace {

// Why no rule can be written for it. `kernel` is null if no rule can reach the row.
std::string hindrance(const KernelRow& row, const Tunable* kernel, const Setting& setting) {
  if (row.site == nullptr) return "it has no size information; build with $(kstat flags)";
  if (row.placement.mechanism == Mechanism::host) return "it runs on the host";
  if (kernel == nullptr) {
    return row.site->backend == Backend::sycl ? "Kokkos's choice cannot be changed on SYCL"
                                              : "it is not a parallel_for, parallel_reduce or parallel_scan of Kokkos";
  }
  if (kernel->key.is_lambda() && !kernel->key.has_size() && setting.pattern != "*") {
    return kernel->key.backend == Backend::unknown
               ? "a lambda's rule needs its size in a CUDA or HIP build; give that build, or name it with --target"
               : "a lambda's rule needs its exact size; build with $(kstat flags)";
  }
  return kernel->obstacle(setting.mechanism);
}

class Settler {
 public:
  Settler(const Side& side, const std::vector<Tunable>& kernels) : side_(side) {
    for (const Tunable& kernel : kernels) kernels_.emplace(kernel.row, &kernel);
  }

  void apply(const Setting& setting, Settled& settled) {
    const std::size_t wishes = settled.wishes.size();
    const std::size_t refusals = settled.refusals.size();
    bool matches = false;
    for (const KernelRow& row : side_.rows) {
      const std::vector<std::string> names = names_of(row);
      const auto fits = [&](const std::string& name) { return glob_matches(setting.pattern, name); };
      if (std::none_of(names.begin(), names.end(), fits)) continue;
      matches = true;
      if (!taken_.insert(&row).second) continue;
      const auto found = kernels_.find(&row);
      const Tunable* const kernel = found != kernels_.end() ? found->second : nullptr;
      if (std::string reason = hindrance(row, kernel, setting); !reason.empty()) {
        settled.refusals.push_back({&row, setting.mechanism, std::move(reason)});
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
                    setting.text, side_.name));
  }

 private:
  const Side& side_;
  std::map<const KernelRow*, const Tunable*> kernels_;
  std::set<const KernelRow*> taken_;
};

}  // namespace

Settled settle(const std::vector<Setting>& settings, const Side* side, const std::vector<Tunable>& kernels) {
  Settled settled;
  std::optional<Settler> settler;
  if (side != nullptr) settler.emplace(*side, kernels);
  const Setting* for_all = nullptr;
  std::size_t named = 0;  // How many wishes come before those of `*`.
  for (const Setting& setting : settings) {
    if (for_all != nullptr) throw Error("--set " + setting.text + ": the first match counts, so put it before the *");
    if (setting.pattern == "*") {
      for_all = &setting;
    } else if (!settler) {
      throw Error("--set " + setting.text + ": give a build or a database in which to find those kernels");
    }
    if (settler) settler->apply(setting, settled);
    if (for_all == nullptr) named = settled.wishes.size();
  }
  const auto first = settled.wishes.begin();
  settled.tuning = tuning_for({first, first + static_cast<std::ptrdiff_t>(named)}, kernels);
  if (for_all != nullptr) settled.tuning.entries.push_back(for_every_kernel(for_all->mechanism));
  return settled;
}

}  // namespace kstat
