// Values that one thread writes while the snapshot thread reads them. Neither waits for the other.
#pragma once

#include <atomic>
#include <cstdint>

namespace kstat::tool {

// On x86-64 these are plain loads and stores.
template <class T>
class Shared {
 public:
  explicit Shared(T value = {}) : value_(value) {}
  T get() const noexcept { return value_.load(std::memory_order_acquire); }
  void set(T value) noexcept { value_.store(value, std::memory_order_release); }
  void add(T amount) noexcept { set(value_.load(std::memory_order_relaxed) + amount); }

 private:
  std::atomic<T> value_;
};

using Counter = Shared<std::uint64_t>;

// A list that only grows, newest first. A node has a member `older`, and is complete before it is added.
template <class Node>
class SharedList {
 public:
  void add(Node& node) noexcept {
    node.older = newest_.get();
    newest_.set(&node);
  }
  const Node* newest() const noexcept { return newest_.get(); }

 private:
  Shared<const Node*> newest_;
};

}  // namespace kstat::tool
