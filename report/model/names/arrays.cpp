#include "model/names/arrays.hpp"

namespace kstat {
namespace {

std::optional<TemplateText> array_class(std::string_view type) {
  std::optional<TemplateText> text = split_template(unqualified(type));
  const bool is_array =
      text && text->arguments.size() >= 2 && (text->name == "std::array" || text->name == "Kokkos::Array");
  return is_array ? text : std::nullopt;
}

}  // namespace

std::vector<std::uint64_t> extents_of(std::string_view type) {
  if (const std::optional<TemplateText> text = array_class(type)) return {leading_number(text->arguments[1])};
  std::vector<std::uint64_t> extents;
  for (std::size_t open = 0; ends_with(type, "]") && (open = type.rfind('[')) != std::string_view::npos;) {
    extents.insert(extents.begin(), leading_number(type.substr(open + 1)));
    type = trimmed(type.substr(0, open));
  }
  if (ends_with(type, "(*)") || ends_with(type, "(&)")) extents.clear();
  return extents;
}

std::string_view element_type_of(std::string_view type) {
  if (const std::optional<TemplateText> text = array_class(type)) return text->arguments[0];
  while (ends_with(type, "]") && type.rfind('[') != std::string_view::npos)
    type = trimmed(type.substr(0, type.rfind('[')));
  return type;
}

bool is_view_type(std::string_view type) {
  return starts_with(unqualified(type), "Kokkos::View<") && ends_with(type, ">");
}

}  // namespace kstat
