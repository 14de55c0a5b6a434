#include "model/names/short_names.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <set>
#include <unordered_map>

#include "classify/names.hpp"

namespace kstat {
namespace {

using Component = TypeName::Component;
using Types = std::vector<const TypeName*>;
using Texts = std::vector<std::string>;

constexpr std::size_t most_arguments = 8;

Texts names_of(const Types& types, bool are_arguments);

// For each of the components, which are of one template, the text of each argument: `left_out` where all agree.
std::vector<Texts> differing_arguments(const std::vector<const Component*>& components) {
  std::vector<Texts> lists(components.size());
  for (std::size_t position = 0;; ++position) {
    Types values;
    std::set<std::string> distinct;
    for (const Component* component : components) {
      if (position >= component->arguments.size()) continue;
      values.push_back(&component->arguments[position]);
      if (distinct.size() < 2) distinct.insert(whole_name(*values.back()));
    }
    if (values.empty()) return lists;
    const bool is_shared = distinct.size() == 1 && values.size() == components.size();
    Texts texts = is_shared ? Texts(values.size(), left_out) : names_of(values, true);
    for (std::size_t i = 0, next = 0; i < components.size(); ++i) {
      if (position >= components[i]->arguments.size()) continue;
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

// The types have the same components. Those before `first` are left out, unless their arguments differ.
Texts instantiation_names(const Types& types, std::size_t first, bool are_arguments) {
  const std::size_t count = types.front()->components.size();
  std::vector<std::vector<Texts>> arguments;
  std::vector<bool> differs;
  for (std::size_t s = 0; s < count; ++s) {
    std::vector<const Component*> components;
    for (const TypeName* type : types) components.push_back(&type->components[s]);
    std::vector<Texts>& lists = arguments.emplace_back(differing_arguments(components));
    cut_long_lists(lists);
    const auto is_kept = [](const Texts& list) { return list.size() > 1 || (!list.empty() && list[0] != left_out); };
    differs.push_back(std::any_of(lists.begin(), lists.end(), is_kept));
    if (differs.back()) first = std::min(first, s);
  }
  const bool comes_once = std::find(differs.begin(), differs.end(), true) == differs.end();
  Texts names;
  for (std::size_t i = 0; i < types.size(); ++i) {
    Texts components;
    for (std::size_t s = first; s < count; ++s) {
      const Component& component = types[i]->components[s];
      std::string list = fmt::to_string(fmt::join(arguments[s][i], ", "));
      if (!differs[s] && are_arguments) list.clear();
      if (comes_once && !are_arguments) {
        if (std::string whole = whole_arguments(component); whole.size() <= longest_kept_arguments)
          list = std::move(whole);
      }
      components.push_back(own_name(component) + (list.empty() ? "" : '<' + list + '>'));
    }
    names.push_back(with_qualifiers(fmt::to_string(fmt::join(components, "::")), types[i]->qualifiers));
  }
  return names;
}

// An argument also loses its namespaces, unless another has the same name in other ones.
Texts names_of(const Types& types, bool are_arguments) {
  std::map<std::pair<std::size_t, std::string>, std::vector<std::size_t>> by_template;
  for (std::size_t i = 0; i < types.size(); ++i) {
    by_template[{types[i]->components.size(), canonical(*types[i], {.arguments = false})}].push_back(i);
  }
  const auto last_name = [](const TypeName& type) {
    return type.components.empty() ? "" : type.components.back().name + type.qualifiers;
  };
  std::unordered_map<std::string, int> namesakes;
  for (const auto& [key, indexes] : by_template) ++namesakes[last_name(*types[indexes.front()])];

  Texts names(types.size());
  for (const auto& [key, indexes] : by_template) {
    Types group;
    for (const std::size_t i : indexes) group.push_back(types[i]);
    const TypeName& any = *group.front();
    const bool is_plain =
        are_arguments && !any.components.empty() && !any.is_lambda() && namesakes[last_name(any)] == 1;
    Texts texts = instantiation_names(group, is_plain ? any.components.size() - 1 : 0, are_arguments);
    for (std::size_t k = 0; k < indexes.size(); ++k) names[indexes[k]] = std::move(texts[k]);
  }
  return names;
}

}  // namespace

std::vector<std::string> short_names(const std::vector<const TypeName*>& types) { return names_of(types, false); }

}  // namespace kstat
