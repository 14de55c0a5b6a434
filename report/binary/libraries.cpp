#include "binary/libraries.hpp"

#include <cstdio>
#include <memory>

#include "support/text.hpp"

namespace kstat::binary {

// Only the system's loader knows where it would look.
Libraries libraries_of(const std::filesystem::path& file) {
  const std::string command =
      "LC_ALL=C LD_PRELOAD= ldd " + shell_quoted(std::filesystem::absolute(file).string()) + " 2>/dev/null";
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> pipe(popen(command.c_str(), "r"), pclose);
  std::string text;
  for (int byte = 0; pipe && (byte = std::fgetc(pipe.get())) != EOF;) text += static_cast<char>(byte);
  Libraries libraries;
  for (const std::string& line : list_of(text, '\n')) {
    // `NAME => PATH (ADDRESS)`, `NAME => not found`, or `PATH (ADDRESS)` for one that was linked by its path.
    const std::size_t arrow = line.find(" => ");
    const std::size_t start = arrow != std::string::npos ? arrow + 4 : 0;
    const std::string target = line.substr(start, line.rfind(" (0x") - start);
    if (arrow != std::string::npos && target == "not found") {
      libraries.missing.push_back(line.substr(0, arrow));
    } else if (std::error_code ignored; std::filesystem::is_regular_file(target, ignored)) {
      libraries.found.push_back(target);
    }
  }
  return libraries;
}

}  // namespace kstat::binary
