// One instruction, as nvdisasm prints it: `@!P0 LDG.E.64 R2, desc[UR6][R4.64+0x8] ;`.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "read/device/decode/instruction.hpp"

namespace kstat::device {

struct SassInstruction {
  std::string_view guard;
  std::string_view name;    // Without the U of an instruction for uniform registers.
  std::string_view opcode;  // With its modifiers.
  std::vector<std::string_view> operands;
  std::vector<std::string_view> predicates;  // `operands` leaves these out.

  // `text` comes after the address, and before the semicolon.
  explicit SassInstruction(std::string_view text);

  bool has_modifier(std::string_view modifier) const;
  bool is_sure() const { return guard.empty() && predicates.empty(); }
  bool is_floating() const;
  bool has_result() const;
  // In bytes. It may overstate a source's size, but never a result's.
  std::uint16_t data_size() const;
  std::uint16_t result_size() const;
  // The name in `(name)`.
  std::string_view target() const;
};

// Empty for RZ, and for any other operand. It may have a sign, and a suffix.
std::optional<Register> sass_register(std::string_view operand);

// HFMA2 R0, -RZ, RZ, HIGH, LOW is one of the ways to load a number.
std::optional<std::int64_t> number_from_halves(const SassInstruction& instruction);

}  // namespace kstat::device
