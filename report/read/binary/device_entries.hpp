// The launch functions in a file's device code.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "read/binary/contents.hpp"
#include "read/device/kernels.hpp"
#include "read/dwarf/closures.hpp"
#include "read/elf/elf_file.hpp"

namespace kstat::binary {

struct DeviceEntry {
  std::string symbol;
  std::string name;  // From launch_name.
  Id file = 0;       // Tells apart two that are local to different source files. Zero for any other.
  dwarf::ClosureType closure = {};
  std::vector<DeviceCode> code = {};  // The newest first.
  std::set<std::string> final_archs = {};
  std::uint32_t flags = 0;  // For its site.
};

// The kernels that Kokkos does not launch.
struct ForeignCode {
  std::vector<std::vector<device::DeviceKernel>> by_file;  // If the input asks for them.
  std::set<Id> left_out;                                   // Else the hashes of the names of the user's.
};

struct DeviceEntries {
  std::vector<DeviceEntry> entries;
  ForeignCode foreign;
  bool is_damaged = false;
};

// For two device functions that are one kernel to its author, on one architecture.
void take_worst(DeviceCode& code, const DeviceCode& other);

// For one kernel in two objects or libraries.
void add_copies(std::vector<DeviceCode>& all, std::vector<DeviceCode> others);

void add_code(DeviceEntry& entry, device::DeviceKernel kernel);

// ptxas may remove a copy of the closure that the PTX has, so the machine code decides.
void settle_stack_copies(std::vector<DeviceCode>& all);

// Where the device code cannot be read, the names come from the host code.
DeviceEntries device_entries(const ElfFile& elf, const Input& input);

}  // namespace kstat::binary
