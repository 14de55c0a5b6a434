// Shows a profile in any format. `report`, `export` and `scan` differ only in the choices that they offer.
#pragma once

#include "commands/commands.hpp"
#include "store/profile.hpp"

namespace kstat::commands {

struct Presentation {
  std::string format;
  std::string rules;
  std::string output;
  std::string by = "kernel";
  std::string sort = "mechanism";
  std::string filter;
  std::optional<std::uint64_t> top;  // Zero for all. The default is 20 in a table, and otherwise all.
  bool raw = false;

  // The first choice is the default.
  Option format_option(std::vector<std::string> choices);
  Option rules_option();
  Option output_option();
  Option raw_option();
  // --by, --sort, --top and --filter.
  std::vector<Option> selection_options();
};

void present(const Profile& profile, const Presentation& how);

}  // namespace kstat::commands
