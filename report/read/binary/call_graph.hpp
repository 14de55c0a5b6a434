// Which function of a file's x86-64 code calls which. A call through a pointer is not seen.
#pragma once

#include "read/binary/call_literals.hpp"
#include "read/binary/host_code.hpp"

namespace kstat::binary {

struct Call {
  const HostFunction* caller;
  CodeAddress operand;  // It lies inside the instruction.
  const Symbol* callee;
};

class CallGraph {
 public:
  explicit CallGraph(const ElfFile& elf);

  const HostCode& code() const { return code_; }
  // The calls come from a search of the bytes, so a few are none. `is_real` decodes the caller to tell.
  const std::vector<Call>& calls() const { return calls_; }
  bool is_real(const Call& call);

  // For a part that the compiler split off as cold, those of its function.
  std::vector<Call> calls_to(const HostFunction& function) const;
  std::vector<Call> calls_in(const HostFunction& function) const;

 private:
  HostCode code_;
  CallLiterals decoder_;
  std::vector<Call> calls_;  // By their callers.
  // The calls of one function form a list, by their places in `calls_`. The key is the address of its Symbol.
  IdMap<std::size_t> last_call_;
  std::vector<std::size_t> earlier_call_;
};

// As `Tank::fill<int>`, with no result and no parameters. The symbol itself if it is not mangled.
std::string function_name(std::string_view symbol);

}  // namespace kstat::binary
