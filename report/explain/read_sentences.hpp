// What a kernel reads of its closure, in words.
#pragma once

#include <string>
#include <vector>

#include "explain/advice.hpp"

namespace kstat {

// How many bytes, and which members; or why that is not known. `layout` may be null.
std::vector<std::string> reads_sentences(const KernelRow& row, const Layout* layout);

// The source that a piece of advice asks for. None unless it names members.
std::vector<std::string> change_lines(const Advice& advice);

// What to do with that source.
std::vector<std::string> change_instructions(const Advice& advice);

}  // namespace kstat
