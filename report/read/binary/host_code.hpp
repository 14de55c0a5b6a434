// Where x86-64 code in a file refers to chosen symbols, whether it is linked or not.
#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <vector>

#include "profile/id_map.hpp"
#include "read/elf/elf_file.hpp"

namespace kstat::binary {

// An address in a linked file, and an offset in an object.
using CodeAddress = std::uint64_t;

struct HostFunction {
  CodeAddress start = 0;
  std::string_view bytes;
  const Symbol* symbol = nullptr;
};

struct Reference {
  CodeAddress operand = 0;  // Where the instruction's four-byte operand lies.
  const Symbol* symbol = nullptr;
};

class HostCode {
 public:
  HostCode(const ElfFile& elf, const std::function<bool(std::string_view name)>& is_chosen);

  // The functions with a direct call to a symbol that passes `test`. A call through the PLT or the GOT is direct.
  std::vector<HostFunction> callers(const std::function<bool(std::string_view name)>& test) const;
  // It searches the bytes without decoding instructions, so now and then a result is no real reference.
  std::vector<Reference> references_in(const HostFunction& function) const;
  // The same for its calls and jumps alone, and for the addresses that it loads of symbols that pass `is_run`, if that
  // is not null.
  std::vector<Reference> calls_in(const HostFunction& function, bool (*is_run)(const Symbol&)) const;
  // The one that references to this address name. Null if none is chosen there.
  const Symbol* symbol_at(CodeAddress address) const;
  // Empty if the file does not define it.
  HostFunction function_of(const Symbol& symbol) const;
  // By their starts. A function with several names comes once for each.
  const std::vector<HostFunction>& functions() const { return functions_; }

 private:
  static constexpr std::size_t low_values = std::size_t{1} << 22U;

  std::optional<CodeAddress> address_of(const Symbol& symbol) const;
  bool is_code(CodeAddress address) const;
  // A quick test before the look-up. False means that no chosen symbol is at this address.
  bool may_be_chosen(CodeAddress address) const { return low_bits_[address % low_values]; }
  const Symbol* chosen_at(CodeAddress address) const {
    return chosen_.contains(address) ? chosen_.at(address) : nullptr;
  }
  HostFunction function_at(CodeAddress address) const;
  void add_relocations(const Section& table, const std::function<bool(std::string_view name)>& is_chosen);
  void add_linkage_table(const Section& table);

  const ElfFile& elf_;
  std::vector<HostFunction> functions_;
  std::deque<Symbol> imported_;  // As relocations name them.
  IdMap<const Symbol*> chosen_;  // With their entries in the GOT and the PLT.
  std::vector<bool> low_bits_ = std::vector<bool>(low_values);
  std::map<CodeAddress, const Symbol*> relocated_;  // In an object, by the operand's address.
};

}  // namespace kstat::binary
