// The bytes of its closure that a kernel in AMD's machine code reads.
#pragma once

#include <map>
#include <set>

#include "read/device/decode/amd_decoder.hpp"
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

Reads amd_reads(AmdDecoder& decoder, const AmdAddresses& addresses, const AmdEntry& kernel, const Closure& closure);

}  // namespace kstat::device
