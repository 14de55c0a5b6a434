// The parameters of a CUDA or HIP kernel, from the debug info of the kernel or of the host function that launches it.
#pragma once

#include <filesystem>

#include "profile/layout.hpp"

namespace kstat::dwarf {

struct KernelFunction {
  std::optional<std::uint64_t> place;  // Its address, or in an object its offset in the file.
  std::uint64_t size;
};

// For each kernel: its parameters as members, if they are described and add up to its size. It throws no Error.
std::vector<std::optional<Layout>> read_parameters(const std::filesystem::path& binary,
                                                   const std::vector<KernelFunction>& kernels);

}  // namespace kstat::dwarf
