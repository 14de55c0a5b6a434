#include "frontend/next_commands.hpp"

#include <fmt/format.h>

#include <filesystem>

#include "frontend/typed_command.hpp"
#include "model/rows/kernel_choice.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace kstat {

std::string NextCommands::explain(const KernelRow& row, const DeviceCode* code) {
  std::string rest = shell_quoted(word_for(row, rows_));
  if (code != nullptr && !code->lines.empty()) rest += " --lines";
  if (code != nullptr && code != row.code && inputs_.arch.empty()) rest += " --arch " + shell_quoted(code->arch);
  const std::string input = input_holding(row);
  if (input.empty()) return {};
  return fmt::format("Next: kstat explain {} {}{}", path_argument(input), rest, shared_options());
}

std::string NextCommands::on_all(const char* name, const std::string& rest) const {
  std::string line = std::string("Next: kstat ") + name;
  for (const std::string& path : inputs_.paths) line += ' ' + path_argument(path);
  return line + (rest.empty() ? "" : ' ' + rest) + (inputs_.keep_going ? " --keep-going" : "") + shared_options();
}

std::string NextCommands::shared_options() const {
  std::string line = typed_settings_choice();
  if (!how_.rules.empty()) line += " --rules " + shell_quoted(how_.rules);
  if (!inputs_.arch.empty()) line += " --arch " + shell_quoted(inputs_.arch);
  for (const std::string& target : inputs_.targets) line += " --target " + shell_quoted(target);
  for (const std::string& path : how_.exceptions) line += " --exceptions " + shell_quoted(path);
  if (how_.unified_memory) line += " --unified-memory";
  if (inputs_.all_kernels) line += " --all-kernels";
  return line;
}

// Reading a binary again takes as long as its scan did, so its path is tried first.
std::string NextCommands::input_holding(const KernelRow& row) {
  const std::vector<std::string>& paths = inputs_.paths;
  if (paths.size() == 1 || row.is_of_target) return paths.front();
  for (const std::string& path : paths) {
    std::error_code ignored;
    if (!row.kernel->label && std::filesystem::equivalent(path, row.site->module.path, ignored)) return path;
  }
  while (!first_input_.contains(row.id) && inputs_read_ < paths.size()) {
    const std::string& path = paths[inputs_read_++];
    try {
      const Profile profile = load::profile_of({.paths = {path}, .all_kernels = inputs_.all_kernels});
      for (const auto& [id, kernel] : profile.kernels) first_input_.try_emplace(id, path);
    } catch (const Error&) {
      continue;  // --keep-going has named it already.
    }
  }
  return first_input_.contains(row.id) ? std::string(first_input_.at(row.id)) : "";
}

}  // namespace kstat
