// Counts the members of an aggregate, and only where a structured binding of that many is sure to compile.
//
// Boost.PFR's count takes each element of an array for a member, stops the build on a type that it cannot handle,
// and needs time in proportion to the type's size. This one gives each member `{}`, which an array takes as a whole.
#ifndef KSTAT_DETAIL_AGGREGATE_HPP
#define KSTAT_DETAIL_AGGREGATE_HPP

#include "std_names.hpp"
#include "type_name.hpp"

namespace kstat::detail {

inline constexpr size_t most_members = 64;

template <size_t...>
struct Indices {};
template <size_t Count, size_t... I>
struct CountUp : CountUp<Count - 1, Count - 1, I...> {};
template <size_t... I>
struct CountUp<0, I...> {
  using type = Indices<I...>;
};
template <size_t Count>
using IndicesBelow = typename CountUp<Count>::type;

// `then` is valid if an aggregate takes N times `{}` and then its arguments; `then_braced` puts braces around those.
// No pack expands to empty braces, so macros write each N out.
template <size_t N>
struct Braces;

#define KSTAT_DETAIL_BRACES_1(n, ...)                                            \
  template <>                                                                    \
  struct Braces<(n)> {                                                           \
    template <class T, class... Next>                                            \
    static auto then(int) -> decltype(void(T{__VA_ARGS__, Next{}...}), 0);       \
    template <class T, class Next>                                               \
    static auto then_braced(int) -> decltype(void(T{__VA_ARGS__, {Next{}}}), 0); \
  };
#define KSTAT_DETAIL_EIGHT \
  {}, {}, {}, {}, {}, {}, {}, {}
#define KSTAT_DETAIL_BRACES_2(n, ...) \
  KSTAT_DETAIL_BRACES_1(n, __VA_ARGS__) KSTAT_DETAIL_BRACES_1((n) + 1, __VA_ARGS__, {})
#define KSTAT_DETAIL_BRACES_4(n, ...) \
  KSTAT_DETAIL_BRACES_2(n, __VA_ARGS__) KSTAT_DETAIL_BRACES_2((n) + 2, __VA_ARGS__, {}, {})
#define KSTAT_DETAIL_BRACES_8(n, ...) \
  KSTAT_DETAIL_BRACES_4(n, __VA_ARGS__) KSTAT_DETAIL_BRACES_4((n) + 4, __VA_ARGS__, {}, {}, {}, {})
#define KSTAT_DETAIL_BRACES_16(n, ...) \
  KSTAT_DETAIL_BRACES_8(n, __VA_ARGS__) KSTAT_DETAIL_BRACES_8((n) + 8, __VA_ARGS__, KSTAT_DETAIL_EIGHT)
#define KSTAT_DETAIL_BRACES_32(n, ...)   \
  KSTAT_DETAIL_BRACES_16(n, __VA_ARGS__) \
  KSTAT_DETAIL_BRACES_16((n) + 16, __VA_ARGS__, KSTAT_DETAIL_EIGHT, KSTAT_DETAIL_EIGHT)

template <>
struct Braces<0> {
  template <class T, class... Next>
  static auto then(int) -> decltype(void(T{Next{}...}), 0);
};
KSTAT_DETAIL_BRACES_32(1, {})
KSTAT_DETAIL_BRACES_32(33, {}, KSTAT_DETAIL_EIGHT, KSTAT_DETAIL_EIGHT, KSTAT_DETAIL_EIGHT, KSTAT_DETAIL_EIGHT)

template <class Void, class T, size_t N, class... Next>
struct Takes {
  static constexpr bool value = false;
};
template <class T, size_t N, class... Next>
struct Takes<void_t<decltype(Braces<N>::template then<T, Next...>(0))>, T, N, Next...> {
  static constexpr bool value = true;
};
template <class T, size_t N, class... Next>
inline constexpr bool takes = Takes<void, T, N, Next...>::value;

template <class T, size_t N, class Next, class = void>
inline constexpr bool takes_braced = false;
template <class T, size_t N, class Next>
inline constexpr bool takes_braced<T, N, Next, void_t<decltype(Braces<N>::template then_braced<T, Next>(0))>> = true;

// GCC ends such a name with `<unnamed struct>`, Clang with `(anonymous struct at a.cpp:1:2)`, EDG with `<unnamed>`.
constexpr bool is_unnamed(Text name) {
  if (name.size == 0 || name.data[name.size - 1] == ')') return true;
  const Text last = unqualified(name);
  return last.has_at(0, "<unnamed") && name.data[name.size - 1] == '>';
}

// A structured binding rejects a base and an anonymous union or struct, and GCC binds no reference to a packed member.
template <class T, class Member>
constexpr bool cannot_bind() {
  if constexpr (__is_class(Member) || __is_union(Member)) {
    if (__is_base_of(Member, T) || is_unnamed(type_name<Member>)) return true;
  }
  return alignof(Member) > alignof(T);
}

// Stand-ins for one initialiser. They are never called.
struct AnyMember {
  template <class Member>
  operator Member() const&&;
};
struct AnyReferent {
  template <class Member>
  operator Member&() const&&;
};
template <class T>
struct UnbindableMember {
  template <class Member, enable_if_t<cannot_bind<T, Member>(), int> = 0>
  operator Member() const&&;
};

template <class T, size_t Low = 0, size_t High = most_members>
constexpr size_t most_braces() {
  constexpr size_t middle = (Low + High + 1) / 2;
  if constexpr (Low == High) {
    return Low;
  } else if constexpr (takes<T, middle>) {
    return most_braces<T, middle, High>();
  } else {
    return most_braces<T, Low, middle - 1>();
  }
}

// The next member may be one that takes no `{}`, or lie beyond `most_members`.
template <class T, size_t... I>
constexpr bool binds(Indices<I...> /*members*/) {
  constexpr size_t count = sizeof...(I);
  return !takes<T, count, AnyMember> && !takes<T, count, AnyReferent> && !takes_braced<T, count, AnyMember> &&
         ((takes<T, I, AnyMember> && !takes<T, I, UnbindableMember<T>>)&&...);
}

// A structured binding of such a type would give what its `get` returns, not its members.
template <class T, class = void>
inline constexpr bool is_tuple_like = false;
template <class T>
inline constexpr bool is_tuple_like<T, void_t<decltype(sizeof(std::tuple_size<T>))>> = true;

// Zero for a type that must stay opaque.
template <class T>
constexpr size_t count_members() {
  if constexpr (!__is_class(T)) {  // NOLINT(bugprone-branch-clone): each test guards the next from a hard error.
    return 0;
  } else if constexpr (!__is_aggregate(T) || is_tuple_like<T>) {
    return 0;
  } else if constexpr (!takes<T, 0>) {
    return 0;
  } else {
    constexpr size_t count = most_braces<T>();
    return binds<T>(IndicesBelow<count>()) ? count : 0;
  }
}

}  // namespace kstat::detail

#endif
