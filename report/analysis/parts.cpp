#include "analysis/parts.hpp"

#include <algorithm>
#include <array>

#include "classify/type_text.hpp"

namespace kstat {
namespace {

constexpr std::uint32_t deepest = 32;
constexpr std::uint64_t largest_functor = std::uint64_t{1} << 48U;

constexpr std::array host_containers{"vector",        "string",   "basic_string", "shared_ptr",   "weak_ptr",
                                     "unique_ptr",    "function", "map",          "multimap",     "set",
                                     "multiset",      "deque",    "list",         "forward_list", "unordered_map",
                                     "unordered_set", "valarray", "any"};

std::uint64_t round_up(std::uint64_t size, std::uint64_t align) { return (size + align - 1) / align * align; }
std::int64_t beyond(std::uint64_t position, std::uint64_t expected) {
  return static_cast<std::int64_t>(position - expected);
}
std::uint64_t shifted(std::uint64_t position, std::int64_t by) {
  return static_cast<std::uint64_t>(std::max<std::int64_t>(static_cast<std::int64_t>(position) + by, 0));
}

std::string_view without(std::string_view text, std::initializer_list<std::string_view> prefixes) {
  for (const std::string_view prefix : prefixes) {
    if (starts_with(text, prefix)) text.remove_prefix(prefix.size());
  }
  return text;
}

std::string_view unqualified(std::string_view type) { return without(type, {"const ", "volatile "}); }

bool is_library_type(std::string_view type) {
  return starts_with(unqualified(type), "std::") || starts_with(unqualified(type), "Kokkos::");
}

// Where none is stated, the largest that the member's place and size allow.
std::uint64_t align_of(const Member& member, std::uint64_t outer_align) {
  const std::uint64_t bits = member.align.value_or(member.offset | member.size) | outer_align;
  return bits & (0 - bits);
}

class TreeMaker {
 public:
  explicit TreeMaker(const std::vector<Member>& members) : members_(members) {}

  // Takes the members at `depth` that come next. False if one lies outside `outer`.
  bool fill(Part& outer, std::uint64_t start, std::uint32_t depth) {
    std::uint64_t end = 0;
    std::uint64_t align = 1;
    while (next_ < members_.size() && members_[next_].depth >= depth) {
      const Member& member = members_[next_++];
      if (member.depth > depth) continue;
      const std::uint64_t offset = member.offset - start;
      if (member.offset < start || offset > outer.size || member.size > outer.size - offset) return false;
      if (member.is_base && member.size <= 1) continue;  // An empty base takes no room.
      Part& part = outer.parts.emplace_back(part_of(member, outer));
      part.extra_before = beyond(offset, round_up(end, part.align));
      end = std::max(end, offset + member.size);
      align = std::max(align, part.align);
      const bool is_closed = depth == deepest || part.is_array() || is_library_type(part.type);
      if (!is_closed && !fill(part, member.offset, depth + 1)) return false;
    }
    if (outer.parts.empty()) return true;
    outer.extra_at_end = beyond(outer.size, round_up(end, outer.align));
    if (outer.align == align) outer.align = 1;
    return true;
  }

 private:
  static Part part_of(const Member& member, const Part& outer) {
    Part part;
    part.name = member.name.empty() ? "the member at offset " + std::to_string(member.offset) : member.name;
    part.path = member.name.empty() || outer.path.empty() ? part.name : outer.path + '.' + part.name;
    if (member.is_base) part.path = outer.path;
    part.type = member.type;
    part.is_base = member.is_base;
    part.size = member.size;
    part.align = align_of(member, outer.align);
    return part;
  }

  const std::vector<Member>& members_;
  std::size_t next_ = 0;
};

}  // namespace

bool Part::is_array() const {
  const std::optional<TemplateText> text = split_template(unqualified(type));
  if (text) return text->name == "std::array" || text->name == "Kokkos::Array";
  return ends_with(type, "]") && type.find("(*)") == std::string::npos && type.find("(&)") == std::string::npos;
}

bool Part::is_lambda() const {
  const std::string_view text = unqualified(type);
  return ends_with(text, "<lambda>") || starts_with(text, "__nv_hdl_wrapper_t<") ||
         starts_with(text, "__nv_dl_wrapper_t<");
}

bool Part::is_host_container() const {
  if (!starts_with(unqualified(type), "std::")) return false;
  std::string_view rest = without(unqualified(type), {"std::", "__cxx11::", "__1::", "__debug::", "pmr::"});
  const std::string_view word = rest.substr(0, rest.find_first_of("<[ *&:"));
  rest.remove_prefix(word.size());
  if (starts_with(rest, "<")) rest.remove_prefix(std::min(closing_bracket(rest, 0), rest.size() - 1) + 1);
  // Anything else after it makes a pointer, a reference or a nested type.
  return rest.find_first_of("*&:") == std::string_view::npos &&
         std::find(host_containers.begin(), host_containers.end(), word) != host_containers.end();
}

bool Part::holds_handle() const {
  const bool is_kokkos_handle =
      type.find("View<") != std::string::npos ||
      (starts_with(unqualified(type), "Kokkos::") && !is_array() && type.find("complex<") == std::string::npos);
  return is_kokkos_handle || is_host_container() ||
         std::any_of(parts.begin(), parts.end(), [](const Part& part) { return part.holds_handle(); });
}

void Part::replace(std::uint64_t new_size, std::uint64_t new_align) {
  parts.clear();
  size = new_size;
  align = new_align;
}

std::optional<Part> functor_parts(const Layout& layout, std::uint64_t size, std::uint64_t align) {
  if (size > largest_functor || align == 0 || align > size) return std::nullopt;
  Part functor;
  functor.size = size;
  functor.align = align;
  if (!TreeMaker(layout.members).fill(functor, 0, 0)) return std::nullopt;
  return functor;
}

Extent extent(const Part& part) {
  if (part.parts.empty()) return {part.size, part.align};
  std::uint64_t end = 0;
  std::uint64_t align = part.align;
  for (const Part& inner : part.parts) {
    const Extent room = extent(inner);
    end = std::max(end, shifted(round_up(end, room.align), inner.extra_before) + room.size);
    align = std::max(align, room.align);
  }
  return {shifted(round_up(end, align), part.extra_at_end), align};
}

}  // namespace kstat
