// What the dynamic loader knows of this process's executable and libraries.
#pragma once

#include <optional>

#include "profile/profile.hpp"

namespace kstat::tool {

struct Location {
  Module module;
  std::uint64_t offset = 0;  // The address as the module's file gives it.
};

// Empty for an address that lies in no module.
std::optional<Location> locate(const void* address);

Module executable_module();

// The Kokkos version that a loaded module's hook did not know, if there is one.
std::optional<Version> unknown_kokkos_version();

}  // namespace kstat::tool
