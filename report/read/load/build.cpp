#include "read/load/build.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "classify/gpus.hpp"
#include "model/match/target.hpp"
#include "read/load/input_gaps.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace kstat::load {
namespace {

Backend backend_of(const Loaded& target) {
  for (const auto& [id, site] : target.profile.sites) {
    if (site.backend > Backend::host) return site.backend;
  }
  throw Error("--target " + target.name + ": it has no kernel of a CUDA, HIP or SYCL build; see kstat scan");
}

}  // namespace

bool is_host_run(const Profile& profile) {
  return profile.device_code.empty() && profile.has_recorded_run() && !profile.has_gpu_site();
}

Build::Build(Loaded input, RulesChoice rules, std::optional<Loaded> target)
    : profile_(std::move(input.profile)), rules_(rules), side_{std::move(input.name), profile_, {}} {
  std::unordered_set<Id> paired;
  if (target) {
    const Backend backend = backend_of(*target);
    if (rules_.backend == Backend::unknown) rules_.backend = backend;
    paired = apply_target(profile_, std::move(target->profile));
  }
  side_.rows = kernel_rows(profile_, rules_);
  if (target) {
    for (KernelRow& row : side_.rows) row.has_partner = paired.count(row.id) != 0;
  }
  side_.gaps = gaps_of_runs(side_.name, profile_);
  side_.gaps.add(gaps_of_kernels(profile_, side_.rows));
}

void Build::choose(const std::string& arch) {
  arch_ = folded(arch);
  const std::set<std::string> all = choose_architecture(side_.rows, profile_, arch_, rules_);
  if (all.count(arch_) != 0) return;
  if (is_host_run(profile_)) {
    if (find_gpu(arch_) != nullptr) return;
    throw Error(fmt::format("--arch {}: not a GPU that kstat knows; name one such as sm_80, sm_90 or gfx90a", arch));
  }
  throw Error(fmt::format(
      "--arch {}: {} has {}", arch, side_.name,
      all.empty() ? "no compiled device code" : fmt::format("device code only for {}", fmt::join(all, ", "))));
}

void Build::choose_if_there(const std::string& arch) {
  arch_ = folded(arch);
  choose_architecture(side_.rows, profile_, arch_, rules_);
}

void Build::take_new_facts() {
  choose_architecture(side_.rows, profile_, arch_, rules_);
  for (KernelRow& row : side_.rows) {
    const Layout* const layout = profile_.layout_of(*row.kernel);
    if (layout == nullptr) continue;
    row.layout = layout;
    row.placement = place(*row.kernel, row.site, layout, row.run_version, rules_);
  }
}

}  // namespace kstat::load
