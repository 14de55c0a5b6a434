// The kernels in device code, whoever wrote them.
#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "profile/device_code.hpp"
#include "read/device/disassembler.hpp"
#include "read/elf/elf_file.hpp"

namespace kstat::device {

struct DeviceKernel {
  std::string name;  // Mangled, as in the device code, without ".kd".
  // The first parameter's size, if it is passed by value. A cubin gives it for a pointer too.
  std::optional<std::uint64_t> argument_size;
  DeviceCode code = {};  // PTX gives no resources.
  std::optional<std::uint64_t> all_arguments_size = std::nullopt;
  bool is_final = true;  // Else it is relocatable, and the linker's figures will hold instead.
};

// Says which kernels' instructions to decode, and what for.
struct ReadRequest {
  // How a kernel gets its closure, or unknown to leave out its reads.
  std::function<Mechanism(std::string_view name)> mechanism_of = [](std::string_view /*name*/) {
    return Mechanism::unknown;
  };
  Disassembler disassembler = {};
  std::function<bool(std::string_view name)> wants_counts = [](std::string_view /*name*/) { return false; };
  std::string_view live_kernel = {};  // Its lines get their live registers, if nvdisasm gives them.
};

// `image` is a cubin, PTX or an AMD code object, and `arch` what its container says that it is for. Damage only leaves
// kernels out.
std::vector<DeviceKernel> kernels_in(std::string_view image, std::string_view arch = {},
                                     const ReadRequest& request = {});

// What a cubin or an AMD code object says that it is for. Empty if it does not say.
std::string arch_of_code_object(const binary::ElfFile& elf);

// Where device code indexes a View that it cannot reach, Kokkos compiles an abort in place of the load. All that is
// left of the fault is that abort's message, which compilers keep as data or cut into the constants of instructions.
// These are the functions and kernels that have it, or that call one that has. `image` is PTX or an AMD code object.
std::set<std::string> access_faults_in(std::string_view image);

}  // namespace kstat::device
