// NVIDIA's machine code as routines. What an instruction is and where it leads come from its bits, with no tool. Its
// text comes from nvdisasm, for the passes that need every operand.
#pragma once

#include <functional>
#include <optional>
#include <unordered_map>

#include "read/device/decode/instruction.hpp"

namespace kstat::device {

inline constexpr std::uint64_t sass_instruction_bytes = 16;

// As 90 for `sm_90a`. Empty unless kstat knows its encoding.
std::optional<int> sass_generation(std::string_view arch);

// One function's section of a cubin, which also holds the functions that ptxas has copied in for it.
struct SassSection {
  std::string_view bytes;
  std::uint64_t address = 0;  // Any number that sets it apart from the others.
  // These are offsets in the section.
  std::vector<std::uint64_t> dividers = {};           // ptxas's functions for 64-bit division.
  std::vector<std::uint64_t> calls_of_dividers = {};  // Relocatable code has those in sections of their own.
  std::optional<std::vector<std::uint64_t>> spills = std::nullopt;
};

// `routine` is given so that its memory is used again.
void decode_sass(const SassSection& section, int generation, Routine& routine);

// What nvdisasm prints for each section, by the function that it is named for.
std::unordered_map<std::string_view, std::string_view> sass_sections(std::string_view listing);

// Calls `visit(offset, text, rest)` for each instruction in one section's listing, and `visit_heading` for each label.
// Returns false if a line is damaged.
bool for_each_sass_line(std::string_view listing,
                        const std::function<void(std::uint64_t, std::string_view, std::string_view)>& visit,
                        const std::function<void(Heading)>& visit_heading);

// Gives each instruction its text and heading. Returns false unless the listing is whole, and is this routine's.
bool add_sass_text(std::string_view listing, Routine& routine);

}  // namespace kstat::device
