#include "model/names/authorship.hpp"

#include <algorithm>
#include <array>

#include "classify/lambdas.hpp"
#include "classify/names.hpp"
#include "classify/type_text.hpp"
#include "support/text.hpp"

namespace kstat {
namespace {

using Component = TypeName::Component;

// Neither a value, a built-in type, nor a library's.
bool is_users_class(const TypeName& type) {
  constexpr std::array built_in{"void", "bool",  "true",   "false", "char",     "signed",
                                "int",  "short", "double", "float", "unsigned", "long"};
  if (type.components.empty() || !type.qualifiers.empty() || type.is_in("Kokkos") || type.is_in("std")) return false;
  const std::string& name = type.components.back().name;
  return !name.empty() && name.find_first_of("([-") == std::string::npos &&
         (name.front() < '0' || name.front() > '9') &&
         std::find(built_in.begin(), built_in.end(), name.substr(0, name.find(' '))) == built_in.end();
}

// A class such as `Flat<LAMBDA>`, or `Timed<Flat<LAMBDA>>`.
bool wraps_lambda(const TypeName& type) {
  if (type.components.empty() || type.is_made_from_lambda || type.is_in("Kokkos") || type.is_in("std")) return false;
  const std::vector<TypeName>& arguments = type.components.back().arguments;
  return std::any_of(arguments.begin(), arguments.end(),
                     [](const TypeName& argument) { return argument.is_lambda() || wraps_lambda(argument); });
}

// Nothing in a name says that a class is a functor. So the function must take it last, and look like a loop helper:
// by a label among its parameters, or by its own name.
bool launches(const Component& function, const TypeName& argument) {
  if (function.parameters.empty()) return false;
  TypeName last = function.parameters.back();
  last.qualifiers = argument.qualifiers;
  if (canonical(last) != canonical(argument)) return false;
  const auto is_label = [](const TypeName& type) {
    const std::string text = canonical(type, {.arguments = false});
    return text == "charconst*" || (type.is_in("std") && text.find("string") != std::string::npos);
  };
  const std::string name = folded(function.name);
  constexpr std::array endings{"for", "each", "forall", "loop", "reduce", "scan", "launch", "dispatch"};
  return std::any_of(function.parameters.begin(), function.parameters.end(), is_label) ||
         std::any_of(endings.begin(), endings.end(), [&](const char* ending) { return ends_with(name, ending); });
}

// The one functor among the arguments of `component`, which is part of `outer`.
const TypeName* wrapped_in(const TypeName& outer, const Component& component) {
  // What fills, copies or sorts Views has the application's types only as values.
  const bool is_kokkos_wrapper =
      outer.is_in("Kokkos") && !outer.is_lambda() && !starts_with(component.name, "View") &&
      (component.name.find("Functor") != std::string::npos || starts_with(component.name, "Count"));
  for (const TypeName& argument : component.arguments) {
    if (argument.is_lambda() && !argument.is_made_from_lambda) return &argument;
  }
  // One helper may wrap another.
  for (const TypeName& argument : component.arguments) {
    if (wraps_lambda(argument) && (!outer.is_lambda() || launches(component, argument))) return &argument;
  }
  for (auto argument = component.arguments.rbegin(); argument != component.arguments.rend(); ++argument) {
    if (!is_users_class(*argument)) continue;
    if (is_kokkos_wrapper || (outer.is_lambda() && launches(component, *argument))) return &*argument;
  }
  return nullptr;
}

// A test that is far quicker than parsing. Most lambdas have Kokkos's name only among their function's parameters.
bool may_be_kokkos(std::string_view type) {
  if (starts_with(type, "Kokkos::")) return true;
  if (!is_lambda_type(type) || type.find("Kokkos") == std::string_view::npos) return false;
  const std::vector<std::string_view> scopes = split_outside_brackets(type, ':');
  return hides_lambdas_function(type) || may_mention_two_lambdas(type) ||
         std::any_of(scopes.begin(), scopes.end(), [](std::string_view scope) { return ends_with(scope, "Kokkos"); });
}

}  // namespace

Authored authored_functor(const TypeName& type) {
  for (auto component = type.components.rbegin(); component != type.components.rend(); ++component) {
    if (const TypeName* const inner = wrapped_in(type, *component))
      return {authored_functor(*inner).functor, component->name};
  }
  return {&type, {}};
}

Author author_of(const TypeName& functor) {
  const TypeName& inner = *authored_functor(functor).functor;
  const bool is_in_header = inner.is_lambda() && is_kokkos_source(inner.components.back().file);
  return inner.is_in("Kokkos") || is_in_header ? Author::kokkos : Author::application;
}

Author author_of(const Kernel& kernel, const Site* site) {
  const std::string_view type = site != nullptr ? fullest_functor_type(*site) : "";
  if (type.empty()) {
    return starts_with(display_name(kernel, site), "Kokkos::") ? Author::kokkos : Author::application;
  }
  if (starts_with(type, "desul::")) return Author::kokkos;  // Its atomics' own kernels.
  return may_be_kokkos(type) ? author_of(parse_type(type)) : Author::application;
}

bool is_kokkos_source(std::string_view name) {
  return starts_with(name, "Kokkos_") || starts_with(name, "Lock_Array_");
}

std::string_view fullest_functor_type(const Site& site) {
  return site.linkage.functor_type.empty() ? site.functor_type : site.linkage.functor_type;
}

std::string_view fullest_work_tag(const Site& site) {
  return site.linkage.functor_type.empty() ? site.work_tag : site.linkage.work_tag;
}

}  // namespace kstat
