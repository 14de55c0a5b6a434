// Functors with random members, of which the kernel reads a known few. Shares no code with kstat.
#pragma once

#include <set>
#include <string>
#include <vector>

namespace kstat::test {

struct RandomFunctors {
  std::string source;
  // For each kernel, by the number in its Id: the paths of the members that it reads, with no subscripts. A member
  // named `ballast` only sets the mechanism.
  std::vector<std::set<std::string>> reads;
};

RandomFunctors random_functors(unsigned seed, int count);

}  // namespace kstat::test
