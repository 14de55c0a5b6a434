// The options that say how a result is shown, and the writing of it in that format.
#pragma once

#include "frontend/command.hpp"
#include "frontend/destination.hpp"
#include "frontend/footer.hpp"
#include "frontend/inputs.hpp"
#include "render/json.hpp"
#include "render/page.hpp"

namespace kstat {

struct Presentation {
  std::string format;
  std::string rules;
  std::string costs;
  std::string output;
  std::string by = "kernel";
  std::string sort;  // Empty unless it was asked for.
  std::string filter;
  std::optional<std::uint64_t> top;  // Zero for all. The default is 20 in a table, and otherwise all.
  bool raw = false;
  bool kokkos_kernels = false;
  std::vector<std::string> exceptions;
  bool unified_memory = false;
  bool all_gaps = false;

  // The first choice is the default.
  Option format_option(std::vector<std::string> choices);
  Option rules_option();
  Option costs_option();
  Option output_option();
  Option raw_option();
  Option top_option();
  Option kokkos_kernels_option();
  Option all_gaps_option();
  // Every command that shows lint's findings takes these two.
  Option exceptions_option();
  Option unified_memory_option();

  bool is_for_people() const { return format == "table" || format == "markdown"; }
  std::size_t rows_shown() const;
  // Whether Kokkos's own kernels become one line. With a filter, all that match it are listed.
  bool folds_kokkos() const { return !kokkos_kernels && filter.empty(); }
};

// As JSON, or the first alone as CSV.
void write_tables(Destination& destination, const Presentation& how, const std::vector<render::NamedTable>& tables);

// The page for people, or else the tables. Then the page's sentences go to stderr.
void write_page(Destination& destination, const Presentation& how, Page page, const Footer& footer,
                const std::vector<render::NamedTable>& tables = {});

}  // namespace kstat
