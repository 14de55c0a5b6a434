#include "run/tool_variables.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>

#include "frontend/command.hpp"
#include "read/load/load.hpp"
#include "run/kokkos_age.hpp"
#include "support/error.hpp"
#include "support/process.hpp"
#include "support/text.hpp"

namespace kstat {
namespace {

namespace fs = std::filesystem;

constexpr const char* variable = "KOKKOS_TOOLS_LIBS";
constexpr const char* old_variable = "KOKKOS_PROFILE_LIBRARY";

void set(const char* name, const std::string& value) {
  // NOLINTNEXTLINE(concurrency-mt-unsafe): the command has one thread.
  if (setenv(name, value.c_str(), 1) != 0) throw_system_error(std::string("cannot set ") + name, errno);
}

std::vector<std::string> listed_tools() {
  return list_of(environment(environment(variable).empty() ? old_variable : variable), ';');
}

// A tool that the user had set is chained. One that has others after it finds them in the list, so that stays.
std::string with_other_tools(const fs::path& library) {
  std::vector<std::string> tools = listed_tools();
  // A tool before kstat is there to choose what kstat hears.
  if (!tool_in_front().empty()) {
    std::replace_if(tools.begin(), tools.end(), names_kstat, library.string());
    return fmt::to_string(fmt::join(tools, ";"));
  }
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

std::string tool_in_front() {
  const std::vector<std::string> tools = listed_tools();
  const auto own = std::find_if(tools.begin(), tools.end(), names_kstat);
  return own != tools.end() && own != tools.begin() ? own[-1] : "";
}

fs::path make_parts_folder(const fs::path& output) {
  constexpr std::size_t longest_stem = 200;  // Leaves room for the rest in a file's name.
  std::string name =
      output.parent_path() / (output.filename().string().substr(0, longest_stem) + load::parts_infix + "XXXXXX");
  if (mkdtemp(name.data()) == nullptr) throw_system_error("cannot make a folder beside " + output.string(), errno);
  return name;
}

std::string parts_pattern(const fs::path& folder) {
  std::string escaped;
  for (const char c : folder.string()) escaped += c == '%' ? "%%" : std::string(1, c);
  return escaped + "/%h.%p.db";
}

// Kokkos before 3.7 reads only the old variable. Later versions warn of it, and abort if the two differ. So both are
// set, unless the command shows that the old one is not needed.
void set_tool_variables(const fs::path& library, const std::string& output, const std::vector<std::string>& command) {
  if (library.string().find(';') != std::string::npos) {
    throw Error(library.string() + ": Kokkos cannot load a tool whose path has a semicolon; move kstat");
  }
  const std::string tools = with_other_tools(library);
  set("KSTAT_DB", output);
  set(variable, tools);
  if (fcntl(STDERR_FILENO, F_GETFD) != 0) set(no_stderr_variable, "1");
  if (runs_only_recent_kokkos(command)) {
    unsetenv(old_variable);  // NOLINT(concurrency-mt-unsafe)
  } else {
    set(old_variable, tools);
  }
}

}  // namespace kstat
