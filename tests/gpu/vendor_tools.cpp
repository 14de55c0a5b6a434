#include "vendor_tools.hpp"

#include <doctest/doctest.h>

#include "harness/files.hpp"

namespace kstat::test {

std::string cuda_tool(const std::string& version, const std::string& name) {
  return KSTAT_TOOLCHAINS "/cuda" + version + "/bin/" + name;
}

Words kstat_with_disassemblers(const Words& arguments) {
  return Words{"env", "PATH=" KSTAT_TOOLCHAINS "/cuda-tools/bin:" KSTAT_TOOLCHAINS "/llvm/bin:/usr/bin"} +
         kstat(arguments);
}

std::string usage_report(const Words& arguments) {
  return must(Words{KSTAT_TOOLCHAINS "/cuda-tools/bin/cuobjdump", "-res-usage"} + arguments).out;
}

std::string usage_of(const std::string& report, const std::string& name) {
  const std::size_t at = report.find("Function " + name + ':');
  REQUIRE_MESSAGE(at != std::string::npos, name);
  return report.substr(at, name.size() + 100);
}

std::string kernel_info(const std::string& assembly, const std::string& name) {
  return assembly.substr(assembly.find("; Kernel info:", assembly.find('\n' + name + ':')), 1200);
}

std::uint64_t vector_registers_in(const std::string& info) {
  return after(info, contains(info, "; TotalNumVgprs:") ? "; TotalNumVgprs:" : "; NumVgprs:");
}

std::uint64_t after(const std::string& text, const std::string& marker) {
  REQUIRE_MESSAGE(contains(text, marker), marker, " in ", text.substr(0, 300));
  return std::stoul(text.substr(text.find(marker) + marker.size(), 20));
}

}  // namespace kstat::test
