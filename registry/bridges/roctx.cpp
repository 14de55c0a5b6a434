// AMD's ROCTx, which rocprof reads. Its library has had two names, and a profiler hears only the one that it loaded
// itself, so none is linked.
#include <dlfcn.h>

#include <cstdio>
#include <initializer_list>

#include "bridges/bridge.hpp"

namespace kstat::bridges {
namespace {

class Roctx final : public Bridge {
 public:
  bool bind(void* library) {
    const auto find = [&](auto& function, const char* name) {
      function = reinterpret_cast<decltype(+function)>(dlsym(library, name));
      return function != nullptr;
    };
    return find(push_, "roctxRangePushA") && find(pop_, "roctxRangePop") && find(start_, "roctxRangeStartA") &&
           find(stop_, "roctxRangeStop") && find(mark_, "roctxMarkA");
  }

  // A range has only its name, so that holds the static info too.
  void* prepare(const Subject& subject) noexcept override {
    char* name = nullptr;
    return *subject.summary != 0 && asprintf(&name, "%s [%s]", subject.name, subject.summary) >= 0 ? name : nullptr;
  }

  Token push(const Range& range) noexcept override {
    push_(range.handle != nullptr ? static_cast<const char*>(range.handle) : range.subject.name);
    return 1;
  }
  void pop(const Range& /*range*/, Token /*token*/) noexcept override { pop_(); }

  // The first range may have the ID zero.
  Token start(const Range& range) noexcept override { return ~start_(range.subject.name); }
  void stop(const Range& /*range*/, Token token) noexcept override { stop_(~token); }

  void mark(const char* text) noexcept override { mark_(text); }

 private:
  int (*push_)(const char*) = nullptr;
  int (*pop_)() = nullptr;
  std::uint64_t (*start_)(const char*) = nullptr;
  void (*stop_)(std::uint64_t) = nullptr;
  void (*mark_)(const char*) = nullptr;
};

}  // namespace
}  // namespace kstat::bridges

kstat::bridges::Bridge* kstat_make_bridge(kstat::bridges::Options* options) {
  static kstat::bridges::Roctx bridge;
  if (bridge.bind(RTLD_DEFAULT)) return &bridge;
  for (const int only_if_loaded : {RTLD_NOLOAD, 0}) {
    for (const char* name : {"librocprofiler-sdk-roctx.so.1", "librocprofiler-sdk-roctx.so.0", "libroctx64.so.4"}) {
      void* const library = dlopen(name, RTLD_NOW | only_if_loaded);
      if (library != nullptr && bridge.bind(library)) return &bridge;
    }
  }
  options->failure = "neither librocprofiler-sdk-roctx.so nor libroctx64.so is loaded or in LD_LIBRARY_PATH";
  return nullptr;
}
