#include "explain/slimming.hpp"

#include <kstat/record.h>

#include <algorithm>
#include <unordered_map>

#include "classify/lambdas.hpp"
#include "classify/type_text.hpp"
#include "explain/declaration.hpp"
#include "model/names/arrays.hpp"

namespace kstat {
namespace {

constexpr std::size_t most_from_an_array = 12;

bool has_name(const Part& part) { return part.name.find_first_of(" [") == std::string::npos && part.name != "_vptr"; }

bool is_reference(const Part& part) { return ends_with(part.type, "&") || part.type.find("(&)") != std::string::npos; }

// A member of a class or of one of its bases.
struct ClassMember {
  const Part* part;
  const Part* base;        // That declares it. Null for the class's own.
  Visibility visibility;   // As a member of the class.
  bool is_hidden = false;  // Its name alone means another member, or is ambiguous.
};

void add_class_members(const Part& outer, std::vector<ClassMember>& members) {
  for (const Part& part : outer.parts) {
    if (!part.is_base || part.parts.empty()) {
      members.push_back({&part, nullptr, part.visibility});
      continue;
    }
    const std::size_t first = members.size();
    add_class_members(part, members);
    for (std::size_t i = first; i < members.size(); ++i) {
      ClassMember& inherited = members[i];
      if (inherited.base == nullptr) inherited.base = &part;
      inherited.visibility = inherited.visibility >= Visibility::own_class
                                 ? Visibility::none
                                 : std::max(inherited.visibility, part.visibility);
    }
  }
}

std::vector<ClassMember> members_of(const Part& outer) {
  std::vector<ClassMember> members;
  add_class_members(outer, members);
  std::unordered_map<std::string_view, int> uses;
  for (const ClassMember& member : members) ++uses[member.part->name];
  // The captures of a pack share its name.
  for (ClassMember& member : members)
    member.is_hidden =
        member.part->is_hidden || (uses[member.part->name] > 1 && (member.base != nullptr || outer.is_lambda()));
  return members;
}

// For code in a member function of the class, or else outside it.
Obstacle obstacle_to(const ClassMember& member, bool is_inside) {
  const Part& part = *member.part;
  if (member.visibility > (is_inside ? Visibility::own_class : Visibility::everywhere)) return Obstacle::is_private;
  if (!has_name(part)) return Obstacle::has_no_name;
  if (member.is_hidden) return Obstacle::is_hidden;
  return is_reference(part) ? Obstacle::is_reference : Obstacle::none;
}

// Whether two of the members lie in the same bytes, as those of a union do.
bool overlap(const std::vector<ClassMember>& members) {
  const auto share_bytes = [](const ClassMember& a, const ClassMember& b) {
    return a.part->offset == b.part->offset && a.part->size != 0 && b.part->size != 0 && !a.part->is_bit_field;
  };
  return std::adjacent_find(members.begin(), members.end(), share_bytes) != members.end();
}

// As `[1][0]`.
std::string subscripts(std::uint64_t index, const std::vector<std::uint64_t>& extents) {
  std::string text;
  for (auto extent = extents.rbegin(); extent != extents.rend(); index /= *extent++) {
    text.insert(0, '[' + std::to_string(index % *extent) + ']');
  }
  return text;
}

// A copy of a bit-field takes all the bytes of its type.
Piece piece_for(const Part& part, const std::string& path, Use use) {
  const std::uint64_t align = extent(part).align;
  return {path, part.type, part.is_bit_field ? std::max(part.size, align) : part.size, align, use == Use::yes};
}

class PieceFinder {
 public:
  PieceFinder(const Usage& usage, bool splits_arrays) : usage_(usage), splits_arrays_(splits_arrays) {}

  // `shift` is where the array's element that holds `part` lies. Returns whether the part was kept whole.
  bool add(const Part& part, const std::string& path, std::uint64_t shift, std::vector<Piece>& pieces) const {
    const Use use = usage_.use(shift + part.offset, part.size);
    if (use == Use::no) return false;
    std::vector<Piece> inner;
    if (is_nvcc_array_type(part.type) && part.parts.size() == 1) {
      return add(part.parts[0], path, shift, pieces);
    }
    const bool is_split =
        part.is_array() ? add_elements(part, path, shift + part.offset, inner) : add_members(part, path, shift, inner);
    if (!is_split) inner = {piece_for(part, path, use)};
    pieces.insert(pieces.end(), inner.begin(), inner.end());
    return !is_split;
  }

