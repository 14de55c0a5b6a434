#include "model/match/identity.hpp"

#include <algorithm>

#include "classify/demangle.hpp"
#include "classify/type_text.hpp"
#include "model/match/locked_kernel.hpp"
#include "model/names/line_numbers.hpp"
#include "model/names/spelling.hpp"
#include "profile/ids.hpp"

namespace kstat {
namespace {

struct NamedMember {
  std::string_view name;
  std::uint64_t size;
  std::string_view type = {};
};

void add_members(const std::vector<NamedMember>& members, Identity& identity) {
  Hasher whole;
  for (const auto& [name, size, type] : members) {
    identity.member_names.push_back(Hasher().add(name).id());
    identity.sized_members.push_back(Hasher().add(name).add(size).id());
    whole.add(name).add(type).add(size);
  }
  std::sort(identity.member_names.begin(), identity.member_names.end());
  std::sort(identity.sized_members.begin(), identity.sized_members.end());
  const KernelRow& row = *identity.row;
  if (!members.empty() && row.site != nullptr && row.site->functor_size) {
    whole.add(*row.site->functor_size).add(word(row.site->hint)).add(word(row.site->policy));
    identity.keys.members = whole.add(word(row.kernel->pattern)).id();
  }
}

void add_authored_members(Authored authored, Identity& identity) {
  std::vector<NamedMember> members;
  for (const Member* member : authored_members(*identity.row, authored))
    members.push_back({member->name, member->size, member->type});
  add_members(members, identity);
  Id& key = identity.keys.members;
  if (key != 0) key = Hasher().add(key).add(identity.row->site->work_tag).id();
}

Hasher& add_policy(Hasher& hasher, const Site& site) {
  return hasher.add(word(site.policy))
      .add(word(site.hint))
      .add(site.rank.value_or(0))
      .add(site.max_threads.value_or(0));
}

Id figures_key(const KernelRow& row) {
  if (row.site == nullptr) return 0;
  Hasher hasher;
  add_policy(hasher, *row.site).add(word(row.kernel->pattern)).add(word(row.author));
  hasher.add(row.site->functor_size.value_or(0)).add(row.placement.closure_size.value_or(0));
  hasher.add(word(row.placement.mechanism));
  for (const DeviceCode& code : row.compiled) {
    hasher.add(code.arch).add(code.registers.value_or(0)).add(code.stack_bytes.value_or(0));
    const CodeCounts counts = code.counts.value_or(CodeCounts{});
    hasher.add(code.code_bytes.value_or(0))
        .add(counts.fp64_round_trips)
        .add(counts.cas_loops)
        .add(counts.int64_divisions);
  }
  return hasher.id();
}

void add_arguments(const TypeName& type, std::vector<Id>& arguments) {
  for (const TypeName::Component& component : type.components) {
    for (const TypeName& argument : component.arguments)
      arguments.push_back(Hasher().add(canonical(argument, {.parameters = true, .spaces = false})).id());
  }
}

Hasher types_key(const TypeName& functor, const TypeName& tag, Detail detail, const KernelRow& row) {
  return Hasher().add(canonical(functor, detail)).add(canonical(tag, detail)).add(word(row.kernel->pattern));
}

Id symbol_key(const std::string& symbol) {
  const std::string name = plain_name(symbol);
  return Hasher().add(without_file_scopes(demangled(name).value_or(name))).add(file_in_scope(symbol)).id();
}

// Those that need only the names of the functor that the author wrote, and of its tag.
void add_name_keys(const TypeName& functor, const TypeName& tag, Identity& identity) {
  add_arguments(functor, identity.arguments);
  add_arguments(tag, identity.arguments);
  Identity::Keys& keys = identity.keys;
  keys.function = types_key(functor, tag, {.spaces = false}, *identity.row).id();
  keys.outline = Hasher().add(canonical(functor, {.arguments = false})).add(canonical(tag, {.arguments = false})).id();
  if (const std::size_t from_end = identity.is_lambda ? 2 : 1; functor.components.size() >= from_end) {
    Hasher name;
    name.add(functor.components[functor.components.size() - from_end].name).add(from_end);
    keys.bare_name = name.add(canonical(tag, {.arguments = false})).id();
  }
  if (keys.label != 0) keys.label_and_function = Hasher().add(keys.label).add(keys.function).id();
}

}  // namespace

Identity locked_identity_of(const KernelRow& row) {
  const auto [kernel, order] = locked_kernel(row);
  Identity identity;
  identity.row = &row;
  identity.order = order;
  Identity::Keys& keys = identity.keys;
  keys.figures = figures_key(row);
  if (row.has_own_label) keys.label = Hasher().add(kernel.label.value_or("")).id();
  const TypeName functor = parse_type(kernel.functor);
  if (functor.components.empty()) return identity;
  const std::string& last = functor.components.back().name;
  identity.is_lambda = last == "lambda" || starts_with(last, "lambda@");
  add_name_keys(functor, parse_type(kernel.tag), identity);
  if (row.site != nullptr) {
    Hasher type;
    keys.type = add_policy(type, *row.site).add(kernel.functor).add(kernel.tag).add(word(kernel.pattern)).id();
  }
  std::vector<NamedMember> captures;
  for (const std::string& capture : kernel.captures) {
    const auto [name, size] = name_and_number(capture);
    captures.push_back({name, leading_number(size)});
  }
  add_members(captures, identity);
  if (!kernel.members.empty())
    keys.members = Hasher().add(kernel.members).add(kernel.tag).add(word(kernel.pattern)).add(word(kernel.policy)).id();
  return identity;
}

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
  keys.figures = figures_key(row);
  const WrittenTypes written = written_types(row);
  if (written.functor.empty()) return identity;

