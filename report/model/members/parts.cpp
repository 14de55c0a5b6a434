#include "model/members/parts.hpp"

#include <algorithm>

#include "classify/host_containers.hpp"
#include "classify/lambdas.hpp"
#include "classify/type_text.hpp"
#include "model/names/arrays.hpp"

namespace kstat {
namespace {

constexpr const char* unnamed_prefix = "the member at offset ";

constexpr std::uint32_t deepest = 32;
constexpr std::uint64_t largest_functor = std::uint64_t{1} << 48U;

std::uint64_t round_up(std::uint64_t size, std::uint64_t align) { return (size + align - 1) / align * align; }
std::int64_t beyond(std::uint64_t position, std::uint64_t expected) {
  return static_cast<std::int64_t>(position - expected);
}
std::uint64_t shifted(std::uint64_t position, std::int64_t by) {
  return static_cast<std::uint64_t>(std::max<std::int64_t>(static_cast<std::int64_t>(position) + by, 0));
}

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
  // `elements_left` ends the cycles of a damaged file.
  TreeMaker(const Layout& layout, const std::vector<Member>& members, int& elements_left)
      : layout_(layout), members_(members), elements_left_(elements_left) {}

  // Takes the members at `depth` that come next. False if one lies outside `outer`.
  bool fill(Part& outer, std::uint64_t start, std::uint32_t depth) {
    std::uint64_t end = 0;
    std::uint64_t align = 1;
    while (next_ < members_.size() && members_[next_].depth >= depth) {
      const Member& member = members_[next_++];
      if (member.depth > depth) continue;
      const std::uint64_t offset = member.offset - start;
      if (member.offset < start || offset > outer.size || member.size > outer.size - offset) return false;
      if (member.is_base && member.size == 0) continue;  // An empty base takes no room.
      Part& part = outer.parts.emplace_back(part_of(member, outer));
      part.extra_before = beyond(offset, round_up(end, part.align));
      end = std::max(end, offset + member.size);
      align = std::max(align, part.align);
      add_element(part);
      const bool is_closed = depth == deepest || part.is_array() || is_library_type(part.type);
      if (!is_closed && !fill(part, member.offset, depth + 1)) return false;
    }
    if (outer.parts.empty()) return true;
    outer.extra_at_end = beyond(outer.size, round_up(end, outer.align));
    if (outer.align == align) outer.align = 1;
    return true;
  }

 private:
  void add_element(Part& array) {
    const auto found = layout_.elements.find(array.type);
    if (found == layout_.elements.end() || --elements_left_ < 0) return;
    Part holder;
    holder.size = array.size;
    holder.align = array.align;
    const bool fits = TreeMaker(layout_, found->second, elements_left_).fill(holder, 0, 0) && holder.parts.size() == 1;
    if (fits && holder.parts[0].size != 0) array.element = std::move(holder.parts);
  }

  static Part part_of(const Member& member, const Part& outer) {
    Part part;
    part.name = member.name.empty() ? unnamed_prefix + std::to_string(member.offset) : member.name;
    part.path = member.name.empty() || outer.path.empty() ? part.name : outer.path + '.' + part.name;
    if (outer.path == "*this" && !member.name.empty()) part.path = "this->" + part.name;
    if (member.is_base) part.path = outer.path;
    part.type = member.type;
    part.is_base = member.is_base;
    part.is_bit_field = member.bit_size.has_value();
    part.is_hidden = member.is_hidden == true;
    if (member.is_public != true)
      part.visibility = member.is_protected == true ? Visibility::derived_classes : Visibility::own_class;
    part.offset = member.offset;
    part.size = member.size;
    part.align = align_of(member, outer.align);
    return part;
  }

  const Layout& layout_;
  const std::vector<Member>& members_;
  int& elements_left_;
  std::size_t next_ = 0;
};

std::uint64_t offset_after(std::uint64_t end, const Part& part, Extent room) {
  return shifted(round_up(end, room.align), part.extra_before);
}

void append_members(const Part& outer, std::uint64_t start, std::uint32_t depth, std::vector<Member>& members) {
  std::uint64_t end = 0;
  for (const Part& part : outer.parts) {
    const Extent room = extent(part);
    const std::uint64_t offset = offset_after(end, part, room);
    members.push_back({depth, part.is_base, part.name, part.type, start + offset, room.size, room.align});
    append_members(part, start + offset, depth + 1, members);
    end = std::max(end, offset + room.size);
  }
}

}  // namespace

bool Part::is_array() const { return !extents_of(type).empty(); }

bool Part::is_lambda() const { return is_lambda_type(type); }

bool Part::is_unnamed() const { return starts_with(name, unnamed_prefix); }

bool Part::is_host_container() const { return is_host_container_type(type); }

bool Part::is_plain(bool is_trivial) const {
  constexpr std::uint64_t smallest_view = 16;
  if (type.find("View<") != std::string::npos || is_host_container()) return false;
  const std::vector<Part>& inside = parts.empty() ? element : parts;
  if (!inside.empty())
    return std::all_of(inside.begin(), inside.end(), [&](const Part& part) { return part.is_plain(is_trivial); });
  Part innermost;
  innermost.replace(size, 1, type);
  while (innermost.is_array()) {
    for (const std::uint64_t count : extents_of(innermost.type)) innermost.size /= std::max<std::uint64_t>(count, 1);
    innermost.type = std::string(element_type_of(innermost.type));
  }
  const std::string_view text = unqualified(innermost.type);
  if (starts_with(text, "Kokkos::complex<") || starts_with(text, "std::complex<") || text == "long double") return true;
  return !innermost.is_host_container() && !starts_with(text, "Kokkos::") &&
         (is_trivial || innermost.size < smallest_view);
}

void Part::replace(std::uint64_t new_size, std::uint64_t new_align, std::string_view new_type) {
  parts.clear();
  element.clear();
  type = new_type;
  size = new_size;
  align = new_align;
}

std::optional<Part> functor_parts(const Layout& layout, std::uint64_t size, std::uint64_t align) {
  if (size > largest_functor || align == 0 || align > size) return std::nullopt;
  Part functor;
  functor.size = size;
  functor.align = align;
  int elements_left = 1000;
  if (!TreeMaker(layout, layout.members, elements_left).fill(functor, 0, 0)) return std::nullopt;
  return functor;
}

std::optional<Part> parts_of(const KernelRow& row) {
  if (row.layout == nullptr || row.site == nullptr || !row.site->functor_size) return std::nullopt;
  return functor_parts(*row.layout, *row.site->functor_size, row.site->functor_align.value_or(1));
}

Extent extent(const Part& part) {
  if (part.parts.empty()) return {part.size, part.align};
  std::uint64_t end = 0;
  std::uint64_t align = part.align;
  for (const Part& inner : part.parts) {
    const Extent room = extent(inner);
    end = std::max(end, offset_after(end, inner, room) + room.size);
    align = std::max(align, room.align);
  }
  return {shifted(round_up(end, align), part.extra_at_end), align};
}

Layout layout_of(const Part& functor) {
  Layout layout;
  append_members(functor, 0, 0, layout.members);
  return layout;
}

}  // namespace kstat
