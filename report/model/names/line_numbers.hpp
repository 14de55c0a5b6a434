// Labels with a line number in them, such as "flux.cpp::40::Flux", which an edit above that line changes.
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace kstat {

struct LinedLabel {
  std::string rest;  // With `*` for each line number.
  std::vector<std::uint64_t> lines;
};

// A number counts as a line's if it follows a source file's name, the word "line", or one of : ( # @.
LinedLabel split_lines(std::string_view label);

// The new label of each old one whose line has moved. Labels that differ only in their lines keep their order, so they
// are paired if both sides have as many.
std::map<std::string_view, std::string_view> moved_labels(const std::set<std::string_view>& before,
                                                          const std::set<std::string_view>& after);

}  // namespace kstat
