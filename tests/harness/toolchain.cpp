#include "harness/toolchain.hpp"

#include <algorithm>

#include "harness/files.hpp"
#include "support/process.hpp"
#include "support/text.hpp"

namespace kstat::test {
namespace {

Words from_variable(const char* name, std::string_view by_default) {
  return split(environment(name).empty() ? by_default : environment(name), ' ');
}

}  // namespace

bool is_whole() { return !environment("KSTAT_TEST_WHOLE").empty(); }

Words hook_flags() { return {"-include", build_path("include/kstat/hook.hpp")}; }

Words debug_flags_for(const Words& compiler) {
  std::string command;
  for (const std::string& word : compiler) command += shell_quoted(word) + ' ';
  return split(lines_of(must(kstat({"flags", "--debug", "--compiler", command})).out).at(0), ' ');
}

Words kokkos_flags() { return from_variable("KSTAT_TEST_KOKKOS_FLAGS", KSTAT_KOKKOS_FLAGS); }
Words kokkos_libraries() { return from_variable("KSTAT_TEST_KOKKOS_LIBRARIES", KSTAT_KOKKOS_LIBRARIES); }

Words with_kokkos(const std::string& compiler, const Words& arguments) {
  const bool links = std::find(arguments.begin(), arguments.end(), "-c") == arguments.end();
  return Words{compiler} + kokkos_flags() + arguments + (links ? kokkos_libraries() : Words{});
}

Words with_toolchain(const std::string& name, const Words& arguments) {
  return Words{source_path("scripts/compile"), name} + arguments;
}

}  // namespace kstat::test
