#include "frontend/overwriting.hpp"

#include <algorithm>
#include <array>
#include <fstream>

#include "frontend/source_file.hpp"
#include "read/elf/elf_file.hpp"
#include "store/read.hpp"
#include "support/error.hpp"

namespace kstat {
namespace {

namespace fs = std::filesystem;

std::vector<std::string> paths_of(const Option& option) {
  // An option that is not listed here may name a file.
  constexpr std::array<std::string_view, 6> words{"--arch", "--filter", "--kernel", "--region", "--steps", "[KERNEL]"};
  const bool is_word = !option.choices.empty() || std::count(words.begin(), words.end(), option.names) != 0;
  if (const auto* text = std::get_if<std::string*>(&option.value); text != nullptr && !is_word) return {**text};
  const auto* texts = std::get_if<std::vector<std::string>*>(&option.value);
  return texts != nullptr && !is_word ? **texts : std::vector<std::string>();
}

bool is_binary(const std::string& path) {
  std::string start(64, '\0');
  std::ifstream(path, std::ios::binary).read(start.data(), static_cast<std::streamsize>(start.size()));
  return binary::is_elf(start) || binary::is_archive(start);
}

void refuse_input_or_binary(const std::string& path, const std::vector<std::string>& inputs) {
  std::error_code ignored;
  for (const std::string& input : inputs) {
    if (!fs::equivalent(input, path, ignored)) continue;
    throw Error(path + ": an input of this command, which -o would overwrite; choose another name");
  }
  if (is_binary(path)) throw Error(path + ": a binary, which -o would overwrite; choose another name");
}

}  // namespace

void refuse_output_among_inputs(const Command& command) {
  const auto output = std::find_if(command.options.begin(), command.options.end(),
                                   [](const Option& option) { return option.names == "-o,--output"; });
  if (output == command.options.end()) return;
  const std::string& path = *std::get<std::string*>(output->value);
  std::error_code ignored;
  if (!fs::is_regular_file(path, ignored) || looks_like_profile(path)) return;
  std::vector<std::string> inputs;
  for (const Option& option : command.options) {
    if (&option == &*output) continue;
    for (std::string& input : paths_of(option)) inputs.push_back(std::move(input));
  }
  // Only tune writes source, and HeaderFile knows which it may replace.
  if (command.name == "tune") return refuse_input_or_binary(path, inputs);
  refuse_overwriting(path, inputs);
}

void refuse_overwriting(const std::string& path, const std::vector<std::string>& inputs) {
  std::error_code ignored;
  if (!fs::is_regular_file(path, ignored)) return;
  refuse_input_or_binary(path, inputs);
  if (!looks_like_profile(path) && is_source_file(path))
    throw Error(path + ": a source file, which -o would overwrite; choose another name");
}

}  // namespace kstat
