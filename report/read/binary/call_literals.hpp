// The numbers that x86-64 code passes to a function.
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

 private:
  bool decode(std::string_view code, std::vector<std::uint64_t>& literals);

  std::size_t handle_ = 0;
  cs_insn* instruction_ = nullptr;
};

}  // namespace kstat::binary
