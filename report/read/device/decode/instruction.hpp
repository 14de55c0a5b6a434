// One form for PTX, NVIDIA's machine code and AMD's. Each has one decoder, and each analysis is a pass over its result.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace kstat::device {

enum class Kind : std::uint8_t {
  other,
  declaration,  // It is in PTX's text, and is no instruction.
  address,      // It completes the address `target`, which is relative to the code.
  load,         // From memory other than the stack, the arguments and constants.
  word_load,    // The same for at most 32 bits, which are no double.
  stack_access,
  spill,
  fp64,
  widening,   // From a narrower floating-point type to a double.
  narrowing,  // And back.
  compare_and_swap,
  division_64  // The one instruction that marks a division, which takes dozens.
};

inline bool is_load(Kind kind) { return kind == Kind::load || kind == Kind::word_load; }

enum class Control : std::uint8_t { none, jump, jump_anywhere, call, leave, exit };

// What a listing shows before an instruction.
enum class Heading : std::uint8_t { none, label, function };

struct Instruction {
  std::uint64_t address = 0;   // In PTX, its position in the routine.
  std::uint64_t target = 0;    // Of a jump or a call.
  std::string_view text = {};  // With its operands, in the vendor's syntax. Empty where there is no listing.
  std::uint32_t line = 0;      // An index into a `LineTable`.
  Kind kind = Kind::other;
  Control control = Control::none;
  bool is_conditional = false;
  Heading heading = Heading::none;
};

using Register = std::uint32_t;

// Predicates count as registers.
struct Operands {
  std::vector<Register> results;
  std::vector<Register> sources;
};

// A kernel or a function, in the order of its addresses.
struct Routine {
  std::vector<Instruction> instructions;
  // Few passes need operands, so they are decoded when asked for.
  void (*add_operands)(const Routine& routine, const Instruction& instruction, Operands& found) = nullptr;
  std::string_view bytes = {};  // Of NVIDIA's machine code.
  bool marks_spills = false;
};

}  // namespace kstat::device
