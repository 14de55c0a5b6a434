// Gathers the kernels of many files into a profile, each of them once.
#pragma once

#include <filesystem>

#include "binary/contents.hpp"

namespace kstat::binary {

// A linked file is a program, and lists all of its kernels; a copy of it adds nothing. An object or an archive lists
// only those that are in no linked file, and in no object before it.
class Catalog {
 public:
  // Each member of an archive comes with the archive's path.
  void add(const std::filesystem::path& path, Contents contents);

  // One run for each file that lists a kernel, or for `fallback` if none does.
  Profile profile(const std::filesystem::path& fallback) &&;

 private:
  struct Entry {
    std::filesystem::path path;
    Contents contents;
  };

  void drop_repeated_kernels();

  std::vector<Entry> entries_;
  std::map<Id, std::size_t> by_identity_;
};

}  // namespace kstat::binary
