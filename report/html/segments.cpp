#include "html/segments.hpp"

#include <algorithm>

#include "classify/names.hpp"
#include "classify/type_text.hpp"

namespace kstat::html {
namespace {

std::string_view unqualified(std::string_view type) { return starts_with(type, "const ") ? type.substr(6) : type; }

SegmentKind kind_of(std::string_view type) {
  type = unqualified(type);
  if (ends_with(type, "]") || starts_with(type, "std::array<") || starts_with(type, "Kokkos::Array<")) {
    return SegmentKind::array;
  }
  const std::optional<TemplateText> parts = split_template(type);
  const bool is_view = parts && starts_with(parts->name, "Kokkos::") && ends_with(parts->name, "View");
  return is_view ? SegmentKind::view : SegmentKind::member;
}

// What is inside a library's type is not the author's to change.
bool is_opened(const Member& member, std::uint64_t functor_size) {
  const std::string_view type = unqualified(member.type);
  if (kind_of(type) != SegmentKind::member || starts_with(type, "std::")) return false;
  return member.is_base || member.size >= functor_size - functor_size / 2;
}

}  // namespace

std::vector<Segment> segments(const Layout& layout, std::uint64_t functor_size) {
  std::vector<Segment> result;
  std::uint64_t covered = 0;
  const auto cover_until = [&](std::uint64_t end, SegmentKind kind, std::string name, std::string type) {
    end = std::min(end, functor_size);
    if (end <= covered) return;
    result.push_back({kind, std::move(name), std::move(type), covered, end - covered});
    covered = end;
  };
  std::vector<std::string> prefixes{""};  // Of the names at each depth that is shown.
  const std::vector<Member>& members = layout.members;
  for (std::size_t i = 0; i < members.size(); ++i) {
    const Member& member = members[i];
    if (member.depth >= prefixes.size()) continue;
    prefixes.resize(member.depth + 1);
    const bool is_named = !member.is_base && !member.name.empty();
    const std::string name = is_named ? prefixes.back() + member.name : "";
    if (i + 1 < members.size() && members[i + 1].depth > member.depth && is_opened(member, functor_size)) {
      prefixes.push_back(name == "*this" ? "this->" : is_named ? name + '.' : prefixes.back());
    } else if (member.size != 0) {
      cover_until(member.offset, SegmentKind::padding, "", "");
      cover_until(member.offset + member.size, kind_of(member.type), name, short_type(member.type));
    }
  }
  cover_until(functor_size, SegmentKind::padding, "", "");
  return result;
}

}  // namespace kstat::html
