#include "model/rows/naming.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <kstat/record.h>

#include <algorithm>
#include <array>
#include <deque>
#include <map>
#include <unordered_map>

#include "classify/type_text.hpp"
#include "model/names/short_names.hpp"
#include "model/names/spelling.hpp"
#include "profile/ids.hpp"
#include "support/parallel.hpp"

namespace kstat {
namespace {

// A kernel whose functor is known.
struct Named {
  KernelRow* row;
  TypeName functor;  // The one that its author wrote.
  TypeName tag;
  std::string helper;
  std::string functor_name = {};  // With the tag.
  std::vector<std::string> differences = {};

  const Site& site() const { return *row->site; }
};

using Group = std::vector<Named*>;

std::string source_line(const KernelRow& row) {
  if (row.layout == nullptr || !row.layout->line) return {};
  return fmt::format("{}:{}", without_folder(row.layout->file), *row.layout->line);
}

// A compiler's spelling reads better than the demangler's, but Clang's leaves out a lambda's function, and nvcc's the
// arguments of a member template.
TypeName readable_type(const Site& site) {
  const bool hides_function = site.functor_type.find("(lambda at ") != std::string::npos ||
                              site.functor_type.find("__nv_") != std::string::npos;
  return parse_type(hides_function ? fullest_functor_type(site) : site.functor_type);
}

// Parameters are most of a tree's memory, and few names need them.
TypeName without_parameters(const TypeName& type) {
  TypeName bare{{}, type.qualifiers, type.is_local};
  bare.steps.reserve(type.steps.size());
  for (const TypeName::Step& step : type.steps) {
    bare.steps.push_back(
        {step.name, {}, {}, step.is_function, step.is_lambda, step.number, step.shows_number, step.place});
    std::vector<TypeName>& arguments = bare.steps.back().arguments;
    arguments.reserve(step.arguments.size());
    for (const TypeName& argument : step.arguments) arguments.push_back(without_parameters(argument));
  }
  return bare;
}

Named describe(KernelRow& row) {
  const Site& site = *row.site;
  const TypeName type = readable_type(site);
  const auto [functor, helper] = authored_functor(type);
  Named named{&row, without_parameters(*functor), parse_type(site.work_tag), std::string(helper)};
  if (!named.functor.is_lambda()) return named;
  std::string& place = named.functor.steps.back().place;
  if (!helper.empty() && place.empty()) place = source_line(row);
  if (helper.empty() && starts_with(site.functor_type, "(lambda at ")) {
    place = parse_type(site.functor_type).steps.at(0).place;
  }
  return named;
}

// A tag is mostly declared beside its functor, so the scope that they share is said once.
void drop_shared_scope(Named& named) {
  std::vector<TypeName::Step>& steps = named.tag.steps;
  const std::vector<TypeName::Step>& scope = named.functor.steps;
  std::size_t shared = 0;
  while (shared + 1 < steps.size() && shared < scope.size() && steps[shared].name == scope[shared].name) ++shared;
  steps.erase(steps.begin(), steps.begin() + static_cast<std::ptrdiff_t>(shared));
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
  for (std::size_t i = 0; i < all.size(); ++i) {
    Named& named = all[i];
    named.functor_name = functor_names[i] + (tag_names[i].empty() ? "" : " [" + tag_names[i] + ']');
    if (named.row->has_own_label || functor_names[i].empty()) continue;
    named.row->name = named.functor_name + (named.helper.empty() ? "" : " via " + named.helper);
  }
}

std::string lambda_number(const Named& named) {
  const TypeName type = parse_type(fullest_functor_type(named.site()));
  const TypeName& functor = *authored_functor(type).functor;
  return functor.is_lambda() && functor.steps.back().number != 0 ? fmt::format("lambda {}", functor.steps.back().number)
                                                                 : "";
}

std::string parameter_list(const TypeName::Step& step) {
  std::vector<std::string> types;
  types.reserve(step.parameters.size());
  for (const TypeName& parameter : step.parameters) types.push_back(short_names({&parameter}).front());
  return fmt::to_string(fmt::join(types, ", "));
}

// The functor's name says which function a lambda is in, but not which of its overloads.
std::string overload(const Named& named) {
  const TypeName type = readable_type(named.site());
  const std::vector<TypeName::Step>& steps = authored_functor(type).functor->steps;
  const auto function = std::find_if(steps.begin(), steps.end(), [](const auto& step) { return step.is_function; });
  return function != steps.end() ? "overload for " + parameter_list(*function) : "";
}

// On the device, each signature has its own numbers.
std::string call_signature(const Named& named) {
  if (!named.functor.is_lambda()) return {};
  const TypeName type = readable_type(named.site());
  return "takes " + parameter_list(authored_functor(type).functor->steps.back());
}

using Difference = std::string (*)(const Named&);

// What may tell two kernels of one name apart, the most useful first.
constexpr std::array<Difference, 15> differences{
    [](const Named& one) { return one.row->has_own_label ? one.functor_name : ""; },
    [](const Named& one) { return source_line(*one.row); },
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

void name_rows(std::vector<KernelRow>& rows) {
  IdMap<int> uses;
  for (const KernelRow& row : rows) ++uses[program_and_name(row)];
  std::deque<Named> all;
  for (KernelRow& row : rows) {
    const bool is_named = row.has_own_label && uses.at(program_and_name(row)) == 1;
    if (!is_named && row.site != nullptr && !row.site->functor_type.empty()) all.push_back({&row, {}, {}, {}});
  }
  in_parallel(all.size(), [&](std::size_t i) { all[i] = describe(*all[i].row); });
  name_functors(all);

  std::unordered_map<Id, Group> namesakes;
  for (Named& named : all) namesakes[program_and_name(*named.row)].push_back(&named);
  for (const auto& [id, group] : namesakes) tell_apart(group, 0);
  for (const Named& named : all) {
    if (!named.differences.empty()) named.row->name += fmt::format(" ({})", fmt::join(named.differences, ", "));
  }
}

}  // namespace kstat
