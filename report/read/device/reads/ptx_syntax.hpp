// PTX's functions and statements, as text.
#pragma once

#include <string_view>
#include <vector>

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

class PtxStatements {
 public:
  explicit PtxStatements(std::string_view body) : body_(body), rest_(body) {}

  // Without its label, its predicate and its semicolon. Empty at the body's end.
  std::string_view next();
  // After the end: whether the body is plain text, and its last brace was there.
  bool was_whole() const;

 private:
  bool skip_what_is_no_statement();

  std::string_view body_;
  std::string_view rest_;
  int depth_ = 0;
  bool has_ended_ = false;
};

}  // namespace kstat::device
