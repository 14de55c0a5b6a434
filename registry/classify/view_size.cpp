#include "classify/view_size.hpp"

#include <algorithm>

#include "classify/type_text.hpp"

namespace kstat {
namespace {

constexpr std::uint64_t bytes_per_word = 8;

// The allocation's record and the data's address, then the extents and strides. From three on, extents have 32 bits.
std::uint64_t legacy_words(ViewShape shape) {
  const std::uint64_t extents = shape.dynamic_rank <= 2 ? shape.dynamic_rank : (shape.dynamic_rank + 1) / 2;
  const bool is_padded = shape.rank >= 2 && shape.dynamic_rank != 0;
  const std::uint64_t strides = shape.is_strided ? shape.rank : static_cast<std::uint64_t>(is_padded);
  return 2 + std::max<std::uint64_t>(extents, 1) + strides;
}

// An unmanaged View has no record here, and every extent has 64 bits.
std::uint64_t mdspan_words(ViewShape shape, bool nvcc) {
  const std::uint64_t handle = shape.is_unmanaged ? 1 : 2;
  const std::uint64_t extents = shape.dynamic_rank;
  if (shape.is_strided) {
    const std::uint64_t empty_members = extents == 0 && shape.rank != 0 ? 2 : 1;
    return handle + extents + shape.rank + (nvcc ? empty_members : 0);
  }
  if (extents == 0 && shape.rank <= 1) return handle + 1;
  return handle + std::max<std::uint64_t>(extents, 1) + (nvcc ? 2 : 1);
}

// Spelled `MemoryTraits<1>`, `<1U>` or `<(unsigned int)1>`. The lowest bit is Unmanaged.
bool names_unmanaged(std::string_view argument) {
  const std::size_t digit = argument.find_last_of("0123456789");
  return starts_with(argument, "Kokkos::MemoryTraits<") && digit != std::string_view::npos &&
         (argument[digit] - '0') % 2 == 1;
}

}  // namespace

std::uint64_t view_size(ViewShape shape, ViewLayout layout) {
  const bool nvcc = layout == ViewLayout::mdspan_under_nvcc;
  return bytes_per_word * (layout == ViewLayout::legacy ? legacy_words(shape) : mdspan_words(shape, nvcc));
}

std::optional<ViewShape> view_shape(std::string_view type) {
  const std::optional<TemplateText> text = split_template(type);
  if (!text) return std::nullopt;
  // The value's own type may have stars and bounds in its template arguments.
  std::string_view data = text->arguments.front();
  data.remove_prefix(data.rfind('>') + 1);
  const auto count = [&](char sign) { return static_cast<std::uint32_t>(std::count(data.begin(), data.end(), sign)); };
  ViewShape shape{count('*') + count('['), count('*')};
  for (const std::string_view argument : text->arguments) {
    shape.is_strided = shape.is_strided || argument == "Kokkos::LayoutStride";
    shape.is_unmanaged = shape.is_unmanaged || names_unmanaged(argument);
  }
  return shape;
}

}  // namespace kstat
