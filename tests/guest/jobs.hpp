#pragma once

#include <doctest/doctest.h>

#include <filesystem>

#include "driving/drive.hpp"
#include "harness/csv.hpp"

namespace kstat::test {

inline std::string guest_source(const std::string& name) { return source_path("tests/guest/programs/" + name); }

// A case of programs/job.cpp.
inline Words job(const std::string& name) { return {build_path("tests/guest/guest_job"), name}; }
// A hang then ends with SIGKILL.
inline Words limited(const Words& command) { return Words{"timeout", "--foreground", "-sKILL", "60"} + command; }

inline Words under_kstat(const Words& command) { return kstat(Words{"run", "-o", "app.db", "--"} + command); }
inline Words loading(const std::string& tools) {
  return {"KOKKOS_TOOLS_LIBS=" + tools, "KOKKOS_PROFILE_LIBRARY=" + tools};
}
inline Words no_threads() { return {"KSTAT_FLUSH=0", "KSTAT_CONTROL=0"}; }
inline std::string library() { return build_path("lib/libkstat.so"); }

// `name` is a C file of programs/.
inline std::string build_c(const std::string& name, const std::string& output, const Words& options) {
  must(Words{"gcc", guest_source(name), "-o", output} + options + Words{"-ldl"});
  return std::filesystem::absolute(output);
}

}  // namespace kstat::test
