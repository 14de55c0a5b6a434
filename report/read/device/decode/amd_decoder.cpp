#include "read/device/decode/amd_decoder.hpp"

#include <algorithm>
#include <set>

#include "classify/type_text.hpp"
#include "read/device/decode/amd_syntax.hpp"
#include "read/device/decode/text.hpp"

namespace kstat::device {
namespace {

constexpr std::uint64_t instruction_bytes = 4;

bool is_branch(const AmdInstruction& instruction) {
  return (instruction.name == "s_branch" || starts_with(instruction.name, "s_cbranch_")) &&
         !instruction.operands.empty();
}

std::uint64_t target_of(const AmdInstruction& branch, std::uint64_t address) {
  const auto words = static_cast<std::int16_t>(integer_in(branch.operands[0]).value_or(0));
  return address + instruction_bytes * static_cast<std::uint64_t>(words + 1);
}

// Code finds an address by `s_getpc` and a sum. This follows them in the order of the text, jumps or not, so what it
// says of a call's target is only a guess.
class AddressTracker {
 public:
  // The address that this instruction completes.
  std::optional<std::uint64_t> follow(const AmdInstruction& instruction, std::uint64_t address) {
    const std::string_view name = instruction.name;
    const std::vector<std::string_view>& operands = instruction.operands;
    const Register result = instruction.registers(0).first;
    if (instruction.registers(0).count == 0) return std::nullopt;
    const auto counter = counters_.extract(result);
    if (name == "s_getpc_b64") counters_[result] = address + instruction_bytes;
    if (counter && operands.size() == 3 && operands[0] == operands[1] &&
        is_one_of(name, {"s_add_u32", "s_add_co_u32"})) {
      const std::optional<std::int64_t> distance = signed_word_in(operands[2]);
      if (distance) return addresses_[result] = counter.mapped() + static_cast<std::uint64_t>(*distance);
    }
    has_lost_one_ = has_lost_one_ || !counter.empty();
    if (operands.size() < 2) return std::nullopt;
    const Register lane = 1024 * (static_cast<Register>(integer_in(operands.back()).value_or(0)) + 1);
    const Register source = instruction.registers(1).first;
    if (starts_with(name, "s_mov_b")) addresses_[result] = addresses_[source];
    if (name == "v_writelane_b32") addresses_[result + lane] = addresses_[source];
    if (name == "v_readlane_b32") addresses_[result] = addresses_[source + lane];
    return std::nullopt;
  }

  std::uint64_t in(AmdRegisters registers) { return addresses_[registers.first]; }
  bool is_whole() const { return !has_lost_one_ && counters_.empty(); }

 private:
  bool has_lost_one_ = false;
  std::map<Register, std::uint64_t> counters_;
  std::map<Register, std::uint64_t> addresses_;
};

Kind memory_kind(std::string_view name, const AmdInstruction& instruction) {
  if (has(name, "cmpswap") || has(name, "_cmpst")) return Kind::compare_and_swap;
  // Before gfx940 the stack is a buffer. A buffer of the program's own is rare, and counts as the stack too.
  const bool is_in_buffer = starts_with(name, "buffer_load") || starts_with(name, "buffer_store");
  if (starts_with(name, "scratch_") || is_in_buffer) return Kind::stack_access;
  const bool loads = has(name, "_load") || has(name, "_read");
  if (!loads || instruction.registers(0).count == 0) return Kind::other;
  return instruction.registers(0).count == 1 ? Kind::word_load : Kind::load;
}

Kind amd_kind(const AmdInstruction& instruction, std::string_view text) {
  // A division starts from a reciprocal as a float, which it scales by this number just below 2^64.
  constexpr std::string_view scale_of_division = "0x5f7ffffc";
  const std::string_view name = instruction.name;
  if (!starts_with(name, "v_") && !starts_with(name, "s_")) return memory_kind(name, instruction);
  if (name == "v_cvt_f64_f32") return Kind::widening;
  if (name == "v_cvt_f32_f64") return Kind::narrowing;
  if (has(name, "f64")) return Kind::fp64;
  return has(text, scale_of_division) ? Kind::division_64 : Kind::other;
}

void add_amd_registers(AmdRegisters range, std::vector<Register>& registers) {
  for (Register i = 0; i < range.count; ++i) registers.push_back(range.first + i);
}

// The mask of active lanes is a result, and the source of a branch. It is no other source, since then all would depend
// on each earlier condition.
void add_amd_operands(const AmdInstruction& instruction, Operands& found) {
  constexpr Register exec = 126;
  const std::string_view name = instruction.name;
  if (starts_with(name, "s_cbranch_exec")) found.sources.push_back(exec);
  if (starts_with(name, "s_cbranch_vcc")) add_amd_registers(amd_registers("vcc"), found.sources);
  if (instruction.operands.empty()) return;
  const bool has_result = !has(name, "_store") && !has(name, "_write_") && !starts_with(name, "s_cmp");
  if (has_result && starts_with(instruction.operands[0], "exec")) found.results.push_back(exec);
  if (has_result) add_amd_registers(instruction.registers(0), found.results);
  if (has(name, "saveexec")) return;
  // Some add to what their result held.
  const bool accumulates = has(name, "mac_");
  for (std::size_t i = has_result && !accumulates ? 1 : 0; i < instruction.operands.size(); ++i)
    add_amd_registers(instruction.registers(i), found.sources);
}

void amd_operands(const Routine& /*routine*/, const Instruction& instruction, Operands& found) {
  const auto [first, second] = amd_halves(instruction.text);
  add_amd_operands(AmdInstruction(first), found);
  if (!second.empty()) add_amd_operands(AmdInstruction(second), found);
}

class AmdFunctionDecoder {
 public:
  explicit AmdFunctionDecoder(const std::vector<AmdLine>& lines) : lines_(lines) {}

