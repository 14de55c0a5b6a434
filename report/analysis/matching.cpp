#include "analysis/matching.hpp"

#include <algorithm>
#include <array>
#include <set>
#include <unordered_map>
#include <unordered_set>

#include "analysis/identity.hpp"
#include "store/ids.hpp"

namespace kstat {
namespace {

struct Candidate : Identity {
  Id program = 0;  // Zero for one that only this side has, which may have been renamed.
  const Candidate* partner = nullptr;
  bool guessed = false;

  bool is_scanned() const { return !row->kernel->label; }
  Id program_and_site() const { return Hasher().add(row->program).add(row->kernel->site.value_or(row->id)).id(); }
};

using Candidates = std::vector<Candidate*>;
using Key = Id Identity::Keys::*;

enum class Who : std::uint8_t { any, scanned, unlabelled };

// Who may be paired by functor, in turn. Two labels that authors wrote are two kernels, whatever their functors.
constexpr std::array<std::pair<Who, Who>, 6> rounds{{{Who::scanned, Who::scanned},
                                                     {Who::scanned, Who::any},
                                                     {Who::any, Who::scanned},
                                                     {Who::unlabelled, Who::unlabelled},
                                                     {Who::unlabelled, Who::any},
                                                     {Who::any, Who::unlabelled}}};

std::vector<Candidate> candidates_of(const Side& side, const Side& other) {
  std::set<std::string_view> programs;
  for (const KernelRow& row : other.rows) programs.insert(row.program);
  std::vector<Candidate> candidates;
  candidates.reserve(side.rows.size());
  for (const KernelRow& row : side.rows) {
    const Id program = programs.count(row.program) != 0 ? Hasher().add(row.program).id() : 0;
    candidates.push_back({identity_of(row, side.profile), program});
  }
  return candidates;
}

// GCC's names give no place, but it lays out the records of one function in a fixed order.
Shapes in_source_order(Candidates& list, bool by_debug_info) {
  const auto order = [&](const Candidate* candidate) {
    const KernelRow& row = *candidate->row;
    const std::uint64_t offset = row.site != nullptr ? row.site->record_offset.value_or(0) : 0;
    return std::tuple<const Identity::Place&, std::uint64_t, Id, std::string_view>(
        by_debug_info ? *candidate->written : candidate->place, offset, row.id, row.program);
  };
  std::sort(list.begin(), list.end(), [&](const Candidate* a, const Candidate* b) { return order(a) < order(b); });
  Shapes shapes;
  for (const Candidate* candidate : list) shapes.push_back(&candidate->shape);
  return shapes;
}

void pair_up(Candidates& before, Candidates& after) {
  const auto all_written = [](const Candidates& list) {
    return std::all_of(list.begin(), list.end(), [](const Candidate* one) { return one->written.has_value(); });
  };
  const bool by_debug_info = all_written(before) && all_written(after);
  const bool has_choice = before.size() + after.size() > 2;
  for (const auto& [i, j] : align(in_source_order(before, by_debug_info), in_source_order(after, by_debug_info))) {
    Candidate& a = *before[i];
    Candidate& b = *after[j];
    a.partner = &b;
    b.partner = &a;
    a.guessed = has_choice && !same_shape(a.shape, b.shape) && (a.shape.members.empty() || b.shape.members.empty());
  }
}

// A scan has a site once and a run once for each label, so against a scan one of those labels stands for all.
Candidates waiting(std::vector<Candidate>& side, Who who, bool against_scan) {
  Candidates list;
  for (Candidate& one : side) {
    const bool fits = who == Who::any || (who == Who::scanned ? one.is_scanned() : one.keys.label == 0);
    if (fits && one.partner == nullptr && (!against_scan || one.row->site != nullptr)) list.push_back(&one);
  }
  if (!against_scan || who == Who::scanned) return list;
  std::unordered_set<Id> sites;
  for (const Candidate& one : side) {
    if (one.partner != nullptr) sites.insert(one.program_and_site());
  }
  const auto repeats = [&](const Candidate* one) { return !sites.insert(one->program_and_site()).second; };
  std::sort(list.begin(), list.end(), [](const Candidate* a, const Candidate* b) { return a->row->id < b->row->id; });
  list.erase(std::remove_if(list.begin(), list.end(), repeats), list.end());
  return list;
}

void follow_own_site(std::vector<Candidate>& side) {
  std::unordered_map<Id, const Candidate*> leaders;
  for (const Candidate& one : side) {
    if (one.partner != nullptr && one.partner->is_scanned()) leaders[one.program_and_site()] = &one;
  }
  for (Candidate& one : side) {
    if (one.partner != nullptr) continue;
    const auto leader = leaders.find(one.program_and_site());
    if (leader == leaders.end()) continue;
    one.partner = leader->second->partner;
    one.guessed = leader->second->guessed;
  }
}

class Matcher {
 public:
  Matcher(const Side& before, const Side& after)
      : before_(candidates_of(before, after)), after_(candidates_of(after, before)) {}

  // From the surest key to the loosest.
  void match(bool within_program) {
    using Keys = Identity::Keys;
    for (const Key key : {&Keys::label_and_type, &Keys::label}) match_by(key, {Who::any, Who::any}, within_program);
    for (const Key key : {&Keys::build_and_site, &Keys::type, &Keys::source_and_shape, &Keys::outline}) {
      for (const auto& round : rounds) match_by(key, round, within_program);
      follow_own_site(before_);
      follow_own_site(after_);
    }
  }

  std::vector<KernelChange> result() const {
    std::vector<KernelChange> pairs;
    for (const Candidate& one : before_) {
      pairs.push_back({one.row, one.partner != nullptr ? one.partner->row : nullptr, {}, one.guessed, {}});
    }
    for (const Candidate& one : after_) {
      if (one.partner == nullptr) {
        pairs.push_back({nullptr, one.row, {}, false, {}});
      } else if (one.partner->partner != &one) {
        pairs.push_back({one.partner->row, one.row, {}, one.partner->guessed, {}});
      }
    }
    return pairs;
  }

 private:
  void match_by(Key key, std::pair<Who, Who> who, bool within_program) {
    const auto group = [&](const Candidate* one) {
      return Hasher().add(one->keys.*key).add(within_program ? one->program : 0).id();
    };
    std::unordered_map<Id, std::pair<Candidates, Candidates>> groups;
    for (Candidate* one : waiting(before_, who.first, who.second == Who::scanned)) {
      if (one->keys.*key != 0) groups[group(one)].first.push_back(one);
    }
    if (groups.empty()) return;
    for (Candidate* one : waiting(after_, who.second, who.first == Who::scanned)) {
      if (const auto found = groups.find(group(one)); found != groups.end()) found->second.second.push_back(one);
    }
    for (auto& [id, lists] : groups) {
      if (!lists.second.empty()) pair_up(lists.first, lists.second);
    }
  }

  std::vector<Candidate> before_;
  std::vector<Candidate> after_;
};

}  // namespace

std::vector<KernelChange> match_kernels(const Side& before, const Side& after) {
  Matcher matcher(before, after);
  matcher.match(true);
  // A scan files a library's kernels under that library, and a run under the program that loaded it.
  matcher.match(false);
  return matcher.result();
}

}  // namespace kstat
