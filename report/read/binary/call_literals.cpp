#include "read/binary/call_literals.hpp"

#include <capstone/capstone.h>

#include <algorithm>
#include <array>

namespace kstat::binary {
namespace {

// Decoding that starts in the middle of an instruction finds the true boundaries well within this many bytes.
constexpr std::size_t window = 112;
constexpr std::size_t longest_instruction = 15;

constexpr std::array<std::array<x86_reg, 4>, 4> argument_registers{
    {{X86_REG_RSI, X86_REG_ESI, X86_REG_SI, X86_REG_SIL},
     {X86_REG_RDX, X86_REG_EDX, X86_REG_DX, X86_REG_DL},
     {X86_REG_RCX, X86_REG_ECX, X86_REG_CX, X86_REG_CL},
     {X86_REG_R8, X86_REG_R8D, X86_REG_R8W, X86_REG_R8B}}};

}  // namespace

CallLiterals::CallLiterals() {
  if (cs_open(CS_ARCH_X86, CS_MODE_64, &handle_) != CS_ERR_OK) return;
  cs_option(handle_, CS_OPT_DETAIL, CS_OPT_ON);
  instruction_ = cs_malloc(handle_);
}

CallLiterals::~CallLiterals() {
  if (instruction_ != nullptr) cs_free(instruction_, 1);
  cs_close(&handle_);
}

std::vector<std::uint64_t> CallLiterals::at_end_of(std::string_view code) {
  const std::size_t start = code.size() - std::min(code.size(), window);
  std::vector<std::uint64_t> literals;
  for (std::size_t skipped = 0; instruction_ != nullptr && skipped < std::min(longest_instruction, code.size());
       ++skipped) {
    if (decode(code.substr(start + skipped), literals)) break;
  }
  return literals;
}

// Capstone does not know the newest instructions, and what follows one of those is given the benefit of the doubt.
bool CallLiterals::ends_with_reference(std::string_view code) {
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(code.data());
  std::size_t left = code.size();
  unsigned last = X86_INS_INVALID;
  for (std::uint64_t address = 0;
       instruction_ != nullptr && cs_disasm_iter(handle_, &bytes, &left, &address, instruction_);)
    last = instruction_->id;
  return left >= longest_instruction ||
         (left == 0 && (last == X86_INS_CALL || last == X86_INS_JMP || last == X86_INS_LEA));
}

// Returns whether the last instruction is a call that ends with the code.
bool CallLiterals::decode(std::string_view code, std::vector<std::uint64_t>& literals) {
  std::array<std::uint64_t, argument_registers.size()> values{};
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(code.data());
  std::size_t left = code.size();
  for (std::uint64_t address = 0; cs_disasm_iter(handle_, &bytes, &left, &address, instruction_);) {
    const unsigned id = instruction_->id;
    if (left == 0 && id == X86_INS_CALL) {
      std::copy_if(values.begin(), values.end(), std::back_inserter(literals),
                   [](std::uint64_t value) { return value != 0; });
      return true;
    }
    if (id == X86_INS_CALL || id == X86_INS_JMP || id == X86_INS_RET) values = {};
    cs_regs read;
    cs_regs written;
    std::uint8_t reads = 0;
    std::uint8_t writes = 0;
    cs_regs_access(handle_, instruction_, read, &reads, written, &writes);
    const cs_x86& x86 = instruction_->detail->x86;
    const bool is_literal = id == X86_INS_MOV && x86.operands[1].type == X86_OP_IMM && x86.operands[0].size >= 4;
    for (std::size_t i = 0; i < values.size(); ++i) {
      const auto& names = argument_registers.at(i);
      if (std::find_first_of(written, written + writes, names.begin(), names.end()) == written + writes) continue;
      values.at(i) = is_literal ? static_cast<std::uint64_t>(x86.operands[1].imm) : 0;
    }
  }
  return false;
}

}  // namespace kstat::binary
