// The sentences above and below a report's table.
#pragma once

#include "lint/lint.hpp"
#include "model/rows/rows.hpp"
#include "render/text_table.hpp"

namespace kstat {

inline constexpr const char* how_to_hook =
    "Add $(kstat flags) to the C++ compiler's flags, or link the CMake target kstat::hook, and rebuild.";

// What ran, and whether the mechanisms are exact or estimates.
std::string heading(const Profile& profile, const std::vector<KernelRow>& rows);

struct Verdict {
  render::Tone tone;
  std::vector<std::string> lines;
};

Verdict verdict(const Profile& profile, const std::vector<KernelRow>& rows, const LintOptions& options);

// It is affected, and a smaller size would help.
bool must_shrink(const KernelRow& row);

// Of those kernels, the one that launches most. Null if there is none.
const KernelRow* most_pressing(const std::vector<KernelRow>& rows);

// How many bytes that kernel must lose, and the command that explains it if there is a `database`. Empty if none must.
std::vector<std::string> next_step(const std::vector<KernelRow>& rows, const std::string& database = {},
                                   const std::string& options = {});
// The same for one of `rows` that `must_shrink`.
std::vector<std::string> next_step_for(const KernelRow& row, const std::vector<KernelRow>& rows,
                                       const std::string& database, const std::string& options);

bool has_static_info(const std::vector<KernelRow>& rows);

}  // namespace kstat
