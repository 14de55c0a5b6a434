// Gathers the kernels of many files into a profile, each of them once.
#pragma once

#include <map>
#include <set>

#include <filesystem>

#include "read/binary/contents.hpp"

namespace kstat::binary {

// A linked file is a program, and lists all of its kernels; a copy of it adds nothing. An object or an archive lists
// only those that are in no linked file, and in no object before it.
class Catalog {
 public:
  // Each member of an archive comes with the archive's path.
  void add(const std::filesystem::path& path, Contents contents, bool was_followed);
  void add_missing_library(const std::string& name) { missing_libraries_.insert(name); }

  // One run for each file that lists a kernel, or for `fallback` if none does.
  Profile profile(const std::filesystem::path& fallback) &&;

 private:
  struct ScannedFile {
    std::filesystem::path path;
    Contents contents;
    bool was_followed;  // A library that nobody named.
  };

  void tell_namesakes_apart();
  void drop_repeated_kernels();
  void add_coverage(Run& run) const;

  std::vector<ScannedFile> entries_;
  std::map<Id, std::size_t> by_identity_;
  std::set<SourceFile> source_files_;
  std::set<Id> unhooked_functors_;
  std::set<Id> left_out_kernels_;
  std::set<HostAccess> host_accesses_;
  std::set<std::string> missing_libraries_;
  std::vector<Tunings> tunings_{1};  // Of all objects, and then of each linked file.
};

}  // namespace kstat::binary