  AmdDecoder::Function decode() && {
    Routine routine{.instructions = {}, .add_operands = amd_operands};
    std::set<std::uint64_t> targets;
    routine.instructions.reserve(lines_.size());
    for (const auto& [address, text] : lines_) {
      const Instruction& instruction = routine.instructions.emplace_back(decoded(address, text));
      if (instruction.control == Control::jump || instruction.kind == Kind::address) targets.insert(instruction.target);
    }
    for (Instruction& instruction : routine.instructions) {
      if (targets.count(instruction.address) != 0) instruction.heading = Heading::label;
    }
    routine.instructions.front().heading = Heading::function;
    return {tracker_.is_whole() ? Reading::done : Reading::not_understood, std::move(routine)};
  }

 private:
  Instruction decoded(std::uint64_t address, std::string_view text) {
    const AmdInstruction parsed(amd_halves(text).first);
    Instruction instruction{.address = address, .target = 0, .text = text, .kind = amd_kind(parsed, text)};
    if (is_branch(parsed)) {
      instruction.control = Control::jump;
      instruction.target = target_of(parsed, address);
      instruction.is_conditional = parsed.name != "s_branch";
    } else if (starts_with(parsed.name, "s_endpgm")) {
      instruction.control = Control::exit;
    } else if (parsed.name == "s_swappc_b64" || parsed.name == "s_setpc_b64") {
      add_jump_to_register(parsed, instruction);
    } else if (const std::optional<std::uint64_t> place = tracker_.follow(parsed, address)) {
      instruction.kind = Kind::address;
      instruction.target = *place;
    }
    return instruction;
  }

  void add_jump_to_register(const AmdInstruction& parsed, Instruction& instruction) {
    constexpr Register return_address = 30;
    const bool returns_here = parsed.name == "s_swappc_b64";
    const AmdRegisters holder = parsed.registers(returns_here ? 1 : 0);
    instruction.target = tracker_.in(holder);
    const bool is_near = instruction.target > lines_.front().address && instruction.target <= lines_.back().address;
    instruction.control = Control::call;
    if (!returns_here && is_near) instruction.control = Control::jump;
    if (!returns_here && holder.first == return_address) instruction.control = Control::leave;
  }

  const std::vector<AmdLine>& lines_;
  AddressTracker tracker_;
};

}  // namespace

AmdDecoder::AmdDecoder(std::string_view listing, const std::map<std::uint64_t, std::uint64_t>& functions)
    : texts_(amd_functions(listing)), functions_(functions) {}

AmdDecoder::Function* AmdDecoder::function_at(std::uint64_t address) {
  const auto text = texts_.find(address);
  const auto size = functions_.find(address);
  if (text == texts_.end() || size == functions_.end()) return nullptr;
  const auto [entry, is_new] = decoded_.try_emplace(address);
  const std::vector<AmdLine> lines =
      is_new ? amd_lines(text->second, address, address + size->second) : std::vector<AmdLine>();
  if (!lines.empty()) entry->second = AmdFunctionDecoder(lines).decode();
  return &entry->second;
}

}  // namespace kstat::device
