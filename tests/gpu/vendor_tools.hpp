// The vendors' tools that scripts/install-toolchains installs, and what they print.
#pragma once

#include <cstdint>
#include <string>

#include "harness/process.hpp"

namespace kstat::test {

// The path of a program of CUDA "12" or "13".
std::string cuda_tool(const std::string& version, const std::string& name);

// A kstat command line that finds nvdisasm, and an llvm-objdump that is as new as hipcc.
Words kstat_with_disassemblers(const Words& arguments);

// What `cuobjdump -res-usage` prints, and its part on one kernel.
std::string usage_report(const Words& arguments);
std::string usage_of(const std::string& report, const std::string& name);

// The comments below a kernel in the assembly of AMD's compiler.
std::string kernel_info(const std::string& assembly, const std::string& name);
std::uint64_t vector_registers_in(const std::string& info);

// The number that follows the first `marker`.
std::uint64_t after(const std::string& text, const std::string& marker);

}  // namespace kstat::test
