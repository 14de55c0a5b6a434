#include "commands/tool_variables.hpp"

#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>

#include "commands/commands.hpp"
#include "store/error.hpp"
#include "store/process.hpp"
#include "store/text.hpp"

namespace kstat::commands {
namespace {

namespace fs = std::filesystem;

constexpr const char* variable = "KOKKOS_TOOLS_LIBS";
constexpr const char* old_variable = "KOKKOS_PROFILE_LIBRARY";

// As execvp would find it. Empty if there is none.
fs::path find_program(const std::string& word) {
  const auto is_program = [](const fs::path& path) {
    std::error_code ignored;
    return fs::is_regular_file(path, ignored) && access(path.c_str(), X_OK) == 0;
  };
  if (word.find('/') != std::string::npos) return is_program(word) ? word : "";
  for (std::string_view folders = environment("PATH"); !folders.empty();) {
    const std::size_t end = std::min(folders.find(':'), folders.size());
    if (fs::path path = fs::path(folders.substr(0, end)) / word; is_program(path)) return path;
    folders.remove_prefix(std::min(end + 1, folders.size()));
  }
  return {};
}

// A program with Kokkos 3.7 or later linked in holds Kokkos's own warning about the old variable. One that loads it
// names a library whose version is 4 or more.
bool holds_recent_kokkos(const fs::path& program) {
  constexpr std::string_view soname = "libkokkoscore.so.";
  constexpr std::size_t overlap = 64;
  std::ifstream file(program, std::ios::binary);
  std::string block(1U << 20U, '\0');
  for (std::size_t kept = 0; file; kept = overlap) {
    file.read(&block[kept], static_cast<std::streamsize>(block.size() - kept));
    const std::string_view bytes(block.data(), kept + static_cast<std::size_t>(file.gcount()));
    if (kept == 0 && bytes.substr(0, 4) != "\177ELF") return false;
    if (bytes.find("'KOKKOS_TOOLS_LIBS=") != std::string_view::npos) return true;
    const std::size_t found = bytes.find(soname);
    if (found != std::string_view::npos && found + soname.size() + 1 < bytes.size()) {
      return bytes[found + soname.size()] >= '4';
    }
    block.replace(0, overlap, block, block.size() - overlap, overlap);
  }
  return false;
}

void set(const char* name, const std::string& value) {
  // NOLINTNEXTLINE(concurrency-mt-unsafe): the command has one thread.
  if (setenv(name, value.c_str(), 1) != 0) throw_system_error(std::string("cannot set ") + name, errno);
}

// A tool that the user had set is chained. One that has others after it finds them in the list, so that stays.
std::string with_other_tools(const fs::path& library) {
  std::vector<std::string> tools = list_of(environment(environment(variable).empty() ? old_variable : variable), ';');
  tools.erase(std::remove_if(tools.begin(), tools.end(), names_kstat), tools.end());
  std::string list = library;
  if (tools.empty()) return list;
  if (!environment("KSTAT_CHAIN").empty() && environment("KSTAT_CHAIN") != tools.front()) {
    notify("kstat chains one tool, so that of KSTAT_CHAIN takes the place of " + tools.front());
    return list;
  }
  set("KSTAT_CHAIN", tools.front());
  for (std::size_t i = 0; tools.size() > 1 && i < tools.size(); ++i) list += ';' + tools[i];
  return list;
}

}  // namespace

// Kokkos before 3.7 reads only the old variable. Later versions warn of it, and abort if the two differ. So both are
// set, unless the command shows that the old one is not needed.
void set_tool_variables(const fs::path& library, const std::string& output, const std::vector<std::string>& command) {
  if (library.string().find(';') != std::string::npos) {
    throw Error(library.string() + ": Kokkos cannot load a tool whose path has a semicolon; move kstat");
  }
  const std::string tools = with_other_tools(library);
  set("KSTAT_DB", output);
  set(variable, tools);
  const auto is_recent = [](const std::string& word) { return holds_recent_kokkos(find_program(word)); };
  if (std::any_of(command.begin(), command.end(), is_recent)) {
    unsetenv(old_variable);  // NOLINT(concurrency-mt-unsafe)
  } else {
    set(old_variable, tools);
  }
}

}  // namespace kstat::commands
