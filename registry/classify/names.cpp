#include "classify/names.hpp"

#include "classify/demangle.hpp"
#include "classify/type_text.hpp"
#include "support/npos.hpp"

namespace kstat {
namespace {

constexpr std::size_t longest_kept_arguments = 28;

// `__nv_hdl_wrapper_t<…, __nv_dl_tag<SIGNATURE, FUNCTION, NUMBER>, …>` becomes `FUNCTION::{lambda#NUMBER}`.
std::optional<std::string> unwrap_extended_lambda(std::string_view type) {
  if (!starts_with(type, "__nv_")) return std::nullopt;
  for (const std::string_view argument : split_template(type).value_or(TemplateText{}).arguments) {
    const std::optional<TemplateText> tag = split_template(argument);
    if (!tag || !ends_with(tag->name, "_tag") || tag->arguments.size() < 3) continue;
    std::string_view function = tag->arguments[1];
    if (starts_with(function, "&")) function.remove_prefix(1);
    if (starts_with(function, "(") && closing_bracket(function, 0) == function.size() - 1) {
      function = function.substr(1, function.size() - 2);
    }
    // A demangled function template has its return type before it, and may have `const` after it.
    if (ends_with(function, " const")) function.remove_suffix(6);
    const std::string_view number = tag->arguments.back();
    return std::string(split_outside_brackets(function, ' ').back()) + "::{lambda#" +
           std::string(number.substr(0, number.find_first_not_of("0123456789"))) + "}";
  }
  return std::nullopt;
}

std::string shortened(std::string_view type, int lambdas_to_open);

// A helper such as `par_for` has one name for all its callers, so the lambda that it was given says whose kernel it is.
std::string lambda_among(std::string_view arguments, int lambdas_to_open) {
  if (lambdas_to_open == 0) return "…";
  for (const std::string_view argument : split_outside_brackets(arguments, ',')) {
    if (argument.find("lambda") == npos && !starts_with(argument, "__nv_")) continue;
    std::string name = shortened(argument, lambdas_to_open - 1);
    const std::string_view last = split_outside_brackets(name, ':').back();
    if (last == "lambda" || starts_with(last, "lambda#") || starts_with(name, "lambda@")) return name;
  }
  return "…";
}

// What stays of one bracketed group, brackets included.
std::string short_group(std::string_view group, int lambdas_to_open) {
  const std::string_view inside = group.substr(1, group.size() - 2);
  if (starts_with(group, "(lambda at ")) {
    const std::string_view place = inside.substr(inside.find_last_of("/ ") + 1);
    return "lambda@" + std::string(place.substr(0, place.rfind(':')));
  }
  if (starts_with(group, "<lambda(")) return "lambda";
  if (starts_with(group, "{lambda")) {
    const std::size_t number = inside.rfind('#');
    return "lambda" + std::string(number == npos ? "" : inside.substr(number));
  }
  if (starts_with(group, "(unnamed ") || starts_with(group, "<unnamed ")) return "unnamed";
  if (group.front() == '[' && !inside.empty() && inside.find_first_not_of("0123456789") == npos)
    return std::string(group);
  if (group.front() != '<') return {};
  const bool is_short = inside.size() <= longest_kept_arguments;
  return '<' + (is_short ? std::string(trimmed(inside)) : lambda_among(inside, lambdas_to_open)) + '>';
}

void erase_all(std::string& text, std::string_view part) {
  std::string kept;
  std::size_t from = 0;
  for (std::size_t found = 0; (found = text.find(part, from)) != npos; from = found + part.size()) {
    kept.append(text, from, found - from);
  }
  if (from != 0) text = kept.append(text, from);
}

std::string shortened(std::string_view type, int lambdas_to_open) {
  type = without_wrappers(type);
  std::string text = unwrap_extended_lambda(type).value_or(std::string(type));
  for (const char* noise : {"(anonymous namespace)::", "{anonymous}::", "<unnamed>::"}) erase_all(text, noise);

  std::string result;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (!is_opening_bracket(text[i]) || ends_with(result, "operator")) {
      result += text[i];
      continue;
    }
    const std::size_t close = closing_bracket(text, i);
    if (close == npos) return result.append(text, i);
    result += short_group(std::string_view(text).substr(i, close + 1 - i), lambdas_to_open);
    i = close;
  }
  for (const char* noise : {" const", " mutable"}) erase_all(result, noise);
  return result.empty() ? std::string(type) : result;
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
  const bool names_a_lambda = parts[0].find("<lambda(") != npos || parts[0].find("(lambda at ") != npos;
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
  for (int depth = 0; depth < 4 && starts_with(type, "Kokkos::Impl::Combined"); ++depth) {
    const std::optional<TemplateText> wrapper = split_template(type);
    if (!wrapper || wrapper->arguments.front().empty()) break;
    type = wrapper->arguments.front();
  }
  return type;
}

std::string short_type(std::string_view type) { return shortened(type, 2); }

std::string display_name(const Kernel& kernel, const Site* site) {
  const std::string_view label = kernel.label ? std::string_view(*kernel.label) : "";
  const std::optional<MadeUpLabel> made_up = label.empty() ? MadeUpLabel{} : parse_made_up(label, site);
  if (!made_up) return std::string(label);
  if (site != nullptr && !site->functor_type.empty()) return functor_and_tag(site->functor_type, site->work_tag);
  return label.empty() ? "[no label]" : functor_and_tag(made_up->functor, made_up->tag);
}

}  // namespace kstat
