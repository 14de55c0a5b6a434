// The ID that Kokkos gives with a launch or a fence: a byte for the kind of execution space, and then its instance.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

namespace kstat::tool {

struct Device {
  // Kokkos also gives this number to the stream that it keeps for copies.
  static constexpr std::uint32_t unknown_instance = 0xFFFFFF;

  std::uint32_t id;

  bool operator==(Device other) const { return id == other.id; }
  std::uint32_t type() const { return id >> 24U; }
  Device without_instance() const { return {id | unknown_instance}; }
  std::optional<std::uint32_t> instance() const {
    return id != without_instance().id ? std::optional(id & unknown_instance) : std::nullopt;
  }
  // Whether a fence with this ID waits for every instance.
  bool is_all_instances() const { return (id & unknown_instance) == 0; }
  // Serial and OpenMP, whose launches return only once they are done.
  bool is_synchronous() const { return type() < 2; }

  // Empty if the type is not known. Before Kokkos had OpenACC, no execution space had that number.
  std::string_view space() const {
    constexpr std::array names{"Serial", "OpenMP", "Cuda", "HIP", "OpenMPTarget", "HPX", "Threads", "SYCL", "OpenACC"};
    return type() < names.size() ? names.at(type()) : "";
  }
};

inline constexpr Device no_device{0xFFFFFFFF};

}  // namespace kstat::tool
