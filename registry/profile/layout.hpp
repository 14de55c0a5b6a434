// A functor's members, as plain data.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "profile/words.hpp"

namespace kstat {

// The type of the member that stands for all of a class's virtual bases.
inline constexpr const char* virtual_bases_type = "<virtual bases>";

// The members of a union overlap. So may bit-fields, and a member with an empty one or with a base's tail padding.
struct Member {
  std::uint32_t depth = 0;  // Zero for a member of the functor itself.
  bool is_base = false;
  std::string name;          // A capture's name as in the source. Empty where there is none, or it is not known.
  std::string type;          // With its namespaces, and with no typedef left in it.
  std::uint64_t offset = 0;  // From the start of the functor.
  std::uint64_t size = 0;    // For a bit-field, the bytes that it touches. Zero for an empty base.
  std::optional<std::uint64_t> align;
  // For a bit-field alone: its first bit in the byte at `offset`, and its width.
  std::optional<std::uint32_t> bit_offset = std::nullopt;
  std::optional<std::uint32_t> bit_size = std::nullopt;
  bool size_is_bound = false;  // Its size is not known, and `size` is the room up to the next member.
  std::optional<bool> is_public = std::nullopt;
  // For a pointer to a class: the type of a container in that class that only the host can use.
  std::string pointee_holds = {};
  std::optional<bool> is_protected = std::nullopt;
  // Code around it cannot call it by its name: it is an init-capture, or a function or variable has that name.
  std::optional<bool> is_hidden = std::nullopt;
  // A member function of its class that is for the host alone. It is looked for only where code may have been dropped.
  std::string host_function = {};
  std::optional<bool> is_for_host = std::nullopt;  // All its functions are such, and the kernel's source names it.

  auto fields() const {
    return std::tie(depth, is_base, name, type, offset, size, align, bit_offset, bit_size, size_is_bound, is_public,
                    pointee_holds, is_protected, is_hidden, host_function, is_for_host);
  }
  bool operator==(const Member& other) const { return fields() == other.fields(); }
  bool operator<(const Member& other) const { return fields() < other.fields(); }
};

// What a kernel's source does, by its text. The three in the middle always store to a View: `assigns` a value that
// cannot come from that View, `updates` by arithmetic with the result of a call, and `writes` in any other way.
enum class KernelBody : std::uint8_t { unknown, other, writes, updates, assigns, names_nan, differs_on_host };

template <>
struct WordsOf<KernelBody> {
  static constexpr std::array all{"", "other", "writes", "updates", "assigns", "names-nan", "differs-on-host"};
};

struct Layout {
  std::string file;  // Where the functor is written, if that is known.
  std::optional<std::uint32_t> line;
  std::vector<Member> members;   // By offset, each followed by those inside it.
  bool from_debug_info = false;  // Else from reflection at compile time, which knows no names.
  // For each type of array that holds classes: one element at depth zero, and then its members. Two types that
  // share a name are both left out.
  std::map<std::string, std::vector<Member>> elements = {};
  // It stands in for a GPU build's, whose Views may be in other memory spaces. It is never saved.
  bool is_lent_by_host_build = false;
  KernelBody body = KernelBody::unknown;  // It is looked at only where code may have been dropped.

  auto fields() const { return std::tie(from_debug_info, members, file, line, elements, body); }
  bool operator==(const Layout& other) const { return fields() == other.fields(); }
};

}  // namespace kstat
