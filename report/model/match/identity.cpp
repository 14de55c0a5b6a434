#include "model/match/identity.hpp"

#include <algorithm>

#include "classify/captures.hpp"
#include "classify/demangle.hpp"
#include "classify/type_text.hpp"
#include "model/names/line_numbers.hpp"
#include "model/names/spelling.hpp"
#include "profile/ids.hpp"

namespace kstat {
namespace {

struct ParsedTypes {
  std::string functor;
  std::string tag;
};

// Where the hook gave none, a label that Kokkos made up still names them.
ParsedTypes written_types(const KernelRow& row) {
  if (row.site != nullptr && !row.site->functor_type.empty()) return {row.site->functor_type, row.site->work_tag};
  if (row.has_own_label || !row.kernel->label) return {};
  const auto readable = [](std::string_view part) {
    return demangled(std::string(part.substr(starts_with(part, "*") ? 1 : 0))).value_or(std::string(part));
  };
  const std::vector<std::string_view> parts = split_outside_brackets(*row.kernel->label, '/');
  return {readable(parts.front()), parts.size() > 1 ? readable(parts.back()) : ""};
}

// A helper's own captures are the same for all its callers, so only those of the functor inside it count.
void add_members(const Layout& layout, bool is_wrapped, Identity& identity) {
  const std::vector<Member>& all = layout.members;
  auto first = all.begin();
  std::uint32_t depth = 0;
  for (auto member = first; is_wrapped && member != all.end() && member->depth >= depth; ++member) {
    const bool is_parent = member + 1 != all.end() && member[1].depth > depth;
    if (member->depth != depth || !(identity.is_lambda ? is_lambda_type(member->type) : depth == 0 && is_parent))
      continue;
    first = member + 1;
    ++depth;
  }
  // Format 1 has nvcc's own names for a wrapper's members, which every wrapper shares.
  if (first != all.end() && first->name == "f1" && is_nvcc_wrapper_type(identity.row->site->functor_type)) return;
  Hasher whole;
  for (auto member = first; member != all.end() && member->depth >= depth; ++member) {
    if (member->depth != depth || !has_source_name(*member)) continue;
    identity.member_names.push_back(Hasher().add(member->name).id());
    identity.sized_members.push_back(Hasher().add(member->name).add(member->size).id());
    whole.add(member->name).add(member->type).add(member->size);
  }
  std::sort(identity.member_names.begin(), identity.member_names.end());
  std::sort(identity.sized_members.begin(), identity.sized_members.end());
  const KernelRow& row = *identity.row;
  if (!identity.member_names.empty() && row.site->functor_size) {
    whole.add(*row.site->functor_size).add(word(row.site->hint)).add(word(row.site->policy));
    identity.keys.members = whole.add(word(row.kernel->pattern)).add(row.site->work_tag).id();
  }
}

void add_arguments(const TypeName& type, std::vector<Id>& arguments) {
  for (const TypeName::Component& component : type.components) {
    for (const TypeName& argument : component.arguments)
      arguments.push_back(Hasher().add(canonical(argument, {.parameters = true, .spaces = false})).id());
  }
}

Id symbol_key(const std::string& symbol) {
  const std::string name = plain_name(symbol);
  return Hasher().add(without_file_scopes(demangled(name).value_or(name))).add(file_in_scope(symbol)).id();
}

}  // namespace

Identity identity_of(const KernelRow& row, std::string_view label) {
  static const Site nothing_known;
  const Site& site = row.site != nullptr ? *row.site : nothing_known;
  Identity identity;
  identity.row = &row;
  Identity::Keys& keys = identity.keys;
  if (site.source == Source::record && !site.module.build_id.empty()) {
    keys.build_and_site = Hasher().add(site.module.build_id).add(*row.kernel->site).id();
  }
  if (site.linkage.route == Route::foreign && !site.linkage.symbol.empty())
    keys.symbol = symbol_key(site.linkage.symbol);
  if (row.has_own_label) keys.label = Hasher().add(label).id();
  const ParsedTypes written = written_types(row);
  if (written.functor.empty()) return identity;

  identity.has_linker_type = !site.linkage.functor_type.empty() || site.source != Source::record;
  const bool has_two = !site.linkage.functor_type.empty();
  const TypeName type = parse_type(has_two ? site.linkage.functor_type : written.functor);
  const TypeName tag = parse_type(has_two ? site.linkage.work_tag : written.tag);
  const auto [functor, helper] = authored_functor(type);
  identity.is_lambda = functor->is_lambda();
  identity.is_local = functor->is_local;
  add_arguments(*functor, identity.arguments);
  add_arguments(tag, identity.arguments);

  const auto key_of = [&](const TypeName& of, const TypeName& with, Detail detail) {
    return Hasher().add(canonical(of, detail)).add(canonical(with, detail)).add(word(row.kernel->pattern));
  };
  const auto with_policy = [&](Hasher hasher) {
    return hasher.add(word(site.policy))
        .add(word(site.hint))
        .add(site.rank.value_or(0))
        .add(site.max_threads.value_or(0))
        .id();
  };
  keys.type = with_policy(key_of(type, tag, {.parameters = true}));
  if (identity.is_local && !site.linkage.source_file.empty()) {
    keys.type_and_file = Hasher().add(keys.type).add(site.linkage.source_file).id();
  }
  const TypeName written_type = parse_type(written.functor);
  const TypeName written_tag = parse_type(written.tag);
  const TypeName& written_functor = *authored_functor(written_type).functor;
  keys.written = with_policy(key_of(written_type, written_tag, {.parameters = true}));
  keys.signature = key_of(*functor, tag, {.parameters = true, .spaces = false}).id();
  keys.function = key_of(*functor, tag, {.spaces = false}).id();
  keys.any_layout = key_of(*functor, tag, {.spaces = false, .layouts = false}).id();
  keys.outline = Hasher().add(canonical(*functor, {.arguments = false})).add(canonical(tag, {.arguments = false})).id();
  if (const std::size_t from_end = identity.is_lambda ? 2 : 1; functor->components.size() >= from_end) {
    Hasher name;
    name.add(functor->components[functor->components.size() - from_end].name).add(from_end);
    keys.bare_name = name.add(canonical(tag, {.arguments = false})).id();
  }
  keys.written_function = key_of(written_functor, written_tag, {.spaces = false}).id();
  if (keys.label != 0) keys.label_and_function = Hasher().add(keys.label).add(keys.function).id();
  if (const LinedLabel lined = split_lines(label); !lined.lines.empty())
    keys.lineless_label_and_function = Hasher().add(lined.rest).add(keys.function).id();

  if (identity.is_lambda) {
    Hasher call;
    for (const TypeName& parameter : functor->components.back().parameters) call.add(canonical(parameter));
    identity.call = call.id();
  }
  const TypeName::Component lambda =
      written_functor.is_lambda() ? written_functor.components.back() : TypeName::Component{};
  // GCC's names give no line, but it lays out the records of one function in a fixed order.
  identity.order = {lambda_numbers(type), (lambda.line + lambda.number) << 16U | lambda.column,
                    site.record_offset.value_or(0)};
  std::string_view file;
  if (row.layout != nullptr) {
    add_members(*row.layout, !helper.empty(), identity);
    identity.line = row.layout->line;
    file = row.layout->file;
  }
  if (!identity.line && helper.empty() && !lambda.file.empty() && identity.has_linker_type) {
    identity.line = lambda.line;
    file = lambda.file;
  }
  if (identity.line && identity.is_lambda) keys.source_file = Hasher().add(without_folder(file)).id();
  return identity;
}

}  // namespace kstat
