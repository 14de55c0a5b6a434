// The ID that Kokkos gives with a launch or a fence: a byte for the kind of execution space, and then its instance.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

namespace kstat::tool {

struct Device {
  // Kokkos has this too, for a stream of its own that only copies use.
  static constexpr std::uint32_t unknown_instance = 0xFFFFFF;

  std::uint32_t id;

  bool operator==(Device other) const { return id == other.id; }
  std::uint32_t type() const { return id >> 24U; }
  Device without_instance() const { return {id | unknown_instance}; }
  std::optional<std::uint32_t> instance() const {
    return id != without_instance().id ? std::optional(id & unknown_instance) : std::nullopt;
  }
  // Of a fence.
  bool is_all_instances() const { return (id & unknown_instance) == 0; }
  // Serial and OpenMP, whose launches return only once they are done.
  bool is_synchronous() const { return type() < 2; }

  // Empty if it is not known. Before OpenACC came, its number was one that no execution space had.
  std::string_view space() const {
    constexpr std::array names{"Serial", "OpenMP", "Cuda", "HIP", "OpenMPTarget", "HPX", "Threads", "SYCL", "OpenACC"};
    return type() < names.size() ? names.at(type()) : "";
  }
};

inline constexpr Device no_device{0xFFFFFFFF};

}  // namespace kstat::tool
