// What AMD's instructions do with values, jumps aside.
#pragma once

#include <set>

#include "read/device/decode/amd_syntax.hpp"
#include "read/device/reads/machine.hpp"

namespace kstat::device {

class AmdValues {
 public:
  AmdValues(Flow& flow, Machine& machine) : flow_(flow), machine_(machine) {}

  void translate(const AmdInstruction& instruction);

  // One of the operand's registers.
  Value value(std::string_view operand, Register piece = 0);
  // The rest of the registers get values that are not followed.
  void write(AmdRegisters registers, std::vector<Value> values = {});
  void give_away(AmdRegisters registers);

 private:
  void touch_memory(const AmdInstruction& instruction);
  void load(const AmdInstruction& instruction);
  void store(const AmdInstruction& instruction);
  // The sum of those of these operands that are there.
  Value address(const AmdInstruction& instruction, std::initializer_list<std::size_t> operands);
  bool move(const AmdInstruction& instruction);
  bool move_lane(const AmdInstruction& instruction);
  Value arithmetic(const AmdInstruction& instruction);
  Value made_from_operands(const AmdInstruction& instruction, std::size_t first);

  Flow& flow_;
  Machine& machine_;
  std::set<Register> written_lanes_;
};

}  // namespace kstat::device
