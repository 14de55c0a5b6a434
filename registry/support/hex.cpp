#include "support/hex.hpp"

namespace kstat {
namespace {

constexpr std::string_view digits = "0123456789abcdef";

}  // namespace

std::string id_text(std::uint64_t id) {
  std::string text(16, '0');
  for (auto digit = text.rbegin(); id != 0; ++digit, id >>= 4U) *digit = digits[id & 15U];
  return text;
}

std::string hex(std::string_view bytes) {
  std::string text;
  for (const char c : bytes) {
    const auto byte = static_cast<unsigned char>(c);
    text += digits[byte >> 4U];
    text += digits[byte & 15U];
  }
  return text;
}

}  // namespace kstat
