#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace kstat {

// The tool just before kstat in KOKKOS_TOOLS_LIBS, which has to load it. Empty if there is none.
std::string tool_in_front();

// A new folder beside the output, where each process saves its own file. The output's file system is the one most
// likely to be shared by all nodes.
std::filesystem::path make_parts_folder(const std::filesystem::path& output);
// The value of KSTAT_DB for that.
std::string parts_pattern(const std::filesystem::path& folder);

// Sets this process's environment so that any Kokkos below `command` loads `library`, and that saves to `output`.
void set_tool_variables(const std::filesystem::path& library, const std::string& output,
                        const std::vector<std::string>& command);

}  // namespace kstat
