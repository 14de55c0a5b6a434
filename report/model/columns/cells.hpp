// Short forms for tables' cells and headings.
#pragma once

#include "profile/words.hpp"
#include "render/table.hpp"
#include "render/text_table.hpp"

namespace kstat {

inline constexpr auto left = render::TextTable::Align::left;
inline constexpr auto right = render::TextTable::Align::right;

template <class Enum>
render::Value word_value(Enum value) {
  return render::Value::unless_empty(word(value));
}

}  // namespace kstat