  // These return whether the pieces are less than the whole part. An object is kept whole if the kernel reads a member
  // that cannot be named. That would be no advice for the kernel's own class, so there the member becomes a piece with
  // an obstacle.
  bool add_members(const Part& outer, const std::string& path, std::uint64_t shift, std::vector<Piece>& pieces) const {
    const std::string dot = path.empty() ? "" : path == "*this" ? "this->" : path + '.';
    const bool is_own_class = path.empty() || path == "*this";
    const std::vector<ClassMember> members = members_of(outer);
    if (outer.is_lambda() || overlap(members)) return false;
    bool is_whole = true;
    for (const ClassMember& member : members) {
      const Part& part = *member.part;
      const Use use = usage_.use(shift + part.offset, part.size);
      const Obstacle obstacle = obstacle_to(member, is_own_class);
      const std::size_t first = pieces.size();
      if (use == Use::no || obstacle == Obstacle::none) {
        is_whole = add(part, dot + part.name, shift, pieces) && is_whole;
      } else if (is_own_class && !part.is_base && part.name != "_vptr") {
        Piece& piece = pieces.emplace_back(piece_for(part, dot + part.name, use));
        piece.obstacle = obstacle;
        if (member.base != nullptr) piece.base = member.base->type;
      } else {
        return false;
      }
      for (std::size_t i = first; i < pieces.size(); ++i)
        pieces[i].is_public = pieces[i].is_public && member.visibility == Visibility::everywhere;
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

// A lambda may hold another, as a loop helper's holds the user's. nvcc keeps no names for the captures of one that is
// only for the device.
Part slim_lambda(const Part& lambda, std::string_view type, const PieceFinder& finder, Slimming& slimming) {
  const bool has_names = !is_device_only_wrapper_type(type);
  Part slim = lambda;
  slim.parts.clear();
  for (const ClassMember& capture : members_of(lambda)) {
    const Part& part = *capture.part;
    slimming.rewrite.names_in_use.push_back(part.name);
    if (part.is_lambda()) {
      slimming.rewrite.has_inner_lambda = true;
      slim.parts.push_back(slim_lambda(part, part.type, finder, slimming));
      continue;
    }
    std::vector<Piece> pieces;
    const bool is_named = has_names && has_name(part) && !capture.is_hidden;
    const bool is_whole = finder.add(part, part.name, 0, pieces);
    // The user could not tell which capture to leave out.
    if (is_whole || (!is_named && part.parts.empty())) {
      slim.parts.push_back(part);
      continue;
    }
    slimming.replaced.push_back(&part);
    if (pieces.empty())
      slimming.rewrite.unread.push_back(is_named ? part.name : "the captured " + std::string(unqualified(part.type)));
    for (Piece& piece : pieces) {
      piece.lambda = lambda.path;
      if (!is_named) piece.obstacle = Obstacle::is_in_unnamed_capture;
      if (!is_named) piece.path.replace(0, part.name.size(), unqualified(part.type));
      slim.parts.push_back(part_for(piece));
      slimming.rewrite.kept.push_back(std::move(piece));
    }
  }
  if (slim.parts.empty() && !lambda.parts.empty()) slim.replace(1, 1, lambda.type);
  return slim;
}

Part slim_class(const Part& functor, std::string_view type, const PieceFinder& finder, Slimming& slimming) {
  slimming.rewrite.is_for_class = true;
  if (!finder.add_members(functor, "", 0, slimming.rewrite.kept)) {
    slimming.rewrite.kept.clear();
    return functor;
  }
  slimming.replaced = {&functor};
  std::stable_sort(slimming.rewrite.kept.begin(), slimming.rewrite.kept.end(),
                   [](const Piece& a, const Piece& b) { return a.align > b.align; });
  Part slim;
  slim.name = functor.name;
  for (Piece& piece : slimming.rewrite.kept) {
    slim.parts.push_back(part_for(piece));
    piece.declared_type = type_for_declaration(piece.type, type, piece.path, piece.is_public);
    if (piece.declared_type.empty() && piece.obstacle == Obstacle::none) piece.obstacle = Obstacle::has_no_type_name;
  }
  return slim;
}

// Slims the part of the class `wanted`, in `outer` or in a lambda inside it.
bool slim_wrapped(const Part& outer, Part& copy, const std::string& wanted, const PieceFinder& finder,
                  Slimming& slimming) {
  for (std::size_t i = 0; i < outer.parts.size(); ++i) {
    const Part& part = outer.parts[i];
    if (part.is_lambda() && slim_wrapped(part, copy.parts[i], wanted, finder, slimming)) return true;
    if (canonical(parse_type(unqualified(part.type)), {.arguments = false}) != wanted) continue;
    copy.parts[i] = slim_class(part, part.type, finder, slimming);
    return true;
  }
  return false;
}

}  // namespace

std::vector<Piece> pieces_read(const Part& functor, const Usage& usage) {
  std::vector<Piece> pieces;
  const PieceFinder finder(usage, true);
  const auto add_all = [&](const Part& outer, const std::string& dot, const auto& again) -> void {
    for (const ClassMember& member : members_of(outer)) {
      const Part& part = *member.part;
      if (part.is_lambda() && !part.parts.empty()) {
        again(part, dot + part.name + '.', again);
      } else {
        finder.add(part, dot + part.name, 0, pieces);
      }
    }
  };
  add_all(functor, "", add_all);
  return pieces;
}

Slimming slimmed(const KernelRow& row, const Part& functor, const Usage& usage, bool splits_arrays) {
  const PieceFinder finder(usage, splits_arrays);
  Slimming slimming;
  slimming.likely = functor;
  const TypeName type = parse_type(fullest_functor_type(*row.site));
  const TypeName& authored = *authored_functor(type).functor;
  if (row.site->has_trait(KSTAT_TRAIT_LAMBDA) != true && !type.is_lambda()) {
    slimming.likely = slim_class(functor, row.site->functor_type, finder, slimming);
  } else if (authored.is_lambda() ||
             !slim_wrapped(functor, slimming.likely, canonical(authored, {.arguments = false}), finder, slimming)) {
    slimming.likely = slim_lambda(functor, row.site->functor_type, finder, slimming);
  }
  slimming.largest = slimming.likely;
  if (!slimming.rewrite.is_for_class) pad_each(slimming.largest);
  return slimming;
}

}  // namespace kstat
