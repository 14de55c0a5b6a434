#include "run/kokkos_age.hpp"

#include <algorithm>
#include <cstring>
#include <filesystem>
#include <map>

#include "read/elf/bytes.hpp"
#include "read/elf/elf_file.hpp"
#include "read/elf/mapped_file.hpp"
#include "support/error.hpp"
#include "support/npos.hpp"
#include "support/process.hpp"
#include "support/text.hpp"

namespace kstat {
namespace {

namespace fs = std::filesystem;

// Of several, the last in this list counts.
enum class Age { no_kokkos, recent, unknown, old };

// From 3.7 Kokkos holds a message that names both variables. A program with a shared Kokkos holds its soname.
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

bool is_file(const fs::path& path) {
  std::error_code ignored;
  return fs::is_regular_file(path, ignored);
}

// Takes each word for the name of a file. A script is only more words, whatever its language.
class AgeSearch {
 public:
  AgeSearch() {
    for (const std::string& folder : list_of(".:" + std::string(environment("PYTHONPATH")), ':'))
      add_modules_in(folder);
  }

  Age of_text(std::string text) {
    const auto is_separator = [](char c) { return std::strchr("\t\r\n\"'`;&|()<>[]{},=!", c) != nullptr; };
    std::replace_if(text.begin(), text.end(), is_separator, ' ');
    Age age = Age::no_kokkos;
    for (const std::string& word : list_of(text, ' ')) age = std::max(age, of_word(word));
    return age;
  }

  Age of_word(const std::string& word) {
    constexpr std::size_t most_words = 2000;  // A job must not wait for this search.
    if (known_.size() >= most_words) return Age::unknown;
    const auto [entry, is_new] = known_.try_emplace(word, Age::no_kokkos);
    if (is_new) entry->second = look_up(word);
    return entry->second;
  }

 private:
  Age look_up(const std::string& word) {
    if (is_file(word)) return of_file(word, true);
    if (const auto module = modules_.find(word); module != modules_.end()) return of_file(module->second, false);
    if (word.find('$') != npos) return Age::unknown;
    // A relative path may exist after a `cd`.
    if (word.find('/') != npos) return word.front() != '/' || word.find('*') != npos ? Age::unknown : Age::no_kokkos;
    for (const fs::path folder : list_of(environment("PATH"), ':')) {
      if (is_file(folder / word)) return of_file(folder / word, false);  // The scripts there are the system's.
    }
    return Age::no_kokkos;
  }

  Age of_file(const fs::path& path, bool reads_scripts) try {
    constexpr std::size_t longest_script = 1U << 20U;
    if (path.filename() == "kstat" || names_kstat(path.string())) return Age::no_kokkos;  // Both hold the texts above.
    const binary::MappedFile file(path);
    const std::string_view bytes = file.bytes();
    if (binary::is_elf(bytes)) return age_in(bytes);
    const bool is_script = bytes.substr(0, 2) == "#!" || path.extension() == ".py" || path.extension() == ".sh";
    if (!reads_scripts || !is_script || bytes.size() >= longest_script) return Age::no_kokkos;
    if (path.extension() == ".py") add_modules_in(path.parent_path());
    return of_text(std::string(bytes));
  } catch (const Error&) {
    return Age::no_kokkos;
  }

  // Python's extension modules, each of which is NAME.so or NAME.TAG.so.
  void add_modules_in(const fs::path& folder) {
    std::error_code ignored;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, ignored)) {
      const std::string name = entry.path().filename();
      if (entry.path().extension() == ".so") modules_.emplace(name.substr(0, name.find('.')), entry.path());
    }
  }

  std::map<std::string, Age> known_;
  std::map<std::string, fs::path> modules_;
};

}  // namespace

bool runs_only_recent_kokkos(const std::vector<std::string>& command) {
  AgeSearch search;
  Age of_all = Age::no_kokkos;
  bool names_recent = false;  // Then a word that is not found is taken for that program's argument.
  for (const std::string& word : command) {
    const Age age = is_file(word) ? search.of_word(word) : search.of_text(word);
    names_recent = names_recent || (age == Age::recent && is_file(word));
    of_all = std::max(of_all, age);
  }
  return of_all == Age::recent || (names_recent && of_all != Age::old);
}

}  // namespace kstat
