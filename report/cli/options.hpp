// What the command line and kstat.toml both need to know of an option.
#pragma once

#include <string_view>

#include "frontend/command.hpp"

namespace kstat {

bool is_positional(const Option& option);

// Its key in kstat.toml: a long name without the dashes, `inputs` or `baseline`. Empty if it has none.
std::string key_of(const Command& command, const Option& option);

// Null if the command has no such key.
const Option* option_for(const Command& command, std::string_view key);

// Throws Error, which starts with `subject`.
std::uint64_t parse_count(const std::string& subject, const std::string& text);

// Whether it runs inside users' jobs, builds or shell profiles, where a fault of kstat.toml must not stop it.
bool is_unattended(const Command& command);

}  // namespace kstat
