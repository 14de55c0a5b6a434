#pragma once

#include "check/check.hpp"
#include "render/page.hpp"

namespace kstat {

// The name of the baseline's kernel that a finding compares with, if that match is doubtful. Else it is empty.
std::string_view guessed_match(const Finding& finding);

// The table has the first `top` findings.
Page check_page(const Side& side, const CheckResult& result, const std::vector<const StepChange*>& steps,
                std::size_t top);

}  // namespace kstat
