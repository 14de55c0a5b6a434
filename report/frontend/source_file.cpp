#include "frontend/source_file.hpp"

#include <algorithm>
#include <fstream>
#include <string>

#include "classify/type_text.hpp"
#include "support/text.hpp"
#include "support/word_list.hpp"

namespace kstat {
namespace {

constexpr std::string_view source_endings =
    ".c .cc .cp .cpp .cxx .c++ .cppm .ixx .h .hh .hpp .hxx .h++ .inc .inl .ipp .tcc .tpp .def .cu .cuh .hip .cl .s "
    ".f .for .f90 .f95 .f03 .f08 .py .pyx .jl .rs .sh .bash .cmake .mk .am .ac .in";
constexpr std::string_view script_names = "cmakelists.txt cmakepresets.json makefile gnumakefile meson.build";
constexpr std::string_view directives = "#include #define #pragma #ifndef #ifdef";

bool has_source_name(const std::filesystem::path& path) {
  const std::string name = folded(path.filename().string());
  return is_listed_in(folded(path.extension().string()), source_endings) || is_listed_in(name, script_names) ||
         starts_with(name, "makefile.");
}

// A file with a line that starts with a directive is source code, since no output of kstat's has such a line.
bool has_source_text(const std::filesystem::path& path) {
  std::string start(16384, '\0');
  std::ifstream(path, std::ios::binary).read(start.data(), static_cast<std::streamsize>(start.size()));
  const std::vector<std::string> words = list_of(directives, ' ');
  return starts_with(start, "#!") || std::any_of(words.begin(), words.end(), [&](const std::string& word) {
           return starts_with(start, word + ' ') || start.find('\n' + word + ' ') != std::string::npos;
         });
}

}  // namespace

bool is_source_file(const std::filesystem::path& path) {
  std::error_code ignored;
  if (std::filesystem::is_empty(path, ignored)) return false;
  return has_source_name(path) || has_source_name(std::filesystem::canonical(path, ignored)) || has_source_text(path);
}

bool was_edited_since(const std::filesystem::path& source, const std::filesystem::path& binary) {
  std::error_code no_source;
  std::error_code no_binary;
  const bool is_newer =
      std::filesystem::last_write_time(source, no_source) > std::filesystem::last_write_time(binary, no_binary);
  return is_newer && !no_source && !no_binary;
}

}  // namespace kstat
