// The closure that a GPU launch function takes as its first template argument.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <vector>

namespace kstat::dwarf {

struct ClosureType {
  std::optional<std::uint64_t> size;
  std::optional<std::uint64_t> functor_size = {};
  std::optional<std::uint64_t> functor_align = {};
};

// `places` are the functions' addresses, or in an object their offsets in the file. It leaves out those that the debug
// info does not describe, and throws no Error.
std::map<std::uint64_t, ClosureType> read_closures(const std::filesystem::path& binary,
                                                   const std::vector<std::uint64_t>& places);

}  // namespace kstat::dwarf