  identity.has_linker_type = !site.linkage.functor_type.empty() || site.source != Source::record;
  const WrittenTypes fullest = fullest_types(row, written);
  const TypeName type = parse_type(fullest.functor);
  const TypeName tag = parse_type(fullest.tag);
  const Authored authored = authored_functor(type);
  const std::string_view helper = authored.helper;
  const TypeName functor = without_qualifiers(*authored.functor);
  identity.is_lambda = functor.is_lambda();
  identity.is_local = functor.is_local;
  add_name_keys(functor, tag, identity);

  const auto key_of = [&](const TypeName& of, const TypeName& with, Detail detail) {
    return types_key(of, with, detail, row);
  };
  const auto with_policy = [&](Hasher hasher) { return add_policy(hasher, site).id(); };
  keys.type = with_policy(key_of(type, tag, {.parameters = true}));
  if (identity.is_local && !site.linkage.source_file.empty()) {
    keys.type_and_file = Hasher().add(keys.type).add(site.linkage.source_file).id();
  }
  const TypeName written_type = parse_type(written.functor);
  const TypeName written_tag = parse_type(written.tag);
  const TypeName written_functor = without_qualifiers(*authored_functor(written_type).functor);
  keys.written = with_policy(key_of(written_type, written_tag, {.parameters = true}));
  keys.signature = key_of(functor, tag, {.parameters = true, .spaces = false}).id();
  keys.any_layout = key_of(functor, tag, {.spaces = false, .layouts = false}).id();
  keys.written_function = key_of(written_functor, written_tag, {.spaces = false}).id();
  if (const LinedLabel lined = split_lines(label); !lined.lines.empty())
    keys.lineless_label_and_function = Hasher().add(lined.rest).add(keys.function).id();

  if (identity.is_lambda) {
    Hasher call;
    for (const TypeName& parameter : functor.components.back().parameters) call.add(canonical(parameter));
    identity.call = call.id();
  }
  const TypeName::Component lambda =
      written_functor.is_lambda() ? written_functor.components.back() : TypeName::Component{};
  identity.order = source_order(row, type, written_functor);
  std::string_view file;
  if (row.layout != nullptr) {
    add_authored_members(authored, identity);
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
