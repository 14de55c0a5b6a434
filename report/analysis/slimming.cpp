#include "analysis/slimming.hpp"

#include <kstat/record.h>

#include <algorithm>

#include "classify/type_text.hpp"
#include "kernels/arrays.hpp"

namespace kstat {
namespace {

constexpr std::size_t most_from_an_array = 12;

bool has_name(const Part& part) { return part.name.find_first_of(" [") == std::string::npos && part.name != "_vptr"; }

// With those of its bases.
std::vector<const Part*> members_of(const Part& outer) {
  std::vector<const Part*> members;
  for (const Part& part : outer.parts) {
    const std::vector<const Part*> inner = part.is_base && !part.parts.empty() ? members_of(part) : std::vector{&part};
    members.insert(members.end(), inner.begin(), inner.end());
  }
  return members;
}

// As `[1][0]`.
std::string subscripts(std::uint64_t index, const std::vector<std::uint64_t>& extents) {
  std::string text;
  for (auto extent = extents.rbegin(); extent != extents.rend(); index /= *extent++) {
    text.insert(0, '[' + std::to_string(index % *extent) + ']');
  }
  return text;
}

class PieceFinder {
 public:
  PieceFinder(const Usage& usage, bool splits_arrays) : usage_(usage), splits_arrays_(splits_arrays) {}

  // `shift` is where the array's element that holds `part` lies. Returns whether the part was kept whole.
  bool add(const Part& part, const std::string& path, std::uint64_t shift, std::vector<Piece>& pieces) const {
    const Use use = usage_.use(shift + part.offset, part.size);
    if (use == Use::no) return false;
    std::vector<Piece> inner;
    // nvcc holds a captured array in a class of its own.
    if (starts_with(unqualified(part.type), "__nv_lambda_array_wrapper") && part.parts.size() == 1) {
      return add(part.parts[0], path, shift, pieces);
    }
    const bool is_split =
        part.is_array() ? add_elements(part, path, shift + part.offset, inner) : add_members(part, path, shift, inner);
    if (!is_split) inner = {{path, part.type, part.size, extent(part).align, use == Use::yes}};
    pieces.insert(pieces.end(), inner.begin(), inner.end());
    return !is_split;
  }

  // These return whether that is less than all of it.
  bool add_members(const Part& outer, const std::string& path, std::uint64_t shift, std::vector<Piece>& pieces) const {
    const std::string dot = path.empty() ? "" : path == "*this" ? "this->" : path + '.';
    bool is_whole = true;
    const bool is_own_class = path.empty() || path == "*this";
    const std::vector<const Part*> members = members_of(outer);
    for (const Part* part : members) {
      const auto is_namesake = [&](const Part* other) { return other != part && other->name == part->name; };
      // The members of a union, and bit-fields, stay together.
      const bool can_be_named = part->extra_before >= 0 && !part->is_base && has_name(*part) &&
                                (part->is_public || is_own_class) &&
                                std::none_of(members.begin(), members.end(), is_namesake);
      if (!can_be_named && usage_.use(shift + part->offset, part->size) != Use::no) return false;
      is_whole = add(*part, dot + part->name, shift, pieces) && is_whole;
    }
    return !is_whole && !pieces.empty();
  }

 private:
  bool add_elements(const Part& array, const std::string& path, std::uint64_t start, std::vector<Piece>& pieces) const {
    const std::vector<std::uint64_t> extents = extents_of(array.type);
    std::uint64_t count = 1;
    for (const std::uint64_t extent : extents) count = extent <= array.size && count <= array.size ? count * extent : 0;
    if (!splits_arrays_ || count == 0 || array.size % count != 0 || usage_.is_in_doubt(start, array.size)) return false;
    Part number;
    number.type = element_type_of(array.type);
    number.size = array.size / count;
    number.align = array.align;
    const Part& element = !array.element.empty() && array.element[0].size == number.size ? array.element[0] : number;
    bool is_whole = true;
    for (std::uint64_t i = 0; i < count && pieces.size() <= most_from_an_array; ++i) {
      const std::uint64_t shift = start + i * number.size;
      is_whole = usage_.use(shift, number.size) != Use::no &&
                 add(element, path + subscripts(i, extents), shift, pieces) && is_whole;
    }
    return !is_whole && pieces.size() <= most_from_an_array;
  }

