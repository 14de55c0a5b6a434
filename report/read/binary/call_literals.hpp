// Decodes x86-64 code: the numbers that it passes to a function, and whether some bytes are a call at all.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

struct cs_insn;  // NOLINT(readability-identifier-naming): Capstone's.

namespace kstat::binary {

class CallLiterals {
 public:
  CallLiterals();
  CallLiterals(const CallLiterals&) = delete;
  CallLiterals& operator=(const CallLiterals&) = delete;
  ~CallLiterals();

  // `code` is a function up to the end of a call. Returns the constants among that call's second to fifth arguments.
  std::vector<std::uint64_t> at_end_of(std::string_view code);
  // `code` is the start of a function. Whether it stops just after a call, a jump or the load of an address.
  bool ends_with_reference(std::string_view code);

 private:
  bool decode(std::string_view code, std::vector<std::uint64_t>& literals);

  std::size_t handle_ = 0;
  cs_insn* instruction_ = nullptr;
};

}  // namespace kstat::binary
