#include "cli/options.hpp"

#include <charconv>

#include "support/error.hpp"
#include "support/word_list.hpp"

namespace kstat {

bool is_positional(const Option& option) { return option.names.front() != '-'; }

std::string key_of(const Command& command, const Option& option) {
  if (!is_positional(option)) return option.names.substr(option.names.find("--") + 2);
  if (is_listed_in(option.names, "OLD [OLD]")) return "baseline";
  // merge joins the files of one job, which are not the project's build. doctor's [BINARY] is given to ldd.
  const bool is_input = is_listed_in(option.names, "INPUT [INPUT] BINARY NEW [NEW]") && command.name != "merge";
  return is_input ? "inputs" : "";
}

const Option* option_for(const Command& command, std::string_view key) {
  for (const Option& option : command.options) {
    if (!key.empty() && key_of(command, option) == key) return &option;
  }
  return nullptr;
}

// CLI11's own conversion takes "-1" as a huge number, and "010" as eight.
std::uint64_t parse_count(const std::string& subject, const std::string& text) {
  std::uint64_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc{} || end != text.data() + text.size()) {
    throw Error(subject + ": '" + text + "' is not a whole number of zero or more");
  }
  return number;
}

bool is_unattended(const Command& command) { return is_listed_in(command.name, "run flags ctl generate"); }

}  // namespace kstat
