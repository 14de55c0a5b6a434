#include "read/load/rule_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "read/csv/table.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace kstat::load {
namespace {

std::optional<RulesChoice> built_in_named(const std::string& name) {
  try {
    return choose_rules(name);
  } catch (const Error&) {
    return std::nullopt;
  }
}

std::vector<std::string_view> base_names() {
  std::vector<std::string_view> names{"cuda", "hip", "sycl"};
  for (const RuleSet& rules : rule_sets()) names.emplace_back(rules.name);
  return names;
}

RulesChoice base_of(const input::Cell& cell) {
  return cell.empty() ? RulesChoice() : choose_rules(cell.word(base_names()));
}

Limits limits_of(const input::Row& row) {
  Limits limits{row["argument_below"].bytes(), std::nullopt};
  const input::Cell constant = row["constant_below"];
  if (constant.empty()) return limits;
  limits.constant_below = constant.bytes();
  if (!limits.are_in_order()) {
    constant.fail("it is less than argument_below; write 0 for no constant memory");
  }
  return limits;
}

Thresholds& entry_for(const input::Row& row, const std::string& default_name, std::vector<Thresholds>& all) {
  const std::string name = row["name"].empty() ? default_name : row["name"].text();
  const RulesChoice base = base_of(row["based_on"]);
  const auto found =
      std::find_if(all.begin(), all.end(), [&](const Thresholds& other) { return folded(other.name) == folded(name); });
  if (found == all.end()) {
    if (built_in_named(name))
      row.fail("'" + name + "' is the name of one of kstat's rule sets; give another as its name");
    return all.emplace_back(Thresholds{name, base, {}});
  }
  if (!row["based_on"].empty() && (base.backend != found->base.backend || base.rules != found->base.rules)) {
    row["based_on"].fail("it differs from that in the first line for '" + name + "'");
  }
  return *found;
}

}  // namespace

bool is_rule_file(const std::string& value) {
  if (built_in_named(value)) return false;
  std::error_code ignored;
  return std::filesystem::exists(value, ignored) || value.find('/') != std::string::npos ||
         folded(std::filesystem::path(value).extension().string()) == ".csv";
}

std::vector<Thresholds> read_rule_file(const std::string& path) {
  using input::Holds;
  const auto hints = {Hint::none, Hint::light, Hint::heavy};
  const input::TypedColumns columns{{
      {.name = "argument_below", .holds = Holds::number, .required = true},
      {.name = "constant_below", .holds = Holds::number},
      {.name = "hint", .words = input::words_of(hints)},
      {.name = "based_on", .words = base_names()},
      {.name = "name"},
  }};
  const std::string file_name = std::filesystem::path(path).filename().string();
  std::vector<Thresholds> all;
  for (const input::Row& row : input::read_table(path, columns)) {
    Thresholds& thresholds = entry_for(row, file_name, all);
    const Hint hint = row["hint"].empty() ? Hint::none : row["hint"].one_of(hints);
    if (!thresholds.limits.emplace(hint, limits_of(row)).second) {
      row.fail(fmt::format("a second line for '{}' with the hint {}; another rule set needs another name",
                           thresholds.name, word(hint)));
    }
  }
  if (all.empty()) throw Error(path + ": no rule below the header");
  return all;
}

RulesChoice load_rules(const std::string& value) {
  if (!is_rule_file(value)) return choose_rules(value);
  const std::vector<Thresholds> all = read_rule_file(value);
  if (all.size() > 1) {
    throw Error(fmt::format("{}: it has {} rule sets, and only kstat study takes more than one", value, all.size()));
  }
  return with_thresholds(all.front());
}

}  // namespace kstat::load
