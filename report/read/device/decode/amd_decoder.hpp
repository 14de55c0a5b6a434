// AMD's machine code as routines, from what llvm-objdump prints.
#pragma once

#include <map>

#include "profile/reads.hpp"
#include "read/device/decode/instruction.hpp"

namespace kstat::device {

class AmdDecoder {
 public:
  // `functions` has each one's address and size, and outlives this.
  AmdDecoder(std::string_view listing, const std::map<std::uint64_t, std::uint64_t>& functions);

  struct Function {
    // With `not_understood` the instructions are whole, but some of the addresses that they make are not known.
    Reading reading = Reading::disassembler_failed;
    Routine routine = {};
    bool has_lines = false;  // For the caller, who adds them.
  };
  // Null if none starts there. The target of a call or a jump through registers is only a guess.
  Function* function_at(std::uint64_t address);
  // Frees a function that nothing will ask for again.
  void forget(std::uint64_t address) { decoded_.erase(address); }

 private:
  std::map<std::uint64_t, std::string_view> texts_;
  const std::map<std::uint64_t, std::uint64_t>& functions_;
  std::map<std::uint64_t, Function> decoded_;
};

}  // namespace kstat::device
