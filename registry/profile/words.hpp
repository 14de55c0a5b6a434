// The enumerations of a profile, and the words for them in the database and in every output.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

namespace kstat {

// These five have the values of kstat/record.h.
enum class Pattern : std::uint8_t { unknown, for_each, reduce, scan };
enum class Policy : std::uint8_t { unknown, range, mdrange, team, other };
enum class Hint : std::uint8_t { unknown, none, light, heavy, force_global };
enum class Backend : std::uint8_t { unknown, host, cuda, hip, sycl };
enum class Mechanism : std::uint8_t { unknown, argument, constant, global, host };

// Where a site's facts come from: the hook, the callback of Kokkos PR #6844, or a GPU build's launch symbols.
enum class Source : std::uint8_t { unknown, record, functor_size, symbol };
// How far a run had come when it was saved. A scan did not run.
enum class Ending : std::uint8_t { unknown, running, exited, finalized, scanned };
enum class RegionKind : std::uint8_t { unknown, region, section };
enum class EventKind : std::uint8_t { unknown, kernel, region, section, fence, deep_copy, marker, allocation };
// How a kernel is launched: through Kokkos's dispatch, where the hook is; as a node of a graph; by code that makes
// Kokkos's closure itself, as Crs and a View's initialisation do; or without Kokkos.
enum class Route : std::uint8_t { unknown, dispatch, graph, direct, foreign };
enum class OperationKind : std::uint8_t { unknown, launch, fence, copy, allocation };
inline constexpr std::array operation_kinds{OperationKind::launch, OperationKind::fence, OperationKind::copy,
                                            OperationKind::allocation};
enum class PointerKind : std::uint8_t { unknown, allocation, stack, host, nowhere };

template <class Enum>
struct WordsOf;

template <>
struct WordsOf<Route> {
  static constexpr std::array all{"", "dispatch", "graph", "direct", "foreign"};
};
template <>
struct WordsOf<OperationKind> {
  static constexpr std::array all{"", "launch", "fence", "copy", "allocation"};
};
template <>
struct WordsOf<PointerKind> {
  static constexpr std::array all{"", "allocation", "stack", "host", "nowhere"};
};
template <>
struct WordsOf<Pattern> {
  static constexpr std::array all{"", "for", "reduce", "scan"};
};
template <>
struct WordsOf<Policy> {
  static constexpr std::array all{"", "range", "mdrange", "team", "other"};
};
template <>
struct WordsOf<Hint> {
  static constexpr std::array all{"", "none", "light", "heavy", "force-global"};
};
template <>
struct WordsOf<Backend> {
  static constexpr std::array all{"", "host", "cuda", "hip", "sycl"};
};
template <>
struct WordsOf<Mechanism> {
  static constexpr std::array all{"", "argument", "constant", "global", "host"};
};
template <>
struct WordsOf<Source> {
  static constexpr std::array all{"", "record", "functor-size", "symbol"};
};
template <>
struct WordsOf<Ending> {
  static constexpr std::array all{"", "running", "exited", "finalized", "scanned"};
};
template <>
struct WordsOf<RegionKind> {
  static constexpr std::array all{"", "region", "section"};
};

template <>
struct WordsOf<EventKind> {
  static constexpr std::array all{"", "kernel", "region", "section", "fence", "deep_copy", "marker", "allocation"};
};

// Empty for `unknown`.
template <class Enum>
constexpr std::string_view word(Enum value) {
  return WordsOf<Enum>::all.at(static_cast<std::size_t>(value));
}

template <class Enum>
constexpr std::optional<Enum> from_word(std::string_view text) {
  for (std::size_t i = 0; i < WordsOf<Enum>::all.size(); ++i) {
    if (text == WordsOf<Enum>::all.at(i)) return static_cast<Enum>(i);
  }
  return std::nullopt;
}

// `unknown` for a code from a later format.
template <class Enum>
constexpr Enum from_code(std::uint8_t code) {
  return code < WordsOf<Enum>::all.size() ? static_cast<Enum>(code) : Enum::unknown;
}

}  // namespace kstat
