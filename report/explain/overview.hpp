// `explain` with no kernel, for people: the advice on closures, and then the kernels that spill or have slow code.
#pragma once

#include <functional>
#include <ostream>

#include "model/rows/rows.hpp"
#include "render/text_table.hpp"

namespace kstat {

// Each part has at most `top` kernels. `lines_command` gives the command that shows a kernel's lines.
void write_overview(std::ostream& out, const Side& side, std::size_t top,
                    const std::function<std::string(const KernelRow&)>& lines_command,
                    const render::Terminal& terminal);

}  // namespace kstat
