// Time as the processor's counter where that runs at a steady rate, else as the system's monotonic clock.
#pragma once

#include <cstdint>

namespace kstat::tool {

using Ticks = std::uint64_t;

std::uint64_t monotonic_ns() noexcept;
bool is_fast_clock_steady();

class Clock {
 public:
  // One reading of both clocks, which converts ticks at the rate seen since the start.
  class Reading {
   public:
    Ticks now() const { return now_; }
    std::uint64_t elapsed_ns() const { return elapsed_ns_; }
    std::uint64_t to_ns(Ticks ticks) const;
    std::uint64_t since_start_ns(Ticks moment) const { return to_ns(moment > start_ ? moment - start_ : 0); }

   private:
    friend class Clock;
    Ticks start_ = 0;
    Ticks now_ = 0;
    Ticks elapsed_ticks_ = 0;
    std::uint64_t elapsed_ns_ = 0;
  };

  Clock();

  Ticks now() const noexcept { return is_fast_ ? fast_now() : monotonic_ns(); }

  // If so, a caller may use `fast_now` in place of `now`, and spare its branch.
  bool is_fast() const noexcept { return is_fast_; }
  static Ticks fast_now() noexcept {
#ifdef __x86_64__
    return __builtin_ia32_rdtsc();
#else
    return monotonic_ns();
#endif
  }

  Reading read() const;

 private:
  bool is_fast_;
  Ticks start_ticks_;
  std::uint64_t start_ns_;
};

// Two cores' counters can differ by a few ticks, so an end may seem to come before its start.
inline Ticks between(Ticks start, Ticks end) noexcept { return end > start ? end - start : 0; }

}  // namespace kstat::tool
