// Which device kernel belongs to which record or stub of the same file.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "profile/profile.hpp"

namespace kstat::binary {

struct Link {
  std::size_t device = 0;
  bool is_certain = false;  // Else it is one of several that the host's name fits, and the others are linked too.
};

// One for each of `host`. No device kernel is in two links. Both lists are in the order of their places in the file.
std::vector<std::optional<Link>> link_sites(const std::vector<const Site*>& host,
                                            const std::vector<const Site*>& device);

}  // namespace kstat::binary
