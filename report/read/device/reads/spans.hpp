// The bytes of the closure that a flow can read.
#pragma once

#include <optional>

#include "classify/launch_limits.hpp"
#include "profile/device_code.hpp"
#include "read/device/reads/flow.hpp"

namespace kstat::device {

// Where a kernel finds its closure.
struct Closure {
  Mechanism mechanism = Mechanism::unknown;
  std::optional<std::uint64_t> size = std::nullopt;  // Known only for a closure that is an argument.
};

inline Closure closure_of(Mechanism mechanism, std::optional<std::uint64_t> argument_size) {
  return {mechanism, mechanism == Mechanism::argument ? argument_size : std::nullopt};
}

inline constexpr auto constant_buffer_bytes = static_cast<std::int64_t>(launch_limits::constant_buffer);

inline bool is_constant_buffer(std::string_view symbol) {
  return symbol.find("kokkos_impl_cuda_constant_memory_buffer") != std::string_view::npos ||
         symbol.find("kokkos_impl_hip_constant_memory_buffer") != std::string_view::npos;
}

Reads reads_of(const Flow& flow, const Closure& closure);

}  // namespace kstat::device
