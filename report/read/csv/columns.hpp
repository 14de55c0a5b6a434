// What one kind of typed file holds.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace kstat::input {

enum class Holds {
  name,  // Or a pattern.
  note,  // Any text.
  rest,  // Any text. As the last column it takes the rest of the line, separators too, unless it is quoted.
  word,
  whole,
  decimal,
};

struct Column {
  std::string name;  // As `as_name` gives it.
  Holds holds = Holds::name;
  bool required = false;
  std::vector<std::string_view> words{};
  // A smaller number, before a comma and three digits, is more likely the thousands of a larger one. 0 where
  // no number is so large.
  unsigned least_usual = 8;

  bool holds_numbers() const { return holds == Holds::whole || holds == Holds::decimal; }
};

// A policy takes 32 bytes of a closure.
inline constexpr unsigned least_usual_closure = 33;

struct Columns {
  std::vector<Column> known;
  bool others_allowed = false;
};

}  // namespace kstat::input
