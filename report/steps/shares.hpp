// How one run's counts fall on its steps.
#pragma once

#include "steps/choice.hpp"
#include "steps/per_step.hpp"

namespace kstat {

template <class T>
struct ByKind : std::array<T, operation_kinds.size()> {
  T& of(OperationKind kind) { return this->at(static_cast<std::size_t>(kind) - 1); }
  const T& of(OperationKind kind) const { return this->at(static_cast<std::size_t>(kind) - 1); }
};

// Steps that were counted together: the first entries of one region, or its later ones.
struct Stretch {
  std::uint64_t steps = 0;  // None for the set-up.
  bool has_ranges = false;  // Whether the counts of its single steps are known.
  bool has_totals = true;   // Whether `uneven` is of the same work as the shares.
  ByKind<std::optional<CountRange>> uneven = {};
};

// The part of one of the run's counts or operations that falls in one stretch.
struct Share {
  OperationKind kind = OperationKind::unknown;
  std::size_t item = 0;
  std::size_t stretch = 0;
  std::uint64_t count = 0;
  double bytes = 0;
  CountRange range = {};
  bool ends_early = false;        // The second half of the steps had none.
  std::string_view by_step = {};  // As Unevenness::by_entry.
  bool is_of_others = false;      // Other threads did it, while the step's region was open.
  bool is_brief = false;          // For an estimate: it all happened within the time of one step.
};

// The time of the steps, and how much of it Kokkos's events account for.
struct StepTime {
  std::uint64_t steps = 0;
  std::uint64_t total_ns = 0;
  std::uint64_t explained_ns = 0;
  std::uint64_t operations = 0;

  // Whether most of it is work that kstat does not see.
  bool is_blind() const;
  void add(const StepTime& other);
};

// What recurs outside the step's region while its loop runs. Only totals are known, so this is an estimate.
struct Between {
  double count = 0;
  double steady = 0;        // The part that comes to the same number after every step.
  bool has_set_up = false;  // Some of its names occur before the loop too, and those events are in `count`.

  void add(const Between& more) { *this = {count + more.count, steady + more.steady, has_set_up || more.has_set_up}; }
  Between over(double steps) const { return {count / steps, steady / steps, has_set_up}; }
};

struct Shares {
  std::vector<Stretch> stretches;  // The set-up is the first.
  std::vector<Share> shares;
  StepTime time;
  ByKind<Between> between = {};
  bool has_first_entry = false;      // Whether the set-up is the region's first entry.
  bool has_several_openers = false;  // Of a region. Chance may then decide which entries are set-up.
  bool lacks_steps = false;          // Some were past the library's limit.
  bool counts_threads = true;        // The library counted what other threads did during the steps.
  bool lacks_threads = false;        // It did not, and they may have done something.

  std::uint64_t steps() const;
};

Shares shares_of(const Run& run, const StepChoice& choice);

// Over the runs that counted fences, copies and allocations.
StepTime step_time(const Profile& profile, const StepChoice& choice);

}  // namespace kstat
