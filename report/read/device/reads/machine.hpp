// Machine code uses a register for many values. This gives each its own, by following the jumps between them.
#pragma once

#include <cstdint>
#include <unordered_map>
#include <vector>

#include "read/device/decode/instruction.hpp"
#include "read/device/reads/flow.hpp"

namespace kstat::device {

using Label = std::uint64_t;

// The caller gives it the instructions in the order of their addresses.
class Machine {
 public:
  explicit Machine(Flow& flow) : flow_(flow) { blocks_.emplace_back(); }

  // `guard` names the condition under which an instruction runs, or is zero. A read under the same guard as a write
  // gets the written value. Any other read may also get the value from before that write.
  Value read(Register name, std::uint64_t guard = 0);
  // It takes effect at the end of the instruction.
  void write(Register name, Value value) { written_.emplace_back(name, value); }
  void end_instruction(std::uint64_t guard = 0);

  void begin_function(Label name);
  void label(Label name);
  // After one of these three that has no condition, call `stop`.
  void jump(Label target);
  void jump_anywhere();
  void leave_function();
  void call(Label function);
  void stop() { begin_block(false); }

  // Returns false if a jump has no label.
  bool finish();

 private:
  struct RegisterState {
    Value value;
    std::uint64_t guard = 0;
    Value under_guard = zero;
  };
  struct Block {
    std::vector<std::size_t> before;
    std::unordered_map<Register, RegisterState> at_end;
    Label function = 0;
  };
  struct Inherited {
    std::size_t block;
    Register name;
    Value value;
  };

  std::size_t begin_block(bool falls_through);
  RegisterState& contents(std::size_t block, Register name);
  bool link_blocks();

  Flow& flow_;
  std::vector<Block> blocks_;
  std::vector<std::pair<Register, Value>> written_;
  std::vector<Inherited> inherited_;
  std::unordered_map<Label, std::size_t> labels_;
  std::vector<std::pair<std::size_t, Label>> jumps_;
  std::vector<std::pair<std::size_t, Label>> returns_to_;  // The block after a call, and the function.
  std::unordered_map<Label, std::vector<std::size_t>> exits_;
  std::unordered_map<Label, std::vector<std::size_t>> wild_jumps_;  // By function.
};

}  // namespace kstat::device
