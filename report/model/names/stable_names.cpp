#include "model/names/stable_names.hpp"

#include <algorithm>

#include "model/names/line_numbers.hpp"
#include "support/npos.hpp"
#include "support/text.hpp"

namespace kstat {
namespace {

void drop_lambda_places(TypeName& type) {
  for (TypeName::Component& component : type.components) {
    if (component.is_lambda) component = {.name = component.file.empty() ? "lambda" : "lambda@" + component.file};
    for (TypeName& argument : component.arguments) drop_lambda_places(argument);
  }
}

// `__FILE__` puts such a path into a label. It starts a word, unlike the slash in "hydro/flux".
std::string without_absolute_folders(std::string text) {
  for (std::size_t at = 0; (at = text.find('/', at)) != npos;) {
    const std::size_t last = text.rfind('/', std::min(text.find_first_of(" :", at), text.size()));
    const bool is_path = last != at && (at == 0 || std::string_view(" :([@=").find(text[at - 1]) != npos);
    if (is_path) text.erase(at, last + 1 - at);
    at += is_path ? 0 : 1;
  }
  return text;
}

std::string without_addresses(std::string text) {
  constexpr std::size_t fewest_digits = 8;
  for (std::size_t at = 0; (at = text.find("0x", at)) != npos; ++at) {
    const std::size_t end = std::min(text.find_first_not_of("0123456789abcdefABCDEF", at + 2), text.size());
    if (end - at >= 2 + fewest_digits) text.replace(at, end - at, "*");
  }
  return text;
}

}  // namespace

std::string stable_name(const TypeName& type) {
  TypeName plain = type;
  drop_lambda_places(plain);
  return printable(whole_name(plain));
}

std::string stable_label(std::string_view label) {
  return printable(without_absolute_folders(split_lines(without_addresses(std::string(label))).rest));
}

}  // namespace kstat
