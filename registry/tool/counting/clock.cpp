#include "tool/counting/clock.hpp"

#ifdef __x86_64__
#include <cpuid.h>
#endif

#include <chrono>

namespace kstat::tool {

bool is_fast_clock_steady() {
#ifdef __x86_64__
  unsigned eax = 0;
  unsigned ebx = 0;
  unsigned ecx = 0;
  unsigned edx = 0;
  return __get_cpuid(0x80000007, &eax, &ebx, &ecx, &edx) != 0 && (edx & 1U << 8U) != 0;
#else
  return true;
#endif
}

std::uint64_t monotonic_ns() noexcept {
  const auto now = std::chrono::steady_clock::now().time_since_epoch();
  return static_cast<std::uint64_t>(std::chrono::nanoseconds(now).count());
}

Clock::Clock() : is_fast_(is_fast_clock_steady()), start_ticks_(now()), start_ns_(monotonic_ns()) {}

Clock::Reading Clock::read() const {
  Reading reading;
  reading.start_ = start_ticks_;
  reading.now_ = now();
  reading.elapsed_ns_ = monotonic_ns() - start_ns_;
  reading.elapsed_ticks_ = between(start_ticks_, reading.now_);
  return reading;
}

// In integers, since the application may trap floating-point exceptions.
std::uint64_t Clock::Reading::to_ns(Ticks ticks) const {
  if (elapsed_ticks_ == 0) return 0;
  return static_cast<std::uint64_t>(__uint128_t{ticks} * elapsed_ns_ / elapsed_ticks_);
}

}  // namespace kstat::tool
