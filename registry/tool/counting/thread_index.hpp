// Finds a thread's recorder in a few instructions. A thread-local variable in a loaded library costs a call for each
// read, unless it takes static TLS, which can run out and make the library fail to load.
#pragma once

#include <pthread.h>

#include <array>
#include <atomic>
#include <cstdint>

namespace kstat::tool {

class Recorder;

class ThreadIndex {
 public:
  // Null if this thread has not claimed its bucket, or another had it first.
  __attribute__((always_inline)) Recorder* find() const noexcept {
    const std::size_t bucket = index();
    if (__builtin_expect(threads_[bucket].load(std::memory_order_relaxed) != this_thread(), 0)) return nullptr;
    Recorder* const mine = recorders_[bucket];
    if (mine == nullptr) __builtin_unreachable();  // This spares the caller a second test.
    return mine;
  }

  void claim(Recorder& recorder) noexcept {
    std::uintptr_t nobody = 0;
    if (threads_[index()].compare_exchange_strong(nobody, this_thread())) recorders_[index()] = &recorder;
  }

  void leave() noexcept {
    if (find() != nullptr) threads_[index()] = 0;
  }

  // For the child of a fork, whose new threads may get the addresses of the parent's.
  void clear() noexcept {
    for (std::atomic<std::uintptr_t>& thread : threads_) thread = 0;
  }

 private:
  static constexpr unsigned index_bits = 8;

  static std::uintptr_t this_thread() noexcept {
#ifdef __x86_64__
    std::uintptr_t address = 0;
    __asm__("mov %%fs:0, %0" : "=r"(address));  // GCC has no builtin for this before version 11.
    return address;
#else
    return static_cast<std::uintptr_t>(pthread_self());
#endif
  }
  static std::size_t index() noexcept { return this_thread() * 0x9E3779B97F4A7C15U >> (64U - index_bits); }

  std::array<std::atomic<std::uintptr_t>, 1U << index_bits> threads_{};
  std::array<Recorder*, 1U << index_bits> recorders_{};
};

}  // namespace kstat::tool
