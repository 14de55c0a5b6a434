#pragma once

#include "check/check.hpp"
#include "render/page.hpp"

namespace kstat {

// The table has the first `top` findings.
Page check_page(const Side& side, const CheckResult& result, const std::vector<const StepChange*>& steps,
                std::size_t top);

}  // namespace kstat
