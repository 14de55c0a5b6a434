#include "profile/ids.hpp"

#include <kstat/detail/type_name.hpp>

namespace kstat {

// The finaliser of SplitMix64, which lets any bit of the input change the first digits of an ID.
Hasher& Hasher::add(std::uint64_t number) {
  state_ = (state_ ^ number) + 0x9e3779b97f4a7c15;
  state_ = (state_ ^ state_ >> 30U) * 0xbf58476d1ce4e5b9;
  state_ = (state_ ^ state_ >> 27U) * 0x94d049bb133111eb;
  state_ ^= state_ >> 31U;
  return *this;
}

Hasher& Hasher::add(std::string_view bytes) {
  return add(bytes.size()).add(detail::fnv1a({bytes.data(), bytes.size()}));
}

Id Hasher::id() const { return state_; }

Id site_id(std::string_view bytes, std::uint64_t offset) { return Hasher().add(bytes).add(offset).id(); }

Id kernel_id(const Kernel& kernel) {
  Hasher hasher;
  if (kernel.site) hasher.add(*kernel.site);
  if (kernel.label) hasher.add(*kernel.label);
  return hasher.add(word(kernel.pattern)).add(kernel.exec_space).id();
}

}  // namespace kstat
