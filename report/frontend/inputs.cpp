#include "frontend/inputs.hpp"

#include <optional>

#include "classify/gpus.hpp"
#include "classify/type_text.hpp"
#include "frontend/progress.hpp"
#include "read/load/binary_facts.hpp"
#include "read/load/rule_file.hpp"
#include "read/lock/lock_file.hpp"
#include "render/units.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace kstat {
namespace {

std::string name_of(const std::vector<std::string>& paths) {
  return paths.size() == 1 ? paths.front() : paths.front() + " and " + render::counted(paths.size() - 1, "other");
}

// One bar for each kind of work in turn.
class Bars {
 public:
  void advance(const std::string& what, std::size_t total) {
    done_ = what == what_ ? done_ + 1 : 1;
    const bool is_new = what != what_ || total != total_;
    if (is_new) bar_.emplace(what_ = what, total_ = total);
    bar_->advance(is_new ? done_ : 1);
  }

 private:
  std::string what_;
  std::size_t total_ = 0;  // It grows when a scan finds libraries.
  std::size_t done_ = 0;
  std::optional<Progress> bar_;
};

}  // namespace

std::vector<Option> Inputs::options(std::vector<Option> others) {
  others.insert(others.begin(), {"INPUT", "", "Databases, binaries, or folders of either", &paths});
  others.push_back({"--keep-going", "", "Name a file that cannot be read, and go on with the rest", &keep_going});
  return others;
}

Option Inputs::target_option() {
  return {"--target", "BUILD", "Take sizes and mechanisms from this GPU build of the same source; may be repeated",
          &targets};
}

Option Inputs::arch_option() {
  return {"--arch", "NAME", "The GPU, as sm_90 or gfx90a: only its device code, or for a host run its limits", &arch};
}

Option Inputs::all_kernels_option() {
  return {"--all-kernels", "", "Also take a binary's CUDA and HIP kernels that Kokkos does not launch", &all_kernels};
}

load::Loaded Inputs::load(const std::function<Profile(const load::Request&)>& read) const {
  Bars bars;
  return {name_of(paths),
          read({.paths = paths,
                .keep_going = keep_going,
                .timelines = timelines,
                .prefers_binaries = prefers_binaries,
                .notify = notify,
                .advance = [&](const std::string& what, std::size_t total) { bars.advance(what, total); },
                .all_kernels = all_kernels,
                .needs_runs = needs_runs,
                .need = need,
                .arch = folded(arch)})};
}

std::unique_ptr<load::Build> Inputs::build(load::Loaded input, RulesChoice rules, ExtraFacts facts) const {
  if (facts == ExtraFacts::from_binaries || !targets.empty()) load::add_binary_facts(input.profile);
  std::optional<load::Loaded> target;
  if (!targets.empty()) {
    target =
        Inputs{.paths = targets, .keep_going = keep_going, .prefers_binaries = true, .all_kernels = all_kernels}.load();
    load::add_binary_facts(target->profile);
  }
  const Gpu* const gpu = !target && load::is_host_run(input.profile) ? find_gpu(folded(arch)) : nullptr;
  if (gpu != nullptr && rules.backend == Backend::unknown) rules.backend = gpu->vendor;
  auto build = std::make_unique<load::Build>(std::move(input), rules, std::move(target));
  if (!arch.empty() && may_lack_arch) build->choose_if_there(arch);
  if (!arch.empty() && !may_lack_arch) build->choose(arch);
  return build;
}

std::string rules_in_lock(const std::string& rules) { return printable(folded(without_folder(rules))); }

std::unique_ptr<load::Build> Inputs::side(const std::string& rules) const {
  if (paths.size() != 1 || !lock::is_lock(paths.front()))
    return build(load::load_rules(rules), ExtraFacts::from_binaries);
  Lock lock = lock::read_lock(paths.front());
  if (lock.rules != rules_in_lock(rules)) {
    throw Error(paths.front() + ": its mechanisms were decided with " +
                (lock.rules.empty() ? "no --rules" : "--rules " + lock.rules) +
                "; do the same here, or write it anew with kstat check --accept");
  }
  auto build = std::make_unique<load::Build>(paths.front(), std::move(lock));
  build->choose_if_there(arch);
  return build;
}

}  // namespace kstat
