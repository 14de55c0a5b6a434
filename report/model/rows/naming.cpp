#include "model/rows/naming.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <kstat/record.h>

#include <algorithm>
#include <array>
#include <deque>
#include <map>
#include <tuple>
#include <unordered_map>

#include "classify/lambdas.hpp"
#include "classify/type_text.hpp"
#include "model/names/abbreviation.hpp"
#include "model/names/short_names.hpp"
#include "profile/ids.hpp"
#include "support/parallel.hpp"

namespace kstat {
namespace {

// A kernel whose functor is known.
struct Named {
  KernelRow* row;
  TypeName functor = {};  // The one that its author wrote.
  TypeName tag = {};
  std::string helper = {};
  std::string functor_name = {};  // With the tag.
  std::vector<std::string> differences = {};

  const Site& site() const { return *row->site; }
};

using Group = std::vector<Named*>;

// A demangler has only an enumerator's value, where the compiler that made the record wrote its name.
void name_enumerators(TypeName& demangled, const TypeName& written) {
  if (demangled.is_cast() && !written.components.empty() && !written.is_cast()) {
    demangled = written;
    return;
  }
  for (std::size_t i = 0; i < std::min(demangled.components.size(), written.components.size()); ++i) {
    TypeName::Component& ours = demangled.components[i];
    const TypeName::Component& theirs = written.components[i];
    if (ours.name != theirs.name) return;
    for (std::size_t k = 0; k < std::min(ours.arguments.size(), theirs.arguments.size()); ++k)
      name_enumerators(ours.arguments[k], theirs.arguments[k]);
  }
}

// A compiler's spelling reads better than a demangler's, unless it leaves something out.
TypeName readable_type(const Site& site) {
  TypeName written = parse_type(site.functor_type);
  if (site.linkage.functor_type.empty() || !hides_lambdas_function(site.functor_type)) return written;
  TypeName demangled = parse_type(site.linkage.functor_type);
  name_enumerators(demangled, written);
  return demangled;
}

// Parameters are most of a tree's memory, and few names need them.
void drop_parameters(TypeName& type) {
  for (TypeName::Component& component : type.components) {
    component.parameters = std::vector<TypeName>();
    for (TypeName& argument : component.arguments) drop_parameters(argument);
  }
}

Named describe(KernelRow& row) {
  const Site& site = *row.site;
  const TypeName type = readable_type(site);
  const auto [functor, helper] = authored_functor(type);
  Named named{&row, *functor, parse_type(site.work_tag), std::string(helper)};
  drop_parameters(named.functor);
  named.functor.qualifiers = helper.empty() ? functor->qualifiers : "";
  if (!named.functor.is_lambda()) return named;
  TypeName::Component& lambda = named.functor.components.back();
  if (helper.empty() && hides_lambdas_function(site.functor_type)) {
    const TypeName written = parse_type(site.functor_type);
    if (written.is_lambda())
      std::tie(lambda.file, lambda.line) = std::tie(written.components.back().file, written.components.back().line);
  } else if (!helper.empty() && lambda.file.empty() && row.layout != nullptr && row.layout->line) {
    lambda.file = without_folder(row.layout->file);
    lambda.line = *row.layout->line;
  }
  return named;
}

// A tag is mostly declared beside its functor, so the scope that they share is said once.
void drop_shared_scope(Named& named) {
  std::vector<TypeName::Component>& components = named.tag.components;
  const std::vector<TypeName::Component>& scope = named.functor.components;
  std::size_t shared = 0;
  while (shared + 1 < components.size() && shared < scope.size() && components[shared].name == scope[shared].name)
    ++shared;
  components.erase(components.begin(), components.begin() + static_cast<std::ptrdiff_t>(shared));
}

void name_functors(std::deque<Named>& all) {
  std::vector<const TypeName*> functors;
  std::vector<const TypeName*> tags;
  for (Named& named : all) {
    drop_shared_scope(named);
    functors.push_back(&named.functor);
    tags.push_back(&named.tag);
  }
  const std::vector<std::string> functor_names = short_names(functors);
  const std::vector<std::string> tag_names = short_names(tags);
  std::vector<LongName> names;
  for (std::size_t i = 0; i < all.size(); ++i) {
    const bool shows_helper = !all[i].row->has_own_label && !all[i].helper.empty();
    names.push_back({.text = functor_names[i] + (tag_names[i].empty() ? "" : " [" + tag_names[i] + ']') +
                             (shows_helper ? " via " + all[i].helper : ""),
                     .family = canonical(all[i].functor, {.arguments = false})});
  }
  const std::vector<std::string> texts = abbreviated(names);
  for (std::size_t i = 0; i < all.size(); ++i) {
    all[i].functor_name = texts[i];
    KernelRow& row = *all[i].row;
    if (row.has_own_label || functor_names[i].empty()) continue;
    row.name = texts[i];
    if (row.name != names[i].text) row.long_name = names[i].text;
  }
}

std::string lambda_number(const Named& named) {
  const TypeName type = parse_type(fullest_functor_type(named.site()));
  const TypeName& functor = *authored_functor(type).functor;
  return functor.is_lambda() && functor.components.back().number != 0
             ? fmt::format("lambda {}", functor.components.back().number)
             : "";
}

std::string parameter_list(const TypeName::Component& component) {
  std::vector<std::string> types;
  types.reserve(component.parameters.size());
  for (const TypeName& parameter : component.parameters) types.push_back(short_names({&parameter}).front());
  return fmt::to_string(fmt::join(types, ", "));
}

// The functor's name says which function a lambda is in, but not which of its overloads.
std::string overload(const Named& named) {
  const TypeName type = readable_type(named.site());
  const std::vector<TypeName::Component>& components = authored_functor(type).functor->components;
  const auto function =
      std::find_if(components.begin(), components.end(), [](const auto& component) { return component.is_function; });
  return function != components.end() ? "overload for " + parameter_list(*function) : "";
}

// On the device, each signature has its own numbers.
std::string call_signature(const Named& named) {
  if (!named.functor.is_lambda()) return {};
  const TypeName type = readable_type(named.site());
  return "takes " + parameter_list(authored_functor(type).functor->components.back());
}

using Difference = std::string (*)(const Named&);

// What may tell two kernels of one name apart, the most useful first.
constexpr std::array<Difference, 15> differences{
    [](const Named& one) { return one.row->has_own_label ? one.functor_name : ""; },
    [](const Named& one) { return short_source(*one.row); },
    [](const Named& one) { return std::string(word(one.site().pattern)); },
    [](const Named& one) { return std::string(word(one.site().policy)); },
    [](const Named& one) { return one.site().exec_space; },
    [](const Named& one) { return one.site().linkage.source_file; },
    lambda_number,
    overload,
    call_signature,
    [](const Named& one) { return one.site().rank ? fmt::format("rank {}", *one.site().rank) : ""; },
    [](const Named& one) { return one.site().hint > Hint::none ? fmt::format("{} hint", word(one.site().hint)) : ""; },
    [](const Named& one) {
      const Site& site = one.site();
      return site.max_threads ? fmt::format("bounds {},{}", *site.max_threads, site.min_blocks.value_or(0)) : "";
    },
    [](const Named& one) { return std::string(one.site().linkage.route == Route::graph ? "graph" : ""); },
    [](const Named& one) { return std::string(one.site().has_flag(KSTAT_FLAG_SCAN_TOTAL) ? "with total" : ""); },
    [](const Named& one) { return one.site().index_size ? fmt::format("{}-byte index", *one.site().index_size) : ""; }};

void tell_apart(const Group& group, std::size_t next) {
  if (group.size() < 2 || next == differences.size()) return;
  std::map<std::string, Group> parts;
  for (Named* named : group) parts[differences.at(next)(*named)].push_back(named);
  for (const auto& [text, part] : parts) {
    for (Named* named : part) {
      if (parts.size() > 1 && !text.empty()) named->differences.push_back(text);
    }
    tell_apart(part, next + 1);
  }
}

Id program_and_name(const KernelRow& row) { return Hasher().add(row.program).add(row.name).id(); }

}  // namespace

std::string functor_name(const KernelRow& row) {
  KernelRow copy = row;
  copy.layout = nullptr;
  const Named named = describe(copy);
  return short_names({&named.functor}).front() + (named.helper.empty() ? "" : " via " + named.helper);
}

std::string short_source(const KernelRow& row) {
  if (row.layout == nullptr || !row.layout->line) return {};
  return fmt::format("{}:{}", without_folder(row.layout->file), *row.layout->line);
}

void name_rows(std::vector<KernelRow>& rows) {
  IdMap<int> uses;
  for (const KernelRow& row : rows) ++uses[program_and_name(row)];
  std::deque<Named> all;
  for (KernelRow& row : rows) {
    const bool is_named = row.has_own_label && uses.at(program_and_name(row)) == 1;
    if (!is_named && row.site != nullptr && !row.site->functor_type.empty()) all.push_back({&row});
  }
  in_parallel(all.size(), [&](std::size_t i) { all[i] = describe(*all[i].row); });
  name_functors(all);

  std::unordered_map<Id, Group> namesakes;
  for (Named& named : all) namesakes[program_and_name(*named.row)].push_back(&named);
  for (const auto& [id, group] : namesakes) tell_apart(group, 0);
  for (const Named& named : all) {
    if (named.differences.empty()) continue;
    const std::string ending = fmt::format(" ({})", fmt::join(named.differences, ", "));
    named.row->name += ending;
    if (!named.row->long_name.empty()) named.row->long_name += ending;
  }
}

}  // namespace kstat
