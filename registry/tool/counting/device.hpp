// The ID that Kokkos gives with a launch or a fence: a byte for the kind of execution space, and then the bits
// that profile/instance.hpp describes.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "profile/instance.hpp"

namespace kstat::tool {

struct Device {
  // Kokkos also gives this number to the stream that it keeps for copies.
  static constexpr std::uint32_t unknown_instance = 0xFFFFFF;

  std::uint32_t id;

  bool operator==(Device other) const { return id == other.id; }
  std::uint32_t type() const { return id >> 24U; }
  Device without_instance() const { return {id | unknown_instance}; }
  // With its GPU, as a profile stores it.
  std::optional<std::uint32_t> instance() const {
    return id != without_instance().id ? std::optional(id & unknown_instance) : std::nullopt;
  }
  // A fence's ID never has the GPU, so that is left out.
  bool is_same_instance(Device other) const {
    return type() == other.type() && instance_number(id) == instance_number(other.id);
  }
  // Whether a fence with this ID waits for every instance, on every GPU.
  bool is_all_instances() const { return instance_number(id) == 0; }
  // Serial and OpenMP, whose launches return only once they are done.
  bool is_synchronous() const { return type() < 2; }

  // Those two, HPX and Threads.
  bool is_host() const { return is_synchronous() || type() == 5 || type() == 6; }

  // Empty if the type is not known. Kokkos adds new types at the end, and never reuses a number.
  std::string_view space() const {
    constexpr std::array names{"Serial", "OpenMP",  "Cuda", "HIP",     "OpenMPTarget",
                               "HPX",    "Threads", "SYCL", "OpenACC", "NextSilicon"};
    return type() < names.size() ? names.at(type()) : "";
  }
};

inline constexpr Device no_device{0xFFFFFFFF};

}  // namespace kstat::tool
