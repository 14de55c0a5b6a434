#include "binary/scan.hpp"

#include <algorithm>
#include <set>

#include "binary/catalog.hpp"
#include "binary/elf_file.hpp"
#include "binary/mapped_file.hpp"
#include "store/error.hpp"

namespace kstat::binary {
namespace {

namespace fs = std::filesystem;

struct Listed {
  fs::path path;
  fs::path real_path;
  bool was_named = false;
};

class Scanner {
 public:
  explicit Scanner(const ScanOptions& options) : options_(options) {}

  void list(const fs::path& path) {
    std::error_code ignored;
    fs::is_directory(path, ignored) ? list_folder(path) : list_file(path, true);
  }

  Profile read_all(const fs::path& first) && {
    for (const Listed& input : inputs_) {
      try {
        read_file(input);
      } catch (const Error& error) {
        pass_over(input.path, error.what(), input.was_named);
      }
      options_.advance(inputs_.size());
    }
    if (binaries_ == 0) throw Error(first.string() + ": no executable, library or object that can be read");
    return std::move(catalog_).profile(fs::weakly_canonical(first));
  }

 private:
  void pass_over(const std::string& name, const std::string& cause, bool was_named) const {
    if (was_named && !options_.keep_going) throw Error(name + ": " + cause);
    options_.notify(name + ": " + cause + "; passed over");
  }

  void list_file(const fs::path& path, bool was_named) {
    std::error_code error;
    const fs::path real_path = fs::canonical(path, error);
    if (error) return pass_over(path, error.message(), was_named);
    if (seen_.insert(real_path).second) inputs_.push_back({path, real_path, was_named});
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
    if (is_elf(file.bytes())) {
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

  void add(const Listed& input, const std::string& name, const Input& elf) {
    Contents contents = read_contents(elf);
    for (const std::string& notice : contents.notices) options_.notify(name + ": " + notice);
    catalog_.add(input.real_path, std::move(contents));
    ++binaries_;
  }

  const ScanOptions& options_;
  std::vector<Listed> inputs_;
  std::set<fs::path> seen_;
  Catalog catalog_;
  std::size_t binaries_ = 0;
};

}  // namespace

bool is_binary(const std::string& path) {
  try {
    const MappedFile file(path);
    return is_elf(file.bytes()) || is_archive(file.bytes());
  } catch (const Error&) {
    return false;
  }
}

Profile scan(const std::vector<std::string>& paths, const ScanOptions& options) {
  Scanner scanner(options);
  for (const std::string& path : paths) scanner.list(path);
  return std::move(scanner).read_all(paths.at(0));
}

}  // namespace kstat::binary
