#include "read/device/amd_messages.hpp"

#include <algorithm>
#include <cstdint>
#include <map>
#include <vector>

#include "read/elf/bytes.hpp"
#include "support/npos.hpp"

namespace kstat::device {
namespace {

constexpr std::size_t dword = 4;

// Addresses from the first up to the second.
using Stretch = std::pair<std::uint64_t, std::uint64_t>;

// Each runs from the "Kokkos::" that starts a message to the end of the words.
std::vector<Stretch> stored_messages(const binary::ElfFile& elf, std::string_view words) {
  constexpr std::size_t longest_start = 64;
  std::vector<Stretch> found;
  for (const binary::Section& section : elf.sections) {
    if (!section.is_loaded || section.is_code) continue;
    for (std::size_t at = 0; (at = binary::search(section.bytes, words, at)) != npos; at += words.size()) {
      const std::size_t from = at - std::min(at, longest_start);
      const std::size_t start = section.bytes.substr(from, at - from).rfind("Kokkos::");
      if (start != npos) found.emplace_back(section.address + from + start, section.address + at + words.size());
    }
  }
  return found;
}

// A constant has four bytes of the message, and the first cut may fall anywhere.
bool has_in_constants(std::string_view code, std::string_view words) {
  const auto has_constant = [&](std::string_view piece) {
    std::size_t at = 0;
    while ((at = binary::search(code, piece, at)) != npos && at % dword != 0) ++at;
    return at != npos;
  };
  for (std::size_t cut = 0; cut < dword; ++cut) {
    std::size_t at = cut;
    while (at + dword <= words.size() && has_constant(words.substr(at, dword))) at += dword;
    if (at + dword > words.size()) return true;
  }
  return false;
}

// Code finds an address by `s_getpc_b64 s[N:N+1]`, and soon after it `s_add_u32 sN, sN, CONSTANT`.
std::vector<std::uint64_t> addresses_taken(std::string_view code, std::uint64_t start) {
  constexpr std::size_t most_between = 3;
  // With no register. The opcodes are those of gfx9, gfx10, and gfx11 and later.
  const auto is_getpc = [](std::uint32_t word) {
    return word == 0xBE801C00 || word == 0xBE801F00 || word == 0xBE804700;
  };
  constexpr std::uint32_t result_bits = 0x7F0000;
  constexpr std::uint32_t add_constant = 0x8000FF00;
  const auto word_at = [&](std::size_t at) { return binary::read_at<std::uint32_t>(code, at).value_or(0); };
  std::vector<std::uint64_t> addresses;
  for (std::size_t at = 0; at < code.size(); at += dword) {
    if (!is_getpc(word_at(at) & ~result_bits)) continue;
    const std::uint32_t result = word_at(at) & result_bits;
    for (std::size_t next = at + dword; next <= at + dword * (most_between + 1); next += dword) {
      if (word_at(next) != (add_constant | result | result >> 16U)) continue;
      const std::int64_t distance = static_cast<std::int32_t>(word_at(next + dword));
      addresses.push_back(start + at + dword + static_cast<std::uint64_t>(distance));
      break;
    }
  }
  return addresses;
}

}  // namespace

std::set<std::string> amd_functions_that_say(const binary::ElfFile& elf, std::string_view words) {
  const std::vector<Stretch> messages = stored_messages(elf, words);
  std::multimap<std::uint64_t, const binary::Symbol*> takers;  // By the address that they take.
  std::vector<const binary::Symbol*> to_follow;
  for (const binary::Symbol& symbol : elf.symbols) {
    if (symbol.section >= elf.sections.size() || !elf.sections[symbol.section].is_code) continue;
    const binary::Section& section = elf.sections[symbol.section];
    const std::string_view code =
        binary::slice(section.bytes, symbol.value - section.address, symbol.size).value_or("");
    if (has_in_constants(code, words)) to_follow.push_back(&symbol);
    for (const std::uint64_t address : addresses_taken(code, symbol.value)) takers.emplace(address, &symbol);
  }
  const auto add_takers = [&](const Stretch& stretch) {
    for (auto taker = takers.lower_bound(stretch.first); taker != takers.end() && taker->first < stretch.second;
         ++taker)
      to_follow.push_back(taker->second);
  };
  for (const Stretch& message : messages) add_takers(message);
  std::set<std::string> found;
  while (!to_follow.empty()) {
    const binary::Symbol& function = *to_follow.back();
    to_follow.pop_back();
    if (found.emplace(function.name).second) add_takers({function.value, function.value + 1});
  }
  return found;
}

}  // namespace kstat::device
