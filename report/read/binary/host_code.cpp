#include "read/binary/host_code.hpp"

#include <elf.h>

#include <algorithm>
#include <set>

#include "classify/type_text.hpp"
#include "read/elf/bytes.hpp"
#include "read/elf/relocations.hpp"
#include "support/npos.hpp"

namespace kstat::binary {
namespace {

constexpr std::uint64_t operand_bytes = 4;

// The byte before an operand: of `call` and `jmp`, and of each through `*(%rip)`. `lea` has one more byte between.
constexpr char call = '\xE8';
constexpr char call_through = '\x15';
constexpr char jump = '\xE9';
constexpr char jump_through = '\x25';
constexpr char load_address = '\x8D';

// Where the operand at `at` points. Zero if the operand is zero, as it is until a linker fills it in.
CodeAddress relative_target(std::string_view bytes, CodeAddress start, std::size_t at) {
  const std::int64_t distance = read_at<std::int32_t>(bytes, at).value_or(0);
  return distance != 0 ? start + at + operand_bytes + static_cast<std::uint64_t>(distance) : 0;
}

}  // namespace

HostCode::HostCode(const ElfFile& elf, const std::function<bool(std::string_view name)>& is_chosen) : elf_(elf) {
  for (const Symbol& symbol : elf.symbols) {
    const std::optional<CodeAddress> address = address_of(symbol);
    if (!address) continue;
    if (is_chosen(symbol.name)) chosen_.try_emplace(*address, &symbol);
    const Section& section = elf.sections[symbol.section];
    const std::optional<std::string_view> bytes = slice(section.bytes, *address - elf_.place_of(section), symbol.size);
    if (section.is_code && bytes && !bytes->empty()) functions_.push_back({*address, *bytes, &symbol});
  }
  std::sort(functions_.begin(), functions_.end(), [](const auto& a, const auto& b) { return a.start < b.start; });
  for (const Section& section : elf.sections) add_relocations(section, is_chosen);
  for (const Section& section : elf.sections) {
    if (starts_with(section.name, ".plt")) add_linkage_table(section);
  }
  for (const auto& [address, symbol] : chosen_) low_bits_[address % low_values] = true;
}

bool HostCode::is_code(CodeAddress address) const {
  return std::any_of(elf_.sections.begin(), elf_.sections.end(), [&](const Section& section) {
    return section.is_code && address - elf_.place_of(section) < section.bytes.size();
  });
}

std::optional<CodeAddress> HostCode::address_of(const Symbol& symbol) const {
  if (symbol.section == 0 || symbol.section >= elf_.sections.size()) return std::nullopt;
  if (elf_.sections[symbol.section].bytes.empty()) return std::nullopt;  // An object stores no bytes for .bss.
  return elf_.place_of(symbol);
}

void HostCode::add_relocations(const Section& table, const std::function<bool(std::string_view name)>& is_chosen) {
  const Section* const changed = table.info < elf_.sections.size() ? &elf_.sections[table.info] : nullptr;
  if (elf_.is_linked ? !table.is_loaded : changed == nullptr || !changed->is_code) return;
  // Code reaches a symbol through the GOT. Most of a linked file's relocations are for other data, such as vtables.
  const auto is_for_code = [&](std::uint32_t type) { return !elf_.is_linked || type != R_X86_64_64; };
  for (const Relocation& relocation : relocations_in(elf_, table, is_for_code)) {
    const Symbol* symbol = nullptr;
    if (relocation.symbol.name.empty()) {
      // A local symbol is given as an address, or as a distance from its section's start.
      const bool is_relative = relocation.type == R_X86_64_PC32 || relocation.type == R_X86_64_PLT32;
      symbol = chosen_at(address_of(relocation.symbol).value_or(0) + static_cast<std::uint64_t>(relocation.addend) +
                         (is_relative ? operand_bytes : 0));
    } else if (is_chosen(relocation.symbol.name)) {
      symbol = chosen_at(address_of(relocation.symbol).value_or(0));
      if (symbol == nullptr) symbol = &imported_.emplace_back(relocation.symbol);
    }
    if (symbol == nullptr) continue;
    if (elf_.is_linked) {
      chosen_.try_emplace(relocation.offset, symbol);
    } else {
      relocated_.emplace(changed->file_offset + relocation.offset, symbol);
    }
  }
}

// An entry is `jmp *SLOT(%rip)`, perhaps after `endbr64` and a prefix, at a multiple of 8 bytes.
void HostCode::add_linkage_table(const Section& table) {
  for (std::size_t at = 0; (at = search(table.bytes, "\xFF\x25", at)) != npos; ++at) {
    if (const Symbol* const symbol = chosen_at(relative_target(table.bytes, table.address, at + 2)))
      chosen_.try_emplace(table.address + at / 8 * 8, symbol);
  }
}

HostFunction HostCode::function_at(CodeAddress address) const {
  const auto after = std::upper_bound(functions_.begin(), functions_.end(), address,
                                      [](CodeAddress wanted, const HostFunction& one) { return wanted < one.start; });
  if (after == functions_.begin() || address - std::prev(after)->start >= std::prev(after)->bytes.size()) return {};
  return *std::prev(after);
}

HostFunction HostCode::function_of(const Symbol& symbol) const { return function_at(address_of(symbol).value_or(0)); }

std::vector<HostFunction> HostCode::callers(const std::function<bool(std::string_view name)>& test) const {
  std::map<CodeAddress, HostFunction> found;
  const auto add = [&](CodeAddress operand) {
    if (const HostFunction function = function_at(operand); !function.bytes.empty())
      found.emplace(function.start, function);
  };
  for (const auto& [operand, symbol] : relocated_) {
    if (test(symbol->name)) add(operand);
  }
  // A call names code itself, or else the slot that holds its address.
  std::map<char, std::set<CodeAddress>> targets;
  for (const auto& [address, symbol] : chosen_) {
    if (test(symbol->name)) targets[is_code(address) ? call : call_through].insert(address);
  }
  for (const Section& section : elf_.sections) {
    for (const auto& [opcode, addresses] : targets) {
      for (std::size_t at = 0; section.is_code && (at = section.bytes.find(opcode, at)) != npos;) {
        const CodeAddress target = relative_target(section.bytes, elf_.place_of(section), ++at);
        if (may_be_chosen(target) && addresses.count(target) != 0) add(elf_.place_of(section) + at);
      }
    }
  }
  std::vector<HostFunction> all;
  all.reserve(found.size());
  for (const auto& [start, function] : found) all.push_back(function);
  return all;
}

std::vector<Reference> HostCode::references_in(const HostFunction& function) const {
  std::vector<Reference> found;
  const std::string_view bytes = function.bytes;
  for (auto next = relocated_.lower_bound(function.start);
       next != relocated_.lower_bound(function.start + bytes.size()); ++next) {
    found.push_back({next->first, next->second});
  }
  for (std::size_t at = 1; at < bytes.size(); ++at) {
    const auto before = static_cast<std::uint8_t>(bytes[at - 1]);
    const bool is_relative = bytes[at - 1] == call || bytes[at - 1] == jump || (before & 0xC7U) == 0x05;
    const bool is_absolute = elf_.is_linked && (before & 0xF8U) == 0xB8;  // `mov $ADDRESS, REGISTER`
    if (!is_relative && !is_absolute) continue;
    const CodeAddress target =
        is_relative ? relative_target(bytes, function.start, at) : read_at<std::uint32_t>(bytes, at).value_or(0);
    if (const Symbol* const symbol = symbol_at(target)) found.push_back({function.start + at, symbol});
  }
  return found;
}

const Symbol* HostCode::symbol_at(CodeAddress address) const {
  return may_be_chosen(address) ? chosen_at(address) : nullptr;
}

// A search for each opcode is several times as fast as a look at each byte.
std::vector<Reference> HostCode::calls_in(const HostFunction& function, bool (*is_run)(const Symbol&)) const {
  std::vector<Reference> found;
  const std::string_view bytes = function.bytes;
  const auto target_at = [&](std::size_t at) {
    const auto relocated = relocated_.find(function.start + at);
    return relocated != relocated_.end() ? relocated->second : symbol_at(relative_target(bytes, function.start, at));
  };
  for (const char opcode : {call, jump, call_through, jump_through}) {
    for (std::size_t at = 0; (at = bytes.find(opcode, at)) != npos;) {
      const bool is_whole = opcode == call || opcode == jump || (at > 0 && bytes[at - 1] == '\xFF');
      ++at;
      if (const Symbol* const symbol = is_whole ? target_at(at) : nullptr)
        found.push_back({function.start + at, symbol});
    }
  }
  for (std::size_t at = 0; is_run != nullptr && (at = bytes.find(load_address, at)) != npos; ++at) {
    const bool is_relative = (read_at<std::uint8_t>(bytes, at + 1).value_or(0) & 0xC7U) == 0x05;
    const Symbol* const symbol = is_relative ? target_at(at + 2) : nullptr;
    if (symbol != nullptr && is_run(*symbol)) found.push_back({function.start + at + 2, symbol});
  }
  return found;
}

}  // namespace kstat::binary
