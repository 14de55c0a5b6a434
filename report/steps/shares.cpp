#include "steps/shares.hpp"

#include <algorithm>

namespace kstat {
namespace {

constexpr std::size_t set_up = 0;

// What a count of launches and an operation have in common.
struct Item {
  OperationKind kind;
  std::size_t index;
  RegionIndex region;
  std::uint64_t count;
  std::uint64_t total_ns;
  std::uint64_t bytes;
  Period period;

  double bytes_of(std::uint64_t part) const {
    return static_cast<double>(bytes) * static_cast<double>(part) / static_cast<double>(count);
  }
};

template <class Visit>
void for_each_item(const Run& run, Visit visit) {
  for (std::size_t i = 0; i < run.counts.size(); ++i) {
    const Count& one = run.counts[i];
    if (one.launches != 0)
      visit(Item{OperationKind::launch, i, one.region, one.launches, one.total_ns.value_or(0), 0, one.period});
  }
  for (std::size_t i = 0; i < run.operations.size(); ++i) {
    const Operation& one = run.operations[i];
    const std::uint64_t bytes = one.bytes.value_or(Amounts{}).total;
    if (one.count != 0) visit(Item{one.kind, i, one.region, one.count, one.total_ns.value_or(0), bytes, one.period});
  }
}

std::uint64_t less(std::uint64_t whole, std::uint64_t part) { return whole - std::min(whole, part); }

// Whether something that happened only now and then went on through the loop. One that began before the loop and ended
// after it may have happened only there.
bool recurs_in(const Period& loop, const Item& item) {
  const Period& own = item.period;
  const bool has_end_inside = own.first_ns > loop.first_ns || own.last_ns < loop.last_ns;
  const std::uint64_t shared = less(std::min(own.last_ns, loop.last_ns), std::max(own.first_ns, loop.first_ns));
  return item.count > 2 && has_end_inside && shared != 0 && shared >= less(loop.last_ns, loop.first_ns) / 2;
}

class RegionSteps {
 public:
  RegionSteps(const Run& run, std::string_view pattern) : run_(run), around_(steps_around(run, pattern)) {
    result_.stretches.emplace_back();
    for (RegionIndex i = 0; i < around_.size(); ++i) {
      if (around_[i] == i) add_region(i);
    }
    // A region that was entered once has that entry as its step, and no set-up.
    if (first_ != no_region && result_.steps() != 0) {
      result_.stretches[stretch_of_.at(first_)].steps = 0;
      result_.has_first_entry = true;
    } else if (first_ != no_region) {
      result_.stretches[stretch_of_.at(first_)].steps = run.regions[first_].first_entries;
    }
    for (const Unevenness& one : run.unevenness) {
      if (stretch_of_.count(one.region) == 0) continue;
      if (one.item) uneven_[{one.region, one.kind, *one.item}] = &one;
      if (!one.item) result_.stretches[stretch_of_.at(one.region) + 1].uneven.of(one.kind) = {one.least, one.most};
    }
  }

  Shares shares() && {
    Period loop;
    for_each_item(run_, [&](const Item& item) {
      const RegionIndex step = item.region != no_region ? around_[item.region] : no_region;
      if (stretch_of_.count(step) == 0) return;
      result_.time.add({0, 0, item.total_ns, item.count});
      loop.add(item.period);
      if (run_.regions[step].later_entries) {
        split(item, step);
      } else {
        add(item, stretch_of_.at(step) + 1, item.count);
      }
    });
    const std::uint64_t entries = result_.time.steps;
    for_each_item(run_, [&](const Item& item) {
      const bool is_outside = item.region == no_region || around_[item.region] == no_region;
      const bool overlaps = item.period.first_ns < loop.last_ns && item.period.last_ns > loop.first_ns;
      if (is_outside && overlaps && entries > 2 && (item.count >= entries - 1 || recurs_in(loop, item)))
        result_.between.of(item.kind) += item.count;
    });
    if (result_.has_first_entry) leave_out_time_of(run_.regions[first_]);
    return std::move(result_);
  }

 private:
  void leave_out_time_of(const Region& first) {
    StepTime& time = result_.time;
    time = {result_.steps(), less(time.total_ns, first.first_ns), less(time.explained_ns, first.first_timed_ns), 0};
    for (const Share& share : result_.shares) time.operations += share.stretch != set_up ? share.count : 0;
  }

  // It gets two stretches. The first entry of the first such region is the set-up.
  void add_region(RegionIndex index) {
    const Region& region = run_.regions[index];
    const std::uint64_t later = region.later_entries.value_or(region.entries);
    const std::uint64_t first = region.later_entries ? region.first_entries : 0;
    if (first + later == 0) return;
    if (first_ == no_region && first != 0) first_ = index;
    stretch_of_[index] = result_.stretches.size();
    result_.stretches.push_back({first_ == index ? 0 : first, true});
    result_.stretches.push_back({later, region.later_entries.has_value()});
    result_.time.add({first + later, less(region.total_ns, region.paused_ns), 0, 0});
  }

