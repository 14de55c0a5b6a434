// The standard types and traits that the hook needs, under their usual names.
//
// The hook comes before a file's first line. A standard header there would fix the library's settings before the file
// could define _GLIBCXX_ASSERTIONS or _FILE_OFFSET_BITS. So no header of the hook includes one.
#ifndef KSTAT_DETAIL_TRAITS_HPP
#define KSTAT_DETAIL_TRAITS_HPP

// NOLINTBEGIN(readability-identifier-naming)
namespace kstat::detail {

using size_t = __SIZE_TYPE__;
using int64_t = __INT64_TYPE__;
using uint8_t = __UINT8_TYPE__;
using uint32_t = __UINT32_TYPE__;
using uint64_t = __UINT64_TYPE__;

template <class...>
using void_t = void;

template <bool Condition>
struct Choice {
  template <class Then, class>
  using Of = Then;
};
template <>
struct Choice<false> {
  template <class, class Else>
  using Of = Else;
};
template <bool Condition, class Then, class Else>
using conditional_t = typename Choice<Condition>::template Of<Then, Else>;

template <bool Condition, class Type>
struct EnableIf {};
template <class Type>
struct EnableIf<true, Type> {
  using type = Type;
};
template <bool Condition, class Type = void>
using enable_if_t = typename EnableIf<Condition, Type>::type;

template <class, class>
inline constexpr bool is_same_v = false;
template <class Type>
inline constexpr bool is_same_v<Type, Type> = true;

template <class>
inline constexpr bool is_const_v = false;
template <class Type>
inline constexpr bool is_const_v<const Type> = true;

template <class Type>
inline constexpr bool is_void_v = is_same_v<const volatile Type, const volatile void>;

template <class Type>
struct RemoveConst {
  using type = Type;
};
template <class Type>
struct RemoveConst<const Type> {
  using type = Type;
};
template <class Type>
using remove_const_t = typename RemoveConst<Type>::type;

template <class Type>
struct RemoveVolatile {
  using type = Type;
};
template <class Type>
struct RemoveVolatile<volatile Type> {
  using type = Type;
};
template <class Type>
using remove_cv_t = typename RemoveVolatile<remove_const_t<Type>>::type;

template <class Type>
struct RemoveReference {
  using type = Type;
};
template <class Type>
struct RemoveReference<Type&> {
  using type = Type;
};
template <class Type>
struct RemoveReference<Type&&> {
  using type = Type;
};
template <class Type>
using remove_reference_t = typename RemoveReference<Type>::type;

template <class Type>
Type&& declval() noexcept;

}  // namespace kstat::detail
// NOLINTEND(readability-identifier-naming)

#endif
