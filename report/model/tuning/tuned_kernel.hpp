// What a tuning header keeps of each kernel that a rule was written for, so that a later build can be held to it.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "profile/profile.hpp"

namespace kstat {

// The most threads that the registers allow in a block, by architecture.
using Blocks = std::map<std::string, std::uint64_t>;

// Kokkos fits a range's block to the registers, and launch bounds, which HIP always has, fit the registers to the
// block.
bool registers_limit_block(const Site& site);

// Empty unless it is known for all the machine code.
Blocks largest_blocks(const std::vector<DeviceCode>& code);

// Whether lint's cannot-launch would now refuse a tile or team that fitted earlier, on any architecture that both have.
bool has_smaller_block(const Site& site, const Blocks& now, const Blocks& earlier);

// A hash of its functor's and work tag's names. It leaves out the lambdas' numbers, which an edit nearby changes. Empty
// where no device symbol gave the names, since compilers spell them in other ways.
std::string name_hash_of(const Site& site);

struct TunedKernel {
  std::string name_hash;
  Blocks blocks = {};  // Under Kokkos's own choice. Empty where registers do not limit it.
};

// The argument of KSTAT_FOR, as `3fa9c01e sm_90:640`.
std::string tuned_kernel_text(const TunedKernel& kernel);
TunedKernel parse_tuned_kernel(std::string_view text);

namespace note {
// A KSTAT_FOR's argument comes after it, then a comma, and then its rule's text. Its value is how often the rule has
// it.
inline constexpr const char* tuned_kernel = "tuned_kernel:";
}  // namespace note

}  // namespace kstat