  const Usage& usage_;
  bool splits_arrays_;
};

Part part_for(const Piece& piece) {
  Part part;
  part.name = part.path = piece.path;
  part.replace(piece.size, piece.align, piece.type);
  return part;
}

void pad_each(Part& lambda) {
  const std::uint64_t align = extent(lambda).align;
  for (Part& part : lambda.parts) {
    if (part.is_lambda()) pad_each(part);
    const std::uint64_t size = extent(part).size;
    if (size % align != 0) part.replace(size + align - size % align, part.align, part.type);
  }
}

// A lambda may hold another, as a loop helper's holds the user's.
Part slim_lambda(const Part& lambda, const PieceFinder& finder, Slimming& slimming) {
  Part slim = lambda;
  slim.parts.clear();
  for (const Part& part : lambda.parts) {
    std::vector<Piece> pieces;
    slimming.names_in_use.push_back(part.name);
    if (part.is_lambda() || !has_name(part) || finder.add(part, part.name, 0, pieces)) {
      slim.parts.push_back(part.is_lambda() ? slim_lambda(part, finder, slimming) : part);
      continue;
    }
    slimming.replaced.push_back(&part);
    if (pieces.empty()) slimming.unread.push_back(part.name);
    for (const Piece& piece : pieces) slim.parts.push_back(part_for(piece)), slimming.kept.push_back(piece);
  }
  if (slim.parts.empty() && !lambda.parts.empty()) slim.replace(1, 1, lambda.type);
  return slim;
}

Part slim_class(const Part& functor, const PieceFinder& finder, Slimming& slimming) {
  slimming.is_for_class = true;
  if (!finder.add_members(functor, "", 0, slimming.kept)) return slimming.kept.clear(), functor;
  slimming.replaced = {&functor};
  std::stable_sort(slimming.kept.begin(), slimming.kept.end(),
                   [](const Piece& a, const Piece& b) { return a.align > b.align; });
  Part slim;
  slim.name = functor.name;
  for (const Piece& piece : slimming.kept) slim.parts.push_back(part_for(piece));
  return slim;
}

// Slims the part of the class `wanted`, in `outer` or in a lambda inside it.
bool slim_wrapped(const Part& outer, Part& copy, const std::string& wanted, const PieceFinder& finder,
                  Slimming& slimming) {
  for (std::size_t i = 0; i < outer.parts.size(); ++i) {
    const Part& part = outer.parts[i];
    if (part.is_lambda() && slim_wrapped(part, copy.parts[i], wanted, finder, slimming)) return true;
    if (canonical(parse_type(unqualified(part.type)), {.arguments = false}) != wanted) continue;
    copy.parts[i] = slim_class(part, finder, slimming);
    return true;
  }
  return false;
}

}  // namespace

std::vector<Piece> pieces_read(const Part& functor, const Usage& usage, bool splits_arrays) {
  std::vector<Piece> pieces;
  const PieceFinder finder(usage, splits_arrays);
  for (const Part* part : members_of(functor)) finder.add(*part, part->name, 0, pieces);
  return pieces;
}

Slimming slimmed(const KernelRow& row, const Part& functor, const Usage& usage, bool splits_arrays) {
  const PieceFinder finder(usage, splits_arrays);
  Slimming slimming;
  slimming.likely = functor;
  const TypeName type = parse_type(fullest_functor_type(*row.site));
  const TypeName& authored = *authored_functor(type).functor;
  if (row.site->has_trait(KSTAT_TRAIT_LAMBDA) != true && !type.is_lambda()) {
    slimming.likely = slim_class(functor, finder, slimming);
  } else if (authored.is_lambda() ||
             !slim_wrapped(functor, slimming.likely, canonical(authored, {.arguments = false}), finder, slimming)) {
    slimming.likely = slim_lambda(functor, finder, slimming);
  }
  slimming.largest = slimming.likely;
  if (!slimming.is_for_class) pad_each(slimming.largest);
  return slimming;
}

}  // namespace kstat
