// The bytes of its closure that a kernel in AMD's machine code reads, from what llvm-objdump prints.
#pragma once

#include <map>
#include <set>
#include <string_view>

#include "read/device/reads/machine.hpp"
#include "read/device/reads/spans.hpp"

namespace kstat::device {

// What a code object's symbols say of its addresses.
struct AmdAddresses {
  std::map<std::uint64_t, std::uint64_t> functions;  // Each address with its size.
  std::map<std::uint64_t, std::uint64_t> other_data;
  std::optional<std::uint64_t> buffer;  // Kokkos's constant buffer.
  std::set<std::uint64_t> buffer_holders;
};

// What a kernel's descriptor says.
struct AmdEntry {
  std::uint64_t address = 0;
  std::optional<Register> arguments;  // The first of the two registers that hold the arguments' address.
};

class AmdReader {
 public:
  AmdReader(std::string_view listing, AmdAddresses addresses);

  Reads reads(const AmdEntry& kernel, const Closure& closure) const;

 private:
  std::map<std::uint64_t, std::string_view> texts_;
  AmdAddresses addresses_;
};

}  // namespace kstat::device
