#include "read/binary/scan.hpp"

#include <elf.h>

#include <algorithm>
#include <set>

#include "read/binary/catalog.hpp"
#include "read/binary/libraries.hpp"
#include "read/device/fat_binary.hpp"
#include "read/elf/bytes.hpp"
#include "read/elf/elf_file.hpp"
#include "read/elf/mapped_file.hpp"
#include "support/error.hpp"

namespace kstat::binary {
namespace {

namespace fs = std::filesystem;

struct Listed {
  fs::path path;
  fs::path real_path;
  bool was_named = false;
  bool was_followed = false;
};

bool is_core_dump(const fs::path& binary) {
  const MappedFile file(binary);
  return is_elf(file.bytes()) && read_at<Elf64_Half>(file.bytes(), EI_NIDENT) == ET_CORE;
}

class BinaryScanner {
 public:
  explicit BinaryScanner(const ScanOptions& options) : options_(options) {}

  void list(const fs::path& path) {
    std::error_code ignored;
    if (fs::is_directory(path, ignored)) {
      list_folder(path);
    } else {
      list_file(path, true);
    }
  }

  const std::set<std::string>& told() const { return told_; }
  bool has_device_code() const { return has_device_code_; }

  Profile read_all(const fs::path& first) {
    // Reading a file adds its libraries to the list.
    for (std::size_t i = 0; i < inputs_.size(); ++i) {  // NOLINT(modernize-loop-convert)
      const Listed input = inputs_[i];
      try {
        read_file(input);
      } catch (const Error& error) {
        pass_over(input.path, error.what(), input.was_named);
      }
      options_.advance(inputs_.size());
    }
    if (binaries_ == 0) throw NoBinary(first.string() + ": no executable, library or object that can be read");
    return std::move(catalog_).profile(fs::weakly_canonical(first));
  }

 private:
  void tell(const std::string& line) {
    told_.insert(line);
    options_.notify(line);
  }

  void pass_over(const std::string& name, const std::string& cause, bool was_named) {
    if (was_named && !options_.keep_going) throw Error(name + ": " + cause);
    tell(name + ": " + cause + "; passed over");
    options_.passed_over(name);
  }

  void list_file(const fs::path& path, bool was_named, bool was_followed = false) {
    std::error_code error;
    const fs::path real_path = fs::canonical(path, error);
    if (error) return pass_over(path, error.message(), was_named);
    if (!was_followed) given_names_.insert({path.filename(), real_path.filename()});
    if (seen_.insert(real_path).second) inputs_.push_back({path, real_path, was_named, was_followed});
  }

  // Links to folders are not followed, since they may lead out of the build or in a circle.
  void list_folder(const fs::path& folder) {
    std::error_code error;
    std::vector<fs::directory_entry> entries;
    for (fs::directory_iterator entry(folder, error); entry != fs::directory_iterator(); entry.increment(error)) {
      entries.push_back(*entry);
    }
    if (error) pass_over(folder, "cannot list it: " + error.message(), false);
    std::sort(entries.begin(), entries.end());
    for (const fs::directory_entry& entry : entries) {
      if (entry.is_regular_file(error)) list_file(entry, false);
      if (entry.is_directory(error) && !entry.is_symlink(error)) list_folder(entry);
    }
  }

  void read_file(const Listed& input) {
    const MappedFile file(input.real_path);
    if (is_elf(file.bytes()) || is_container(file.bytes())) {
      add(input, input.path, {file.bytes(), input.real_path});
    } else if (is_archive(file.bytes())) {
      ++binaries_;
      for (const ArchiveMember& member : read_archive(file.bytes())) {
        if (is_elf(member.bytes)) add(input, input.path.string() + '(' + member.name + ')', {member.bytes, {}});
      }
    } else if (input.was_named) {
      if (file.bytes().substr(0, 7) == "!<thin>")
        throw Error("a thin archive, which only names its objects; scan those");
      throw Error("not an ELF executable, library, object or archive");
    }
  }

  void add(const Listed& input, const std::string& name, Input elf) {
    elf.foreign = options_.foreign;
    elf.named_arch = options_.named_arch;
    // A vendor's library has thousands of kernels, and none is the user's.
    if (input.was_followed && is_gpu_vendors(input.path.filename().native())) {
      elf.foreign.are_wanted = false;
    }
    Contents contents = read_contents(elf);
    has_device_code_ = has_device_code_ || contents.has_device_code;
    for (const std::string& notice : contents.notices) tell(name + ": " + notice);
    if (contents.is_dynamic && !elf.file.empty() && !input.was_followed) follow_libraries(input.real_path);
    catalog_.add(input.real_path, std::move(contents), input.was_followed);
    ++binaries_;
  }

  // A library that was given stands for any of its name. In a copy of a build, the loader would find the original's.
  void follow_libraries(const fs::path& file) {
    const auto was_given = [&](const fs::path& library) { return given_names_.count(library.filename()) != 0; };
    const Libraries libraries = libraries_of(file);
    for (const std::string& path : libraries.found) {
      std::error_code ignored;
      if (!was_given(path) && !was_given(fs::canonical(path, ignored))) list_file(path, false, true);
    }
    for (const std::string& name : libraries.missing) {
      if (!is_gpu_vendors(name) && !was_given(name)) catalog_.add_missing_library(name);
    }
  }

  const ScanOptions& options_;
  std::vector<Listed> inputs_;
  std::set<fs::path> seen_;
  std::set<fs::path> given_names_;
  std::set<std::string> told_;
  Catalog catalog_;
  std::size_t binaries_ = 0;
  bool has_device_code_ = false;
};

}  // namespace

bool is_binary(const std::string& path) {
  try {
    const MappedFile file(path);
    return is_elf(file.bytes()) || is_archive(file.bytes()) || is_container(file.bytes());
  } catch (const Error&) {
    return false;
  }
}

bool is_build_folder(const fs::path& folder) {
  std::vector<fs::path> folders{folder};
  for (std::size_t next = 0; next < folders.size(); ++next) {
    std::error_code error;
    for (fs::directory_iterator entry(folders[next], error); entry != fs::directory_iterator();
         entry.increment(error)) {
      if (entry->path().extension() == ".db") continue;
      if (is_binary(entry->path()) && !is_core_dump(entry->path())) return true;
      if (entry->is_directory(error) && !entry->is_symlink(error)) folders.push_back(entry->path());
    }
  }
  return false;
}

Profile scan(const std::vector<std::string>& paths, const ScanOptions& options) {
  BinaryScanner scanner(options);
  for (const std::string& path : paths) scanner.list(path);
  Profile profile = scanner.read_all(paths.at(0));
  if (!profile.kernels.empty() || options.foreign.are_wanted || !scanner.has_device_code()) return profile;
  // The first pass decoded nothing, and has told of the files that cannot be read.
  ScanOptions again = options;
  again.foreign.are_wanted = true;
  again.notify = [&](const std::string& line) {
    if (scanner.told().count(line) == 0) options.notify(line);
  };
  again.advance = [](std::size_t /*files*/) {};
  return scan(paths, again);
}

}  // namespace kstat::binary
