#include "cli/setting_values.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "cli/options.hpp"
#include "read/csv/cell.hpp"
#include "read/load/rule_file.hpp"
#include "support/error.hpp"
#include "support/text.hpp"
#include "support/word_list.hpp"

namespace kstat {
namespace {

namespace fs = std::filesystem;

void require_shape(const Option& option, const std::string& key, const TomlEntry& entry, const std::string& subject) {
  using Kind = TomlEntry::Kind;
  if (std::holds_alternative<bool*>(option.value)) {
    if (entry.kind != Kind::flag) throw Error(subject + ": write true or false, with no quotes");
    return;
  }
  const bool takes_list = key == "inputs" || std::holds_alternative<std::vector<std::string>*>(option.value);
  if (entry.kind == Kind::single || (entry.kind == Kind::list && (takes_list || entry.values.size() == 1))) return;
  throw Error(subject + (takes_list ? ": write a text in quotes, a number, or a list of those"
                                    : ": write one text in quotes, or one number"));
}

std::string choice_for(const Option& option, const std::string& text) {
  const auto found = std::find(option.choices.begin(), option.choices.end(), folded(text));
  return found == option.choices.end() ? "" : *found;
}

std::string rules_for(const std::string& text, const fs::path& folder, const std::string& subject) {
  try {
    choose_rules(text);
    return text;
  } catch (const Error& error) {
    std::error_code ignored;
    if (fs::exists(folder / text, ignored) || load::is_rule_file(text)) return folder / text;
    throw Error(subject + ':' + std::string(error.what()).substr(std::string_view("--rules").size()));
  }
}

// A command reads its own numbers, and may be stricter. This finds a slip while another command runs.
void require_number(const Option& option, const std::string& text, const std::string& subject) {
  if (std::holds_alternative<std::optional<std::uint64_t>*>(option.value)) {
    parse_count(subject, text);
  } else if (is_listed_in(option.value_name, "N BYTES")) {
    const std::size_t colon = text.find(':');  // As in study's --threshold A:C.
    input::Cell(subject, text.substr(0, colon)).bytes();
    if (colon != std::string::npos) input::Cell(subject, text.substr(colon + 1)).bytes();
  }
}

std::string value_for(const Option& option, const std::string& key, const std::string& text, const fs::path& folder,
                      const std::string& subject) {
  if (std::any_of(text.begin(), text.end(), [](unsigned char byte) { return byte < ' '; })) {
    throw Error(subject + ": '" + printable(text) + "' has a control character; write / or \\\\ for a \\");
  }
  if (!option.choices.empty()) {
    std::string choice = choice_for(option, text);
    if (!choice.empty()) return choice;
    throw Error(fmt::format("{}: '{}' is not one of {}", subject, text, fmt::join(option.choices, ", ")));
  }
  if (key == "rules") return rules_for(text, folder, subject);
  if (takes_paths(option, key)) {
    if (text.empty()) throw Error(subject + ": the path is empty");
    return key == "output" && text == "-" ? text : (folder / text).string();
  }
  require_number(option, text, subject);
  return text;
}

}  // namespace

bool takes_paths(const Option& option, std::string_view key) {
  return is_listed_in(key, "inputs baseline output rules") || is_listed_in(option.value_name, "FILE FOLDER BUILD");
}

bool is_among_choices(const Option& option, const TomlEntry& entry) {
  const auto is_choice = [&](const std::string& text) { return !choice_for(option, text).empty(); };
  return option.choices.empty() || std::all_of(entry.values.begin(), entry.values.end(), is_choice);
}

std::vector<std::string> values_for(const Option& option, const std::string& key, const TomlEntry& entry,
                                    const fs::path& folder, const std::string& subject) {
  require_shape(option, key, entry, subject);
  std::vector<std::string> values;
  values.reserve(entry.values.size());
  for (const std::string& text : entry.values) values.push_back(value_for(option, key, text, folder, subject));
  return values;
}

}  // namespace kstat
