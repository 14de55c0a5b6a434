#include "classify/lambdas.hpp"

#include <algorithm>
#include <array>
#include <kstat/detail/type_name.hpp>

#include "classify/type_text.hpp"
#include "support/npos.hpp"

namespace kstat {
namespace {

constexpr std::string_view nvcc_wrapper = "__nv_hdl_wrapper_t<";
constexpr std::string_view device_only_wrapper = "__nv_dl_wrapper_t<";
constexpr std::string_view clang_lambda = "(lambda at ";

// How a lambda's name starts, except under nvcc.
constexpr std::array<std::string_view, 7> lambda_starts{"<lambda(", "<lambda>", "{lambda", clang_lambda,
                                                        "'lambda",  "$_",       "lambda ["};

bool starts_wrapper(std::string_view text) {
  return starts_with(text, nvcc_wrapper) || starts_with(text, device_only_wrapper);
}

bool starts_lambda(std::string_view text) {
  return std::any_of(lambda_starts.begin(), lambda_starts.end(), [&](auto start) { return starts_with(text, start); });
}

// What is in the last brackets of `void (*)(int)` or `void (C::*)(int) const`.
std::string_view last_group(std::string_view signature) {
  std::string_view last;
  while (!signature.empty()) {
    const auto group = is_opening_bracket(signature.front()) ? take_group(signature, signature.front()) : std::nullopt;
    if (group) {
      last = *group;
    } else {
      signature.remove_prefix(1);
    }
  }
  return last;
}

// `f`, `&f`, or for a demangled function template `&(void f<int>(int) const)`.
std::string_view function_in_tag(std::string_view function) {
  take_prefix(function, "&");
  if (std::string_view rest = function; const auto inside = take_group(rest, '(')) {
    if (rest.empty()) function = *inside;
  }
  while (take_suffix(function, " const") || take_suffix(function, " &")) continue;
  return split_outside_brackets(function, ' ').back();
}

std::optional<LambdaText> read_wrapper(std::string_view text) {
  const std::vector<std::string_view> arguments = split_template(text).value_or(TemplateText{}).arguments;
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    const std::optional<TemplateText> tag = split_template(arguments[i]);
    if (!tag || !ends_with(tag->name, "_tag") || tag->arguments.size() < 3) continue;
    LambdaText lambda;
    if (starts_with(text, nvcc_wrapper) && i + 1 < arguments.size()) lambda.parameters = last_group(arguments[i + 1]);
    lambda.number = leading_number(tag->arguments.back());
    lambda.shows_number = true;
    lambda.function = function_in_tag(tag->arguments[1]);
    lambda.function_parameters = last_group(tag->arguments[0]);
    return lambda;
  }
  return std::nullopt;
}

// Where the path starts in Clang's `(lambda at PATH:1:2)` or `(unnamed struct at PATH:1:2)`. npos for any other text.
std::size_t start_of_path(std::string_view text) {
  if (!starts_with(text, clang_lambda) && !starts_with(text, "(unnamed ")) return npos;
  const std::size_t at = text.find(" at ");
  return at != npos ? at + 4 : npos;
}

// The colon of the `:LINE:COLUMN)` that ends that path, or npos.
std::size_t end_of_path(std::string_view text, std::size_t start) {
  for (std::size_t line = text.find(':', start); line != npos; line = text.find(':', line + 1)) {
    const std::size_t column = end_of_digits(text, line + 1);
    if (column > line + 1 && text.substr(column, 1) == ":" && text.substr(end_of_digits(text, column + 1), 1) == ")")
      return line;
  }
  return npos;
}

}  // namespace

