// Whose a fence, copy or allocation is, and what would become of it on a GPU. Only its name and spaces tell.
#pragma once

#include "model/names/authorship.hpp"

namespace kstat {

// A copy's is "source → destination".
std::string name_of(const Operation& operation);

Author origin_of(const Operation& operation);

// How a count from a host build carries over.
enum class OnGpu : std::uint8_t { same, maybe_transfer, transfer, differs };

template <>
struct WordsOf<OnGpu> {
  static constexpr std::array all{"", "may transfer", "transfer", "may differ"};
};

OnGpu on_gpu(const Operation& operation);

// Whether it is a copy that only a GPU build makes.
bool is_hidden_transfer(const Operation& operation);

// A DualView's sync whose side a host build's types do not show. A GPU build may find nothing to copy.
bool is_guessed_sync(const Operation& operation);

// Whether a copy goes from the host's memory to a device's, or back.
bool is_transfer(const Operation& operation);

}  // namespace kstat
