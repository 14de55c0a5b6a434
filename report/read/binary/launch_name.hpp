// The names of the functions through which Kokkos launches every CUDA and HIP kernel.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "profile/profile.hpp"

namespace kstat::binary {

// The mangled name as host and device code agree on it: without nvcc's prefix, and without the mark of a static
// function, or the suffix that Clang gives it in relocatable device code. Empty for any other name, a launch function's
// clones and stubs included.
std::optional<std::string> launch_name(std::string_view symbol);

// These take a name from launch_name.
Mechanism launch_mechanism(std::string_view name);
// Whether its functor belongs to one source file, so that another file's may have the same name.
bool is_file_local(std::string_view name);

// What the compiler put in a local kernel's symbol to name its source file. Empty if it put nothing.
std::string_view file_mark(std::string_view symbol);

// `policy` is a demangled type.
std::string work_tag_of(std::string_view policy);

struct Launch {
  Site site;
  std::string dispatch;  // Equal for the device kernels of one dispatch.
};

// `name` is from launch_name. If it cannot be demangled, it stands for the functor's type.
Launch describe_launch(const std::string& name);

}  // namespace kstat::binary
