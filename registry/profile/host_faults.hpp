// What a GPU build's host code shows of faults, as plain data.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <tuple>

#include "profile/source_line.hpp"
#include "profile/words.hpp"

namespace kstat {

inline constexpr const char* view_allocation = "Kokkos::View::View";

// Whether a function is known to run on the host. The host's copy of a device function is compiled, and never run.
enum class OnHost : std::uint8_t { unknown, perhaps, likely, surely };

template <>
struct WordsOf<OnHost> {
  static constexpr std::array all{"", "perhaps", "likely", "surely"};
};

// Host code that indexes a View in device memory.
struct HostAccess {
  std::string function;
  SourceLine source;
  std::string helper;  // The function that it calls to do so, if it does not do so itself.
  std::string space;   // The View's, as `CudaSpace`.
  OnHost runs = OnHost::unknown;
  // The site of the host kernel that it is in, for its line where the access has none. It is never saved.
  std::optional<std::uint64_t> site = std::nullopt;

  auto fields() const { return std::tie(source.file, source.line, function, helper, space, runs); }
  bool operator<(const HostAccess& other) const { return fields() < other.fields(); }
};

}  // namespace kstat
