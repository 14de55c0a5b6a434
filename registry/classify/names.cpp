#include "classify/names.hpp"

#include <algorithm>

#include "classify/demangle.hpp"
#include "classify/lambdas.hpp"
#include "classify/type_name.hpp"
#include "classify/type_text.hpp"
#include "support/npos.hpp"

namespace kstat {
namespace {

std::string shortened(const TypeName& type, int lambdas_to_open);

// A helper such as `par_for` has one name for all its callers, so the lambda that it was given says whose kernel it is.
std::string short_arguments(const TypeName::Component& component, int lambdas_to_open) {
  for (const TypeName& argument : component.arguments) {
    if (argument.is_lambda() && lambdas_to_open > 0) return shortened(argument, lambdas_to_open - 1);
  }
  std::string whole = whole_arguments(component);
  return whole.size() <= longest_kept_arguments ? whole : left_out;
}

std::string shortened(const TypeName& type, int lambdas_to_open) {
  std::string text;
  for (const TypeName::Component& component : type.components) {
    text += (text.empty() ? "" : "::") + own_name(component);
    if (!component.arguments.empty()) text += '<' + short_arguments(component, lambdas_to_open) + '>';
  }
  return type.is_lambda() && type.qualifiers == "const" ? text : with_qualifiers(std::move(text), type.qualifiers);
}

// `typeid` names begin so. GCC marks one that is local to its file with a star.
std::optional<std::string> demangled_type(std::string_view text) {
  if (starts_with(text, "*")) text.remove_prefix(1);
  if (text.empty() || std::string_view("123456789NZ").find(text.front()) == npos) return std::nullopt;
  return demangled(std::string(text));
}

struct MadeUpLabel {
  std::string functor;
  std::string tag;
};

// Kokkos makes `FUNCTOR` or `FUNCTOR/TAG`: mangled until 4.4, and from 4.5 as the compiler spells them.
std::optional<MadeUpLabel> parse_made_up(std::string_view label, const Site* site) {
  const std::vector<std::string_view> parts =
      label.find('/') != npos ? split_outside_brackets(label, '/') : std::vector{trimmed(label)};
  if (parts.size() > 2) return std::nullopt;
  const std::string_view tag = parts.size() == 2 ? parts[1] : "";
  const bool hooked = site != nullptr && !site->functor_type.empty();
  if (const std::optional<std::string> functor = demangled_type(parts[0])) {
    // An author's label such as "2dx" also demangles.
    if (hooked && parts[0].size() < 8 && *functor != site->functor_type) return std::nullopt;
    return MadeUpLabel{*functor, demangled_type(tag).value_or(std::string(tag))};
  }
  const bool names_a_lambda = mentions_lambda(parts[0]) && parts[0].find('(') != npos;
  const bool is_long_type = parts[0].size() > 80 && ends_with(parts[0], ">") && parts[0].find("::") != npos;
  const bool is_this_functor = hooked && parts[0] == site->functor_type && tag == site->work_tag;
  if (names_a_lambda || is_this_functor || (is_long_type && (!hooked || parts[0].find(site->functor_type) != npos))) {
    return MadeUpLabel{std::string(parts[0]), std::string(tag)};
  }
  return std::nullopt;
}

// A tag is mostly declared beside its functor, so the scope that they share is said once.
std::string functor_and_tag(std::string_view functor_type, std::string_view tag_type) {
  std::string functor = short_type(functor_type);
  if (tag_type.empty()) return functor;
  const std::string tag = short_type(tag_type);
  std::size_t shared = 0;
  const std::string scope = functor + "::";
  for (std::size_t i = 0; i < tag.size() && i < scope.size() && tag[i] == scope[i];) {
    const std::size_t next = tag[i] == '<' ? closing_bracket(tag, i) : i;
    if (next == npos || tag.compare(i, next + 1 - i, scope, i, next + 1 - i) != 0) break;
    i = next + 1;
    if (ends_with(std::string_view(tag).substr(0, i), "::")) shared = i;
  }
  return functor + " [" + tag.substr(shared) + "]";
}

}  // namespace

std::string_view without_wrappers(std::string_view type) {
  const auto is_wrapped = [&] {
    return starts_with(type, "Kokkos::Impl::Combined") || starts_with(type, "Kokkos::Impl::CudaFunctorAdapter<");
  };
  for (int depth = 0; depth < 4 && is_wrapped(); ++depth) {
    const std::optional<TemplateText> wrapper = split_template(type);
    if (!wrapper || wrapper->arguments.front().empty()) break;
    type = wrapper->arguments.front();
  }
  return type;
}

std::string short_type(std::string_view type) {
  const std::size_t bounds = ends_with(type, "]") ? type.find('[', type.find_last_not_of("[]0123456789 ") + 1) : npos;
  std::string_view element = trimmed(type.substr(0, bounds));
  take_suffix(element, " const");
  const std::string name = shortened(parse_type(without_wrappers(element)), 2);
  return name.empty() ? std::string(type) : name + std::string(type.substr(std::min(bounds, type.size())));
}

std::string display_name(const Kernel& kernel, const Site* site) {
  const std::string_view label = kernel.label ? std::string_view(*kernel.label) : "";
  const std::optional<MadeUpLabel> made_up = label.empty() ? MadeUpLabel{} : parse_made_up(label, site);
  if (!made_up) return std::string(label);
  if (site != nullptr && !site->functor_type.empty()) return functor_and_tag(site->functor_type, site->work_tag);
  return label.empty() ? "[no label]" : functor_and_tag(made_up->functor, made_up->tag);
}

}  // namespace kstat
