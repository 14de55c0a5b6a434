// What is counted alike of launches, fences, copies and allocations.
#pragma once

#include <algorithm>
#include <optional>

#include "profile/profile.hpp"
#include "tool/counting/clock.hpp"
#include "tool/counting/shared.hpp"

namespace kstat::tool {

inline constexpr std::uint64_t unknown_amount = ~std::uint64_t{0};

// Sums iterations or bytes. An amount that equals the first costs one comparison, since the count gives its total.
class AmountTally {
 public:
  void add(std::uint64_t amount) noexcept {
    if (amount != usual_.get()) add_unusual(amount);
  }

  // In place of `add`, for amounts of which only the total is known.
  void add_total(std::uint64_t total) noexcept {
    usual_.set(0);
    excess_.add(total);
  }

  // After `count` calls of `add`. Empty if any of them was unknown.
  std::optional<Amounts> of(std::uint64_t count) const noexcept {
    if (usual_.get() == unknown_amount || most_.get() == unknown_amount) return std::nullopt;
    return Amounts{usual_.get() * count + excess_.get(), least_.get(), most_.get()};
  }

 private:
  void add_unusual(std::uint64_t amount) noexcept {
    least_.set(std::min(least_.get(), amount));
    most_.set(std::max(most_.get(), amount));
    if (usual_.get() == unknown_amount) return usual_.set(amount);
    excess_.add(amount - usual_.get());
  }

  Counter usual_{unknown_amount};
  Counter excess_;  // It wraps around for an amount below the usual one.
  Counter least_{unknown_amount};
  Counter most_;
};

struct Tally {
  Counter count;
  Counter ticks;
  Shared<Ticks> last;
  std::uint64_t key = 0;  // As good as random: see Activity.
  AmountTally amounts;
  Ticks first = 0;
  OperationKind kind = OperationKind::unknown;

  std::uint64_t total_amount(std::uint64_t events) const noexcept {
    return amounts.of(events).value_or(Amounts{}).total;
  }
};

// Running sums over all that one thread does. Other threads may read them.
struct Activity {
  // The sum of each counted event's key. Two spans of time that add the same to it had the same events.
  Counter signature;
  Shared<Ticks> timed;  // In launches and fences.
  Counter unwanted;     // Events that were left out, as in a pause.

  // The signature comes last, so a thread that sees it change also sees the count.
  void count(Tally& tally, Ticks now) noexcept {
    tally.count.add(1);
    tally.last.set(now);  // After the count: see Recorder::ending_launch.
    signature.add(tally.key);
  }
  void time(Tally& tally, Ticks ticks) noexcept {
    timed.add(ticks);
    tally.ticks.add(ticks);
  }
};

}  // namespace kstat::tool
