#include "read/device/decode/sass_syntax.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "classify/type_text.hpp"
#include "read/device/decode/text.hpp"
#include "support/npos.hpp"

namespace kstat::device {
namespace {

bool is_predicate(std::string_view operand) {
  if (starts_with(operand, "!")) operand.remove_prefix(1);
  if (starts_with(operand, "U")) operand.remove_prefix(1);
  return operand.size() == 2 && operand[0] == 'P';
}

std::optional<std::int64_t> bits_of_half(std::string_view text) {
  double number = 0;
  if (std::from_chars(text.begin(), text.end(), number).ptr != text.end() || !(std::abs(number) < 65536)) return {};
  const int exponent = number == 0 ? -14 : std::max(std::ilogb(number), -14);
  const std::int64_t magnitude = std::llround(std::ldexp(std::abs(number), 10 - exponent)) + (exponent + 14) * 1024;
  return magnitude + (std::signbit(number) ? 0x8000 : 0);
}

}  // namespace

SassInstruction::SassInstruction(std::string_view text) : opcode(take_word(text)) {
  if (starts_with(opcode, "@")) guard = opcode.substr(1), opcode = take_word(text);
  name = opcode.substr(0, opcode.find('.'));
  if (starts_with(name, "U")) name.remove_prefix(1);
  split_operands(text, operands);
  std::copy_if(operands.begin(), operands.end(), std::back_inserter(predicates), is_predicate);
  operands.erase(std::remove_if(operands.begin(), operands.end(), is_predicate), operands.end());
}

bool SassInstruction::has_modifier(std::string_view modifier) const {
  for (std::size_t dot = 0; (dot = opcode.find('.', dot)) != npos;) {
    ++dot;
    if (opcode.substr(dot, opcode.find('.', dot) - dot) == modifier) return true;
  }
  return false;
}

bool SassInstruction::is_floating() const {
  return is_one_of(name, {"DADD", "DMUL", "DFMA", "DMNMX", "FADD", "FMUL", "FFMA", "FMNMX", "FRND", "MUFU", "F2F",
                          "F2I", "I2F", "I2FP", "F2FP", "HADD2", "HMUL2", "HFMA2"});
}

bool SassInstruction::has_result() const {
  return !operands.empty() && !has(name, "SETP") &&
         !is_one_of(name, {"BRA", "BRX", "BRXU", "JMP", "JMX", "CALL", "RET", "WARPSYNC", "BAR", "NANOSLEEP", "R2P",
                           "FCHK"}) &&
         sass_register(operands[0]);
}

std::uint16_t SassInstruction::data_size() const {
  if (has_modifier("256")) return 32;
  if (has_modifier("128")) return 16;
  if (starts_with(name, "D") || (has(opcode, "64") && name != "SHF")) return 8;
  if (!starts_with(name, "LD") && !starts_with(name, "ST")) return 4;
  if (has_modifier("U8") || has_modifier("S8")) return 1;
  return has_modifier("U16") || has_modifier("S16") ? 2 : 4;
}

std::uint16_t SassInstruction::result_size() const {
  if (starts_with(name, "LD") || starts_with(name, "D")) return data_size();
  const bool is_wide = has_modifier("64") || has_modifier("WIDE") || opcode == "CS2R" ||
                       starts_with(opcode, "I2F.F64") || starts_with(opcode, "F2F.F64") ||
                       starts_with(opcode, "F2I.S64") || starts_with(opcode, "F2I.U64");
  return is_wide ? 8 : 4;
}

std::string_view SassInstruction::target() const {
  const std::string_view last = operands.empty() ? "" : operands.back();
  const std::size_t open = last.find("`(");
  return open != npos ? last.substr(open + 2, last.find(')', open) - open - 2) : "";
}

std::optional<Register> sass_register(std::string_view operand) {
  constexpr Register first_uniform = 512;
  operand.remove_prefix(std::min(operand.find_first_not_of("-~|"), operand.size()));
  const bool is_uniform = starts_with(operand, "U");
  if (is_uniform) operand.remove_prefix(1);
  std::uint8_t number = 0;
  if (!starts_with(operand, "R") || std::from_chars(operand.begin() + 1, operand.end(), number).ec != std::errc())
    return {};
  return number + (is_uniform ? first_uniform : 0);
}

std::optional<std::int64_t> number_from_halves(const SassInstruction& instruction) {
  const std::vector<std::string_view>& operands = instruction.operands;
  if (instruction.name != "HFMA2" || operands.size() != 5 || operands[1] != "-RZ" || operands[2] != "RZ") return {};
  const std::optional<std::int64_t> high = bits_of_half(operands[3]);
  const std::optional<std::int64_t> low = bits_of_half(operands[4]);
  return high && low ? std::optional<std::int64_t>(static_cast<std::int32_t>(*high * 0x10000 + *low)) : std::nullopt;
}

}  // namespace kstat::device
