// The members of an aggregate, found at compile time. With -DKSTAT_REFLECT they lie after the functor's record.
// See docs/explain.md.
#ifndef KSTAT_REFLECT_HPP
#define KSTAT_REFLECT_HPP

// PFR's public calls count the members themselves; aggregate.hpp says why that will not do.
#if __has_include(<boost/pfr/detail/core17_generated.hpp>)
#include <boost/pfr/detail/core17_generated.hpp>
#else
#error "KSTAT_REFLECT needs the headers of Boost.PFR, from Boost 1.75 or later"
#endif

#include "detail/aggregate.hpp"
#include "record.h"

namespace kstat::detail {

// Keeps a table small, and inside every compiler's budget for one constant expression.
inline constexpr std::size_t largest_table = 30'000;

// Pointers into one object may be compared in a constant expression, though not subtracted. So a member's offset is
// that of the byte with the same address.
template <class T>
union Overlay {
  Overlay() {}   // NOLINT(modernize-use-equals-default): that would delete it.
  ~Overlay() {}  // NOLINT(modernize-use-equals-default)
  char bytes[sizeof(T)];
  T object;
};

template <std::size_t Count, class T>
constexpr auto tie_members(const T& object) {
  return boost::pfr::detail::tie_as_tuple(object, std::integral_constant<std::size_t, Count>());
}

template <class T, std::size_t Count, std::size_t I>
using MemberType = std::remove_cv_t<std::remove_reference_t<decltype(boost::pfr::detail::sequence_tuple::get<I>(
    tie_members<Count>(std::declval<const T&>())))>>;

template <std::size_t Count>
struct Offsets {
  bool all_found = true;
  std::size_t of[Count]{};
};

// Not a constant expression if a member is a reference or a bit-field, since PFR then has to read it.
template <class T, std::size_t... I>
constexpr auto find_offsets(const Overlay<T>& overlay, std::index_sequence<I...> /*members*/) {
  auto members = tie_members<sizeof...(I)>(overlay.object);
  const volatile void* const addresses[]{__builtin_addressof(boost::pfr::detail::sequence_tuple::get<I>(members))...};
  const std::size_t sizes[]{sizeof(MemberType<T, sizeof...(I), I>)...};
  Offsets<sizeof...(I)> offsets;
  for (std::size_t i = 0, end = 0; i < sizeof...(I) && offsets.all_found; end = offsets.of[i] + sizes[i], ++i) {
    offsets.all_found = false;
    for (std::size_t at = end; at < end + alignof(T) && at + sizes[i] <= sizeof(T) && !offsets.all_found; ++at) {
      offsets.of[i] = at;
      offsets.all_found = addresses[i] == static_cast<const volatile void*>(&overlay.bytes[at]);
    }
  }
  return offsets;
}

template <class T, std::size_t Offset>
struct Placed {};
template <class... Placeds>
struct MemberList {};

template <class T, class Indices, class = void>
inline constexpr bool has_sizes = false;
template <class T, std::size_t... I>
inline constexpr bool
    has_sizes<T, std::index_sequence<I...>, std::enable_if_t<((sizeof(MemberType<T, sizeof...(I), I>) > 0) && ...)>> =
        true;

// Only its type is used, so neither it nor its variable reaches the binary.
template <class T, std::size_t... I>
inline auto list_members(std::index_sequence<I...> indices) {
  using Indices = decltype(indices);
  if constexpr (sizeof...(I) == 0) {
    return MemberList<>();
  } else if constexpr (!has_sizes<T, Indices>) {
    return MemberList<>();
  } else {
    static const Overlay<T> overlay;
    if constexpr (__builtin_constant_p(find_offsets(overlay, Indices()).all_found)
                      ? find_offsets(overlay, Indices()).all_found
                      : false) {
      constexpr auto offsets = find_offsets(overlay, Indices());
      return MemberList<Placed<MemberType<T, sizeof...(I), I>, offsets.of[I]>...>();
    } else {
      return MemberList<>();
    }
  }
}

struct TableSize {
  std::size_t members;
  std::size_t type_bytes;

  constexpr bool fits() const { return members * sizeof(kstat_member) + type_bytes <= largest_table; }
};

template <std::size_t Members, std::size_t TypeBytes>
struct MemberTable {
  kstat_member members[Members];
  char types[TypeBytes];
};

struct TableWriter {
  kstat_member* members;
  char* types;

  constexpr void add(kstat_member member, Text type) {
    member.type_size = static_cast<std::uint32_t>(type.size);
    *members++ = member;
    for (std::size_t i = 0; i < type.size; ++i) *types++ = type.data[i];
  }
};

// What would make too large a table loses first the insides of its members, and then the members.
template <class T, class = decltype(list_members<T>(std::make_index_sequence<count_members<T>()>()))>
struct Reflection;
template <class T, class... M, std::size_t... Offset>
struct Reflection<T, MemberList<Placed<M, Offset>...>> {
  static constexpr TableSize flat{sizeof...(M), (type_name<M>.size + ... + 0)};
  static constexpr TableSize nested{(Reflection<M>::size.members + ... + flat.members),
                                    (Reflection<M>::size.type_bytes + ... + flat.type_bytes)};
  static constexpr TableSize size = nested.fits() ? nested : flat.fits() ? flat : TableSize{0, 0};

  static constexpr void write([[maybe_unused]] TableWriter& writer, [[maybe_unused]] std::size_t start,
                              [[maybe_unused]] std::uint32_t depth) {
    if constexpr (size.members != 0) {
      ((writer.add({start + Offset, sizeof(M), alignof(M), depth, 0, 0}, type_name<M>),
        nested.fits() ? Reflection<M>::write(writer, start + Offset, depth + 1) : void()),
       ...);
    }
  }
};

template <class T>
constexpr auto make_table() {
  MemberTable<Reflection<T>::size.members, Reflection<T>::size.type_bytes> table{};
  TableWriter writer{table.members, table.types};
  Reflection<T>::write(writer, 0, 0);
  return table;
}

// Zero for an opaque type.
template <class T>
constexpr std::uint64_t members_digest() {
  if constexpr (Reflection<T>::size.members == 0) {
    return 0;
  } else {
    const auto table = make_table<T>();
    std::uint64_t digest = fnv1a({table.types, sizeof(table.types)});
    for (const kstat_member& member : table.members)
      digest = ((digest ^ member.offset) * fnv_prime ^ member.size) * fnv_prime;
    return digest;
  }
}

template <class Head, class Table>
struct WithMembers : Head {
  Table table;
};

// `head` holds a functor's record and names.
template <class T, class Head>
constexpr auto with_members(Head head) {
  constexpr TableSize size = Reflection<T>::size;
  if constexpr (size.members == 0) {
    return head;
  } else {
    head.record.filled |= KSTAT_FILLED_MEMBERS;
    head.record.digest ^= members_digest<T>();
    head.record.member_count = size.members;
    head.record.member_types_size = size.type_bytes;
    return WithMembers<Head, MemberTable<size.members, size.type_bytes>>{head, make_table<T>()};
  }
}

}  // namespace kstat::detail

#endif
