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

// Until there are `count`. A template in `pieces` is not added again. A piece gets its worst kernel's `concerns`.
void add_pieces(const Candidates& tier, const std::vector<Concern>& concerns, std::size_t count,
                std::vector<SourcePiece>& pieces) {
  std::vector<const KernelRow*> rows;
  rows.reserve(tier.size());
  for (const Concern* concern : tier) rows.push_back(concern->row);
  const std::vector<Template> templates = templates_of(rows);
  std::vector<Id> keys;
  keys.reserve(tier.size());
  for (const Template& written : templates) keys.push_back(written.id);
  for (const Tally& tally : leading_tallies(tier, keys, count)) {
    if (pieces.size() == count || is_listed(pieces, tally.key)) continue;
    const KernelRow* const worst = tally.worst->row;
    SourcePiece& piece = pieces.emplace_back(SourcePiece{tally.key, worst->name, {worst}, tally.totals.total_ns, {}});
    for (std::size_t i = 0; i < rows.size(); ++i) {
      if (keys[i] != tally.key || rows[i] == worst) continue;
      piece.rows.push_back(rows[i]);
      const Template& written = templates[i];
      if (rows[i]->name != worst->name && !written.name.empty()) piece.name = written.name + written.place;
    }
    std::copy_if(concerns.begin(), concerns.end(), std::back_inserter(piece.concerns),
                 [&](const Concern& one) { return one.row == worst; });
  }
}

// At most `count`, and none that is a piece already.
std::vector<CodeGroup> large_templates(const std::vector<CodeCopy>& copies, const Priorities& found,
                                       std::size_t count) {
  std::vector<CodeGroup> groups;
  if (!found.code_bytes || count == 0) return groups;
  for (CodeGroup& group : code_groups(copies, Grouping::code_template)) {
    if (groups.size() == count) break;
    const bool can_shrink = group.sites.size() > 1 || group.repeated_bytes != 0;
    if (can_shrink && is_large_part(group.bytes, *found.code_bytes) && !group.first->is_kokkos_own() &&
        !is_listed(found.pieces, group.template_id))
      groups.push_back(std::move(group));
  }
  return groups;
}

}  // namespace

Priorities priorities_of(const std::vector<Concern>& concerns, const std::vector<CodeCopy>& copies) {
  Priorities found;
  for (const Candidates& tier : tiers_of(concerns)) {
    if (found.pieces.size() < most_pieces) add_pieces(shortlist(tier), concerns, most_pieces, found.pieces);
  }
  if (const std::optional<std::uint64_t> bytes = bytes_of(copies); bytes >= large_code) found.code_bytes = bytes;
  found.large_templates = large_templates(copies, found, most_pieces - found.pieces.size());
  return found;
}

void add_runners_up(Priorities& found, const std::vector<Concern>& concerns, const std::vector<CodeCopy>& copies) {
  std::map<const Cause*, std::vector<Concern>> by_cause;
  for (const Concern& concern : concerns) {
    if (concern.is_the_users()) by_cause[concern.cause].push_back(concern);
  }
  for (const SourcePiece& piece : found.pieces) by_cause.erase(piece.concerns.front().cause);
  for (const auto& [cause, some] : by_cause) {
    Candidates tier;
    for (const Concern& concern : some) tier.push_back(&concern);
    std::vector<SourcePiece> pieces = found.pieces;
    add_pieces(shortlist(tier), some, pieces.size() + 1, pieces);
    if (pieces.size() > found.pieces.size()) found.runners_up.pieces.push_back(std::move(pieces.back()));
  }
  if (found.large_templates.empty()) found.runners_up.large_templates = large_templates(copies, found, 1);
}

}  // namespace kstat
