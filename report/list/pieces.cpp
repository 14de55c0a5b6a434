#include "list/pieces.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "model/rows/templates.hpp"

namespace kstat {
namespace {

constexpr std::size_t most_pieces = 3;
constexpr std::uint64_t large_code = 1U << 20U;

// A kernel is ranked by its time if it has one, and otherwise by its gravest concern.
using Candidates = std::vector<const Concern*>;

bool is_graver(const Concern* a, const Concern* b) {
  return std::tie(b->row->totals.total_ns, a->cause, b->amount, a->row->name, a->row->id) <
         std::tie(a->row->totals.total_ns, b->cause, a->amount, b->row->name, b->row->id);
}

// The timed kernels, and then the others by their gravest cause. Names are parsed for one tier at a time, and only
// while a place is left.
std::vector<Candidates> tiers_of(const std::vector<Concern>& concerns) {
  Candidates timed;
  std::map<const Cause*, Candidates> by_cause;
  const KernelRow* last = nullptr;
  for (const Concern& concern : concerns) {
    if (std::exchange(last, concern.row) == concern.row || !concern.is_the_users()) continue;
    (concern.row->totals.total_ns ? timed : by_cause[concern.cause]).push_back(&concern);
  }
  std::vector<Candidates> tiers{std::move(timed)};
  for (auto& [cause, candidates] : by_cause) tiers.push_back(std::move(candidates));
  return tiers;
}

bool is_listed(const std::vector<SourcePiece>& pieces, Id template_id) {
  return std::any_of(pieces.begin(), pieces.end(),
                     [&](const SourcePiece& one) { return one.template_id == template_id; });
}

struct Tally {
  Id key = 0;
  const Concern* worst = nullptr;
  Totals totals;
};

// The first `count` of the groups that `keys`, one for each candidate, make.
std::vector<Tally> leading_tallies(const Candidates& tier, const std::vector<Id>& keys, std::size_t count) {
  std::vector<Tally> tallies;
  IdMap<std::size_t> indexes;
  for (std::size_t i = 0; i < tier.size(); ++i) {
    const auto [entry, is_new] = indexes.try_emplace(keys[i], tallies.size());
    if (is_new) tallies.push_back({keys[i], tier[i], {}});
    Tally& tally = tallies[entry->second];
    if (!is_new && is_graver(tier[i], tally.worst)) tally.worst = tier[i];
    tally.totals.add(tier[i]->row->totals);
  }
  const auto end = tallies.begin() + static_cast<std::ptrdiff_t>(std::min(tallies.size(), count));
  std::partial_sort(tallies.begin(), end, tallies.end(), [](const Tally& a, const Tally& b) {
    return a.totals.total_ns != b.totals.total_ns ? a.totals.total_ns > b.totals.total_ns : is_graver(a.worst, b.worst);
  });
  tallies.erase(end, tallies.end());
  return tallies;
}

// To parse 100,000 names would double a report's time. A template's instantiations agree up to their first `<`, so
// only those whose beginnings lead are kept.
Candidates shortlist(const Candidates& tier) {
  constexpr std::size_t most_beginnings = 1000;
  if (tier.size() <= most_beginnings) return tier;
  std::vector<Id> keys;
  keys.reserve(tier.size());
  for (const Concern* concern : tier) {
    const std::string_view type = fullest_functor_type(*concern->row->site);
    keys.push_back(std::hash<std::string_view>()(type.substr(0, type.find('<'))));
  }
  IdMap<bool> leading;
  for (const Tally& tally : leading_tallies(tier, keys, most_beginnings)) leading.try_emplace(tally.key);
  Candidates kept;
  for (std::size_t i = 0; i < tier.size(); ++i) {
    if (leading.contains(keys[i])) kept.push_back(tier[i]);
  }
  return kept;
}

void add_pieces(const Candidates& tier, const std::vector<Concern>& concerns, std::vector<SourcePiece>& pieces) {
  std::vector<const KernelRow*> rows;
  rows.reserve(tier.size());
  for (const Concern* concern : tier) rows.push_back(concern->row);
  const std::vector<Template> templates = templates_of(rows);
  std::vector<Id> keys;
  keys.reserve(tier.size());
  for (const Template& written : templates) keys.push_back(written.id);
  for (const Tally& tally : leading_tallies(tier, keys, most_pieces)) {
    if (pieces.size() == most_pieces || is_listed(pieces, tally.key)) continue;
    const KernelRow* const worst = tally.worst->row;
    SourcePiece& piece = pieces.emplace_back(SourcePiece{tally.key, worst->name, 0, tally.totals.total_ns, {}});
    for (std::size_t i = 0; i < rows.size(); ++i) {
      if (keys[i] != tally.key) continue;
      ++piece.kernels;
      const Template& written = templates[i];
      if (rows[i]->name != worst->name && !written.name.empty()) piece.name = written.name + written.place;
    }
    std::copy_if(concerns.begin(), concerns.end(), std::back_inserter(piece.concerns),
                 [&](const Concern& one) { return one.row == worst; });
  }
}

void add_large_templates(const std::vector<CodeCopy>& copies, Priorities& found) {
  for (CodeGroup& group : code_groups(copies, Grouping::code_template)) {
    if (found.pieces.size() + found.large_templates.size() == most_pieces) break;
    const bool can_shrink = group.sites.size() > 1 || group.repeated_bytes != 0;
    if (can_shrink && is_large_part(group.bytes, found.code_bytes.value_or(0)) && !group.first->is_kokkos_own() &&
        !is_listed(found.pieces, group.template_id))
      found.large_templates.push_back(std::move(group));
  }
}

}  // namespace

Priorities priorities_of(const std::vector<Concern>& concerns, const std::vector<CodeCopy>& copies) {
  Priorities found;
  for (const Candidates& tier : tiers_of(concerns)) {
    if (found.pieces.size() < most_pieces) add_pieces(shortlist(tier), concerns, found.pieces);
  }
  if (const std::optional<std::uint64_t> bytes = bytes_of(copies); bytes >= large_code) found.code_bytes = bytes;
  if (found.code_bytes && found.pieces.size() < most_pieces) add_large_templates(copies, found);
  return found;
}

}  // namespace kstat
