#include "tool/counting/recorder_pool.hpp"

#include <utility>

namespace kstat::tool {

void RecorderPool::Pooled::release() noexcept {
  recorder.regions().close_all(recorder.now());
  taken = false;
}

RecorderPool::~RecorderPool() {
  for (Pooled* entry = newest(); entry != nullptr;) delete std::exchange(entry, entry->older);
}

RecorderPool::Pooled& RecorderPool::acquire(const Clock& clock) {
  for (Pooled* entry = newest(); entry != nullptr; entry = entry->older) {
    if (!entry->taken.exchange(true)) return *entry;
  }
  auto* const entry = new Pooled(clock, size_++);
  entry->recorder.regions().join(threads_);
  while (!newest_.compare_exchange_weak(entry->older, entry)) {
  }
  return *entry;
}

}  // namespace kstat::tool
