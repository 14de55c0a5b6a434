// What libkstat.so asks of a bridge to a profiler. Each bridge is a module of its own, with its own C++ runtime, so
// only plain data crosses. No call throws.
#pragma once

#include <cstdint>

namespace kstat::bridges {

// The kernel or name that a range shows. It lasts as long as the process. Each text is printable and under 1,100 bytes.
struct Subject {
  const char* name;
  const char* kind;       // "kernel", "region", "section", "fence" or "deep_copy".
  const char* mechanism;  // As "constant (estimate)". These three are empty without static info.
  const char* summary;    // As "closure 696 B, constant (estimate)".
  const char* functor;
  std::uint64_t functor_size;  // Both are zero where they are not known.
  std::uint64_t closure_size;
  std::uint32_t colour;  // 0xRRGGBB
};

struct Range {
  const Subject& subject;
  void* handle;          // What `prepare` returned.
  std::uint64_t amount;  // A kernel's iterations or a deep copy's bytes, or zero.
};

// A bridge returns this as a range starts, and gets it back at the end. For zero, the end is not called.
using Token = std::uint64_t;

class Bridge {
 public:
  // Once for each subject, and on one thread at a time.
  virtual void* prepare(const Subject& subject) noexcept = 0;

  // These nest on each thread.
  virtual Token push(const Range& range) noexcept = 0;
  virtual void pop(const Range& range, Token token) noexcept = 0;

  // These overlap, and may end on another thread. They come one at a time.
  virtual Token start(const Range& range) noexcept = 0;
  virtual void stop(const Range& range, Token token) noexcept = 0;

  virtual void mark(const char* text) noexcept = 0;
  virtual void set_paused(bool /*paused*/) noexcept {}

 protected:
  ~Bridge() = default;  // It lasts as long as the process.
};

struct Options {
  bool detail;          // KSTAT_MODE is `full`.
  const char* failure;  // For the bridge to set.
};

}  // namespace kstat::bridges

// Each module's one export. Null if its profiler's client cannot be used.
extern "C" __attribute__((visibility("default"))) kstat::bridges::Bridge* kstat_make_bridge(
    kstat::bridges::Options* options);
