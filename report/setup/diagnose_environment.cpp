#include <dlfcn.h>

#include <memory>

#include "frontend/installation.hpp"
#include "run/tool_variables.hpp"
#include "setup/diagnosis.hpp"
#include "store/output.hpp"
#include "store/sqlite.hpp"
#include "support/text.hpp"

namespace kstat {
namespace {

// The loader's words, or nothing if it loads. libkstat.so does nothing until it is called.
std::string load_failure(const std::string& path) {
  const std::unique_ptr<void, int (*)(void*)> library(dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL), dlclose);
  return library ? "" : dlerror();  // NOLINT(concurrency-mt-unsafe)
}

Diagnosis of_library() {
  try {
    const std::string path = tool_library();
    if (const std::string failure = load_failure(path); !failure.empty()) throw Error(failure);
    require_sqlite();
    return {path + " loads, and so does SQLite"};
  } catch (const Error& error) {
    return {std::string("the library does not load: ") + error.what(),
            "Install what is missing, or build kstat again on this machine."};
  }
}

Diagnosis of_tool_list() {
  const std::string now(environment("KOKKOS_TOOLS_LIBS"));
  const std::string old(environment("KOKKOS_PROFILE_LIBRARY"));
  if (!now.empty() && !old.empty() && now != old) {
    return {"KOKKOS_TOOLS_LIBS and KOKKOS_PROFILE_LIBRARY differ, on which a recent Kokkos aborts",
            "Unset KOKKOS_PROFILE_LIBRARY, or use kstat run."};
  }
  const std::string variable = now.empty() ? "KOKKOS_PROFILE_LIBRARY" : "KOKKOS_TOOLS_LIBS";
  const std::vector<std::string> tools = list_of(now.empty() ? old : now, ';');
  if (tools.empty()) return {"KOKKOS_TOOLS_LIBS is not set, so only kstat run will record"};
  if (const std::string front = tool_in_front(); !front.empty()) {
    return {front + " comes before kstat in " + variable + ", so kstat sees only the events that it passes on, if any",
            "For complete counts, put libkstat.so first."};
  }
  if (!names_kstat(tools.front())) {
    return {"Kokkos loads only the first tool of " + variable + ", which is " + tools.front(),
            "Use kstat run, which chains that tool; or put libkstat.so first, and that tool in KSTAT_CHAIN."};
  }
  if (const std::string failure = load_failure(tools.front()); !failure.empty()) {
    return {"the library that " + variable + " names does not load: " + failure,
            "Give its full path, or use kstat run."};
  }
  return {variable + " names kstat first"};
}

Diagnosis of_output() {
  const Process process = this_process();
  const std::filesystem::path path =
      output_path(environment("KSTAT_DB").empty() ? default_output : environment("KSTAT_DB"), process);
  try {
    const Output trial(path, process, std::nullopt, {});
    return {"the output's folder, " + path.parent_path().string() + ", can be written"};
  } catch (const Error& error) {
    return {error.what(), "Name another place with KSTAT_DB or kstat run -o. A run would save to $TMPDIR or /tmp."};
  }
}

}  // namespace

std::vector<Diagnosis> diagnose_environment() {
  std::vector<Diagnosis> all{of_library(), of_tool_list(), of_output()};
  if (folded(environment("KSTAT_MODE")) == "off") all.push_back({"KSTAT_MODE is off", "Unset it."});
  for (const std::string name : {"KSTAT_PAUSED", "KSTAT_REGIONS"}) {
    const std::string value(environment(name.c_str()));
    if (!value.empty()) all.push_back({name + " is " + value + ", which may leave launches out"});
  }
  return all;
}

}  // namespace kstat
