#include "read/device/reads/amd_reads.hpp"

#include <utility>

#include "classify/type_text.hpp"
#include "read/device/decode/amd_syntax.hpp"
#include "read/device/decode/text.hpp"
#include "read/device/reads/amd_values.hpp"

namespace kstat::device {
namespace {

class AmdTranslator {
 public:
  AmdTranslator(AmdDecoder& decoder, const AmdAddresses& addresses, const Closure& closure)
      : decoder_(decoder), addresses_(addresses), closure_(closure) {}

  Reads reads(const AmdEntry& kernel) && {
    if (closure_.mechanism != Mechanism::constant && kernel.arguments) {
      const FlowOp start = closure_.mechanism == Mechanism::global ? FlowOp::holder : FlowOp::closure;
      machine_.write(*kernel.arguments, flow_.make(start, zero));
      machine_.end_instruction();
    }
    if (!ask_for(kernel.address)) return {Reading::disassembler_failed};
    for (std::size_t next = 0; next < wanted_.size(); ++next) {  // NOLINT(modernize-loop-convert): it grows.
      const AmdDecoder::Function& function = *decoder_.function_at(wanted_[next]);
      if (function.reading != Reading::done) return {function.reading};
      translate(function.routine);
    }
    return machine_.finish() ? reads_of(flow_, closure_) : Reads{Reading::not_understood};
  }

 private:
  bool ask_for(std::uint64_t function) {
    if (decoder_.function_at(function) == nullptr) return false;
    if (asked_.insert(function).second) wanted_.push_back(function);
    return true;
  }

  void translate(const Routine& routine) {
    for (const Instruction& instruction : routine.instructions) {
      if (instruction.heading == Heading::function) machine_.begin_function(instruction.address);
      if (instruction.heading == Heading::label) end_skips(), machine_.label(instruction.address);
      const auto [first, second] = amd_halves(instruction.text);
      if (!second.empty()) values_.translate(AmdInstruction(second));
      translate(instruction, AmdInstruction(first));
    }
    end_skips();
  }

  void translate(const Instruction& instruction, const AmdInstruction& parsed) {
    const std::string_view name = parsed.name;
    if (instruction.control != Control::none && name != "s_swappc_b64") end_skips();
    if (name == "s_swappc_b64" || name == "s_setpc_b64") return jump_to_register(instruction, parsed);
    if (instruction.control == Control::jump) machine_.jump(instruction.target);
    if (instruction.control != Control::none && !instruction.is_conditional) return machine_.stop();
    // Any other call or jump is not followed, so it may read any byte.
    if (has(name, "s_call") || (has(name, "_pc_") && !has(name, "s_get"))) flow_.reach_everything();
    if (parsed.changes_active_lanes()) follow_lanes(parsed);
    if (instruction.kind == Kind::address) {
      values_.write(parsed.registers(0), {value_at(instruction.target)});
    } else {
      values_.translate(parsed);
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

  void jump_to_register(const Instruction& instruction, const AmdInstruction& parsed) {
    const bool returns_here = parsed.name == "s_swappc_b64";
    const Register holder = parsed.registers(returns_here ? 1 : 0).first;
    const std::uint64_t target = instruction.target;
    if (instruction.control != Control::leave)
      flow_.add(FlowOp::expect, zero, machine_.read(holder), zero, static_cast<std::int64_t>(target));
    if (returns_here && decoder_.function_at(target) == nullptr) flow_.call_at(machine_.read(holder));
    if (returns_here) values_.write(parsed.registers(0));
    machine_.end_instruction();
    if (instruction.control == Control::call) ask_for(target) ? machine_.call(target) : flow_.reach_everything();
    if (returns_here) return;
    if (instruction.control == Control::jump) {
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

  AmdDecoder& decoder_;
  const AmdAddresses& addresses_;
  Closure closure_;
  Flow flow_;
  Machine machine_{flow_};
  AmdValues values_{flow_, machine_};
  std::vector<std::uint64_t> wanted_;
  std::set<std::uint64_t> asked_;
  std::vector<Label> skips_;
  Label next_skip_ = Label{1} << 63U;
};

}  // namespace

Reads amd_reads(AmdDecoder& decoder, const AmdAddresses& addresses, const AmdEntry& kernel, const Closure& closure) {
  return AmdTranslator(decoder, addresses, closure).reads(kernel);
}

}  // namespace kstat::device
