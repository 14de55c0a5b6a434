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
  RegionSteps(const Run& run, const StepChoice& choice) : run_(run), around_(steps_around(run, choice.region)) {
    result_.stretches.emplace_back();
    // Where only some regions could count other threads, the rest would seem to be empty steps.
    const bool has_others = std::any_of(run.unevenness.begin(), run.unevenness.end(), [&](const Unevenness& one) {
      return one.is_of_others() && around_[one.region] == one.region && run.regions[one.region].lacks_threads == false;
    });
    for (RegionIndex i = 0; i < around_.size(); ++i) {
      if (around_[i] != i) continue;
      if (has_others && run.regions[i].lacks_threads == true) {
        result_.lacks_steps = true;
      } else {
        add_region(i);
      }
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
      if (one.is_of_others() && choice.ignores_other_threads) {
        result_.stretches[stretch_of_.at(one.region) + 1].has_totals = false;
        may_lack_threads_ = true;
        loop_.add(run.regions[one.region].period);
      } else if (one.is_of_others() && one.item) {
        of_others_.emplace(std::pair(one.kind, *one.item), &one);
      } else if (one.item) {
        uneven_[{one.region, one.kind, *one.item}] = &one;
      } else {
        result_.stretches[stretch_of_.at(one.region) + 1].uneven.of(one.kind) = {one.least, one.most};
      }
    }
  }

  Shares shares() && {
    std::vector<Outside> outside;
    for_each_item(run_, [&](const Item& item) {
      const RegionIndex step = item.region != no_region ? around_[item.region] : no_region;
      const std::uint64_t in_steps = add_of_others(item, step == no_region);
      if (step == no_region && in_steps < item.count) outside.push_back({item, in_steps});
      if (stretch_of_.count(step) == 0) return;
      result_.time.add({0, 0, item.total_ns, item.count});
      loop_.add(item.period);
      if (run_.regions[step].later_entries) {
        split(item, step);
      } else {
        add(item, stretch_of_.at(step) + 1, item.count);
      }
    });
    for (const Outside& one : outside) {
      if (!result_.lacks_steps) add_outside(one);
    }
    if (result_.has_first_entry) leave_out_time_of(run_.regions[first_]);
    return std::move(result_);
  }

 private:
  // An item that is not inside a step's region. Other threads did `in_steps` of it while one was open.
  struct Outside {
    Item item;
    std::uint64_t in_steps;
  };

  // What is left of another thread's work may be the set-up's, if it began before the loop and is only a step or two.
  void add_outside(const Outside& one) {
    Item item = one.item;
    item.count -= one.in_steps;
    if (item.period.first_ns >= loop_.last_ns || item.period.last_ns <= loop_.first_ns) return;
    result_.lacks_threads = result_.lacks_threads || may_lack_threads_;
    const std::uint64_t entries = result_.time.steps;
    const bool is_within = item.period.first_ns >= loop_.first_ns && item.period.last_ns <= loop_.last_ns;
    if (entries <= 2 || (!is_within && item.count <= 2 * one.in_steps / entries)) return;
    if (item.count < entries - 1 && !recurs_in(loop_, item)) return;
    const bool has_set_up = item.period.first_ns < loop_.first_ns;
    const bool is_steady = !has_set_up && (item.count % entries == 0 || item.count % (entries - 1) == 0);
    const auto count = static_cast<double>(item.count);
    result_.between.of(item.kind).add({count, is_steady ? count : 0, has_set_up});
  }

  // Returns how much of the item fell in steps. What is inside another thread's step counts in that step alone.
  std::uint64_t add_of_others(const Item& item, bool is_outside) {
    std::uint64_t in_steps = 0;
    const auto [first, end] = of_others_.equal_range({item.kind, item.index});
    for (auto found = first; found != end; ++found) {
      const Unevenness& one = *found->second;
      if (!is_outside) {
        result_.stretches[stretch_of_.at(one.region) + 1].has_totals = false;
        continue;
      }
      add_uneven(item, one, one.in_later, static_cast<double>(*one.bytes_in_later));
      loop_.add(run_.regions[one.region].period);
      in_steps += one.in_first + one.in_later;
    }
    const std::uint64_t once = std::min(in_steps, item.count);
    result_.time.add({0, 0, static_cast<std::uint64_t>(__uint128_t{item.total_ns} * once / item.count), once});
    return in_steps;
  }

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
    result_.has_several_openers = result_.has_several_openers || first > 1;
    stretch_of_[index] = result_.stretches.size();
    result_.stretches.push_back({first_ == index ? 0 : first, true});
    const bool lacks_threads = region.lacks_threads.value_or(run_.notes.count(note::working_threads) != 0);
    result_.stretches.push_back({later, region.later_entries.has_value(), region.lacks_threads != true});
    may_lack_threads_ = may_lack_threads_ || lacks_threads;
    result_.counts_threads = result_.counts_threads && region.lacks_threads == false;
    if (lacks_threads && region.period.last_ns != 0) loop_.add(region.period);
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
    const Item rest{
        item.kind, item.index, step, less(item.count, one.in_first), 0, less(item.bytes, one.bytes_in_first), {}};
    const std::uint64_t in_later = std::min(one.in_later, rest.count);
    add_uneven(item, one, in_later, in_later != 0 ? rest.bytes_of(in_later) : 0);
  }

  void add_uneven(const Item& item, const Unevenness& one, std::uint64_t in_later, double bytes_in_later) {
    const Region& region = run_.regions[one.region];
    const std::uint64_t threads = std::max<std::uint64_t>(region.first_entries, 1);
    add({.kind = item.kind,
         .item = item.index,
         .stretch = stretch_of_.at(one.region),
         .count = one.in_first,
         .bytes = static_cast<double>(one.bytes_in_first),
         .range = {one.in_first / threads, (one.in_first + threads - 1) / threads},
         .is_of_others = one.is_of_others()});
    add({.kind = item.kind,
         .item = item.index,
         .stretch = stretch_of_.at(one.region) + 1,
         .count = in_later,
         .bytes = bytes_in_later,
         .range = {one.least, one.most},
         .ends_early = 2 * one.last_entry * threads <= region.later_entries,
         .by_step = one.by_entry,
         .is_of_others = one.is_of_others()});
  }

  void add(const Item& item, std::size_t stretch, std::uint64_t count, CountRange range = {}) {
    add({item.kind, item.index, stretch, count, item.bytes_of(count), range});
  }

  void add(Share share) {
    if (result_.stretches[share.stretch].steps == 0) share.stretch = set_up;
    if (share.count != 0) result_.shares.push_back(share);
  }

  const Run& run_;
  std::vector<RegionIndex> around_;
  RegionIndex first_ = no_region;
  std::map<RegionIndex, std::size_t> stretch_of_;
  std::map<std::tuple<RegionIndex, OperationKind, std::size_t>, const Unevenness*> uneven_;
  std::multimap<std::pair<OperationKind, std::size_t>, const Unevenness*> of_others_;
  Period loop_;
  bool may_lack_threads_ = false;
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
    Share& share = result.shares.emplace_back(Share{item.kind, item.index, 1, count, item.bytes_of(count)});
    share.is_brief = item.period.last_ns != 0 && item.period.first_ns > loop.first_ns &&
                     item.period.last_ns < loop.last_ns &&
                     less(item.period.last_ns, item.period.first_ns) < between / steps;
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
  return choice.is_region() ? RegionSteps(run, choice).shares() : kernel_steps(run, choice.kernels);
}

StepTime step_time(const Profile& profile, const StepChoice& choice) {
  StepTime sum;
  for (const auto& [id, run] : profile.runs) {
    if (run.counts_operations()) sum.add(shares_of(run, choice).time);
  }
  return sum;
}

}  // namespace kstat
