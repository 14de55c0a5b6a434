// PTX's functions and statements, as text.
#pragma once

#include <string_view>
#include <vector>

#include "read/device/decode/text.hpp"

namespace kstat::device {

struct PtxFunction {
  std::string_view name;
  std::vector<std::string_view> results;  // The names of these and of the parameters.
  std::vector<std::string_view> parameters;
  std::string_view body;  // From its opening brace to the module's end. Empty for a declaration.
};

// `text` is what follows `.func` or `.entry`.
PtxFunction ptx_function(std::string_view text);

// The name that a declaration such as `.param .align 8 .b8 name[24]` gives.
std::string_view declared_name(std::string_view declaration);

inline bool is_ptx_location(std::string_view text) {
  return text.size() > 4 && text[0] == '.' && text.substr(1, 3) == "loc" && is_space(text[4]);
}

// A statement may start with a predicate, as `@!%p3`.
inline std::string_view without_guard(std::string_view statement) {
  if (statement.front() == '@') take_word(statement);
  return stripped(statement);
}

class PtxStatements {
 public:
  explicit PtxStatements(std::string_view body) : body_(body), rest_(body) {}

  // A statement without its semicolon, a label with its colon, or a `.loc`. Empty at the body's end.
  std::string_view next();
  // After the end: whether the body is plain text, and its last brace was there.
  bool was_whole() const;

 private:
  std::size_t length_of_next() const;

  std::string_view body_;
  std::string_view rest_;
  int depth_ = 0;
  bool has_ended_ = false;
};

}  // namespace kstat::device
