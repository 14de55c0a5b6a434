#include "read/device/reads/amd_reads.hpp"

#include <utility>

#include "classify/type_text.hpp"
#include "read/device/reads/amd_syntax.hpp"
#include "read/device/reads/amd_values.hpp"
#include "read/device/reads/text.hpp"

namespace kstat::device {
namespace {

using Texts = std::map<std::uint64_t, std::string_view>;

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

class AmdTranslator {
 public:
  AmdTranslator(const Texts& texts, const AmdAddresses& addresses, const Closure& closure)
      : texts_(texts), addresses_(addresses), closure_(closure) {}

  Reads reads(const AmdEntry& kernel) && {
    if (closure_.mechanism != Mechanism::constant && kernel.arguments) {
      const FlowOp start = closure_.mechanism == Mechanism::global ? FlowOp::holder : FlowOp::closure;
      machine_.write(*kernel.arguments, flow_.make(start, zero));
      machine_.end_instruction();
    }
    if (!ask_for(kernel.address)) return {Reading::disassembler_failed};
    for (std::size_t next = 0; next < wanted_.size(); ++next) {  // NOLINT(modernize-loop-convert): it grows.
      const std::uint64_t start = wanted_[next];
      const std::vector<AmdLine> lines = amd_lines(texts_.at(start), start, start + addresses_.functions.at(start));
      if (lines.empty()) return {Reading::disassembler_failed};
      if (!translate(lines)) return {Reading::not_understood};
    }
    return machine_.finish() ? reads_of(flow_, closure_) : Reads{Reading::not_understood};
  }

 private:
  bool ask_for(std::uint64_t function) {
    if (texts_.count(function) == 0 || addresses_.functions.count(function) == 0) return false;
    if (asked_.insert(function).second) wanted_.push_back(function);
    return true;
  }

  static std::set<std::uint64_t> targets_in(const std::vector<AmdLine>& lines) {
    std::set<std::uint64_t> targets;
    AddressTracker tracker;
    for (const auto& [address, text] : lines) {
      const AmdInstruction instruction(text);
      if (is_branch(instruction)) targets.insert(target_of(instruction, address));
      if (const std::optional<std::uint64_t> place = tracker.follow(instruction, address)) targets.insert(*place);
    }
    return targets;
  }

  bool translate(const std::vector<AmdLine>& lines) {
    const std::set<std::uint64_t> targets = targets_in(lines);
    start_ = lines.front().address;
    end_ = lines.back().address;
    tracker_ = {};
    machine_.begin_function(start_);
    for (const auto& [address, text] : lines) {
      if (address != start_ && targets.count(address) != 0) end_skips(), machine_.label(address);
      // Two instructions that run as one both read before they write.
      const std::size_t middle = text.find(" :: ");
      if (middle != std::string_view::npos) values_.translate(AmdInstruction(text.substr(middle + 4)));
      translate(AmdInstruction(text.substr(0, middle)), address);
    }
    end_skips();
    return tracker_.is_whole();
  }

  void translate(const AmdInstruction& instruction, std::uint64_t address) {
    const std::string_view name = instruction.name;
    if (is_branch(instruction) || starts_with(name, "s_endpgm") || name == "s_setpc_b64") end_skips();
    if (is_branch(instruction)) machine_.jump(target_of(instruction, address));
    if (name == "s_swappc_b64" || name == "s_setpc_b64") return jump_to_register(instruction);
    if (name == "s_branch" || starts_with(name, "s_endpgm")) return machine_.stop();
    // Any other call or jump is not followed, so it may read any byte.
    if (has(name, "s_call") || (has(name, "_pc_") && !has(name, "s_get"))) flow_.reach_everything();
    if (instruction.changes_active_lanes()) follow_lanes(instruction);
    if (const std::optional<std::uint64_t> place = tracker_.follow(instruction, address)) {
      values_.write(instruction.registers(0), {value_at(*place)});
    } else {
      values_.translate(instruction);
    }
    machine_.end_instruction();
  }

