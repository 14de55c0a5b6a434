// The kernels in binaries and build folders, without running anything.
#pragma once

#include <functional>

#include "store/output.hpp"
#include "store/profile.hpp"

namespace kstat::binary {

struct ScanOptions {
  bool keep_going = false;  // Pass over a bad file that was named, as over one that was found in a folder.
  Notify notify = [](const std::string& /*line*/) {};
  // Called after each file, with the number that there are in all.
  std::function<void(std::size_t files)> advance = [](std::size_t /*files*/) {};
};

// Whether it is a file that begins as ELF or an archive does.
bool is_binary(const std::string& path);

// `paths` are executables, shared libraries, objects, archives, or folders of them. Throws an Error that names the
// file.
Profile scan(const std::vector<std::string>& paths, const ScanOptions& options);

}  // namespace kstat::binary
