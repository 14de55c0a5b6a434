#include "hooking/projects.hpp"

#include <algorithm>
#include <filesystem>
#include <stdexcept>
#include <vector>

namespace kstat::test {

namespace fs = std::filesystem;

Projects::Projects() { fs::copy(source_path("tests/package/projects"), ".", fs::copy_options::recursive); }

std::string Projects::hook_argument() { return lines_of(must(kstat({"flags", "--cmake"})).out).at(0); }

std::string Projects::hook_argument_in(const std::string& prefix) const {
  for (const std::string part : {"lib/cmake/kstat", "include/kstat"}) {
    fs::create_directories(fs::path(prefix) / part);
    fs::copy(build_path(part), fs::path(prefix) / part, fs::copy_options::recursive);
  }
  const std::string argument = hook_argument();
  return argument.substr(0, argument.find('=') + 1) + path(prefix + "/lib/cmake/kstat/KstatEverywhere.cmake");
}

Words Projects::debug_arguments() {
  return split(lines_of(must(kstat({"flags", "--cmake", "--debug"})).out).at(0), ' ');
}

std::string Projects::command_of(const std::string& folder, const std::string& target) {
  for (const std::string& line : lines_of(must({"ninja", "-C", folder, "-t", "commands", target}).out)) {
    if (contains(line, " -c ")) return line;
  }
  throw std::runtime_error(target + " compiles nothing");
}

std::size_t Projects::build(const std::string& source, const std::string& folder, const Words& arguments) {
  const Result configured = must(Words{"cmake", "-S", source, "-B", folder, "-Wno-deprecated"} + arguments);
  if (!configured.err.empty()) throw std::runtime_error(configured.err);
  const std::vector<std::string> lines = lines_of(must({"cmake", "--build", folder}).out);
  const auto is_object = [](const std::string& line) {
    return contains(line, " Building ") && !contains(line, "_pch");
  };
  return static_cast<std::size_t>(std::count_if(lines.begin(), lines.end(), is_object));
}

}  // namespace kstat::test
