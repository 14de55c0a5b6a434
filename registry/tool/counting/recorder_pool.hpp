#pragma once

#include <atomic>

#include "tool/counting/recorder.hpp"

namespace kstat::tool {

class Ranges;

// The recorders of a process. A thread that ends leaves its recorder to the next, so memory grows only with the number
// of threads that live at once. No call takes a lock.
class RecorderPool {
 public:
  struct Pooled {
    Pooled(const Clock& clock, std::uint32_t number) : recorder(clock, number) {}
    void release() noexcept;

    Recorder recorder;
    Ranges* ranges = nullptr;  // Kept for the next thread, which goes on in the same block of the timeline.
    std::atomic<bool> taken{true};
    Pooled* older = nullptr;
  };

  RecorderPool() = default;
  RecorderPool(const RecorderPool&) = delete;
  RecorderPool& operator=(const RecorderPool&) = delete;
  ~RecorderPool();

  Pooled& acquire(const Clock& clock);
  Pooled* newest() const noexcept { return newest_.load(); }

 private:
  std::atomic<Pooled*> newest_{nullptr};
  std::atomic<std::uint32_t> size_{0};
  ThreadList threads_;
};

}  // namespace kstat::tool
