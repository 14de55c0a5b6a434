#include "read/dwarf/members.hpp"

#include <algorithm>
#include <utility>

#include "classify/captures.hpp"
#include "classify/type_name.hpp"
#include "classify/type_text.hpp"
#include "profile/site_flags.hpp"
#include "read/dwarf/kernel_bodies.hpp"
#include "read/dwarf/markings.hpp"

namespace kstat::dwarf {
namespace {

// Limits that end the cycles of damaged debug info.
constexpr std::uint32_t deepest_member = 32;
constexpr int deepest_helper = 8;
constexpr std::size_t most_members = 20'000;

bool is_library_type(std::string_view type) {
  return !is_lambda_type(type) &&
         (starts_with(unqualified(type), "std::") || starts_with(unqualified(type), "Kokkos::"));
}

bool is_array_class(std::string_view type) {
  type = unqualified(type);
  return ends_with(type, ">") && (starts_with(type, "std::array<") || starts_with(type, "Kokkos::Array<"));
}

// GCC, whose lambda is a `struct`, puts two underscores before a capture's name, and `#N` after one from a pack.
std::string capture_name(std::string name, const Die& lambda, const std::optional<Die>& type) {
  if (lambda.tag() == DW_TAG_structure_type && name.rfind("__", 0) == 0) name = name.substr(2, name.find('#') - 2);
  const std::optional<Die> target = peeled(type);
  return name == "this" && target && target->is_class() ? "*this" : name;
}

bool is_nvcc_wrapper(const Die& type) { return is_nvcc_wrapper_type(type.name()); }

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

bool is_callable(const Die& type) {
  for (const Die entry : type) {  // NOLINT(readability-use-anyofallof): a Die's iterator is not the standard's.
    if (entry.tag() == DW_TAG_subprogram && entry.name().rfind("operator()", 0) == 0) return true;
  }
  return false;
}

SourceLine only_call_operator(const Die& type) {
  std::vector<SourceLine> found;
  for (const Die entry : type) {
    if (entry.tag() == DW_TAG_subprogram && starts_with(entry.name(), "operator()"))
      found.push_back(headings_of(entry).front());
  }
  return found.size() == 1 ? found.front() : SourceLine{};
}

// Whether `type` is the last template argument of the function that the lambda named `lambda` is in.
bool is_functions_argument(const std::string& type, const std::string& lambda) {
  return ends_with(lambda, type + ">::<lambda>") || ends_with(lambda, type + " >::<lambda>");
}

// 1 for a lambda, 2 for a helper's lambda that was given one, and so on.
int lambda_depth(const TypeName& type) {
  int deepest_argument = 0;
  for (const TypeName::Component& component : type.components) {
    for (const TypeName& argument : component.arguments)
      deepest_argument = std::max(deepest_argument, lambda_depth(argument));
  }
  return deepest_argument + (type.is_lambda() ? 1 : 0);
}

bool has_lambda_argument(const std::string& name) {
  const TypeName type = parse_type(name);
  return lambda_depth(type) > (type.is_lambda() ? 1 : 0);
}

void locate(const Die& type, Layout& layout) {
  // A class that is defined apart from its declaration states only what differs.
  const Die declaration = type.reference(DW_AT_specification).value_or(type);
  layout.file = (type.has(DW_AT_decl_file) ? type : declaration).file();
  const std::uint64_t line = type.number(DW_AT_decl_line).value_or(declaration.number(DW_AT_decl_line).value_or(0));
  if (line != 0 && !layout.file.empty()) layout.line = static_cast<std::uint32_t>(line);
}

// GCC groups those of a pack.
std::vector<Die> parameters_of(const Die& function) {
  std::vector<Die> parameters;
  for (const Die entry : function) {
    if (entry.tag() == DW_TAG_formal_parameter) parameters.push_back(entry);
    if (entry.tag() != DW_TAG_GNU_formal_parameter_pack) continue;
    for (const Die inner : entry) parameters.push_back(inner);
  }
  return parameters;
}

Member whole_of(std::string type, const TypeShape& shape) {
  Member whole;
  whole.type = std::move(type);
  whole.size = shape.size.value_or(0);
  whole.align = shape.align;
  return whole;
}

std::uint64_t end_of(const Member& member) { return member.offset + member.size; }

// Marks those of a class's own and inherited members that have one of the names. `members` ends with that class, at
// `outer`, and what is inside it.
void hide_members(const DeclaredNames& names, std::size_t outer, std::vector<Member>& members) {
  std::uint32_t deepest_own = members[outer].depth + 1;
  for (std::size_t i = outer + 1; i < members.size(); ++i) {
    Member& member = members[i];
    if (member.depth > deepest_own) continue;
    deepest_own = member.depth + (member.is_base ? 1 : 0);
    if (names.count(member.name) != 0) member.is_hidden = true;
  }
}

}  // namespace

std::optional<Layout> Members::layout_of(const Die& functor, const Site& site) {
  const std::uint64_t size = site.functor_size.value_or(0);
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
  begin_layout();
  wants_source_ = site.has_flag(site_flag::signs_of_dropping);
  append(*type, whole, 0, layout.members);
  take_elements(layout);
  if (const std::optional<Die> source = as_written(*type, site.linkage.functor_type)) {
    locate(*source, layout);
    if (!wants_source_) return layout;
    const SourceLine start = is_lambda(*source) ? SourceLine{layout.file, layout.line} : only_call_operator(*source);
    if (start.line) read_body(sources_.tokens_of(start.file), *start.line, layout);
  }
  return layout;
}

// The kernel is where its lambda is written, if it takes one.
std::optional<Layout> Members::layout_of_parameters(const Die& function, std::uint64_t size) {
  Layout layout;
  layout.from_debug_info = true;
  locate(function, layout);
  begin_layout();
  std::uint64_t end = 0;
  int number = 0;
  for (const Die& parameter : parameters_of(function)) {
    const std::optional<Die> type = parameter.type();
    const TypeShape shape = types_.shape(type);
    if (!shape.size || shape.align.value_or(0) == 0) return std::nullopt;
    Member member = whole_of(names_.of(type), shape);
    ++number;
    // nvcc renames the parameters of some kernels.
    const bool is_named = !parameter.name().empty() && parameter.name().rfind("__cuda_", 0) != 0;
    member.name = is_named ? std::string(parameter.name()) : "[argument " + std::to_string(number) + ']';
    member.offset = (end + *shape.align - 1) / *shape.align * *shape.align;
    end = end_of(member);
    if (member.size > size || end > size) return std::nullopt;
    append_one({member, type}, 0, layout.members);
    const std::optional<Die> definition = types_.definition(type);
    const std::optional<Die> source = definition ? as_written(*definition, {}) : std::nullopt;
    if (source && is_lambda(*source)) locate(*source, layout);
  }
  take_elements(layout);
  return end == size ? std::optional(layout) : std::nullopt;
}

void Members::begin_layout() {
  elements_.clear();
  seen_arrays_.clear();
  nesting_ = 0;
  wants_source_ = false;
}

void Members::take_elements(Layout& layout) {
  for (auto& [name, element] : elements_) {
    if (!element.empty()) layout.elements.emplace(name, std::move(element));
  }
}

// The functors in `outer` that it was given as template arguments. A lambda has those of its function.
std::vector<Die> Members::functors_given_to(const Die& outer, bool is_known_helper) {
  const std::string name = names_.of(outer);
  const bool takes_lambda = is_known_helper || has_lambda_argument(name);
  std::vector<Die> functors;
  for (const Die entry : outer) {
    if (!is_data(entry)) continue;
    std::optional<Die> held = peeled(entry.type());
    if (held && (held->tag() == DW_TAG_reference_type || held->tag() == DW_TAG_pointer_type)) held = held->type();
    const std::optional<Die> type = types_.definition(held);
    if (!type) continue;
    const std::string inner = names_.of(type);
    bool is_given = false;
    if (is_lambda(*type) || is_nvcc_wrapper(*type)) {
      is_given = takes_lambda;
    } else if (!is_library_type(inner) && is_callable(*type)) {
      is_given = is_lambda(outer) ? is_functions_argument(inner, name) : takes_lambda && has_lambda_argument(inner);
    }
    if (is_given) functors.push_back(*type);
  }
  return functors;
}

// A loop helper wraps its caller's lambda or functor in a lambda or a class of its own. The author wants the line of
// the first.
std::optional<Die> Members::as_written(const Die& functor, std::string_view demangled_type) {
  // Clang describes no function that it has optimised away, so only the symbol may show that a lambda is a helper's.
  int lambdas_left = lambda_depth(parse_type(demangled_type));
  Die outer = functor;
  for (int depth = 0; depth < deepest_helper; ++depth) {
    if (is_nvcc_wrapper(outer)) {
      const std::optional<Die> lambda = types_.definition(wrapped_lambda(outer));
      if (!lambda) return std::nullopt;
      outer = *lambda;
    }
    const std::vector<Die> given = functors_given_to(outer, is_lambda(outer) && --lambdas_left > 0);
    if (given.empty() || (given.size() > 1 && is_lambda(outer))) break;
    outer = given.front();
  }
  return outer;
}

Members::TypedMember Members::described(const Die& entry, std::uint64_t bits, const Member& outer) {
  const std::optional<Die> type = entry.type();
  const TypeShape shape = types_.shape(type);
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

std::vector<Members::TypedMember> Members::directly_in(const Die& type, const Member& outer) {
  const bool has_captures = is_lambda(type);
  const DeclaredNames variables = has_captures ? variables_around(type, scopes_) : DeclaredNames();
  std::vector<TypedMember> found;
  for (const Die entry : type) {
    const std::optional<std::uint64_t> bits = is_data(entry) ? offset_in_bits(entry) : std::nullopt;
    if (!bits) continue;
    TypedMember& next = found.emplace_back(described(entry, *bits, outer));
    const unsigned usual = type.tag() == DW_TAG_class_type ? DW_ACCESS_private : DW_ACCESS_public;
    next.member.is_public = entry.number(DW_AT_accessibility).value_or(usual) == DW_ACCESS_public;
    next.member.is_protected = entry.number(DW_AT_accessibility) == DW_ACCESS_protected;
    if (!has_captures) continue;
    const std::string& name = next.member.name = capture_name(next.member.name, type, next.type);
    if (name == "*this") next.taken_names = variables;
    if (!variables.empty() && name != "this" && name != "*this") next.member.is_hidden = variables.count(name) == 0;
  }
  std::stable_sort(found.begin(), found.end(),
                   [](const TypedMember& a, const TypedMember& b) { return a.member.offset < b.member.offset; });
  if (type.tag() == DW_TAG_union_type) return found;
  if (is_nvcc_wrapper(type)) name_captures(type, found);
  for (std::size_t i = 0; i + 1 < found.size(); ++i) {
    Member& member = found[i].member;
    const auto next = std::find_if(found.begin() + static_cast<std::ptrdiff_t>(i) + 1, found.end(),
                                   [](const TypedMember& other) { return other.member.size != 0; });
    if (member.size_is_bound && next != found.end()) {
      member.size = std::min(member.size, next->member.offset - member.offset);
    }
  }
  return found;
}

// The wrapper's own names, `f1`, `f2`…, would only mislead, so one whose capture is not certain says what it may be.
void Members::name_captures(const Die& wrapper, std::vector<TypedMember>& members) {
  if (members.empty() || is_device_only_wrapper_type(wrapper.name())) return;
  members.back().member.name = nvcc_pointer_name;
  std::vector<TypedMember> captures;
  const std::optional<Die> lambda = types_.definition(wrapped_lambda(wrapper));
  if (lambda && is_lambda(*lambda) && !is_nvcc_wrapper(*lambda)) {
    Member whole;
    whole.size = types_.shape(lambda).size.value_or(0);
    captures = directly_in(*lambda, whole);
  }
  const auto addresses = [](const std::vector<TypedMember>& list, std::size_t count) {
    std::vector<const Member*> found(count);
    for (std::size_t i = 0; i < count; ++i) found[i] = &list[i].member;
    return found;
  };
  const std::vector<Capture> which =
      captures_of(addresses(members, members.size() - 1), addresses(captures, captures.size()));
  for (std::size_t i = 0; i < which.size(); ++i) {
    TypedMember& held = members[i];
    held.member.name = which[i].name;
    if (!which[i].index || captures[*which[i].index].member.size != held.member.size) continue;
    const std::uint64_t offset = held.member.offset;
    held = captures[*which[i].index];
    held.member.offset = offset;
  }
}

// `depth` only limits the nesting.
void Members::add_element(const Member& array, const std::optional<Die>& type, std::uint32_t depth) {
  const std::string& name = array.type;
  std::optional<Die> inner = peeled(type);
  if (is_array_class(name)) {
    const std::optional<Die> definition = types_.definition(type);
    const std::vector<TypedMember> inside =
        definition ? directly_in(*definition, whole_of({}, types_.shape(type))) : std::vector<TypedMember>();
    inner = inside.size() == 1 ? peeled(inside[0].type) : std::nullopt;
  }
  if (!inner || inner->tag() != DW_TAG_array_type || !seen_arrays_.emplace(name, inner->key()).second) return;
  const std::optional<Die> first = inner->type();
  const TypeShape shape = types_.shape(first);
  if (!shape.size || *shape.size == 0 || *shape.size > array.size ||
      !(types_.definition(first) || peeled(first).value_or(*inner).tag() == DW_TAG_array_type))
    return;
  const Member whole = whole_of(names_.of(first), shape);
  std::vector<Member> element{whole};
  const std::uint32_t outer_nesting = std::exchange(nesting_, nesting_ + depth);
  if (nesting_ < deepest_member) add_element(whole, first, 1);
  const std::optional<Die> definition = types_.definition(first);
  if (definition && !is_library_type(whole.type) && nesting_ < deepest_member) append(*definition, whole, 1, element);
  nesting_ = outer_nesting;
  const auto [known, is_new] = elements_.try_emplace(name, element);
  if (!is_new && !(known->second == element)) known->second.clear();
}

void Members::append_one(TypedMember found, std::uint32_t depth, std::vector<Member>& members) {
  Member& member = found.member;
  member.depth = depth;
  member.pointee_holds = pointees_.host_container_behind(found.type);
  const auto type = wants_source_ && !is_library_type(member.type) ? types_.definition(found.type) : std::nullopt;
  if (type && !is_nvcc_wrapper(*type)) {
    HostFunctions functions = host_functions_of(*type, sources_);
    member.host_function = std::move(functions.name);
    member.is_for_host = functions.are_all;
  }
  members.push_back(member);
  if (member.size != 0 && depth + 1 < deepest_member) add_element(member, found.type, depth + 1);
  const bool is_open = member.size != 0 && (member.is_base || !is_library_type(member.type));
  if (!is_open || depth + 1 == deepest_member || members.size() >= most_members) return;
  if (const std::optional<Die> inner = types_.definition(found.type)) append(*inner, member, depth + 1, members);
}

void Members::append(const Die& type, const Member& outer, std::uint32_t depth, std::vector<Member>& members) {
  std::uint64_t end = outer.offset;
  for (TypedMember& found : directly_in(type, outer)) {
    end = std::max(end, end_of(found.member));
    const std::size_t first = members.size();
    const DeclaredNames taken = found.member.is_base ? names_other_than_data(type) : found.taken_names;
    append_one(std::move(found), depth, members);
    if (!taken.empty()) hide_members(taken, first, members);
  }
  // Only a running program's vtable says where each of them lies.
  if (!outer.is_base && types_.shape(type).has_virtual_base && end < end_of(outer)) {
    members.push_back({depth, true, "", virtual_bases_type, end, end_of(outer) - end, std::nullopt});
    members.back().size_is_bound = true;
  }
}

}  // namespace kstat::dwarf
