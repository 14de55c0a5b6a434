#include <fcntl.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <unistd.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <iostream>

#include "cli/applied_settings.hpp"
#include "cli/commands.hpp"
#include "cli/options.hpp"
#include "frontend/destination.hpp"
#include "frontend/installation.hpp"
#include "frontend/overwriting.hpp"
#include "frontend/typed_command.hpp"
#include "model/rows/kernel_choice.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace {

using namespace kstat;  // NOLINT(google-build-using-namespace)

// CLI11 splits a word such as "[a,b]" into a list. No real word holds a zero byte, so that one can hide the bracket.
std::string shielded(const std::string& word) { return word.rfind('[', 0) == 0 ? '\0' + word : word; }
std::string unshielded(std::string word) { return word.erase(0, word.find('\0') == 0 ? 1 : 0); }

std::string parser_names(const Option& option) {
  return option.names.front() == '[' ? option.names.substr(1, option.names.size() - 2) : option.names;
}

void add_option(CLI::App& parser, const Command& command, const Option& option) {
  if (std::holds_alternative<CommandLine*>(option.value)) {
    parser.add_option(option.names)->description(option.help)->type_name("")->expected(-1);  // For the help alone.
    return;
  }
  if (const auto* flag = std::get_if<bool*>(&option.value)) {
    parser.add_flag(option.names, **flag, option.help);
    return;
  }
  // One that kstat.toml can give is required only once that has been read.
  const bool is_optional = option.names.front() == '[' || !key_of(command, option).empty();
  const std::string names = parser_names(option);
  CLI::Option* added = nullptr;
  if (const auto* text = std::get_if<std::string*>(&option.value)) {
    added = parser.add_option(names, **text, option.help);
  } else if (const auto* texts = std::get_if<std::vector<std::string>*>(&option.value)) {
    added = parser.add_option(names, **texts, option.help);
    added->allow_extra_args(added->get_positional());
  } else {
    const auto store = [option](const std::string& value) {
      try {
        *std::get<std::optional<std::uint64_t>*>(option.value) = parse_count(option.names, value);
      } catch (const kstat::Error& error) {
        throw CLI::ValidationError(error.what());
      }
    };
    added = parser.add_option_function<std::string>(option.names, store, option.help);
  }
  added->type_name(option.value_name)->required(added->get_positional() && !is_optional);
  if (!option.choices.empty()) added->transform(CLI::IsMember(option.choices, CLI::ignore_case));
  added->transform(unshielded);
}

// Breaks the options' descriptions to fit a terminal.
class HelpFormatter : public CLI::Formatter {
 public:
  explicit HelpFormatter(std::size_t first_column) {
    column_width(first_column);
    label("SUBCOMMAND", "COMMAND");
  }

  std::string make_option_desc(const CLI::Option* option) const override {
    render::Terminal rest = Destination("").terminal();
    if (rest.width > column_width_) rest.width -= column_width_;
    return fmt::to_string(fmt::join(render::wrapped(option->get_description(), 0, rest), "\n"));
  }
};

void add_command(CLI::App& program, const Command& command) {
  CLI::App& parser = *program.add_subcommand(command.name, command.summary)->group(command.purpose);
  for (const Option& option : command.options) add_option(parser, command, option);
  std::string examples = "Examples:";
  for (const std::string& example : command.examples) examples += "\n  " + example;
  parser.footer(examples);
}

CommandLine* command_line_of(const Command& command) {
  for (const Option& option : command.options) {
    if (const auto* line = std::get_if<CommandLine*>(&option.value)) return *line;
  }
  return nullptr;
}

// The parser never sees the words of a command to run: it would take some for its own, and split others.
void take_command_line(const Command& command, std::vector<std::string>& words) {
  CommandLine* const line = command_line_of(command);
  if (line == nullptr) return;
  const auto takes_value = [&](const std::string& word) {
    return std::any_of(command.options.begin(), command.options.end(), [&](const Option& option) {
      return !option.value_name.empty() && (',' + option.names + ',').find(',' + word + ',') != std::string::npos;
    });
  };
  auto word = words.begin() + 1;
  while (word < words.end() && *word != "--" && word->rfind('-', 0) == 0) {
    word += takes_value(*word) && word + 1 != words.end() ? 2 : 1;
  }
  line->words.assign(word != words.end() && *word == "--" ? word + 1 : word, words.end());
  words.erase(word, words.end());
}

