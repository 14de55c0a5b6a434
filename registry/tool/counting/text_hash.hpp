// A hash for the tables that an event searches, which is faster than std::hash. It is never stored.
#pragma once

#include <cstdint>
#include <cstring>
#include <string_view>

namespace kstat::tool {

// It takes two words at a time, and reads no byte outside the text: the last words overlap those before.
__attribute__((always_inline)) inline std::uint64_t hash_of_text(std::string_view text, std::uint64_t seed) noexcept {
  const auto word_at = [](const char* bytes) {
    std::uint64_t word = 0;
    std::memcpy(&word, bytes, sizeof(word));
    return word;
  };
  std::uint64_t hash = ((seed << 8U) + text.size() + 1) * 0xD6E8FEB86659FD93U;
  const auto add = [&](std::uint64_t first, std::uint64_t second) {
    const __uint128_t product = __uint128_t{first ^ 0x9E3779B97F4A7C15U} * (second ^ hash);
    return hash = static_cast<std::uint64_t>(product) ^ static_cast<std::uint64_t>(product >> 64U);
  };
  const char* const end = text.data() + text.size();
  if (text.size() >= 16) {
    for (const char* at = text.data(); at < end - 16; at += 16) add(word_at(at), word_at(at + 8));
    return add(word_at(end - 16), word_at(end - 8));
  }
  if (text.size() >= 8) return add(word_at(text.data()), word_at(end - 8));
  std::uint64_t word = 0;
  for (const char c : text) word = word << 8U | static_cast<unsigned char>(c);
  return add(word, 0);
}

}  // namespace kstat::tool