  void split(const Item& item, RegionIndex step) {
    const std::uint64_t first = run_.regions[step].first_entries;
    const std::uint64_t later = *run_.regions[step].later_entries;
    const std::size_t stretch = stretch_of_.at(step);
    const auto found = uneven_.find({step, item.kind, item.index});
    if (found == uneven_.end()) {
      const std::uint64_t each = item.count / (first + later);
      add(item, stretch, each * first, {each, each});
      return add(item, stretch + 1, each * later, {each, each});
    }
    const Unevenness& one = *found->second;
    const std::uint64_t threads = std::max<std::uint64_t>(first, 1);
    const Item at_first{item.kind, item.index, step, one.in_first, 0, one.bytes_in_first, {}};
    add(at_first, stretch, one.in_first, {one.in_first / threads, (one.in_first + threads - 1) / threads});
    const Item rest{
        item.kind, item.index, step, less(item.count, one.in_first), 0, less(item.bytes, one.bytes_in_first), {}};
    add(rest, stretch + 1, std::min(one.in_later, rest.count), {one.least, one.most},
        2 * one.last_entry * threads <= later);
  }

  void add(const Item& item, std::size_t stretch, std::uint64_t count, CountRange range = {}, bool ends_early = false) {
    if (count == 0) return;
    const bool is_set_up = result_.stretches[stretch].steps == 0;
    result_.shares.push_back(
        {item.kind, item.index, is_set_up ? set_up : stretch, count, item.bytes_of(count), range, ends_early});
  }

  const Run& run_;
  std::vector<RegionIndex> around_;
  RegionIndex first_ = no_region;
  std::map<RegionIndex, std::size_t> stretch_of_;
  std::map<std::tuple<RegionIndex, OperationKind, std::size_t>, const Unevenness*> uneven_;
  Shares result_;
};

// Only totals, and when each first and last happened, are known. What is left over after an equal share for each step
// is set-up, if it is little and began before the loop did or went on after it.
std::uint64_t part_in_loop(const Item& item, std::uint64_t steps, const Period& loop) {
  const Period& own = item.period;
  if (own.last_ns < loop.first_ns || own.first_ns > loop.last_ns) return 0;
  const bool is_within = own.last_ns != 0 && own.first_ns > loop.first_ns && own.last_ns < loop.last_ns;
  if (is_within) return item.count;
  if (item.count < (steps + 1) / 2 || item.count == 1) return recurs_in(loop, item) ? item.count : 0;
  return item.count >= steps && 2 * (item.count % steps) < steps ? item.count - item.count % steps : item.count;
}

Shares kernel_steps(const Run& run, const std::set<Id>& kernels) {
  std::uint64_t steps = 0;
  Period loop;
  for (const Count& count : run.counts) {
    if (count.launches == 0 || kernels.count(count.kernel) == 0) continue;
    steps += count.launches;
    loop.add(count.period);
  }
  if (steps < 2) return {};
  const std::uint64_t between = less(loop.last_ns, loop.first_ns);
  Shares result{{{}, {steps}}, {}, {steps, between + between / (steps - 1), 0, 0}};
  for_each_item(run, [&](const Item& item) {
    const bool marks_steps = item.kind == OperationKind::launch && kernels.count(run.counts[item.index].kernel) != 0;
    const std::uint64_t count = marks_steps ? item.count : part_in_loop(item, steps, loop);
    if (count != item.count)
      result.shares.push_back({item.kind, item.index, set_up, item.count - count, item.bytes_of(item.count - count)});
    if (count == 0) return;
    result.shares.push_back({item.kind, item.index, 1, count, item.bytes_of(count)});
    result.time.add({0, 0, item.total_ns, count});
  });
  return result;
}

}  // namespace

// A short run, or one of very short kernels, is mostly the cost of launching them, and hides nothing.
bool StepTime::is_blind() const {
  constexpr std::uint64_t least_ns = 20'000'000;
  constexpr std::uint64_t least_ns_each = 100'000;
  const std::uint64_t unexplained = less(total_ns, explained_ns);
  return explained_ns < total_ns / 4 && unexplained >= least_ns && unexplained / least_ns_each >= operations;
}

void StepTime::add(const StepTime& other) {
  *this = {steps + other.steps, total_ns + other.total_ns, explained_ns + other.explained_ns,
           operations + other.operations};
}

std::uint64_t Shares::steps() const {
  std::uint64_t sum = 0;
  for (const Stretch& stretch : stretches) sum += stretch.steps;
  return sum;
}

Shares shares_of(const Run& run, const StepChoice& choice) {
  return choice.is_region() ? RegionSteps(run, choice.region).shares() : kernel_steps(run, choice.kernels);
}

StepTime step_time(const Profile& profile, const StepChoice& choice) {
  StepTime sum;
  for (const auto& [id, run] : profile.runs) {
    if (run.counts_operations()) sum.add(shares_of(run, choice).time);
  }
  return sum;
}

}  // namespace kstat
