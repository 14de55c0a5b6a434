#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace kstat {

// Sixteen hex digits.
std::string id_text(std::uint64_t id);

std::string hex(std::string_view bytes);

}  // namespace kstat
