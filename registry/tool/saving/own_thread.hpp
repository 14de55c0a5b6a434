#pragma once

#include <pthread.h>

#include <cstddef>
#include <functional>

namespace kstat::tool {

// A thread of the library's, which blocks all signals. It brings its own stack. One of the C library's may be too small
// beside the program's thread-local data, or be left over from a thread of the program's, whose memory the twin would
// then give to the wrong `free`.
class OwnThread {
 public:
  // Throws if it cannot start. `work` must not throw.
  OwnThread(const char* name, std::function<void()> work);
  OwnThread(const OwnThread&) = delete;
  OwnThread& operator=(const OwnThread&) = delete;
  // It waits for the thread, so never destroy one that may not end.
  ~OwnThread();

 private:
  const char* name_;
  std::function<void()> work_;
  std::size_t stack_bytes_ = 0;
  void* stack_ = nullptr;
  pthread_t thread_{};
};

}  // namespace kstat::tool
