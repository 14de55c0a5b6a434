// The kernels of one ELF file.
#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

#include "store/profile.hpp"

namespace kstat::binary {

struct Found {
  Id site_id = 0;
  Id likeness = 0;  // The same in an object and in whatever is linked from it.
  Site site;        // Without its module.
  std::optional<Layout> layout;
};

struct Contents {
  bool is_linked = false;
  std::string build_id;
  std::vector<Found> kernels;
  std::optional<Version> unknown_kokkos;
  std::vector<std::string> notices;
};

struct Input {
  std::string_view bytes;
  std::filesystem::path file;  // Empty for a member of an archive.
};

// Throws an Error with the cause alone, since the caller names the file.
Contents read_contents(const Input& input);

}  // namespace kstat::binary
