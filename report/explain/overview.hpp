// `explain` with no kernel, for people: the advice on closures, and then the kernels that spill or have slow code.
#pragma once

#include <functional>
#include <ostream>

#include "frontend/footer.hpp"
#include "model/rows/rows.hpp"
#include "render/text_table.hpp"

namespace kstat {

// Each part has at most `top` kernels. `next_for` gives the line of the command that shows a kernel, or its lines.
// Returns what is still to be written.
Footer write_overview(std::ostream& out, const Side& side, std::size_t top,
                      const std::function<std::string(const KernelRow&, bool lines)>& next_for,
                      const render::Terminal& terminal);

}  // namespace kstat
