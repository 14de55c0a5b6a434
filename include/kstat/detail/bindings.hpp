// Takes an aggregate apart with a structured binding. Boost.PFR does the same, but includes the standard library.
#ifndef KSTAT_DETAIL_BINDINGS_HPP
#define KSTAT_DETAIL_BINDINGS_HPP

#include "aggregate.hpp"

namespace kstat::detail {

template <class... M>
struct Bound {
  const volatile void* addresses[sizeof...(M)];
  size_t sizes[sizeof...(M)];
};

// NOLINTNEXTLINE(bugprone-sizeof-expression): an array of no length has size zero.
template <class... M, enable_if_t<((sizeof(M) > 0) && ...), int> = 0>
constexpr Bound<remove_cv_t<M>...> bind_all(int /*preferred*/, const M&... members) {
  return {{__builtin_addressof(members)...}, {sizeof(M)...}};
}
// For an aggregate with an array of no length.
template <class... M>
void bind_all(long /*otherwise*/, const M&... /*members*/);

// `of` takes an aggregate with exactly Count members. No pack expands to new names, so macros write each Count out.
template <size_t Count>
struct Binding;

#define KSTAT_DETAIL_BIND_1(n, ...)             \
  template <>                                   \
  struct Binding<(n)> {                         \
    template <class T>                          \
    static constexpr auto of(const T& object) { \
      auto& [__VA_ARGS__] = object;             \
      return detail::bind_all(0, __VA_ARGS__);  \
    }                                           \
  };
#define KSTAT_DETAIL_NAMES_2(id) id##0, id##1
#define KSTAT_DETAIL_NAMES_4(id) KSTAT_DETAIL_NAMES_2(id##0), KSTAT_DETAIL_NAMES_2(id##1)
#define KSTAT_DETAIL_NAMES_8(id) KSTAT_DETAIL_NAMES_4(id##0), KSTAT_DETAIL_NAMES_4(id##1)
#define KSTAT_DETAIL_NAMES_16(id) KSTAT_DETAIL_NAMES_8(id##0), KSTAT_DETAIL_NAMES_8(id##1)
#define KSTAT_DETAIL_BIND_2(n, ...) \
  KSTAT_DETAIL_BIND_1(n, __VA_ARGS__) KSTAT_DETAIL_BIND_1((n) + 1, __VA_ARGS__, kstat_a)
#define KSTAT_DETAIL_BIND_4(n, ...) \
  KSTAT_DETAIL_BIND_2(n, __VA_ARGS__) KSTAT_DETAIL_BIND_2((n) + 2, __VA_ARGS__, KSTAT_DETAIL_NAMES_2(kstat_b))
#define KSTAT_DETAIL_BIND_8(n, ...) \
  KSTAT_DETAIL_BIND_4(n, __VA_ARGS__) KSTAT_DETAIL_BIND_4((n) + 4, __VA_ARGS__, KSTAT_DETAIL_NAMES_4(kstat_c))
#define KSTAT_DETAIL_BIND_16(n, ...) \
  KSTAT_DETAIL_BIND_8(n, __VA_ARGS__) KSTAT_DETAIL_BIND_8((n) + 8, __VA_ARGS__, KSTAT_DETAIL_NAMES_8(kstat_d))
#define KSTAT_DETAIL_BIND_32(n, ...) \
  KSTAT_DETAIL_BIND_16(n, __VA_ARGS__) KSTAT_DETAIL_BIND_16((n) + 16, __VA_ARGS__, KSTAT_DETAIL_NAMES_16(kstat_e))

KSTAT_DETAIL_BIND_32(1, kstat_first)
KSTAT_DETAIL_BIND_32(33, kstat_first, KSTAT_DETAIL_NAMES_16(kstat_f), KSTAT_DETAIL_NAMES_16(kstat_g))

}  // namespace kstat::detail

#endif
