#include "model/names/short_names.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <set>
#include <unordered_map>

#include "classify/type_text.hpp"

namespace kstat {
namespace {

using Step = TypeName::Step;
using Types = std::vector<const TypeName*>;
using Texts = std::vector<std::string>;

constexpr std::size_t longest_kept_arguments = 28;
constexpr std::size_t most_arguments = 8;
constexpr const char* left_out = "…";

Texts names_of(const Types& types, bool are_arguments);

std::string step_name(const Step& step) {
  if (!step.is_lambda) return step.name;
  if (!step.place.empty()) return "lambda@" + step.place;
  return step.shows_number ? fmt::format("lambda#{}", step.number) : "lambda";
}

std::string with_qualifiers(std::string name, std::string_view qualifiers) {
  if (starts_with(qualifiers, "const")) return "const " + name.append(qualifiers.substr(sizeof("const") - 1));
  return name.append(qualifiers);
}

std::string whole_name(const TypeName& type);

std::string whole_arguments(const Step& step) {
  Texts texts;
  for (const TypeName& argument : step.arguments) texts.push_back(whole_name(argument));
  return fmt::to_string(fmt::join(texts, ", "));
}

std::string whole_name(const TypeName& type) {
  Texts steps;
  for (const Step& step : type.steps) {
    steps.push_back(step_name(step) + (step.arguments.empty() ? "" : '<' + whole_arguments(step) + '>'));
  }
  return with_qualifiers(fmt::to_string(fmt::join(steps, "::")), type.qualifiers);
}

// For each of the steps, which are of one template, the text of each argument: `left_out` where all agree.
std::vector<Texts> differing_arguments(const std::vector<const Step*>& steps) {
  std::vector<Texts> lists(steps.size());
  for (std::size_t position = 0;; ++position) {
    Types values;
    std::set<std::string> distinct;
    for (const Step* step : steps) {
      if (position >= step->arguments.size()) continue;
      values.push_back(&step->arguments[position]);
      if (distinct.size() < 2) distinct.insert(whole_name(*values.back()));
    }
    if (values.empty()) return lists;
    const bool is_shared = distinct.size() == 1 && values.size() == steps.size();
    Texts texts = is_shared ? Texts(values.size(), left_out) : names_of(values, true);
    for (std::size_t i = 0, next = 0; i < steps.size(); ++i) {
      if (position >= steps[i]->arguments.size()) continue;
      std::string& text = texts[next++];
      if (!is_shared || lists[i].empty() || lists[i].back() != left_out) lists[i].push_back(std::move(text));
    }
  }
}

// A long list, as of a parameter pack, ends where it has parted from all others.
void cut_long_lists(std::vector<Texts>& lists) {
  if (std::all_of(lists.begin(), lists.end(), [](const Texts& list) { return list.size() <= most_arguments; })) return;
  const std::set<Texts> sorted(lists.begin(), lists.end());
  for (Texts& list : lists) {
    if (list.size() <= most_arguments) continue;
    const auto shared_with = [&](const Texts& other) {
      return std::mismatch(list.begin(), list.end(), other.begin(), other.end()).first - list.begin();
    };
    const auto own = sorted.find(list);
    const auto needed =
        static_cast<std::size_t>(1 + std::max(own != sorted.begin() ? shared_with(*std::prev(own)) : 0,
                                              std::next(own) != sorted.end() ? shared_with(*std::next(own)) : 0));
    if (needed >= list.size()) continue;
    list.resize(needed);
    list.emplace_back(left_out);
  }
}

// The types have the same steps. Those before `first` are left out, unless their arguments differ.
Texts instantiation_names(const Types& types, std::size_t first, bool are_arguments) {
  const std::size_t count = types.front()->steps.size();
  std::vector<std::vector<Texts>> arguments;
  std::vector<bool> differs;
  for (std::size_t s = 0; s < count; ++s) {
    std::vector<const Step*> steps;
    for (const TypeName* type : types) steps.push_back(&type->steps[s]);
    std::vector<Texts>& lists = arguments.emplace_back(differing_arguments(steps));
    cut_long_lists(lists);
    const auto is_kept = [](const Texts& list) { return list.size() > 1 || (!list.empty() && list[0] != left_out); };
    differs.push_back(std::any_of(lists.begin(), lists.end(), is_kept));
    if (differs.back()) first = std::min(first, s);
  }
  const bool comes_once = std::find(differs.begin(), differs.end(), true) == differs.end();
  Texts names;
  for (std::size_t i = 0; i < types.size(); ++i) {
    Texts steps;
    for (std::size_t s = first; s < count; ++s) {
      const Step& step = types[i]->steps[s];
      std::string list = fmt::to_string(fmt::join(arguments[s][i], ", "));
      if (!differs[s] && are_arguments) list.clear();
      if (comes_once && !are_arguments) {
        if (std::string whole = whole_arguments(step); whole.size() <= longest_kept_arguments) list = std::move(whole);
      }
      steps.push_back(step_name(step) + (list.empty() ? "" : '<' + list + '>'));
    }
    names.push_back(with_qualifiers(fmt::to_string(fmt::join(steps, "::")), types[i]->qualifiers));
  }
  return names;
}

// An argument also loses its namespaces, unless another has the same name in other ones.
Texts names_of(const Types& types, bool are_arguments) {
  std::map<std::pair<std::size_t, std::string>, std::vector<std::size_t>> by_template;
  for (std::size_t i = 0; i < types.size(); ++i) {
    by_template[{types[i]->steps.size(), canonical(*types[i], {.arguments = false})}].push_back(i);
  }
  const auto last_name = [](const TypeName& type) {
    return type.steps.empty() ? "" : type.steps.back().name + type.qualifiers;
  };
  std::unordered_map<std::string, int> namesakes;
  for (const auto& [key, indexes] : by_template) ++namesakes[last_name(*types[indexes.front()])];

  Texts names(types.size());
  for (const auto& [key, indexes] : by_template) {
    Types group;
    for (const std::size_t i : indexes) group.push_back(types[i]);
    const TypeName& any = *group.front();
    const bool is_plain = are_arguments && !any.steps.empty() && !any.is_lambda() && namesakes[last_name(any)] == 1;
    Texts texts = instantiation_names(group, is_plain ? any.steps.size() - 1 : 0, are_arguments);
    for (std::size_t k = 0; k < indexes.size(); ++k) names[indexes[k]] = std::move(texts[k]);
  }
  return names;
}

}  // namespace

std::vector<std::string> short_names(const std::vector<const TypeName*>& types) { return names_of(types, false); }

}  // namespace kstat
