// The programs that turn machine code into text.
#pragma once

#include <chrono>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "profile/reads.hpp"

namespace kstat::device {

struct Listing {
  Reading outcome = Reading::unknown;
  std::string text = {};
};

using Disassembler = std::function<Listing(Backend backend, std::string_view image)>;
using Deadline = std::optional<std::chrono::steady_clock::time_point>;

// Runs nvdisasm or llvm-objdump from PATH. Past the deadline the outcome is unknown.
Disassembler disassembler_in_path(Deadline deadline = std::nullopt);

// nvdisasm's listing of one function, with how many registers are live at each instruction.
Listing list_live_registers(std::string_view cubin, std::uint32_t symbol_index);

}  // namespace kstat::device
