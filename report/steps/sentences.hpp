// A time step for people.
#pragma once

#include "model/findings/finding.hpp"
#include "render/page.hpp"

namespace kstat {

// As `the region "step"`.
std::string step_name(const StepChoice& choice);

// The table has the first `top` lines of each kind.
Page steps_page(const Side& side, const Step& step, const std::vector<Finding>& findings, std::size_t top);

// Empty unless most of the time of the step that kstat would pick is spent where it sees nothing.
std::vector<std::string> blind_lines(const Profile& profile, const std::vector<KernelRow>& rows);

inline constexpr const char* graph_notice =
    "The program has Kokkos Graphs. Kokkos tells no tool of their launches, so those are not counted.";

}  // namespace kstat
