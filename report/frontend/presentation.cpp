#include "frontend/presentation.hpp"

#include <limits>

#include "model/gaps/sentences.hpp"
#include "read/load/rule_file.hpp"
#include "render/csv.hpp"

namespace kstat {

Option Presentation::format_option(std::vector<std::string> choices) {
  format = choices.front();
  return {"--format", "FORMAT", "The output's format; " + format + " by default", &format, std::move(choices)};
}

Option Presentation::rules_option() { return {"--rules", "NAME", load::rules_help, &rules}; }

Option Presentation::costs_option() {
  return {"--costs", "FILE", "Launch times from examples/launch_sweep, to show what each mechanism costs", &costs};
}

Option Presentation::output_option() { return {"-o,--output", "FILE", "Write to this file", &output}; }

Option Presentation::raw_option() {
  return {"--raw", "", "In CSV, put no ' before text that looks like a formula", &raw};
}

Option Presentation::top_option() {
  return {"--top", "N", "Show this many rows, or 0 for all; a table has 20 by default", &top};
}

Option Presentation::kokkos_kernels_option() {
  return {"--kokkos-kernels", "", "List Kokkos's own kernels, which tables and pages fold into one line",
          &kokkos_kernels};
}

Option Presentation::all_gaps_option() {
  return {"--all-gaps", "", "List all that was not checked, with causes and remedies, and every note", &all_gaps};
}

Option Presentation::exceptions_option() {
  return {"--exceptions", "FILE", "Silence the findings of lint that this CSV file lists", &exceptions};
}

Option Presentation::unified_memory_option() {
  return {"--unified-memory", "", "The GPU can read all of the host's memory, so lint finds less", &unified_memory};
}

std::size_t Presentation::rows_shown() const {
  constexpr std::uint64_t default_top = 20;
  const std::uint64_t count = top.value_or(is_for_people() ? default_top : 0);
  return count == 0 ? std::numeric_limits<std::size_t>::max() : count;
}

void write_tables(Destination& destination, const Presentation& how, const std::vector<render::NamedTable>& tables) {
  if (how.format == "json") return render::write_json(destination.stream(), tables);
  render::write_csv(destination.stream(), tables.front().table, {how.raw, destination.is_terminal()});
}

void write_page(Destination& destination, const Presentation& how, Page page, const Footer& footer,
                const std::vector<render::NamedTable>& tables) {
  weigh_gaps(page.verdict, footer.gaps);
  if (how.format == "table") {
    write_text(destination.stream(), page, destination.terminal());
    return write_footer(destination, footer, how.all_gaps);
  }
  append(page.notices, footer_lines(footer, how.all_gaps));
  if (how.format == "markdown") return write_markdown(destination.stream(), page);
  write_tables(destination, how, tables);
  notify_all(page.verdict.lines);
  notify_all(page.notices);
}

}  // namespace kstat
