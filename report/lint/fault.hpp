#pragma once

#include <string>

namespace kstat {

// What a rule found that is about no member.
struct Fault {
  bool is_sure;
  std::string message;
};

}  // namespace kstat
