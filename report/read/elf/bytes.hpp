// Reads from bytes that cannot be trusted: nothing here goes past their end.
#pragma once

#include <cstdint>
#include <cstring>
#include <optional>
#include <string_view>

namespace kstat::binary {

inline std::optional<std::string_view> slice(std::string_view bytes, std::uint64_t offset, std::uint64_t size) {
  if (offset > bytes.size() || size > bytes.size() - offset) return std::nullopt;
  return bytes.substr(offset, size);
}

template <class Plain>
std::optional<Plain> read_at(std::string_view bytes, std::uint64_t offset) {
  const std::optional<std::string_view> part = slice(bytes, offset, sizeof(Plain));
  if (!part) return std::nullopt;
  Plain value;
  std::memcpy(&value, part->data(), sizeof(value));
  return value;
}

// Up to the next zero byte.
inline std::string_view text_at(std::string_view bytes, std::uint64_t offset) {
  if (offset >= bytes.size()) return {};
  bytes.remove_prefix(offset);
  return bytes.substr(0, bytes.find('\0'));
}

// As std::string_view::find, but several times as fast on megabytes.
inline std::size_t search(std::string_view bytes, std::string_view wanted, std::size_t from = 0) {
  if (from >= bytes.size()) return std::string_view::npos;
  const void* const found = memmem(bytes.data() + from, bytes.size() - from, wanted.data(), wanted.size());
  if (found == nullptr) return std::string_view::npos;
  return static_cast<std::size_t>(static_cast<const char*>(found) - bytes.data());
}

}  // namespace kstat::binary
