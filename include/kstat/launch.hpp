// Describes any functor and reports its launch, outside Kokkos: in SYCL, RAJA or a parallel_for of one's own.
//
//   const auto launch = kstat::launch("axpy", functor);
//   run(functor);
//
// The launch is timed until `launch` goes out of scope. Without libkstat.so in the process, nothing happens.
#ifndef KSTAT_LAUNCH_HPP
#define KSTAT_LAUNCH_HPP

#include <cstdint>
#include <type_traits>

#ifndef KSTAT_DISABLE
#include "detail/describe.hpp"
#include "detail/library.h"
#endif

namespace kstat {

enum class LaunchPattern : std::uint8_t { for_each = 1, reduce, scan };

// Says that the functor is always a kernel's argument, as in RAJA or a __global__ function of one's own. It then has a
// hard limit, and none of Kokkos's mechanisms.
struct AsArgument {};
inline constexpr AsArgument as_argument;

#ifndef KSTAT_DISABLE

namespace detail {
using BeginLaunch = std::uint64_t(const char* label, const void* record);
using ShowFunctor = void(std::uint64_t launch_id, const void* record, const void* functor);
using EndLaunch = void(std::uint64_t launch_id);

struct Library {
  BeginLaunch* begin_launch;
  EndLaunch* end_launch;
  ShowFunctor* show_functor;
};

// Looked up once, at the first launch.
KSTAT_DETAIL_HIDDEN inline const Library& library() noexcept {
  static const Library found{reinterpret_cast<BeginLaunch*>(kstat_detail_find("kstat_begin_launch")),
                             reinterpret_cast<EndLaunch*>(kstat_detail_find("kstat_end_launch")),
                             reinterpret_cast<ShowFunctor*>(kstat_detail_find("kstat_show_functor"))};
  return found;
}

template <LaunchPattern Pattern, std::uint32_t Flags = 0>
struct OwnDispatch {
  static constexpr Dispatch facts{0, Flags, static_cast<std::uint8_t>(Pattern)};
};
}  // namespace detail

class [[nodiscard]] Launch {
 public:
  Launch(const char* label, const kstat_record& record, const void* functor = nullptr) noexcept {
    const detail::Library& library = detail::library();
    if (library.begin_launch == nullptr || library.end_launch == nullptr || library.show_functor == nullptr) return;
    end_ = library.end_launch;
    id_ = library.begin_launch(label, &record);
    library.show_functor(id_, &record, functor);
  }
  Launch(const Launch&) = delete;
  Launch& operator=(const Launch&) = delete;
  ~Launch() {
    if (end_ != nullptr) end_(id_);
  }

 private:
  detail::EndLaunch* end_ = nullptr;
  std::uint64_t id_ = 0;
};

// `label` may be null or empty; the kernel is then shown by its functor's type.
template <LaunchPattern Pattern = LaunchPattern::for_each, class Functor>
Launch launch(const char* label, [[maybe_unused]] const Functor& functor) noexcept {
  // A plain function travels as its address.
  if constexpr (std::is_function_v<Functor>) {
    return {label, detail::Site<Functor*, detail::OwnDispatch<Pattern>>::stored.record};
  } else {
    return {label, detail::Site<Functor, detail::OwnDispatch<Pattern>>::stored.record, __builtin_addressof(functor)};
  }
}

template <LaunchPattern Pattern = LaunchPattern::for_each, class Functor>
Launch launch(const char* label, const Functor& functor, AsArgument /*how*/) noexcept {
  using Site = detail::Site<Functor, detail::OwnDispatch<Pattern, KSTAT_FLAG_ARGUMENT>>;
  return {label, Site::stored.record, __builtin_addressof(functor)};
}

#else

class [[nodiscard]] Launch {
 public:
  ~Launch() {}  // NOLINT(modernize-use-equals-default): a trivial one would make each `launch` an unused variable.
};

template <LaunchPattern Pattern = LaunchPattern::for_each, class Functor>
Launch launch(const char* /*label*/, const Functor& /*functor*/, AsArgument /*how*/ = {}) noexcept {
  return {};
}

#endif

}  // namespace kstat

#endif