  // Lanes that are switched off keep their registers. The compiler shows that by a jump over the code that they miss,
  // unless that code is short. This puts such jumps back.
  void follow_lanes(const AmdInstruction& instruction) {
    const bool restores = starts_with(instruction.name, "s_or_") || starts_with(instruction.name, "s_mov_");
    const bool is_else = has(instruction.name, "n2_saveexec") || has(instruction.name, "not1_saveexec");
    if ((restores || is_else) && !skips_.empty()) machine_.label(skips_.back()), skips_.pop_back();
    if (!restores) machine_.jump(skips_.emplace_back(next_skip_++));
  }

  void end_skips() {
    for (const Label skip : std::exchange(skips_, {})) machine_.label(skip);
  }

  void jump_to_register(const AmdInstruction& instruction) {
    constexpr Register return_address = 30;
    const bool is_call = instruction.name == "s_swappc_b64";
    const AmdRegisters holder = instruction.registers(is_call ? 1 : 0);
    const std::uint64_t target = tracker_.in(holder);
    const bool is_return = !is_call && holder.first == return_address;
    const bool is_near = !is_call && !is_return && target > start_ && target <= end_;
    if (!is_return)
      flow_.add(FlowOp::expect, zero, machine_.read(holder.first), zero, static_cast<std::int64_t>(target));
    if (is_call && texts_.count(target) == 0) flow_.call_at(machine_.read(holder.first));
    if (is_call) values_.write(instruction.registers(0));
    machine_.end_instruction();
    if (!is_return && !is_near) ask_for(target) ? machine_.call(target) : flow_.reach_everything();
    if (is_call) return;
    if (is_near) {
      machine_.jump(target);
    } else {
      machine_.leave_function();
    }
    machine_.stop();
  }

  Value value_at(std::uint64_t place) {
    const auto number = static_cast<std::int64_t>(place);
    if (closure_.mechanism != Mechanism::constant || !addresses_.buffer) return flow_.number(number);
    if (addresses_.buffer_holders.count(place) != 0) return flow_.make(FlowOp::holder, zero);
    const std::uint64_t buffer = *addresses_.buffer;
    const auto after = addresses_.functions.upper_bound(place);
    const auto data = addresses_.other_data.upper_bound(place);
    const bool is_code =
        after != addresses_.functions.begin() && place - std::prev(after)->first < std::prev(after)->second;
    // The compiler folds the -1 of `a[i - 1]` into the address, which may then lie in whatever comes before.
    bool is_other = place >= buffer + constant_buffer_bytes;
    if (place < buffer && data != addresses_.other_data.begin()) {
      const auto [start, size] = *std::prev(data);
      is_other = place - start < size && size > 8 && place - start < buffer - place;
    }
    if (is_code || is_other) return flow_.make(FlowOp::symbol, zero, zero, number);
    return flow_.make(FlowOp::closure, zero, zero, static_cast<std::int64_t>(place - buffer));
  }

  const Texts& texts_;
  const AmdAddresses& addresses_;
  Closure closure_;
  Flow flow_;
  Machine machine_{flow_};
  AmdValues values_{flow_, machine_};
  std::vector<std::uint64_t> wanted_;
  std::set<std::uint64_t> asked_;
  // Of the function that is being read.
  std::uint64_t start_ = 0;
  std::uint64_t end_ = 0;
  AddressTracker tracker_;
  std::vector<Label> skips_;
  Label next_skip_ = Label{1} << 63U;
};

}  // namespace

AmdReader::AmdReader(std::string_view listing, AmdAddresses addresses)
    : texts_(amd_functions(listing)), addresses_(std::move(addresses)) {}

Reads AmdReader::reads(const AmdEntry& kernel, const Closure& closure) const {
  return AmdTranslator(texts_, addresses_, closure).reads(kernel);
}

}  // namespace kstat::device
