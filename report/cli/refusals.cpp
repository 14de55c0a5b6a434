#include "cli/refusals.hpp"

#include "cli/options.hpp"
#include "support/text.hpp"
#include "support/word_list.hpp"

namespace kstat {

namespace fs = std::filesystem;

std::string_view why_refused(std::string_view key, const std::vector<Command>& commands) {
  for (const Command& command : commands) {
    const Option* const option = option_for(command, key);
    if (option != nullptr && is_listed_in(option->value_name, "CMD COMMAND")) return "it would start a program";
  }
  if (key == "debug") return "it would start the compiler";
  if (key == "tuning") return "it would put a header into the build";
  if (key == "accept") return "it would make every check pass";
  if (key == "config" || key == "no-config") return "it would choose other settings";
  return {};
}

std::string_view why_not_writable(const fs::path& path, const fs::path& folder) {
  const auto is_git = [](const fs::path& part) { return folded(part.string()) == ".git"; };
  std::error_code error;
  // Part by part, since weakly_canonical follows no link after a part that is missing, nor one whose target is.
  fs::path real = fs::current_path();
  for (const fs::path& part : path) {
    if (is_git(part)) return "leads into .git";
    real = fs::weakly_canonical(real / part, error);
    if (error || fs::is_symlink(real, error)) return "leads through a broken link or a folder that cannot be read";
  }
  const fs::path below = real.lexically_relative(fs::canonical(folder / ".", error));
  if (below.empty() || *below.begin() == "..") return "leads outside this file's folder";
  for (const fs::path& part : below) {
    if (is_git(part)) return "leads into .git";
  }
  return {};
}

}  // namespace kstat
