#include "classify/type_name.hpp"

#include <algorithm>
#include <array>
#include <optional>

#include "classify/type_text.hpp"
#include "model/names/spelling.hpp"
#include "support/npos.hpp"

namespace kstat {
namespace {

using Step = TypeName::Step;

constexpr int deepest = 24;  // Below this, a type is one step with its text.
constexpr std::string_view digits = "0123456789";

template <std::size_t N>
bool is_among(std::string_view word, const std::array<std::string_view, N>& words) {
  return std::find(words.begin(), words.end(), word) != words.end();
}

bool take_prefix(std::string_view& text, std::string_view prefix) {
  if (!starts_with(text, prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

bool take_suffix(std::string_view& text, std::string_view suffix) {
  if (!ends_with(text, suffix)) return false;
  text = trimmed(text.substr(0, text.size() - suffix.size()));
  return true;
}

// The inside of the brackets that `text` starts with, which are then taken off it.
std::optional<std::string_view> take_group(std::string_view& text, char opening) {
  const std::size_t close = !text.empty() && text.front() == opening ? closing_bracket(text, 0) : npos;
  if (close == npos) return std::nullopt;
  const std::string_view inside = text.substr(1, close - 1);
  text = trimmed(text.substr(close + 1));
  return inside;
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
  for (const std::string_view part : split_outside_brackets(text, ',')) types.push_back(parse(part, depth + 1));
  return types;
}

// Those of `void (*)(int)` or `void (C::*)(int) const`.
std::vector<TypeName> parameters_of(std::string_view signature, int depth) {
  std::string_view last;
  while (!signature.empty()) {
    const auto group = is_opening_bracket(signature.front()) ? take_group(signature, signature.front()) : std::nullopt;
    group ? void(last = *group) : signature.remove_prefix(1);
  }
  return parse_list(last, depth);
}

// GCC's `<lambda(int)>`, the demangler's `{lambda(int)#2}`, and Clang's `$_1` and `(lambda at FILE:LINE:COLUMN)`.
std::optional<Step> parse_lambda(std::string_view text, int depth) {
  Step lambda;
  lambda.is_lambda = true;
  if (take_prefix(text, "$_")) {
    lambda.number = leading_number(text) + 1;
  } else if (starts_with(text, "(lambda at ")) {
    text = text.substr(0, text.rfind(':'));
    lambda.place = text.substr(std::max(text.rfind('/') + 1, sizeof("(lambda at")));
  } else if (take_prefix(text, "<lambda") || take_prefix(text, "{lambda")) {
    take_group(text, '<');
    lambda.parameters = parse_list(take_group(text, '(').value_or(""), depth);
    lambda.shows_number = take_prefix(text, "#");
    if (lambda.shows_number) lambda.number = leading_number(text);
  } else {
    return std::nullopt;
  }
  return lambda;
}

Step parse_step(std::string_view text, int depth) {
  if (std::optional<Step> lambda = parse_lambda(text, depth)) return std::move(*lambda);
  std::size_t end = text.find_first_of("<([");
  if (starts_with(text, "operator") && end == sizeof("operator") - 1) end = text.find_first_of("<(", end + 2);
  if (end == npos) return {plain_word(text)};
  Step step{std::string(trimmed(text.substr(0, end)))};
  std::string_view rest = text.substr(end);
  while (starts_with(rest, "[abi:") && take_group(rest, '[')) continue;
  step.arguments = parse_list(take_group(rest, '<').value_or(""), depth);
  if (const std::optional<std::string_view> parameters = take_group(rest, '(')) {
    step.is_function = true;
    step.parameters = parse_list(*parameters, depth);
    while (take_suffix(rest, "const") || take_suffix(rest, "&")) continue;
  }
  if (step.name.empty() || !rest.empty()) return {std::string(text)};
  return step;
}

// `__nv_hdl_wrapper_t<…, __nv_dl_tag<SIGNATURE, FUNCTION, NUMBER>, CALL, CAPTURES…>`. Only one for host and device
// has a CALL.
std::optional<TypeName> parse_wrapper(std::string_view text, int depth) {
  if (!starts_with(text, "__nv_")) return std::nullopt;
  const std::vector<std::string_view> arguments = split_template(text).value_or(TemplateText{}).arguments;
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    const std::optional<TemplateText> tag = split_template(arguments[i]);
    if (!tag || !ends_with(tag->name, "_tag") || tag->arguments.size() < 3) continue;
    std::string_view function = tag->arguments[1];
    take_prefix(function, "&");
    if (std::string_view whole = function; const auto inside = take_group(whole, '(')) {
      if (whole.empty()) function = *inside;
    }
    while (take_suffix(function, " const") || take_suffix(function, " &")) continue;
    // A demangled function template has its return type before it.
    TypeName type = parse(split_outside_brackets(function, ' ').back(), depth + 1);
    if (!type.steps.empty() && !type.steps.back().is_function) {
      type.steps.back().is_function = true;
      type.steps.back().parameters = parameters_of(tag->arguments[0], depth);
    }
    Step& lambda = type.steps.emplace_back();
    lambda.is_lambda = lambda.shows_number = true;
    lambda.number = leading_number(tag->arguments.back());
    if (starts_with(text, "__nv_hdl") && i + 1 < arguments.size()) {
      lambda.parameters = parameters_of(arguments[i + 1], depth);
    }
    return type;
  }
  return std::nullopt;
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

TypeName parse(std::string_view text, int depth) {
  text = trimmed(text);
  TypeName type;
  std::string qualifiers = take_qualifiers(text);
  const bool is_cast = starts_with(text, "(") && !ends_with(text, ")") && closing_bracket(text, 0) == text.rfind(')') &&
                       text.find(")::") == npos;
  if (depth > deepest || is_cast) {
    type.steps.push_back({std::string(text)});
  } else if (std::optional<TypeName> lambda = parse_wrapper(text, depth)) {
    type = std::move(*lambda);
  } else {
    constexpr std::array<std::string_view, 3> anonymous{"(anonymous namespace)", "{anonymous}", "<unnamed>"};
    constexpr std::array<std::string_view, 3> inlined{"", "__cxx11", "__1"};
    for (const std::string_view part : split_outside_brackets(text, ':')) {
      if (is_among(part, anonymous) || starts_with(part, "_GLOBAL__N_")) {
        type.is_local = true;
      } else if (!is_among(part, inlined)) {
        type.steps.push_back(parse_step(part, depth));
      }
    }
  }
  // A mangled name has no parameters for main.
  if (type.steps.size() > 1 && type.steps.front().name == "main") type.steps.front() = {"main", {}, {}, true};
  type.qualifiers = std::move(qualifiers);
  return type;
}

// The one word for a type of Kokkos that differs between a host build and a GPU build. Empty for any other.
std::string_view neutral_word(const TypeName& type, Detail detail) {
  if (!type.is_in("Kokkos")) return {};
  constexpr std::array<std::string_view, 7> spaces{"Serial", "OpenMP", "Threads", "HPX", "Cuda", "HIP", "SYCL"};
  constexpr std::array<std::string_view, 4> memories{"HostSpace", "CudaSpace", "HIPSpace", "SYCLDeviceUSMSpace"};
  const std::string& name = type.steps.back().name;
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
  for (const Step& step : type.steps) {
    if (&step != &type.steps.front()) text += "::";
    text += step.is_lambda ? "lambda" : step.name;
    if (!step.place.empty()) text.append("@").append(step.place, 0, step.place.rfind(':'));
    if (detail.arguments) spell_list(step.arguments, '<', '>');
    if (detail.parameters) spell_list(step.parameters, '(', ')');
  }
  text += type.qualifiers;
}

bool is_cast(const TypeName& type) { return type.steps.size() == 1 && starts_with(type.steps.front().name, "("); }

}  // namespace

TypeName parse_type(std::string_view text) { return parse(without_file_scopes(text), 0); }

std::string canonical(const TypeName& type, Detail detail) {
  std::string text;
  spell(type, detail, text);
  return text;
}

std::vector<std::uint64_t> lambda_numbers(const TypeName& type) {
  std::vector<std::uint64_t> numbers;
  for (const Step& step : type.steps) {
    for (const TypeName& argument : step.arguments) {
      for (const std::uint64_t number : lambda_numbers(argument)) numbers.push_back(number);
    }
    if (step.is_lambda) numbers.push_back(step.number);
  }
  return numbers;
}

bool may_be_same(const TypeName& a, const TypeName& b) {
  if (is_cast(a) != is_cast(b)) return true;
  if (a.is_lambda() && b.is_lambda() && (a.steps.size() == 1 || b.steps.size() == 1)) return true;
  const auto same_step = [](const Step& x, const Step& y) {
    const auto shared = static_cast<std::ptrdiff_t>(std::min(x.arguments.size(), y.arguments.size()));
    return x.name == y.name &&
           std::equal(x.arguments.begin(), x.arguments.begin() + shared, y.arguments.begin(), may_be_same);
  };
  // An array's bounds are spelled with a space or without, and with its `const` on either side.
  const auto is_array = [](const TypeName& type) {
    return !type.steps.empty() && ends_with(type.steps.back().name, "]");
  };
  return (is_array(a) && is_array(b)) ||
         (a.qualifiers == b.qualifiers &&
          std::equal(a.steps.begin(), a.steps.end(), b.steps.begin(), b.steps.end(), same_step));
}

}  // namespace kstat
