// The kernels in binaries and build folders, without running anything.
#pragma once

#include <functional>

#include "profile/profile.hpp"
#include "read/binary/contents.hpp"
#include "store/output.hpp"
#include "support/error.hpp"

namespace kstat::binary {

// None of the paths gave a binary that could be read.
class NoBinary : public Error {
 public:
  using Error::Error;
};

struct ScanOptions {
  bool keep_going = false;  // Pass over a bad file that was named, as over one that was found in a folder.
  Notify notify = [](const std::string& /*line*/) {};
  // Called after each file, with the number that there are in all.
  std::function<void(std::size_t files)> advance = [](std::size_t /*files*/) {};
  ForeignKernels foreign = {};  // Where there is no other kernel, these are listed in any case.
  std::function<void(const std::string& file)> passed_over = [](const std::string& /*file*/) {};
  std::string named_arch = {};
};

// Whether it is a file that begins as ELF, an archive or a container of device code does.
bool is_binary(const std::string& path);

// Whether it has a binary in it or below it. A core dump does not count.
bool is_build_folder(const std::filesystem::path& folder);

// `paths` are executables, shared libraries, objects, archives, or folders of them. The shared libraries that they load
// are read too. Throws an Error that names the file.
Profile scan(const std::vector<std::string>& paths, const ScanOptions& options);

}  // namespace kstat::binary
