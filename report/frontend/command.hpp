// A command as data: its options, its help and its action. Only main.cpp knows the parser.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "profile/words.hpp"

namespace kstat {

inline constexpr const char* program_summary =
    "Check the sizes, launch mechanisms and captures of Kokkos kernels, with no GPU";

inline constexpr int exit_done = 0;
inline constexpr int exit_check_failed = 1;
inline constexpr int exit_bad_input = 2;

// The words after the options, exactly as they were given.
struct CommandLine {
  std::vector<std::string> words;
};

struct Option {
  std::string names;       // "-o,--output"; or "DB" for a positional argument, and "[DB]" if it may be left out.
  std::string value_name;  // "FILE"
  std::string help;
  std::variant<bool*, std::string*, std::optional<std::uint64_t>*, std::vector<std::string>*, CommandLine*> value;
  std::vector<std::string> choices = {};
};

inline constexpr const char* no_input = "no input: name one, or write inputs = [\"build\"] in kstat.toml";

// What kstat.toml gave to a command that decides itself whether its words name an input.
struct FromSettings {
  std::vector<std::string> inputs;
  std::vector<std::string> options;  // Those that it set, as "--depth".
};

struct Command {
  std::string name;
  std::string summary;
  std::vector<std::string> examples;
  std::vector<Option> options;  // They point into what `run` owns.
  std::function<int()> run;     // Returns the exit status, or throws Error.
  FromSettings* from_settings = nullptr;
  std::string purpose = {};  // Its heading in --help.
};

template <class Enum>
std::vector<std::string> choices_of() {
  return {WordsOf<Enum>::all.begin(), WordsOf<Enum>::all.end()};
}

// One line on stderr.
void notify(const std::string& message);
void notify_all(const std::vector<std::string>& messages);

}  // namespace kstat
