#include "model/names/line_numbers.hpp"

#include <algorithm>
#include <array>
#include <charconv>

#include "classify/type_text.hpp"
#include "support/text.hpp"

namespace kstat {
namespace {

bool comes_before_a_line(std::string_view text) {
  if (!text.empty() && std::string_view(":(#@").find(text.back()) != std::string_view::npos) return true;
  constexpr std::array words{"line", ".c", ".cc", ".cpp", ".cxx", ".cu", ".hip", ".h", ".hh", ".hpp", ".hxx", ".cuh"};
  constexpr std::size_t longest = 8;
  std::string end = folded(text.substr(text.size() - std::min(text.size(), longest)));
  end.erase(end.find_last_not_of(" _-,=/l") + 1);
  return std::any_of(words.begin(), words.end(), [&](const char* word) { return ends_with(end, word); });
}

// By what is left without the lines, in the order of the lines.
std::map<std::string, std::map<std::vector<std::uint64_t>, std::string_view>> lined_labels(
    const std::set<std::string_view>& labels) {
  std::map<std::string, std::map<std::vector<std::uint64_t>, std::string_view>> groups;
  for (const std::string_view label : labels) {
    LinedLabel split = split_lines(label);
    if (!split.lines.empty()) groups[std::move(split.rest)][std::move(split.lines)] = label;
  }
  return groups;
}

}  // namespace

LinedLabel split_lines(std::string_view label) {
  LinedLabel split;
  for (std::size_t at = 0; at < label.size();) {
    const std::size_t first = std::min(label.find_first_of("0123456789", at), label.size());
    std::uint64_t line = 0;
    const auto [after, error] = std::from_chars(label.data() + first, label.data() + label.size(), line);
    const auto end = static_cast<std::size_t>(after - label.data());
    const bool is_line = error == std::errc() && comes_before_a_line(label.substr(0, first));
    split.rest += label.substr(at, (is_line ? first : end) - at);
    if (is_line) {
      split.rest += '*';
      split.lines.push_back(line);
    }
    at = end;
  }
  return split;
}

std::map<std::string_view, std::string_view> moved_labels(const std::set<std::string_view>& before,
                                                          const std::set<std::string_view>& after) {
  std::map<std::string_view, std::string_view> moved;
  const auto new_groups = lined_labels(after);
  for (const auto& [rest, old_labels] : lined_labels(before)) {
    const auto found = new_groups.find(rest);
    if (found == new_groups.end() || found->second.size() != old_labels.size()) continue;
    auto now = found->second.begin();
    for (const auto& [lines, label] : old_labels) {
      if (label != now->second) moved[label] = now->second;
      ++now;
    }
  }
  return moved;
}

}  // namespace kstat
