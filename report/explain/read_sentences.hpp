// What a kernel reads of its closure, in words.
#pragma once

#include <string>
#include <vector>

#include "explain/slimming.hpp"

namespace kstat {

// How many bytes, and which members; or why that is not known.
std::vector<std::string> reads_sentences(const KernelRow& row);

// The source that a piece of advice asks for. None unless it names members.
std::vector<std::string> change_lines(const Rewrite& rewrite);

// What to do with that source.
std::vector<std::string> change_instructions(const Rewrite& rewrite);

}  // namespace kstat