std::optional<LambdaText> read_lambda(std::string_view text) {
  if (starts_wrapper(text)) return read_wrapper(text);
  LambdaText lambda;
  if (const std::size_t start = start_of_path(text), end = end_of_path(text, start); end != npos) {
    lambda.file = text.substr(start, end - start);
    lambda.line = leading_number(text.substr(end + 1));
    lambda.column = leading_number(text.substr(text.find(':', end + 1) + 1));
    return lambda;
  }
  if (take_prefix(text, "$_")) {
    lambda.number = leading_number(text) + 1;
    return lambda;
  }
  if (take_prefix(text, "'lambda")) {
    lambda.number = starts_with(text, "'") ? 1 : leading_number(text) + 2;
    text.remove_prefix(std::min(end_of_digits(text, 0) + 1, text.size()));
  } else if (!take_prefix(text, "<lambda") && !take_prefix(text, "{lambda")) {
    return std::nullopt;
  }
  take_group(text, '<');
  lambda.parameters = take_group(text, '(').value_or("");
  if (take_prefix(text, "#")) lambda.number = leading_number(text);
  lambda.shows_number = lambda.number != 0;
  return lambda;
}

std::string without_lambda_folders(std::string_view type) {
  std::string kept;
  if (type.find(" at ") == npos) return kept.append(type);
  for (std::size_t open = 0; (open = type.find('(')) != npos;) {
    kept += type.substr(0, open);
    type.remove_prefix(open);
    const std::size_t start = start_of_path(type);
    const std::size_t end = end_of_path(type, start);
    if (end == npos) {
      kept += '(';
    } else {
      kept.append(type.substr(0, start)).append(without_folder(type.substr(start, end - start)));
    }
    type.remove_prefix(end == npos ? 1 : end);
  }
  return kept.append(type);
}

bool is_lambda_type(std::string_view type) {
  type = without_constness(type);
  if (starts_wrapper(type)) return is_nvcc_wrapper_type(type);
  return ends_with(type, "<lambda>") || detail::names_a_lambda({type.data(), type.size()});
}

bool is_nvcc_wrapper_type(std::string_view type) {
  type = without_constness(type);
  return starts_wrapper(type) && std::string_view("]*&").find(type.back()) == npos;
}

bool is_device_only_wrapper_type(std::string_view type) { return starts_with(unqualified(type), device_only_wrapper); }

std::string_view wrapper_that_calls(std::string_view function) {
  if (!starts_with(function, "__nv_hdl_wrapper_t<") || !ends_with(function, "::do_call")) return {};
  return function.substr(0, closing_bracket(function, function.find('<')) + 1);
}

bool is_nvcc_array_type(std::string_view type) { return starts_with(unqualified(type), "__nv_lambda_array_wrapper<"); }

bool mentions_lambda(std::string_view type) {
  return mentions_nvcc_wrapper(type) ||
         std::any_of(lambda_starts.begin(), lambda_starts.end(), [&](auto start) { return type.find(start) != npos; });
}

bool mentions_nvcc_wrapper(std::string_view name) { return name.find("dl_wrapper_t") != npos; }

bool hides_lambdas_function(std::string_view type) {
  return mentions_nvcc_wrapper(type) || type.find(clang_lambda) != npos;
}

bool may_mention_two_lambdas(std::string_view type) {
  const std::size_t first = type.find("lambda");
  return mentions_nvcc_wrapper(type) || type.find("$_") != npos ||
         (first != npos && type.find("lambda", first + 1) != npos);
}

std::uint64_t count_lambdas(std::string_view type) {
  std::uint64_t count = 0;
  for (std::size_t at = 0; at < type.size(); ++at) {
    const char first = type[at];
    if (first >= 'A' && first <= 'z' && first != '_' && first != 'l') continue;  // Most can start none of these.
    const std::string_view rest = type.substr(at);
    if (starts_wrapper(rest)) {
      ++count;  // Its captures are among its arguments, so those are searched too.
    } else if (starts_lambda(rest)) {
      at = rest.front() == '$' ? end_of_digits(type, at + 2) - 1 : closing_bracket(type, at);
      if (at == npos) break;
      if (!starts_with(type.substr(at + 1), "::")) ++count;
    } else if (rest.front() == '(' || starts_with(rest, "__nv_dl_tag<")) {
      at = closing_bracket(type, at);
      if (at == npos) break;
    }
  }
  return count;
}

}  // namespace kstat
