#include "analysis/diff.hpp"

#include <algorithm>
#include <cstdlib>
#include <tuple>

#include "analysis/matching.hpp"
#include "analysis/member_changes.hpp"

namespace kstat {
namespace {

std::optional<std::int64_t> difference(std::optional<std::uint64_t> before, std::optional<std::uint64_t> after) {
  return before && after ? std::optional(static_cast<std::int64_t>(*after - *before)) : std::nullopt;
}

bool has_labels(const Side& side) {
  const auto is_labelled = [](const KernelRow& row) { return row.kernel->label.has_value(); };
  return side.rows.empty() || std::any_of(side.rows.begin(), side.rows.end(), is_labelled);
}

// A kernel with no static info is in no scan. If it is Kokkos's own, it only says that some View was made.
Change change_of_lone(const KernelRow& row, bool other_has_labels, Change change) {
  return row.site == nullptr && (!other_has_labels || !row.lacks_hook()) ? Change::unknown : change;
}

Change change_of_pair(const KernelChange& pair) {
  const std::int64_t growth = pair.growth().value_or(0);
  if (growth != 0) return growth > 0 ? Change::grown : Change::shrunk;
  const Mechanism before = pair.before->placement.mechanism;
  const Mechanism after = pair.after->placement.mechanism;
  if (before == Mechanism::unknown || after == Mechanism::unknown) return Change::unknown;
  return before == after ? Change::same : Change::mechanism;
}

std::optional<Part> parts_of(const KernelRow& row, const Profile& profile, const Layout& other) {
  const Layout& layout = *profile.layout_of(*row.kernel);
  // Names from debug info cannot be held against reflection's nameless members.
  if (layout.from_debug_info != other.from_debug_info || !row.site->functor_size) return std::nullopt;
  return functor_parts(layout, *row.site->functor_size, row.site->functor_align.value_or(8));
}

std::vector<MemberChange> changed_members(const KernelChange& pair, const Profile& before, const Profile& after) {
  const Layout* const old_layout = before.layout_of(*pair.before->kernel);
  const Layout* const new_layout = after.layout_of(*pair.after->kernel);
  if (old_layout == nullptr || new_layout == nullptr) return {};
  const std::optional<Part> old_parts = parts_of(*pair.before, before, *new_layout);
  const std::optional<Part> new_parts = parts_of(*pair.after, after, *old_layout);
  return old_parts && new_parts ? member_changes(*old_parts, *new_parts) : std::vector<MemberChange>{};
}

auto order_of(const KernelChange& change) {
  const int steps = change.mechanism_steps();
  const int urgency = steps > 0 ? 0 : (steps < 0 ? 1 : 2);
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

int KernelChange::mechanism_steps() const {
  if (before == nullptr || after == nullptr) return 0;
  const int from = step_of(before->placement.mechanism);
  const int to = step_of(after->placement.mechanism);
  return from != 0 && to != 0 ? to - from : 0;
}

int step_of(Mechanism mechanism) { return mechanism == Mechanism::host ? 0 : static_cast<int>(mechanism); }

std::vector<KernelChange> diff(const Side& before, const Side& after) {
  std::vector<KernelChange> changes = match_kernels(before, after);
  const bool old_labels = has_labels(before);
  const bool new_labels = has_labels(after);
  for (KernelChange& pair : changes) {
    if (pair.before == nullptr) {
      pair.change = change_of_lone(*pair.after, old_labels, Change::added);
    } else if (pair.after == nullptr) {
      pair.change = change_of_lone(*pair.before, new_labels, Change::gone);
    } else {
      pair.change = change_of_pair(pair);
      if (pair.is_listed()) pair.members = changed_members(pair, before.profile, after.profile);
    }
  }
  std::sort(changes.begin(), changes.end(),
            [](const KernelChange& a, const KernelChange& b) { return order_of(a) < order_of(b); });
  return changes;
}

}  // namespace kstat
