// The names of the functions through which Kokkos launches every CUDA and HIP kernel.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "store/profile.hpp"

namespace kstat::binary {

// The mangled name as host and device code agree on it: without nvcc's prefix, and without the mark of a static
// function. Empty for any other name, a launch function's clones and stubs included.
std::optional<std::string> launch_name(std::string_view symbol);

struct Launch {
  Site site;
  std::string dispatch;  // Equal for the device kernels of one dispatch.
};

// `name` is from launch_name. If it cannot be demangled, it stands for the functor's type.
Launch describe_launch(const std::string& name);

}  // namespace kstat::binary
