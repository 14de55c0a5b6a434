// A lock as a build whose rows stand for its kernels.
#include <algorithm>

#include "read/load/build.hpp"

namespace kstat::load {
namespace {

Site site_of(const LockedKernel& kernel) {
  Site site;
  site.source = kernel.lacks_record ? Source::symbol : Source::record;
  site.functor_type = kernel.functor;
  site.work_tag = kernel.tag;
  site.functor_size = kernel.functor_size;
  site.pattern = kernel.pattern;
  site.policy = kernel.policy;
  site.rank = kernel.rank;
  site.hint = kernel.hint;
  site.max_threads = kernel.max_threads;
  site.backend = kernel.backend;
  site.closure_size = kernel.placement.closure_size;
  site.mechanism = kernel.placement.mechanism;
  site.linkage.route = kernel.route;
  return site;
}

Run run_of(const LockedProgram& program) {
  Run run;
  run.ending = Ending::scanned;
  run.program = program.name;
  if (program.unhooked_kernels) run.notes[note::unhooked_kernels] = *program.unhooked_kernels;
  if (program.lacks_other_kernels) run.notes[note::left_out_kernels] = 1;
  return run;
}

void add_kernel(Profile& profile, Id id, const LockedKernel& kernel) {
  const bool has_site = kernel.backend != Backend::unknown;
  profile.kernels[id] = {has_site ? std::optional(id) : std::nullopt, kernel.label, kernel.pattern, {}};
  if (has_site) profile.sites[id] = site_of(kernel);
  if (!kernel.code.empty()) profile.device_code[id] = kernel.code;
}

KernelRow row_of(const Profile& profile, Id id, const LockedKernel& kernel) {
  KernelRow row;
  row.id = id;
  row.kernel = &profile.kernels.at(id);
  row.site = profile.site_of(*row.kernel);
  row.locked = &kernel;
  row.has_own_label = kernel.label && !kernel.label->empty();
  row.name = row.has_own_label ? *kernel.label : kernel.functor + (kernel.tag.empty() ? "" : " [" + kernel.tag + ']');
  row.author = kernel.is_kokkos_own ? Author::kokkos : Author::application;
  row.placement = kernel.placement;
  return row;
}

}  // namespace

// A kernel's ID is its place in the lock.
Build::Build(std::string name, Lock lock) : lock_(std::move(lock)), side_{std::move(name), profile_, {}, {}, &lock_} {
  for (const LockedProgram& program : lock_.programs) {
    profile_.runs[profile_.runs.size()] = run_of(program);
    for (const LockedKernel& kernel : program.kernels) add_kernel(profile_, profile_.kernels.size(), kernel);
  }
  for (const std::string& file : lock_.unhooked_files) profile_.runs[0].source_files.push_back({file, false});
  for (const LockedProgram& program : lock_.programs) {
    for (const LockedKernel& kernel : program.kernels)
      side_.rows.emplace_back(row_of(profile_, side_.rows.size(), kernel)).program = program.name;
  }
  choose_architecture(side_.rows, profile_, {}, rules_);
}

}  // namespace kstat::load
