#pragma once

#include <unistd.h>

#include <utility>

namespace kstat {

// Owns a file descriptor, or a failed call's -1.
class File {
 public:
  explicit File(int descriptor = -1) : descriptor_(descriptor) {}
  File(File&& other) noexcept : descriptor_(std::exchange(other.descriptor_, -1)) {}
  File& operator=(File&& other) noexcept {
    std::swap(descriptor_, other.descriptor_);
    return *this;
  }
  ~File() {
    if (descriptor_ >= 0) close(descriptor_);
  }

  explicit operator bool() const { return descriptor_ >= 0; }
  int descriptor() const { return descriptor_; }
  // For a descriptor that someone else has closed.
  void forget() { descriptor_ = -1; }

 private:
  int descriptor_;
};

}  // namespace kstat
