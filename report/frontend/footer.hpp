// How every command's text ends: a few notes, what was not checked, and the command to type next.
#pragma once

#include "frontend/destination.hpp"
#include "model/gaps/gap.hpp"

namespace kstat {

struct Footer {
  Gaps gaps = {};
  std::vector<std::string> notes = {};  // How to read the figures, the weightiest first.
  std::string next = {};                // A line that ends in a command.
};

// The notes and the gaps, in brief unless `all_gaps`.
std::vector<std::string> footer_lines(const Footer& footer, bool all_gaps);

// Those lines after a blank one, and then `next`. If there is none, it is the command that shows what was left out.
void write_footer(Destination& destination, const Footer& footer, bool all_gaps);

// Beside data, which stays alone on stdout.
void notify_footer(const Footer& footer, bool all_gaps);

}  // namespace kstat
