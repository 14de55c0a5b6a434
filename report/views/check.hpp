#pragma once

#include "findings/check.hpp"
#include "views/page.hpp"

namespace kstat::views {

// The table has the first `top` findings.
Page check_page(const Side& side, const CheckResult& result, const std::vector<const StepChange*>& steps,
                std::size_t top);

}  // namespace kstat::views
