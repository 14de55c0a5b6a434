#include "dwarf/members.hpp"

#include <algorithm>

namespace kstat::dwarf {
namespace {

// Past either, members are no longer opened.
constexpr std::uint32_t deepest_member = 32;
constexpr std::size_t most_members = 20'000;

bool is_library_type(std::string_view type) {
  for (const std::string_view qualifier : {"const ", "volatile "}) {
    if (type.rfind(qualifier, 0) == 0) type.remove_prefix(qualifier.size());
  }
  const bool is_users = type.size() >= 8 && type.substr(type.size() - 8) == "<lambda>";
  return !is_users && (type.rfind("std::", 0) == 0 || type.rfind("Kokkos::", 0) == 0);
}

// GCC, whose lambda is a `struct`, puts two underscores before a capture's name, and `#N` after one from a pack.
std::string capture_name(std::string name, const Die& lambda, const std::optional<Die>& type) {
  if (lambda.tag() == DW_TAG_structure_type && name.rfind("__", 0) == 0) name = name.substr(2, name.find('#') - 2);
  const std::optional<Die> target = peeled(type);
  return name == "this" && target && target->is_class() ? "*this" : name;
}

bool is_nvcc_wrapper(const Die& type) { return type.name().rfind("__nv_", 0) == 0; }

// The lambda that a wrapper was made from is the template argument of its constructor. One that is for the device
// alone has none.
std::optional<Die> wrapped_lambda(const Die& wrapper) {
  for (const Die entry : wrapper) {
    for (const Die inner : entry) {
      if (inner.tag() == DW_TAG_template_type_parameter && inner.name() == "Lambda") return peeled(inner.type());
    }
  }
  return std::nullopt;
}

void locate(const Die& type, Layout& layout) {
  // A class that is defined apart from its declaration states only what differs.
  const Die declaration = type.reference(DW_AT_specification).value_or(type);
  layout.file = (type.has(DW_AT_decl_file) ? type : declaration).file();
  const std::uint64_t line = type.number(DW_AT_decl_line).value_or(declaration.number(DW_AT_decl_line).value_or(0));
  if (line != 0 && !layout.file.empty()) layout.line = static_cast<std::uint32_t>(line);
}

std::uint64_t end_of(const Member& member) { return member.offset + member.size; }

}  // namespace

std::optional<Layout> Members::layout_of(const Die& functor, std::uint64_t size) {
  const std::optional<std::uint64_t> described_size = types_.shape(functor).size;
  const std::optional<Die> type = types_.definition(functor);
  if (!type && peeled(functor).value_or(functor).is_class()) return std::nullopt;
  if (described_size != size) throw Damage("the functor's size is not that in its record");
  Layout layout;
  layout.from_debug_info = true;
  Member whole;
  whole.size = size;
  if (!type) {
    whole.type = names_.of(functor);  // A pointer to a function.
    whole.align = types_.shape(functor).align;
    layout.members = {whole};
    return layout;
  }
  append(*type, whole, 0, layout.members);
  if (const std::optional<Die> source = as_written(*type)) locate(*source, layout);
  return layout;
}

// A helper such as `par_for` wraps the lambda that is its template argument in one of its own. The author wants the
// line of the first.
std::optional<Die> Members::as_written(const Die& functor) {
  const auto unwrapped = [&](const std::optional<Die>& type) {
    return type && is_nvcc_wrapper(*type) ? types_.definition(wrapped_lambda(*type)) : type;
  };
  const std::optional<Die> outer = unwrapped(functor);
  if (!outer || !is_lambda(*outer)) return outer;
  const std::string name = names_.of(outer);
  const auto has = [&](const char* text) { return name.find(text) != std::string::npos; };
  if (!has("<lambda(") && !has("(lambda at ") && !has("__nv_")) return outer;
  std::vector<Die> lambdas;
  for (const Die entry : *outer) {
    const std::optional<Die> type = is_data(entry) ? unwrapped(types_.definition(entry.type())) : std::nullopt;
    if (type && is_lambda(*type)) lambdas.push_back(*type);
  }
  return lambdas.size() == 1 ? lambdas.front() : outer;
}

Members::Found Members::described(const Die& entry, std::uint64_t bits, const Member& outer) {
  const std::optional<Die> type = entry.type();
  const Shape shape = types_.shape(type);
  Member member;
  member.is_base = entry.tag() == DW_TAG_inheritance;
  member.name = entry.name();
  member.type = names_.of(type);
  member.offset = outer.offset + bits / 8;
  member.size = member.is_base && shape.is_empty ? 0 : shape.size.value_or(0);
  member.align = entry.number(DW_AT_alignment).value_or(0) != 0 ? entry.number(DW_AT_alignment) : shape.align;
  // A base lies apart from its own virtual bases, which its size includes.
  member.size_is_bound = !shape.size || (member.is_base && shape.has_virtual_base);
  if (const std::optional<std::uint64_t> width = entry.number(DW_AT_bit_size)) {
    member.bit_offset = static_cast<std::uint32_t>(bits % 8);
    member.bit_size = static_cast<std::uint32_t>(*width);
    member.size = (bits % 8 + *member.bit_size + 7) / 8;
  }
  if (entry.has(DW_AT_artificial) && member.name.rfind("_vptr", 0) == 0) {
    member.name = "_vptr";
    member.type = "void**";
  }
  if (bits / 8 > outer.size) throw Damage("a member lies outside its class");
  const std::uint64_t room = outer.size - bits / 8;
  if (member.size > room && !member.is_base && !shape.is_empty) throw Damage("a member lies outside its class");
  member.size = shape.size ? std::min(member.size, room) : room;
  return {member, type};
}

std::vector<Members::Found> Members::directly_in(const Die& type, const Member& outer) {
  const bool has_captures = is_lambda(type);
  std::vector<Found> found;
  for (const Die entry : type) {
    const std::optional<std::uint64_t> bits = is_data(entry) ? offset_in_bits(entry) : std::nullopt;
    if (!bits) continue;
    Found& next = found.emplace_back(described(entry, *bits, outer));
    if (has_captures) next.member.name = capture_name(next.member.name, type, next.type);
  }
  std::stable_sort(found.begin(), found.end(),
                   [](const Found& a, const Found& b) { return a.member.offset < b.member.offset; });
  if (type.tag() == DW_TAG_union_type) return found;
  if (is_nvcc_wrapper(type)) name_captures(type, found);
  for (std::size_t i = 0; i + 1 < found.size(); ++i) {
    Member& member = found[i].member;
    const auto next = std::find_if(found.begin() + static_cast<std::ptrdiff_t>(i) + 1, found.end(),
                                   [](const Found& other) { return other.member.size != 0; });
    if (member.size_is_bound && next != found.end()) {
      member.size = std::min(member.size, next->member.offset - member.offset);
    }
  }
  return found;
}

// A wrapper holds the lambda's captures in the same order, as `f1`, `f2`…, and then a pointer. The two compilers can
// differ on whether a constant is captured, and then no name is safe.
void Members::name_captures(const Die& wrapper, std::vector<Found>& members) {
  const std::optional<Die> lambda = types_.definition(wrapped_lambda(wrapper));
  if (!lambda || !is_lambda(*lambda) || is_nvcc_wrapper(*lambda)) return;
  Member whole;
  whole.size = types_.shape(lambda).size.value_or(0);
  std::vector<Found> captures = directly_in(*lambda, whole);
  const auto has_same_size = [](const Found& a, const Found& b) { return a.member.size == b.member.size; };
  if (captures.size() + 1 != members.size()) return;
  if (!std::equal(captures.begin(), captures.end(), members.begin(), has_same_size)) return;
  for (std::size_t i = 0; i < captures.size(); ++i) {
    captures[i].member.offset = members[i].member.offset;
    members[i] = std::move(captures[i]);
  }
  members.back().member.name = "[nvcc]";
}

void Members::append(const Die& type, const Member& outer, std::uint32_t depth, std::vector<Member>& members) {
  std::uint64_t end = outer.offset;
  for (auto& [member, member_type] : directly_in(type, outer)) {
    member.depth = depth;
    members.push_back(member);
    end = std::max(end, end_of(member));
    const bool is_open = member.size != 0 && (member.is_base || !is_library_type(member.type));
    if (!is_open || depth + 1 == deepest_member || members.size() >= most_members) continue;
    if (const std::optional<Die> inner = types_.definition(member_type)) append(*inner, member, depth + 1, members);
  }
  // Only a running program's vtable says where each of them lies.
  if (!outer.is_base && types_.shape(type).has_virtual_base && end < end_of(outer)) {
    members.push_back({depth, true, "", "<virtual bases>", end, end_of(outer) - end, std::nullopt});
    members.back().size_is_bound = true;
  }
}

}  // namespace kstat::dwarf
