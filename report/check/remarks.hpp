// What a comparison shows that fails nothing: new kernels, improvements and the size of the code.
#pragma once

#include "check/check.hpp"

namespace kstat {

struct Remarks {
  std::vector<std::string> lines;
  bool has_improvement = false;
};

Remarks remarks_of(const CheckResult& result);

}  // namespace kstat
