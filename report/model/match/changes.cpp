#include "model/match/changes.hpp"

#include <algorithm>
#include <cstdlib>
#include <functional>
#include <set>
#include <tuple>

#include "model/match/locked_kernel.hpp"
#include "model/match/matching.hpp"
#include "model/match/member_changes.hpp"

namespace kstat {
namespace {

std::optional<std::int64_t> difference(std::optional<std::uint64_t> before, std::optional<std::uint64_t> after) {
  return before && after ? std::optional(static_cast<std::int64_t>(*after - *before)) : std::nullopt;
}

bool has_labels(const Side& side) {
  const auto is_labelled = [](const KernelRow& row) { return row.kernel->label.has_value(); };
  return side.rows.empty() || std::any_of(side.rows.begin(), side.rows.end(), is_labelled);
}

// What the scans of format 1 did not list: a hooked GPU build's kernels that have no record, and the libraries that a
// program loads.
class BlindSpots {
 public:
  BlindSpots(const Side& side, const Side& other) {
    for (const auto& [id, run] : side.profile.runs) {
      programs_.insert(run.program);
      if (!run.is_scan() || run.first_format) continue;
      has_old_scan_ = true;
      const auto is_gpu_record = [&](const Count& count) {
        const Site* const site = side.profile.site_of(side.profile.kernels.at(count.kernel));
        return site != nullptr && site->source == Source::record && site->backend > Backend::host;
      };
      if (std::any_of(run.counts.begin(), run.counts.end(), is_gpu_record)) hooked_programs_.insert(run.program);
    }
    for (const auto& [id, run] : other.profile.runs) {
      if (run.notes.count(note::followed) != 0) followed_.insert(run.program);
    }
  }

  // `row` is of the other side.
  bool hide(const KernelRow& row) const {
    if (!has_old_scan_ || row.site == nullptr) return false;
    const bool is_renamed = programs_.count(row.program) == 0;
    if (is_renamed && followed_.count(row.program) != 0) return true;
    if (row.site->source != Source::symbol) return false;
    const bool has_unread_name = row.site->linkage.symbol.find('.') != std::string::npos;
    return has_unread_name || (is_renamed ? !hooked_programs_.empty() : hooked_programs_.count(row.program) != 0);
  }

