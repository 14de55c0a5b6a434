// The sentences above and below a report's table.
#pragma once

#include "analysis/rows.hpp"
#include "render/text_table.hpp"

namespace kstat::views {

// What ran, and whether the mechanisms are exact or estimates.
std::string heading(const Profile& profile, const std::vector<KernelRow>& rows);

struct Verdict {
  render::Tone tone;
  std::vector<std::string> lines;
};

Verdict verdict(const Profile& profile, const std::vector<KernelRow>& rows);

// What to try on the affected kernel that launches most. Empty if there is none.
std::vector<std::string> next_step(const std::vector<KernelRow>& rows);

bool has_static_info(const std::vector<KernelRow>& rows);

}  // namespace kstat::views
