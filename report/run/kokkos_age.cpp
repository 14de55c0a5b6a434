#include "run/kokkos_age.hpp"

#include <deque>
#include <filesystem>
#include <map>
#include <set>

#include "read/elf/bytes.hpp"
#include "read/elf/elf_file.hpp"
#include "read/elf/mapped_file.hpp"
#include "support/error.hpp"
#include "support/process.hpp"
#include "support/text.hpp"

namespace kstat {
namespace {

namespace fs = std::filesystem;

enum class Age { no_kokkos, old, recent };

// Kokkos from 3.7 holds its own warning about the old variable. A program that loads it names a library's version.
Age age_in(std::string_view bytes) {
  const auto holds = [&](std::string_view text) { return binary::search(bytes, text) != std::string_view::npos; };
  constexpr std::string_view soname = "kokkoscore.so.";
  if (holds("'KOKKOS_TOOLS_LIBS=")) return Age::recent;
  if (const std::size_t at = binary::search(bytes, soname); at != std::string_view::npos) {
    const bool is_trilinos = holds("libtrilinos_kokkoscore");
    return !is_trilinos && bytes.substr(at + soname.size(), 1) >= "4" ? Age::recent : Age::old;
  }
  return holds("KOKKOS_PROFILE_LIBRARY") ? Age::old : Age::no_kokkos;
}

class VersionSearch {
 public:
  explicit VersionSearch(const std::vector<std::string>& command) {
    for (const std::string& word : command) look_up(word);
    is_named_ = has_recent_;
    has_unknown_ = false;
    for (const std::string& word : command) add_words(word);
    add_modules_in(".");
    for (const std::string& folder : list_of(environment("PYTHONPATH"), ':')) add_modules_in(folder);
  }

  // A job must not wait for this, so a command that names very much counts as unknown.
  bool finds_only_recent() {
    constexpr std::size_t most_words = 2000;
    std::set<std::string> seen;
    for (; !words_.empty() && !has_old_ && seen.size() < most_words; words_.pop_front()) {
      if (seen.insert(words_.front()).second) look_up(words_.front());
    }
    return !has_old_ && (is_named_ || (words_.empty() && has_recent_ && !has_unknown_));
  }

 private:
  void add_words(std::string_view text) {
    constexpr std::string_view separators = " \t\r\n\"'`;&|()<>[]{},=";
    for (std::size_t start = 0; (start = text.find_first_not_of(separators, start)) != std::string_view::npos;) {
      const std::size_t end = std::min(text.find_first_of(separators, start), text.size());
      words_.emplace_back(text.substr(start, end - start));
      start = end;
    }
  }

  // An extension module is NAME.so or NAME.TAG.so.
  void add_modules_in(const fs::path& folder) {
    std::error_code ignored;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, ignored)) {
      const std::string name = entry.path().filename();
      if (entry.path().extension() == ".so") modules_.emplace(name.substr(0, name.find('.')), entry.path());
    }
  }

  void look_up(const std::string& word) {
    if (const auto module = modules_.find(word); module != modules_.end()) examine(module->second);
    if (examine(word)) return;
    const bool is_path = word.find('/') != std::string::npos;
    // The shell will make this a name, or find it from another folder.
    has_unknown_ =
        has_unknown_ || word.find('$') != std::string::npos ||
        (is_path && (word.front() != '/' || word.find('*') != std::string::npos) && word.rfind("#!", 0) != 0);
    if (is_path) return;
    for (const std::string& folder : list_of(environment("PATH"), ':')) {
      if (examine(fs::path(folder) / word, false)) return;
    }
  }

  // False if there is no such file. The scripts on PATH are the system's, and kstat holds the texts that it seeks.
  bool examine(const fs::path& path, bool follows_scripts = true) {
    constexpr std::size_t longest_script = 1U << 20U;
    std::error_code ignored;
    if (!fs::is_regular_file(path, ignored)) return false;
    if (path.filename() == "kstat" || names_kstat(path.string())) return true;
    try {
      const binary::MappedFile file(path);
      const std::string_view bytes = file.bytes();
      const bool is_script = bytes.substr(0, 2) == "#!" || path.extension() == ".py" || path.extension() == ".sh";
      if (binary::is_elf(bytes)) {
        const Age age = age_in(bytes);
        has_old_ = has_old_ || age == Age::old;
        has_recent_ = has_recent_ || age == Age::recent;
      } else if (follows_scripts && is_script && bytes.size() < longest_script) {
        add_words(bytes);
        if (path.extension() == ".py" && path.has_parent_path()) add_modules_in(path.parent_path());
      }
    } catch (const Error&) {
      // What cannot be read says nothing.
    }
    return true;
  }

  std::deque<std::string> words_;
  std::map<std::string, fs::path> modules_;
  bool has_old_ = false;
  bool has_recent_ = false;
  bool is_named_ = false;  // One of the command's own words is a recent one.
  bool has_unknown_ = false;
};

}  // namespace

bool runs_only_recent_kokkos(const std::vector<std::string>& command) {
  return VersionSearch(command).finds_only_recent();
}

}  // namespace kstat
