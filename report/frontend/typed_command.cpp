#include "frontend/typed_command.hpp"

#include <algorithm>

#include "classify/type_text.hpp"
#include "support/text.hpp"

namespace kstat {
namespace {

struct TypedCommand {
  std::vector<std::string> options;  // The command's name, and all up to any "--".
  std::string rest;
};

TypedCommand& typed_command() {
  static TypedCommand typed;
  return typed;
}

std::string typed_options_without(const std::string& flag) {
  std::string line = "kstat";
  for (const std::string& word : typed_command().options) line += word == flag ? "" : ' ' + shell_quoted(word);
  return line;
}

}  // namespace

void remember_typed_command(std::vector<std::string> words) {
  const auto end = std::find(words.begin(), words.end(), "--");
  for (auto word = end; word != words.end(); ++word) typed_command().rest += ' ' + shell_quoted(*word);
  words.erase(end, words.end());
  typed_command().options = std::move(words);
}

std::string typed_command_with(const std::string& options) {
  return typed_options_without(options) + ' ' + options + typed_command().rest;
}

std::string typed_command_without(const std::string& flag) {
  return typed_options_without(flag) + typed_command().rest;
}

std::string typed_settings_choice() {
  const std::vector<std::string>& words = typed_command().options;
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (words[i] == "--no-config" || starts_with(words[i], "--config=")) return ' ' + shell_quoted(words[i]);
    if (words[i] == "--config" && i + 1 < words.size()) return " --config " + shell_quoted(words[i + 1]);
  }
  return {};
}

std::string path_argument(const std::string& path) { return shell_quoted(starts_with(path, "-") ? "./" + path : path); }

}  // namespace kstat
