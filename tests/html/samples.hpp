// Profiles for the pages' tests.
#pragma once

#include "harness/profiles.hpp"

namespace kstat::test {

// From a hooked CUDA build of Kokkos 4.5.1. Its closure has 32 bytes more than its functor.
Site cuda_site(std::uint64_t functor_size, const std::string& type, Mechanism mechanism);

// Gives the sites of this functor type device code for sm_90 that reads these bytes.
void add_code(Sample& sample, const std::string& type, std::uint32_t registers, const std::vector<ReadSpan>& reads);
void add_members(Sample& sample, const std::string& type, std::vector<Member> members);

// A host run: `flux` has a table that fills its functor, and `update` and `walls` are small.
void save_app(const std::string& path, std::uint64_t flux_size);

// A GPU run with a kernel of each sort. `flux` has 600 bytes, of which it reads `params.gamma` and `dt`.
Sample gpu_sample();

// As a scan of LAMMPS is: no hook, no labels and no Kokkos version. It has 240 instantiations of `Compute`, all on
// constant memory: 120 with exact sizes, 80 with narrow ranges, and 40 with no size and no device code. 30 other
// kernels are arguments, and two of those have one name. The first 100 instantiations read 64 bytes, and the rest all.
Sample unhooked_scan(const std::string& program, Id run_id = 1);

}  // namespace kstat::test
