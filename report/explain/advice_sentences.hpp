// Advice in words.
#pragma once

#include <ostream>

#include "explain/advice.hpp"
#include "render/text_table.hpp"

namespace kstat {

// What to change, in one sentence.
std::string advice_action(const KernelRow& row, const Advice& advice);

// One kernel's numbered experiments, then its warnings. No lines for no advice.
std::vector<std::string> advice_lines(const KernelRow& row, const std::vector<Advice>& advice);

// Those lines after an empty one, made printable, and then how to confirm them.
void write_advice(std::ostream& out, const KernelRow& row, const render::Terminal& terminal);

// The same for the first `top` of `ranked`, and how many affected kernels have none.
void write_ranked_advice(std::ostream& out, const std::vector<KernelAdvice>& ranked, const std::vector<KernelRow>& rows,
                         std::size_t top, const render::Terminal& terminal);

inline constexpr const char* advice_caution =
    "Each is an experiment: a smaller mechanism is not always faster. Confirm it with kstat diff.";

}  // namespace kstat
