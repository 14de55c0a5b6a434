#include "study/scenarios.hpp"

#include <algorithm>

#include "read/csv/cell.hpp"
#include "read/load/rule_file.hpp"
#include "support/error.hpp"

namespace kstat::load {
namespace {

Scenario built_in(RulesChoice choice) {
  if (choice.rules != nullptr) return {choice.rules->name, choice};
  return {choice.backend != Backend::unknown ? std::string(word(choice.backend)) : "own", choice};
}

// ARGUMENT or ARGUMENT:CONSTANT.
Thresholds parse_threshold(const std::string& text, RulesChoice base) {
  const input::Cell option("--threshold", text);
  if (text.find(',') != std::string::npos) {
    option.fail("'" + text + "' could be one number or a list; write no comma, and repeat the option for each");
  }
  const std::size_t colon = text.find(':');
  Limits limits{input::Cell("--threshold", text.substr(0, colon)).bytes(), std::nullopt};
  std::string name = "threshold " + std::to_string(limits.argument_below);
  if (colon != std::string::npos) {
    limits.constant_below = input::Cell("--threshold", text.substr(colon + 1)).bytes();
    if (!limits.are_in_order())
      option.fail("in '" + text + "' the limit of constant memory is the lower; 0 is for none");
    name += ':' + std::to_string(*limits.constant_below);
  }
  return {name, base, {{Hint::none, limits}}};
}

}  // namespace

std::vector<Scenario> scenarios_from(const std::vector<std::string>& rules,
                                     const std::vector<std::string>& thresholds) {
  std::vector<Scenario> all;
  const auto add = [&](Scenario scenario) {
    const auto same =
        std::find_if(all.begin(), all.end(), [&](const Scenario& other) { return other.name == scenario.name; });
    if (same == all.end()) return all.push_back(std::move(scenario));
    if (scenario.rules.changed != nullptr || same->rules.changed != nullptr) {
      throw Error("the rules '" + scenario.name + "' come twice; leave one out, or give it another name");
    }
  };
  for (const std::string& value : rules) {
    if (!is_rule_file(value)) {
      add(built_in(choose_rules(value)));
      continue;
    }
    for (const Thresholds& changed : read_rule_file(value)) {
      if (all.empty()) add(built_in(changed.base));
      add({changed.name, with_thresholds(changed)});
    }
  }
  if (all.empty()) add(built_in({}));
  for (const std::string& text : thresholds) {
    const Thresholds changed = parse_threshold(text, all.front().rules);
    add({changed.name, with_thresholds(changed)});
  }
  return all;
}

}  // namespace kstat::load
