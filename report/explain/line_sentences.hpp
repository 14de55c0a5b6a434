// `explain --lines`, for people.
#pragma once

#include "explain/line_rows.hpp"
#include "render/page.hpp"

namespace kstat {

// `why_no_registers` says why the live registers are not known, if they are not.
Page lines_page(const KernelRow& row, const DeviceCode& code, const std::vector<LineRow>& rows,
                const std::string& why_no_registers);

}  // namespace kstat