std::string suggestion(const std::vector<Command>& commands, const std::string& word) {
  const auto edits = [&](const Command& command) { return kstat::edits_between(kstat::folded(word), command.name); };
  const auto nearest =
      std::min_element(commands.begin(), commands.end(), [&](auto& a, auto& b) { return edits(a) < edits(b); });
  return edits(*nearest) <= 2 && word.size() > 2 ? "did you mean '" + nearest->name + "'?" : "see kstat --help";
}

std::set<std::string> keys_given(const CLI::App& parser, const Command& command) {
  std::set<std::string> keys;
  for (const Option& option : command.options) {
    const std::string key = key_of(command, option);
    if (!key.empty() && parser.count(is_positional(option) ? parser_names(option) : "--" + key) != 0) keys.insert(key);
  }
  return keys;
}

int run_with(const Command& command, const AppliedSettings& settings) {
  try {
    refuse_output_among_inputs(command);
    return command.run();
  } catch (const kstat::Error& error) {
    throw kstat::Error(settings.with_origin(error.what()));
  }
}

int dispatch(std::vector<std::string> words) {
  SettingsChoice choice;
  const std::vector<Command> commands = all_commands(choice);
  if (!words.empty() && words.front() == "help")
    words = words.size() > 1 ? std::vector<std::string>{words[1], "--help"} : std::vector<std::string>{"--help"};
  CLI::App program(program_summary, "kstat");
  program.set_version_flag("--version", std::string("kstat ") + version());
  program.require_subcommand(1);
  program.footer(
      "Examples:\n  g++ $(kstat flags --debug) app.cpp -o app\n  kstat report ./app\n  kstat check ./app --accept\n  "
      "kstat check ./app");
  program.formatter(std::make_shared<HelpFormatter>(30));
  const Command* chosen = nullptr;
  for (const Command& command : commands) {
    add_command(program, command);
    if (!words.empty() && words.front() == command.name) chosen = &command;
  }
  // The commands keep the first formatter.
  program.formatter(std::make_shared<HelpFormatter>(13));
  remember_typed_command(words);
  if (chosen != nullptr) {
    take_command_line(*chosen, words);
  } else if (!words.empty() && words.front().rfind('-', 0) != 0) {
    throw kstat::Error("no command named '" + words.front() + "'; " + suggestion(commands, words.front()));
  }

  const std::string help = "; see kstat " + (chosen != nullptr ? chosen->name + ' ' : "") + "--help";
  std::transform(words.begin(), words.end(), words.begin(), shielded);
  try {
    program.parse(std::vector<std::string>(words.rbegin(), words.rend()));
  } catch (const CLI::ParseError& error) {
    if (error.get_exit_code() == 0) return program.exit(error);
    throw kstat::Error(error.what() + help);
  }
  if (chosen == nullptr) throw kstat::Error("the command comes first" + help);
  const CommandLine* const line = command_line_of(*chosen);
  if (line != nullptr && line->words.empty()) throw kstat::Error("no command to run" + help);
  const std::set<std::string> given = keys_given(*program.get_subcommand(chosen->name), *chosen);
  return run_with(*chosen, AppliedSettings(*chosen, commands, choice, given));
}

// A file that kstat opens must not get a closed stream's descriptor, or messages would go into it. A child process
// still finds the stream closed.
void hold_closed_streams() {
  for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; ++stream) {
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", O_PATH | O_CLOEXEC);
  }
}

}  // namespace

int main(int argc, char** argv) {
  hold_closed_streams();
  std::ios::sync_with_stdio(false);
  try {
    return dispatch({argv + 1, argv + argc});
  } catch (const std::bad_alloc&) {
    notify("out of memory");
  } catch (const std::exception& error) {
    notify(error.what());
  }
  return exit_bad_input;
}
