// PTX's functions as routines.
#pragma once

#include <optional>
#include <unordered_map>
#include <unordered_set>

#include "read/device/decode/instruction.hpp"
#include "read/device/decode/ptx_syntax.hpp"
#include "read/dwarf/line_table.hpp"

namespace kstat::device {

// The reads need only each statement's text, which takes half the time.
enum class PtxDetail : std::uint8_t { text, all };

class PtxDecoder {
 public:
  PtxDecoder(std::string_view module, PtxDetail detail) : module_(module), detail_(detail) {}

  // Empty if the body is damaged.
  std::optional<Routine> decode(const PtxFunction& function);

  struct Callee {
    PtxFunction function;
    std::optional<Routine> routine;
  };
  // Null if it has no body here.
  const Callee* callee(std::string_view name);
  // After `callee`: whether the module says that another has it.
  bool is_external(std::string_view name) const { return external_.count(name) != 0; }

  const dwarf::LineTable& lines() const { return lines_; }

 private:
  void find_functions();
  void find_files();
  // Empty for line zero, which ptxas takes to mean the line before.
  std::optional<std::uint32_t> line_of(std::string_view directive);

  std::string_view module_;
  PtxDetail detail_;
  bool has_functions_ = false;
  std::unordered_map<std::string_view, PtxFunction> functions_;
  std::unordered_map<std::string_view, Callee> decoded_;
  std::unordered_set<std::string_view> external_;
  std::optional<std::unordered_map<std::string_view, std::string_view>> files_;  // By number.
  // What each `FILE LINE COLUMN` was last charged to, for the code that is inlined there.
  std::unordered_map<std::string_view, std::uint32_t> places_;
  dwarf::LineTable lines_;
};

// The function that a `call` names, or the register that holds its address.
std::string_view callee_of(const Instruction& call);

}  // namespace kstat::device
