// The members of an aggregate, found at compile time. With -DKSTAT_REFLECT they lie after the functor's record.
// See docs/explain.md.
#ifndef KSTAT_REFLECT_HPP
#define KSTAT_REFLECT_HPP

#include "detail/bare_record.hpp"
#include "detail/bindings.hpp"

namespace kstat::detail {

// Keeps a table small, and inside every compiler's budget for one constant expression.
inline constexpr size_t largest_table = 30'000;

// Pointers into one object may be compared in a constant expression, though not subtracted. So a member's offset is
// that of the byte with the same address.
template <class T>
union Overlay {
  Overlay() {}   // NOLINT(modernize-use-equals-default): that would delete it.
  ~Overlay() {}  // NOLINT(modernize-use-equals-default)
  char bytes[sizeof(T)];
  T object;
};

template <size_t Count>
struct Offsets {
  bool all_found = true;
  size_t of[Count]{};
};

// Not a constant expression if a member is a reference or a bit-field, since binding it then has to read it.
template <class T, size_t Count>
constexpr Offsets<Count> find_offsets(const Overlay<T>& overlay) {
  const auto members = Binding<Count>::of(overlay.object);
  Offsets<Count> offsets;
  for (size_t i = 0, end = 0; i < Count && offsets.all_found; end = offsets.of[i] + members.sizes[i], ++i) {
    offsets.all_found = false;
    for (size_t at = end; at < end + alignof(T) && at + members.sizes[i] <= sizeof(T) && !offsets.all_found; ++at) {
      offsets.of[i] = at;
      offsets.all_found = members.addresses[i] == static_cast<const volatile void*>(&overlay.bytes[at]);
    }
  }
  return offsets;
}

template <class T, size_t Offset>
struct Placed {};
template <class... Placeds>
struct MemberList {};

// Only the types of these two are used, so neither they nor the variable reach the binary.
template <class T, class... M, size_t... I>
inline auto place_members(Bound<M...> /*members*/, Indices<I...> /*indices*/) {
  static const Overlay<T> overlay;
  if constexpr (__builtin_constant_p(find_offsets<T, sizeof...(I)>(overlay).all_found)
                    ? find_offsets<T, sizeof...(I)>(overlay).all_found
                    : false) {
    constexpr auto offsets = find_offsets<T, sizeof...(I)>(overlay);
    return MemberList<Placed<M, offsets.of[I]>...>();
  } else {
    return MemberList<>();
  }
}

template <class T, size_t Count = count_members<T>()>
inline auto list_members() {
  if constexpr (Count == 0) {
    return MemberList<>();
  } else {
    using Members = decltype(Binding<Count>::of(declval<const T&>()));
    if constexpr (is_void_v<Members>) {
      return MemberList<>();
    } else {
      return decltype(detail::place_members<T>(Members(), IndicesBelow<Count>()))();
    }
  }
}

struct TableSize {
  size_t members;
  size_t type_bytes;

  constexpr bool fits() const { return members * sizeof(kstat_member) + type_bytes <= largest_table; }
};

template <size_t Members, size_t TypeBytes>
struct MemberTable {
  kstat_member members[Members];
  char types[TypeBytes];
};

struct TableWriter {
  kstat_member* members;
  char* types;

  constexpr void add(kstat_member member, Text type) {
    member.type_size = static_cast<uint32_t>(type.size);
    *members++ = member;
    for (size_t i = 0; i < type.size; ++i) *types++ = type.data[i];
  }
};

// What would make too large a table loses first the insides of its members, and then the members.
template <class T, class = decltype(list_members<T>())>
struct Reflection;
template <class T, class... M, size_t... Offset>
struct Reflection<T, MemberList<Placed<M, Offset>...>> {
  static constexpr TableSize flat{sizeof...(M), (type_name<M>.size + ... + 0)};
  static constexpr TableSize nested{(Reflection<M>::size.members + ... + flat.members),
                                    (Reflection<M>::size.type_bytes + ... + flat.type_bytes)};
  static constexpr TableSize size = nested.fits() ? nested : flat.fits() ? flat : TableSize{0, 0};

  static constexpr void write([[maybe_unused]] TableWriter& writer, [[maybe_unused]] size_t start,
                              [[maybe_unused]] uint32_t depth) {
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
constexpr uint64_t members_digest() {
  if constexpr (Reflection<T>::size.members == 0) {
    return 0;
  } else {
    const auto table = make_table<T>();
    uint64_t digest = fnv1a({table.types, sizeof(table.types)});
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
