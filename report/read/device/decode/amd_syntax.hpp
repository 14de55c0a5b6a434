// AMD's machine code, as llvm-objdump prints it: `s_load_dwordx2 s[6:7], s[4:5], 0x0  // 00000000F600: C0060182
// 00000000`.
#pragma once

#include <map>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "read/device/decode/instruction.hpp"

namespace kstat::device {

// One register, or several in a row.
struct AmdRegisters {
  Register first = 0;
  Register count = 0;  // Zero for any other operand.
};

inline constexpr Register first_vector_register = 256;
inline constexpr Register vector_registers = 256;

AmdRegisters amd_registers(std::string_view operand);

struct AmdInstruction {
  std::string_view name;  // Without its encoding, as `_e32`.
  std::vector<std::string_view> operands;
  std::string_view modifiers;

  explicit AmdInstruction(std::string_view text);

  // The number in `offset:8`.
  std::int64_t offset() const;
  AmdRegisters registers(std::size_t operand) const {
    return operand < operands.size() ? amd_registers(operands[operand]) : AmdRegisters{};
  }
  bool changes_active_lanes() const;
};

// Two instructions may run as one, and then both read before they write. Otherwise the second is empty.
inline std::pair<std::string_view, std::string_view> amd_halves(std::string_view text) {
  const std::size_t middle = text.find(" :: ");
  return {text.substr(0, middle), middle != std::string_view::npos ? text.substr(middle + 4) : ""};
}

struct AmdLine {
  std::uint64_t address;
  std::string_view text;
};

// The lines from the start of `text` that lie before `end`. Empty if one is no instruction, or if bytes are left out.
std::vector<AmdLine> amd_lines(std::string_view text, std::uint64_t start, std::uint64_t end);

// The text after each heading such as `000000000000f600 <name>:`, by its address.
std::map<std::uint64_t, std::string_view> amd_functions(std::string_view listing);

}  // namespace kstat::device
