#include "read/device/decode/amd_syntax.hpp"

#include <charconv>

#include "classify/type_text.hpp"
#include "read/device/decode/text.hpp"
#include "read/elf/bytes.hpp"
#include "support/npos.hpp"

namespace kstat::device {
namespace {

std::optional<std::uint64_t> hex_at_start(std::string_view text) {
  std::uint64_t number = 0;
  return std::from_chars(text.begin(), text.end(), number, 16).ec == std::errc() ? std::optional(number) : std::nullopt;
}

}  // namespace

AmdRegisters amd_registers(std::string_view operand) {
  constexpr Register vcc = 106;
  constexpr Register m0 = 124;
  if (starts_with(operand, "sext(")) operand.remove_prefix(5);
  operand.remove_prefix(std::min(operand.find_first_not_of("-|"), operand.size()));
  if (starts_with(operand, "vcc")) return {operand == "vcc_hi" ? vcc + 1 : vcc, operand == "vcc" ? 2U : 1U};
  if (operand == "m0") return {m0, 1};
  const std::size_t file = operand.size() > 1 ? std::string_view("sva").find(operand[0]) : npos;
  if (file == npos) return {};
  std::uint8_t first = 0;
  const auto [end, error] = std::from_chars(operand.begin() + (operand[1] == '[' ? 2 : 1), operand.end(), first);
  std::uint8_t last = first;
  if (end != operand.end() && *end == ':') std::from_chars(end + 1, operand.end(), last);
  if (error != std::errc() || last < first) return {};
  return {static_cast<Register>(file) * first_vector_register + first, last - first + 1U};
}

AmdInstruction::AmdInstruction(std::string_view text) : name(take_word(text)) {
  if (ends_with(name, "_e32") || ends_with(name, "_e64")) name.remove_suffix(4);
  split_operands(text, operands);
  if (operands.empty()) return;
  modifiers = operands.back();
  operands.back() = take_word(modifiers);
  // Newer versions mark a number that could have had a shorter encoding.
  for (std::string_view& operand : operands) {
    if (starts_with(operand, "lit(")) operand = operand.substr(4, operand.size() - 5);
  }
}

std::int64_t AmdInstruction::offset() const {
  constexpr std::string_view key = "offset:";
  std::string_view rest = has(modifiers, key) ? modifiers.substr(modifiers.find(key) + key.size()) : "";
  return signed_word_in(take_word(rest)).value_or(0);
}

bool AmdInstruction::changes_active_lanes() const {
  return has(name, "saveexec") || has(name, "wrexec") || starts_with(name, "v_cmpx") ||
         (!operands.empty() && starts_with(operands[0], "exec") && !starts_with(name, "s_cmp"));
}

std::vector<AmdLine> amd_lines(std::string_view text, std::uint64_t start, std::uint64_t end) {
  std::vector<AmdLine> lines;
  for (std::uint64_t next = start; next < end;) {
    if (text.empty()) return {};
    const std::string_view line = stripped(take_line(text));
    if (line.empty() || ends_with(line, ">:")) continue;
    const std::size_t comment = line.find("// ");
    if (comment == npos || line[0] == '.' || line[0] == '<' || has(line, "/*")) return {};
    std::string_view encoding = line.substr(comment + 3);
    if (hex_at_start(take_word(encoding)) != next) return {};
    lines.push_back({next, line.substr(0, comment)});
    // No compiler writes the instruction that is all zeros.
    for (std::string_view word; (word = take_word(encoding)).size() == 8 && hex_at_start(word); next += 4) {
      if (next == lines.back().address && word == "00000000") return {};
    }
    if (next == lines.back().address) return {};
  }
  return lines;
}

std::map<std::uint64_t, std::string_view> amd_functions(std::string_view listing) {
  std::map<std::uint64_t, std::string_view> functions;
  for (std::size_t at = 0; (at = binary::search(listing, "\n0", at)) != npos;) {
    std::string_view text = listing.substr(++at);
    const std::string_view heading = take_line(text);
    if (ends_with(heading, ">:")) functions.emplace(hex_at_start(heading).value_or(0), text);
  }
  return functions;
}

}  // namespace kstat::device
