#include "profile/version.hpp"

#include <charconv>

namespace kstat {

std::string version_text(Version version) {
  return std::to_string(version / 10000) + '.' + std::to_string(version / 100 % 100) + '.' +
         std::to_string(version % 100);
}

std::optional<Version> parse_version(std::string_view text) {
  const char* position = text.data();
  const char* const end = position + text.size();
  Version version = 0;
  for (const Version weight : {10000U, 100U, 1U}) {
    Version part = 0;
    const auto [next, error] = std::from_chars(position, end, part);
    if (error != std::errc{} || part > (weight == 10000 ? 9999 : 99)) return std::nullopt;
    version += part * weight;
    if (next == end) return version;
    if (*next != '.') return std::nullopt;
    position = next + 1;
  }
  return std::nullopt;
}

}  // namespace kstat
