// A kernel's instructions by source line, as rows that add up.
#pragma once

#include <array>

#include "explain/source_texts.hpp"
#include "model/rows/rows.hpp"

namespace kstat {

struct LineRow : LineCounts {
  // `no_line` is the code that no line of the user's called, or all of it if there is no line table.
  enum class Kind : std::uint8_t { line, main_line, others, no_line, total };

  Kind kind = Kind::line;
  std::string label = {};  // As "flux.cpp:7", "[3 others]" or "TOTAL".
  std::optional<std::string> text = std::nullopt;

  bool is_sum() const { return kind == Kind::others || kind == Kind::total; }
};

// The `top` lines that matter most, in the order of the source; then any others as one row, the code that has no line,
// and the total. `code` has counts.
std::vector<LineRow> line_rows(const KernelRow& row, const DeviceCode& code, std::size_t top, SourceTexts& texts);

// Null if that is not known of any line of the user's.
const LineCounts* line_with_most_registers(const DeviceCode& code);

struct LineFigure {
  const char* name;
  const char* heading = nullptr;  // Null if only programs get it.
  const char* noun = nullptr;     // Null if sentences leave it out.
  const char* after_noun = "";
  std::optional<std::uint32_t> (*of)(const LineCounts&);
};

template <auto Count>
std::optional<std::uint32_t> count_on_line(const LineCounts& line) {
  return line.counts.*Count;
}

// Users' programs read these as columns, in this order.
inline constexpr std::array<LineFigure, 8> line_figures{{
    {.name = "instructions", .heading = "INSTRUCTIONS", .of = count_on_line<&CodeCounts::instructions>},
    {.name = "stack_accesses",
     .heading = "STACK",
     .noun = "stack access",
     .of = count_on_line<&CodeCounts::stack_accesses>},
    {.name = "fp64_ops", .heading = "FP64", .noun = "FP64 operation", .of = count_on_line<&CodeCounts::fp64_ops>},
    {.name = "spill_accesses", .heading = "SPILLS", .of = count_on_line<&CodeCounts::spill_accesses>},
    {.name = "cas_loops",
     .heading = "CAS",
     .noun = "compare-and-swap loop",
     .of = count_on_line<&CodeCounts::cas_loops>},
    {.name = "int64_divisions",
     .heading = "DIV64",
     .noun = "division",
     .after_noun = " of 64-bit integers",
     .of = count_on_line<&CodeCounts::int64_divisions>},
    {.name = "fp64_round_trips", .of = count_on_line<&CodeCounts::fp64_round_trips>},
    {.name = "live_registers", .heading = "LIVE", .of = [](const LineCounts& line) { return line.live_registers; }},
}};

}  // namespace kstat
