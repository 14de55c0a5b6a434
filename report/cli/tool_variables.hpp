#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace kstat::commands {

// Sets this process's environment so that any Kokkos below `command` loads `library`, and that saves to `output`.
void set_tool_variables(const std::filesystem::path& library, const std::string& output,
                        const std::vector<std::string>& command);

}  // namespace kstat::commands
