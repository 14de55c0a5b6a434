// Functors with random members, of which the kernel reads a known few. Shares no code with kstat.
#pragma once

#include <set>
#include <string>
#include <vector>

namespace kstat::test {

struct RandomKernel {
  // The paths of the members that it reads, with no subscripts. A member named `ballast` only sets the mechanism.
  std::set<std::string> reads;
  bool has_index = false;   // One that is not known until it runs.
  bool is_shifted = false;  // Its indexes have random offsets, signs and strides.
};

struct RandomFunctors {
  std::string source;
  std::vector<RandomKernel> kernels;  // By the number in their Id.
};

RandomFunctors random_functors(unsigned seed, int plain, int shifted);

}  // namespace kstat::test