 private:
  bool has_old_scan_ = false;
  std::set<std::string_view> programs_;
  std::set<std::string_view> hooked_programs_;
  std::set<std::string_view> followed_;
};

// A kernel with no static info is in no scan. If it is Kokkos's own, it only says that some View was made.
Change change_of_lone(const KernelRow& row, bool other_has_labels, const BlindSpots& blind_spots, Change change) {
  const bool is_unseen = row.site == nullptr ? !other_has_labels || row.is_kokkos_own() : blind_spots.hide(row);
  return is_unseen ? Change::unknown : change;
}

Change change_of_pair(const KernelChange& pair) {
  if (pair.mechanism_steps() < 0 && pair.has_worse_resources()) return Change::mixed;
  const std::int64_t growth = pair.growth().value_or(0);
  if (growth != 0) return growth > 0 ? Change::grown : Change::shrunk;
  const Mechanism before = pair.before->placement.mechanism;
  const Mechanism after = pair.after->placement.mechanism;
  if (before == Mechanism::unknown || after == Mechanism::unknown) return Change::unknown;
  if (before != after) return Change::mechanism;
  return std::any_of(pair.codes.begin(), pair.codes.end(), std::mem_fn(&CodeChange::differs)) ? Change::resources
                                                                                              : Change::same;
}

std::vector<CodeChange> common_code(const KernelRow& before, const KernelRow& after) {
  std::vector<CodeChange> codes;
  for (const DeviceCode& now : after.compiled) {
    for (const DeviceCode& then : before.compiled) {
      if (then.arch == now.arch) codes.push_back({&then, &now});
    }
  }
  return codes;
}

std::vector<MemberChange> changed_members(const KernelRow& before, const KernelRow& after) {
  if (before.locked != nullptr || after.locked != nullptr)
    return capture_changes(locked_kernel(before).kernel.captures, locked_kernel(after).kernel.captures);
  if (before.layout == nullptr || after.layout == nullptr) return {};
  // Names from debug info cannot be held against reflection's nameless members.
  if (before.layout->from_debug_info != after.layout->from_debug_info) return {};
  const auto parts = [](const KernelRow& row) -> std::optional<Part> {
    if (!row.site->functor_size) return std::nullopt;
    return functor_parts(*row.layout, *row.site->functor_size, row.site->functor_align.value_or(8));
  };
  const std::optional<Part> old_parts = parts(before);
  const std::optional<Part> new_parts = parts(after);
  return old_parts && new_parts ? member_changes(*old_parts, *new_parts) : std::vector<MemberChange>{};
}

auto order_of(const KernelChange& change) {
  const int steps = change.mechanism_steps();
  const int urgency = steps > 0 || change.has_worse_resources() || change.has_new_slow_code() ? 0 : (steps < 0 ? 1 : 2);
  const KernelRow& row = change.row();
  const std::int64_t bytes =
      std::abs(change.growth().value_or(static_cast<std::int64_t>(row.placement.closure_size.value_or(0))));
  return std::tuple(urgency, change.change, -bytes, std::string_view(row.name), row.program, row.id,
                    change.before != nullptr ? change.before->id : 0);
}

}  // namespace

std::optional<std::int64_t> KernelChange::growth() const {
  if (before == nullptr || after == nullptr || before->site == nullptr || after->site == nullptr) return std::nullopt;
  const std::optional<std::int64_t> closure = difference(before->placement.closure_size, after->placement.closure_size);
  const std::optional<std::int64_t> functor = difference(before->site->functor_size, after->site->functor_size);
  return closure.value_or(0) == 0 && functor ? functor : closure;
}

bool KernelChange::has_sure_baseline() const {
  return before != nullptr && !guessed && mechanism_rank(before->placement.mechanism) != 0;
}

int KernelChange::mechanism_steps() const {
  if (before == nullptr || after == nullptr) return 0;
  const int from = mechanism_rank(before->placement.mechanism);
  const int to = mechanism_rank(after->placement.mechanism);
  return from != 0 && to != 0 ? to - from : 0;
}

bool KernelChange::has_worse_resources() const {
  return std::any_of(codes.begin(), codes.end(), std::mem_fn(&CodeChange::is_worse));
}

bool KernelChange::has_new_slow_code() const {
  return std::any_of(codes.begin(), codes.end(), std::mem_fn(&CodeChange::has_new_slow_code));
}

bool CodeChange::has_new_slow_code() const {
  if (!before->counts || !after->counts) return false;
  const CodeCounts& then = *before->counts;
  const CodeCounts& now = *after->counts;
  return (then.fp64_ops == 0 && now.fp64_ops != 0) || now.fp64_round_trips > then.fp64_round_trips ||
         now.cas_loops > then.cas_loops || now.int64_divisions > then.int64_divisions;
}

bool CodeChange::differs() const {
  const auto in = [&](auto figure) { return before->*figure && after->*figure && before->*figure != after->*figure; };
  const auto costly = [](const CodeCounts& counts) {
    return std::tie(counts.fp64_ops, counts.fp64_round_trips, counts.cas_loops, counts.int64_divisions);
  };
  return in(&DeviceCode::registers) || in(&DeviceCode::stack_bytes) || in(&DeviceCode::spills) ||
         in(&DeviceCode::warps) || in(&DeviceCode::code_bytes) ||
         (before->counts && after->counts && costly(*before->counts) != costly(*after->counts));
}

KernelChange guessed_change(const KernelRow& before, const KernelRow& after) {
  KernelChange pair{&before, &after, Change::same, true, {}, common_code(before, after)};
  pair.change = change_of_pair(pair);
  return pair;
}

std::vector<KernelChange> diff(const Side& before, const Side& after) {
  const BlindSpots old_blind_spots(before, after);
  const BlindSpots new_blind_spots(after, before);
  const bool old_labels = has_labels(before);
  const bool new_labels = has_labels(after);
  std::vector<KernelChange> changes;
  Origins origins;
  for (const Match& match : match_kernels(before, after, Sources::may_differ, &origins)) {
    KernelChange& pair =
        changes.emplace_back(KernelChange{match.before, match.after, Change::same, match.is_doubtful, {}});
    if (pair.before == nullptr) {
      pair.change = change_of_lone(*pair.after, old_labels, old_blind_spots, Change::added);
      pair.split_from = origins.splits[pair.after];
      pair.rival_of = origins.rivals[pair.after];
    } else if (pair.after == nullptr) {
      pair.change = change_of_lone(*pair.before, new_labels, new_blind_spots, Change::gone);
    } else {
      pair.codes = common_code(*pair.before, *pair.after);
      pair.change = change_of_pair(pair);
      pair.is_renamed = match.is_renamed;
      if (match.is_renamed && pair.change == Change::same) pair.change = Change::renamed;
      if (pair.is_listed() && !pair.guessed) pair.members = changed_members(*pair.before, *pair.after);
    }
  }
  std::sort(changes.begin(), changes.end(),
            [](const KernelChange& a, const KernelChange& b) { return order_of(a) < order_of(b); });
  return changes;
}

void show_one_architecture(Side& before, Side& after, const std::vector<KernelChange>& changes) {
  const auto show = [](Side& side, const KernelRow* row, const DeviceCode* code) {
    side.rows.at(static_cast<std::size_t>(row - side.rows.data())).compiled = {code, code != nullptr ? code + 1 : code};
  };
  const auto is_less_telling = [](const CodeChange& a, const CodeChange& b) {
    return std::tuple(a.is_worse(), a.has_new_slow_code(), a.differs()) <
           std::tuple(b.is_worse(), b.has_new_slow_code(), b.differs());
  };
  for (const KernelChange& pair : changes) {
    if (pair.before == nullptr || pair.after == nullptr) continue;
    if (pair.before->compiled.empty() || pair.after->compiled.empty()) continue;
    const auto chosen = std::max_element(pair.codes.begin(), pair.codes.end(), is_less_telling);
    const CodeChange shown = chosen != pair.codes.end() ? *chosen : CodeChange{};
    show(before, pair.before, shown.before);
    show(after, pair.after, shown.after);
  }
}

}  // namespace kstat
