// The bytes of its closure that a kernel in PTX reads, with all that it calls.
#pragma once

#include <string_view>
#include <unordered_map>
#include <unordered_set>

#include "read/device/reads/spans.hpp"

namespace kstat::device {

class PtxReader {
 public:
  explicit PtxReader(std::string_view module) : module_(module) {}

  // `kernel` is the module's text from the kernel's name on.
  Reads reads(std::string_view kernel, const Closure& closure);

  // The text after a function's `.func`. Empty if it has no body here.
  std::string_view function(std::string_view name);
  // After `function`: whether the module says that another has it.
  bool is_external(std::string_view name) const { return external_.count(name) != 0; }

 private:
  void find_functions();

  std::string_view module_;
  bool has_functions_ = false;
  std::unordered_map<std::string_view, std::string_view> functions_;
  std::unordered_set<std::string_view> external_;
};

}  // namespace kstat::device
