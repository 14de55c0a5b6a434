// Lets a test program say what kstat should report, from the language's own operators and the program's own counters.
#pragma once

#include <cstdio>
#include <map>
#include <string>
#include <type_traits>

namespace expect {

// What the source of a dispatch says about it, in the words of the CSV.
struct Written {
  const char* pattern;
  const char* policy;
  bool is_lambda;
  const char* work_tag = "";
  const char* hint = "none";
  const char* launch_bounds = "";
};

struct Row {
  std::string facts;
  long launches = 0;
};

inline std::map<std::string, Row>& rows() {
  static std::map<std::string, Row> all;
  return all;
}

inline std::string word(bool value) { return value ? "true" : "false"; }

// Calls `dispatch` with the label and the functor, a number of times that differs from kernel to kernel.
template <class F, class Dispatch>
void launch(const std::string& label, const Written& written, const F& functor, const Dispatch& dispatch) {
  Row& row = rows()[label];
  row.facts = std::to_string(sizeof(F));
  for (const std::string& fact :
       {std::to_string(alignof(F)), word(std::is_trivially_copyable_v<F>), word(std::is_trivially_destructible_v<F>),
        word(std::is_standard_layout_v<F>), word(std::is_empty_v<F>), word(written.is_lambda),
        std::string(written.pattern), std::string(written.policy), std::string(written.work_tag),
        std::string(written.hint), std::string(written.launch_bounds)}) {
    row.facts += "|" + fact;
  }
  for (std::size_t i = 0; i <= rows().size() % 7; ++i) {
    dispatch(label, functor);
    ++row.launches;
  }
}

inline void result(const std::string& label, double value) { std::printf("result|%s|%.17g\n", label.c_str(), value); }

inline void print_rows() {
  for (const auto& [label, row] : rows())
    std::printf("row|%s|%s|%ld\n", label.c_str(), row.facts.c_str(), row.launches);
}

}  // namespace expect
