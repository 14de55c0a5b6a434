#include "frontend/installation.hpp"

#include "support/error.hpp"
#include "support/process.hpp"

namespace kstat {
namespace {

std::filesystem::path installed(const char* relative_path) {
  const std::filesystem::path self = this_executable();
  if (self.empty()) throw Error("cannot tell where kstat is installed: /proc is not mounted");
  std::filesystem::path path = (self.parent_path() / relative_path).lexically_normal();
  if (!std::filesystem::exists(path)) {
    throw Error(path.string() + " is missing: kstat needs the whole prefix that it was installed in");
  }
  return path;
}

}  // namespace

std::filesystem::path hook_header() { return installed(KSTAT_BIN_TO_INCLUDE "/kstat/hook.hpp"); }
std::filesystem::path tool_library() { return installed(KSTAT_BIN_TO_LIB "/libkstat.so"); }

std::filesystem::path cmake_everywhere() { return installed(KSTAT_BIN_TO_LIB "/cmake/kstat/KstatEverywhere.cmake"); }

const char* version() { return KSTAT_VERSION; }

}  // namespace kstat
