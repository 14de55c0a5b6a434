#include "model/rows/kernel_choice.hpp"

#include <algorithm>
#include <functional>
#include <numeric>
#include <set>

#include "classify/names.hpp"
#include "classify/type_text.hpp"
#include "profile/ids.hpp"
#include "support/text.hpp"

namespace kstat {
namespace {

using Rows = std::vector<const KernelRow*>;

constexpr std::size_t shortest_prefix = 4;
constexpr std::size_t shown_prefix = 6;
constexpr std::size_t longest_typed_name = 60;
constexpr std::size_t longest_compared_name = 200;
constexpr std::size_t most_suggestions = 5;

// Two programs that share a library have a row each for one kernel.
Rows distinct_rows_where(const std::vector<KernelRow>& rows, const std::function<bool(const KernelRow&)>& holds) {
  Rows found;
  std::set<Id> seen;
  for (const KernelRow& row : rows) {
    if (holds(row) && seen.insert(row.id).second) found.push_back(&row);
  }
  return found;
}

Rows matches_of(const std::vector<KernelRow>& rows, std::string_view word) {
  // A report shows kernels of one name as `NAME #3fa2c1`.
  const std::size_t mark = word.rfind('#');
  const std::string_view name = mark == std::string_view::npos ? "" : trimmed(word.substr(0, mark));
  const std::string prefix = folded(word.substr(mark + 1));
  const std::string any_case = folded(word);
  const auto has_id = [&](const KernelRow& row, std::optional<Id> id) {
    return id && prefix.size() >= shortest_prefix &&
           (name.empty() || name == row.name || name == display_name(*row.kernel, row.site)) &&
           starts_with(id_text(*id), prefix);
  };
  const auto starts_name = [&](const std::string& whole) {
    return starts_with(whole, std::string(word) + " (") || starts_with(whole, std::string(word) + " via ");
  };
  const std::function<bool(const KernelRow&)> tests[] = {
      [&](const KernelRow& row) { return row.name == word || row.kernel->label == word; },
      [&](const KernelRow& row) { return !word.empty() && row.long_name == word; },
      [&](const KernelRow& row) { return has_id(row, row.id); },
      [&](const KernelRow& row) { return has_id(row, row.kernel->site); },
      [&](const KernelRow& row) { return row.site != nullptr && !word.empty() && row.site->functor_type == word; },
      [&](const KernelRow& row) { return starts_name(row.name) || starts_name(row.long_name); },
      [&](const KernelRow& row) { return display_name(*row.kernel, row.site) == word; },
      [&](const KernelRow& row) { return folded(row.name) == any_case; }};
  for (const auto& test : tests) {
    if (Rows found = distinct_rows_where(rows, test); !found.empty()) return found;
  }
  return {};
}

Rows nearest_to(const std::vector<KernelRow>& rows, std::string_view word) {
  const std::string wanted = folded(word.substr(0, longest_typed_name));
  std::vector<std::tuple<std::size_t, std::size_t, const KernelRow*>> ranked;
  for (const KernelRow* row : distinct_rows_where(rows, [](const KernelRow&) { return true; })) {
    ranked.emplace_back(edits_between(wanted, folded(row->name.substr(0, longest_compared_name)), true),
                        row->name.size(), row);
  }
  std::sort(ranked.begin(), ranked.end());
  Rows nearest;
  for (const auto& [edits, length, row] : ranked) {
    if (nearest.size() == most_suggestions || edits > std::get<0>(ranked.front()) + 2) break;
    nearest.push_back(row);
  }
  return nearest;
}

}  // namespace

std::size_t edits_between(std::string_view word, std::string_view name, bool any_part) {
  std::vector<std::size_t> edits(word.size() + 1);
  std::iota(edits.begin(), edits.end(), 0);
  std::size_t fewest = word.size();
  for (const char letter : name) {
    std::size_t diagonal = any_part ? 0 : edits[0]++;
    for (std::size_t i = 1; i <= word.size(); ++i) {
      const std::size_t replaced = diagonal + (word[i - 1] == letter ? 0 : 1);
      diagonal = edits[i];
      edits[i] = std::min({replaced, edits[i] + 1, edits[i - 1] + 1});
    }
    fewest = std::min(fewest, edits.back());
  }
  return any_part ? fewest : edits.back();
}

KernelChoice choose_kernel(const std::vector<KernelRow>& rows, std::string_view word) {
  KernelChoice choice{matches_of(rows, word), {}};
  if (choice.matches.empty()) choice.nearest = nearest_to(rows, word);
  return choice;
}

std::string word_for(const KernelRow& row, const std::vector<KernelRow>& rows) {
  const auto chooses_it = [&](std::string_view word) {
    const Rows found = matches_of(rows, word);
    return found.size() == 1 && found.front()->id == row.id;
  };
  const std::string& name = row.name;
  const bool can_be_typed = name.size() <= longest_typed_name && !starts_with(name, "-") && printable(name) == name &&
                            name.find("…") == std::string::npos;
  if (can_be_typed && chooses_it(name)) return name;
  const std::string id = id_text(row.id);
  return id.substr(0, chooses_it(id.substr(0, shown_prefix)) ? shown_prefix : id.size());
}

}  // namespace kstat
