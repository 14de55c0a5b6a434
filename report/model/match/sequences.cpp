#include "model/match/sequences.hpp"

#include <algorithm>
#include <limits>
#include <unordered_map>

#include "profile/ids.hpp"

namespace kstat {
namespace {

using Indexes = std::vector<std::size_t>;

constexpr std::size_t unpaired = std::numeric_limits<std::size_t>::max();
// How far the order of two lists may drift apart and still be followed.
constexpr std::size_t band = 64;
constexpr double outside_band = -9;  // Below any score.

// From 1 for the same outline down to a little above 0. Shared names weigh most, since a size can agree by chance.
double likeness(const Outline& a, const Outline& b) {
  if (same_outline(a, b)) return a.resources == b.resources ? 1 : 0.99;
  const auto [small, large] = std::minmax(a.size, b.size);
  const double sizes = static_cast<double>(small + 1) / static_cast<double>(large + 1);
  const double members = a.members.empty() || b.members.empty() ? 0.5 : share_in_common(a.members, b.members);
  return 0.05 + 0.6 * members + 0.15 * sizes + (a.facts == b.facts ? 0.05 : 0);
}

std::uint64_t fingerprint(const Outline& outline, bool with_members) {
  Hasher hasher;
  hasher.add(outline.size).add(outline.facts);
  if (!with_members) return hasher.id();
  for (const std::uint64_t member : outline.members) hasher.add(member);
  return hasher.id();
}

bool knows_members(const Outlines& outlines) {
  return std::any_of(outlines.begin(), outlines.end(), [](const Outline& outline) { return !outline.members.empty(); });
}

// Needleman and Wunsch's alignment, within a band around the diagonal. Neither list is empty.
IndexPairs pairs_in_order(const Outlines& before, const Indexes& rows, const Outlines& after, const Indexes& columns) {
  enum class Choice : std::uint8_t { skip_row, skip_column, pair };
  const std::size_t n = rows.size();
  const std::size_t m = columns.size();
  const auto first = [&](std::size_t i) { return std::max((std::max<std::size_t>(i, 1) - 1) * m / n, band) - band; };
  std::vector<std::vector<Choice>> choices(n + 1);
  std::vector<double> above(std::min(band, m) + 1, 0);
  for (std::size_t i = 1; i <= n; ++i) {
    const auto score_above = [&](std::size_t j) {
      return j - first(i - 1) < above.size() ? above[j - first(i - 1)] : outside_band;
    };
    std::vector<double> scores;
    for (std::size_t j = first(i); j <= std::min(i * m / n + band, m); ++j) {
      std::pair best{score_above(j), Choice::skip_row};
      if (!scores.empty() && scores.back() > best.first) best = {scores.back(), Choice::skip_column};
      const double paired =
          j == 0 ? outside_band : score_above(j - 1) + likeness(before[rows[i - 1]], after[columns[j - 1]]);
      if (paired >= best.first) best = {paired, Choice::pair};
      scores.push_back(best.first);
      choices[i].push_back(best.second);
    }
    above = std::move(scores);
  }
  IndexPairs pairs;
  for (std::size_t i = n, j = m; i > 0 && j > 0;) {
    const Choice choice = choices[i].at(j - first(i));
    if (choice == Choice::pair) pairs.emplace_back(rows[i - 1], columns[j - 1]);
    i -= choice == Choice::skip_column ? 0 : 1;
    j -= choice == Choice::skip_row ? 0 : 1;
  }
  return pairs;
}

class Pairer {
 public:
  Pairer(const Outlines& before, const Outlines& after)
      : before_(before), after_(after), forward_(before.size(), unpaired), backward_(after.size(), unpaired) {}

  void pair_the_rest_in_order() {
    const Indexes rows = unpaired_of(forward_);
    const Indexes columns = unpaired_of(backward_);
    if (rows.empty() || columns.empty()) return;
    for (const auto& [i, j] : pairs_in_order(before_, rows, after_, columns)) pair(i, j);
  }

  // Equal outlines are paired first: that one kernel moved is likelier than that two changed.
  void pair_the_moved() {
    const bool with_members = knows_members(before_) && knows_members(after_);
    std::unordered_map<std::uint64_t, Indexes> waiting;
    for (std::size_t j = after_.size(); j-- > 0;) {
      if (!is_settled(backward_[j], j)) waiting[fingerprint(after_[j], with_members)].push_back(j);
    }
    for (std::size_t i = 0; i < before_.size(); ++i) {
      if (is_settled(i, forward_[i])) continue;
      Indexes& alike = waiting[fingerprint(before_[i], with_members)];
      if (alike.empty()) continue;
      pair(i, alike.back());
      alike.pop_back();
    }
  }

  // Those that are left crossed each other, so their order says nothing.
  IndexPairs finish() {
    const Indexes rows = unpaired_of(forward_);
    const Indexes columns = unpaired_of(backward_);
    for (std::size_t k = 0; k < rows.size() && k < columns.size(); ++k) pair(rows[k], columns[k]);
    IndexPairs pairs;
    for (std::size_t i = 0; i < forward_.size(); ++i) {
      if (forward_[i] != unpaired) pairs.emplace_back(i, forward_[i]);
    }
    return pairs;
  }

 private:
  static Indexes unpaired_of(const Indexes& partners) {
    Indexes indexes;
    for (std::size_t i = 0; i < partners.size(); ++i) {
      if (partners[i] == unpaired) indexes.push_back(i);
    }
    return indexes;
  }

  bool is_settled(std::size_t i, std::size_t j) const {
    return i != unpaired && j != unpaired && same_outline(before_[i], after_[j]);
  }

  void pair(std::size_t i, std::size_t j) {
    if (forward_[i] != unpaired) backward_[forward_[i]] = unpaired;
    if (backward_[j] != unpaired) forward_[backward_[j]] = unpaired;
    forward_[i] = j;
    backward_[j] = i;
  }

  const Outlines& before_;
  const Outlines& after_;
  Indexes forward_;
  Indexes backward_;
};

}  // namespace

double share_in_common(const std::vector<std::uint64_t>& a, const std::vector<std::uint64_t>& b) {
  double shared = 0;
  for (auto i = a.begin(), j = b.begin(); i != a.end() && j != b.end();) {
    const std::uint64_t least = std::min(*i, *j);
    shared += *i == *j ? 1 : 0;
    if (*i == least) ++i;
    if (*j == least) ++j;
  }
  return shared / static_cast<double>(std::max({a.size(), b.size(), std::size_t{1}}));
}

bool same_outline(const Outline& a, const Outline& b) {
  return a.size == b.size && a.facts == b.facts && (a.members.empty() || b.members.empty() || a.members == b.members);
}

IndexPairs pair_sequences(const Outlines& before, const Outlines& after) {
  if (before.size() == 1 && after.size() == 1) return {{0, 0}};
  Pairer pairer(before, after);
  pairer.pair_the_rest_in_order();
  pairer.pair_the_moved();
  pairer.pair_the_rest_in_order();
  return pairer.finish();
}

}  // namespace kstat
