#pragma once

#include <stdexcept>
#include <string>
#include <system_error>

namespace kstat {

// A fault that the user can act on. Its message says what failed, on what, and what to do.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// Throws "SUBJECT: the system's words for `code`".
[[noreturn]] inline void throw_system_error(const std::string& subject, int code) {
  throw Error(subject + ": " + std::generic_category().message(code));
}

}  // namespace kstat
