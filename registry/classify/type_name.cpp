#include "classify/type_name.hpp"

#include <algorithm>
#include <array>
#include <optional>

#include "classify/lambdas.hpp"
#include "classify/type_text.hpp"
#include "support/npos.hpp"

namespace kstat {
namespace {

using Component = TypeName::Component;

constexpr int deepest = 24;  // Below this, a type is one component with its text.
constexpr std::string_view digits = "0123456789";

template <std::size_t N>
bool is_among(std::string_view word, const std::array<std::string_view, N>& words) {
  return std::find(words.begin(), words.end(), word) != words.end();
}

// GCC's `long unsigned int` is the demangler's `unsigned long`, and its `5` the demangler's `5ul`.
std::string plain_word(std::string_view text) {
  if (text.find_first_not_of("-0123456789ul") == npos && text.find_first_of(digits) <= 1) {
    return std::string(text.substr(0, text.find_first_of("ul")));
  }
  if (!starts_with(text, "long ") && !starts_with(text, "short ")) return std::string(text);
  take_suffix(text, " int");
  const bool is_unsigned = take_suffix(text, " unsigned");
  return (is_unsigned ? "unsigned " : "") + std::string(text);
}

TypeName parse(std::string_view text, int depth);

std::vector<TypeName> parse_list(std::string_view text, int depth) {
  std::vector<TypeName> types;
  if (trimmed(text).empty()) return types;
  const std::vector<std::string_view> parts = split_outside_brackets(text, ',');
  types.reserve(parts.size());
  for (const std::string_view part : parts) types.push_back(parse(part, depth + 1));
  return types;
}

Component lambda_component(const LambdaText& lambda, int depth) {
  return {.name = {},
          .parameters = parse_list(lambda.parameters, depth),
          .is_lambda = true,
          .shows_number = lambda.shows_number,
          .number = lambda.number,
          .file = std::string(lambda.file),
          .line = lambda.line,
          .column = lambda.column};
}

Component parse_component(std::string_view text, int depth) {
  const std::optional<LambdaText> lambda = is_nvcc_wrapper_type(text) ? std::nullopt : read_lambda(text);
  if (lambda) return lambda_component(*lambda, depth);
  std::size_t end = text.find_first_of("<([");
  if (starts_with(text, "operator") && end == sizeof("operator") - 1) end = text.find_first_of("<(", end + 2);
  if (end == npos) return {plain_word(text)};
  Component component{std::string(trimmed(text.substr(0, end)))};
  std::string_view rest = text.substr(end);
  while (starts_with(rest, "[abi:") && take_group(rest, '[')) continue;
  component.arguments = parse_list(take_group(rest, '<').value_or(""), depth);
  if (const std::optional<std::string_view> parameters = take_group(rest, '(')) {
    component.is_function = true;
    component.parameters = parse_list(*parameters, depth);
    while (take_suffix(rest, "const") || take_suffix(rest, "&")) continue;
  }
  if (component.name.empty() || !rest.empty()) return {std::string(text)};
  return component;
}

std::optional<TypeName> parse_nvcc_wrapper(std::string_view text, int depth) {
  const std::optional<LambdaText> lambda = is_nvcc_wrapper_type(text) ? read_lambda(text) : std::nullopt;
  if (!lambda) return std::nullopt;
  TypeName type = parse(lambda->function, depth + 1);
  if (!type.components.empty() && !type.components.back().is_function) {
    type.components.back().is_function = true;
    type.components.back().parameters = parse_list(lambda->function_parameters, depth);
  }
  type.components.push_back(lambda_component(*lambda, depth));
  return type;
}

// LLVM's demangler starts a name that is local to a function template with that function's result: `T* f<T>()::Local`.
std::string_view without_result_type(std::string_view text) {
  if (text.find(">(") == npos) return text;
  for (const std::string_view word : split_outside_brackets(text, ' ')) {
    if (word.empty()) continue;
    const auto offset = static_cast<std::size_t>(word.data() - text.data());
    for (const std::string_view part : split_outside_brackets(word, ':')) {
      if (starts_with(part, "operator")) return text.substr(offset);  // Its own name may have a space.
      const bool is_function = ends_with(part, ")") && !starts_with(part, "(") && !starts_with(part, "decltype");
      if (is_function) return part.data() + part.size() < text.data() + text.size() ? text.substr(offset) : text;
    }
  }
  return text;
}

// In the demangler's order, wherever the compiler put them.
std::string take_qualifiers(std::string_view& text) {
  const bool is_const = take_prefix(text, "const ");
  std::string qualifiers;
  for (bool took = true; took;) {
    took = false;
    for (const std::string_view qualifier : {"*", "&", " const", " mutable"}) {
      if (!take_suffix(text, qualifier)) continue;
      took = true;
      if (qualifier != " mutable") qualifiers.insert(0, trimmed(qualifier));
    }
  }
  return (is_const ? "const" : "") + qualifiers;
}

// As `&F::operator()`, `F [2]`, `int F::*` without its star, or `void (*)(F)`.
bool is_declarator(std::string_view text) {
  if (starts_with(text, "&") || ends_with(text, "]") || ends_with(text, "::")) return true;
  if (!ends_with(text, ")")) return false;
  const std::string_view last = split_outside_brackets(split_outside_brackets(text, ' ').back(), ':').back();
  return !read_lambda(last);
}

TypeName parse(std::string_view text, int depth) {
  text = trimmed(text);
  TypeName type;
  std::string qualifiers = take_qualifiers(text);
  const bool is_cast = starts_with(text, "(") && !ends_with(text, ")") && closing_bracket(text, 0) == text.rfind(')') &&
                       text.find(")::") == npos;
  if (depth > deepest || is_cast) {
    type.components.push_back({std::string(text)});
  } else if (std::optional<TypeName> lambda = parse_nvcc_wrapper(text, depth)) {
    type = std::move(*lambda);
  } else {
    constexpr std::array<std::string_view, 3> anonymous{"(anonymous namespace)", "{anonymous}", "<unnamed>"};
    constexpr std::array<std::string_view, 3> inlined{"", "__cxx11", "__1"};
    const std::vector<std::string_view> parts = split_outside_brackets(without_result_type(text), ':');
    type.components.reserve(parts.size() / 2 + 1);  // There is an empty part in each `::`.
    for (const std::string_view part : parts) {
      if (is_among(part, anonymous) || starts_with(part, "_GLOBAL__N_")) {
        type.is_local = true;
      } else if (!is_among(part, inlined)) {
        type.components.push_back(parse_component(part, depth));
      }
    }
  }
  // A mangled name has no parameters for main.
  if (type.components.size() > 1 && type.components.front().name == "main")
    type.components.front() = {.name = "main", .is_function = true};
  type.qualifiers = std::move(qualifiers);
  type.is_made_from_lambda = depth > 0 && is_declarator(text) && mentions_lambda(text);
  return type;
}

// The one word for a type whose name differs between the host and a GPU. Empty for any other.
std::string_view neutral_word(const TypeName& type, Detail detail) {
  if (type.is_made_from_lambda && !detail.types_made_from_lambdas) return "@made-from-lambda";
  if (!type.is_in("Kokkos")) return {};
  constexpr std::array<std::string_view, 7> spaces{"Serial", "OpenMP", "Threads", "HPX", "Cuda", "HIP", "SYCL"};
  constexpr std::array<std::string_view, 4> memories{"HostSpace", "CudaSpace", "HIPSpace", "SYCLDeviceUSMSpace"};
  const std::string& name = type.components.back().name;
  if (!detail.spaces && is_among(name, spaces)) return "@space";
  if (!detail.spaces && is_among(name, memories)) return "@memory";
  return !detail.layouts && (name == "LayoutLeft" || name == "LayoutRight") ? "@layout" : "";
}

void spell(const TypeName& type, Detail detail, std::string& text) {
  if (const std::string_view word = neutral_word(type, detail); !word.empty()) {
    text += word;
    return;
  }
  const auto spell_list = [&](const std::vector<TypeName>& types, char opening, char closing) {
    for (const TypeName& one : types) spell(one, detail, text += &one == &types.front() ? opening : ',');
    if (!types.empty()) text += closing;
  };
  for (const Component& component : type.components) {
    if (&component != &type.components.front()) text += "::";
    text += component.is_lambda ? "lambda" : component.name;
    if (!component.file.empty()) text.append("@").append(component.file);
    if (detail.arguments) spell_list(component.arguments, '<', '>');
    if (detail.parameters) spell_list(component.parameters, '(', ')');
  }
  text += type.qualifiers;
}

}  // namespace

bool TypeName::is_cast() const { return components.size() == 1 && starts_with(components.front().name, "("); }

TypeName parse_type(std::string_view text) { return parse(without_file_scopes(without_lambda_folders(text)), 0); }

std::string canonical(const TypeName& type, Detail detail) {
  std::string text;
  spell(type, detail, text);
  return text;
}

std::string own_name(const Component& component) {
  if (!component.is_lambda) return component.name;
  if (!component.file.empty()) return "lambda@" + component.file + ':' + std::to_string(component.line);
  return component.shows_number ? "lambda#" + std::to_string(component.number) : "lambda";
}

std::string with_qualifiers(std::string name, std::string_view qualifiers) {
  if (take_prefix(qualifiers, "const")) name.insert(0, "const ");
  return name.append(qualifiers);
}

std::string whole_arguments(const Component& component) {
  std::string text;
  for (const TypeName& argument : component.arguments) text += (text.empty() ? "" : ", ") + whole_name(argument);
  return text;
}

std::string whole_name(const TypeName& type) {
  if (type.is_made_from_lambda) return left_out;
  std::string text;
  for (const Component& component : type.components) {
    text += (text.empty() ? "" : "::") + own_name(component);
    if (!component.arguments.empty()) text += '<' + whole_arguments(component) + '>';
  }
  return with_qualifiers(std::move(text), type.qualifiers);
}

std::vector<std::uint64_t> lambda_numbers(const TypeName& type) {
  std::vector<std::uint64_t> numbers;
  if (type.is_made_from_lambda) return numbers;
  for (const Component& component : type.components) {
    for (const TypeName& argument : component.arguments) {
      for (const std::uint64_t number : lambda_numbers(argument)) numbers.push_back(number);
    }
    if (component.is_lambda) numbers.push_back(component.number);
  }
  return numbers;
}

bool may_be_same(const TypeName& a, const TypeName& b) {
  if (a.is_cast() != b.is_cast() || (a.is_made_from_lambda && b.is_made_from_lambda)) return true;
  if (a.is_lambda() && b.is_lambda() && (a.components.size() == 1 || b.components.size() == 1)) return true;
  const auto same_component = [](const Component& x, const Component& y) {
    const auto shared = static_cast<std::ptrdiff_t>(std::min(x.arguments.size(), y.arguments.size()));
    return x.name == y.name &&
           std::equal(x.arguments.begin(), x.arguments.begin() + shared, y.arguments.begin(), may_be_same);
  };
  // An array's bounds are spelled with a space or without, and with its `const` on either side.
  const auto is_array = [](const TypeName& type) {
    return !type.components.empty() && ends_with(type.components.back().name, "]");
  };
  return (is_array(a) && is_array(b)) ||
         (a.qualifiers == b.qualifiers && std::equal(a.components.begin(), a.components.end(), b.components.begin(),
                                                     b.components.end(), same_component));
}

std::string without_file_scopes(std::string_view name) {
  std::string kept;
  for (std::size_t at = 0, end = 0; (at = name.find("_INTERNAL_")) != npos && (end = name.find("::", at)) != npos;) {
    const bool is_whole_name = at == 0 || std::string_view("<(& ").find(name[at - 1]) != npos;
    kept += name.substr(0, is_whole_name ? at : end + 2);
    name.remove_prefix(end + 2);
  }
  return kept.append(name);
}

}  // namespace kstat
