#include "model/columns/kernel_columns.hpp"

#include <fmt/format.h>
#include <kstat/record.h>

#include "model/columns/cells.hpp"
#include "model/columns/resources.hpp"
#include "model/rows/foreign.hpp"
#include "model/rows/launch_shapes.hpp"
#include "model/rows/usage.hpp"
#include "profile/ids.hpp"
#include "render/units.hpp"

namespace kstat {
namespace {

using render::duration;
using render::grouped;
using render::Value;
using Row = const KernelRow&;

constexpr bool expendable = true;
constexpr std::string_view left_out_if_foreign;

// A kernel with no static info reads as a site of which nothing is known.
const Site& site(Row row) {
  static const Site nothing_known;
  return row.site != nullptr ? *row.site : nothing_known;
}

template <std::uint32_t Trait>
Value trait(Row row) {
  return Value(site(row).has_trait(Trait));
}

template <std::uint32_t CodeCounts::*Count>
Value code_count(Row row) {
  const std::optional<CodeCounts>& counts = row.shown_code().counts;
  return counts ? Value(*counts.*Count) : Value();
}

template <std::uint32_t CodeCounts::*Count>
std::string code_count_text(Row row) {
  const std::optional<CodeCounts>& counts = row.shown_code().counts;
  return counts ? grouped(*counts.*Count) : "";
}

template <std::uint32_t CodeCounts::*Count>
bool has_any(Row row) {
  const std::optional<CodeCounts>& counts = row.shown_code().counts;
  return counts && *counts.*Count != 0;
}

// PR #6844's callback does not tell one site from another of the same size.
Value site_id_value(Row row) {
  return row.site != nullptr && row.site->source != Source::functor_size ? Value(id_text(*row.kernel->site)) : Value();
}

Value launch_bounds(Row row) {
  const Site& facts = site(row);
  return facts.max_threads && facts.min_blocks ? Value(fmt::format("{},{}", *facts.max_threads, *facts.min_blocks))
                                               : Value();
}

std::vector<KernelColumn> make_table() {
  return {
      {.name = "program",
       .value = [](Row row) { return Value::unless_empty(row.program); },
       .in_pages = true,
       .place = 150,
       .heading = {"PROGRAM", left},
       .text = [](Row row) { return std::string(row.program); }},
      {.name = "kernel_id",
       .value = [](Row row) { return Value(id_text(row.id)); },
       .in_page_details = true,
       .in_trace = true,
       .in_diff = true},
      {.name = "site_id", .value = site_id_value},
      {.name = "label", .value = [](Row row) { return Value(row.kernel->label); }, .in_page_details = true},
      {.name = "pattern",
       .value = [](Row row) { return word_value(row.kernel->pattern); },
       .in_page_details = true,
       .in_trace = true},
      {.name = "policy",
       .value = [](Row row) { return word_value(site(row).policy); },
       .in_page_details = true,
       .in_trace = true},
      {.name = "exec_space",
       .value = [](Row row) { return Value::unless_empty(row.kernel->exec_space); },
       .in_page_details = true,
       .in_trace = true},
      {.name = "work_tag",
       .value = [](Row row) { return Value::unless_empty(site(row).work_tag); },
       .in_page_details = true},
      {.name = "hint", .value = [](Row row) { return word_value(site(row).hint); }, .in_page_details = true},
      {.name = "launch_bounds", .value = launch_bounds},
      {.name = "functor_type",
       .value = [](Row row) { return Value::unless_empty(site(row).functor_type); },
       .in_page_details = true},
      {.name = "functor_size",
       .value = [](Row row) { return Value(site(row).functor_size); },
       .in_pages = true,
       .in_trace = true,
       .in_diff = true,
       .place = 30,
       .heading = {"FUNCTOR", right, expendable},
       .text = [](Row row) { return grouped(site(row).functor_size); },
       .foreign_title = left_out_if_foreign},
      {.name = "functor_align", .value = [](Row row) { return Value(site(row).functor_align); }},
      {.name = "trivially_copyable", .value = trait<KSTAT_TRAIT_TRIVIALLY_COPYABLE>},
      {.name = "trivially_destructible", .value = trait<KSTAT_TRAIT_TRIVIALLY_DESTRUCTIBLE>},
      {.name = "standard_layout", .value = trait<KSTAT_TRAIT_STANDARD_LAYOUT>},
      {.name = "is_empty", .value = trait<KSTAT_TRAIT_EMPTY>},
      {.name = "is_lambda", .value = trait<KSTAT_TRAIT_LAMBDA>},
      {.name = "closure_size",
       .value = [](Row row) { return Value(row.placement.closure_size); },
       .in_pages = true,
       .in_trace = true,
       .in_diff = true,
       .place = 40,
       .heading = {"CLOSURE"},
       .text = [](Row row) { return grouped(row.placement.closure_size); },
       .foreign_title = "ARGUMENTS"},
      {.name = "rules",
       .value = [](Row row) { return row.placement.rules != nullptr ? Value(row.placement.rules->name) : Value(); },
       .in_page_details = true,
       .in_trace = true},
      {.name = "mechanism",
       .value = [](Row row) { return word_value(row.placement.mechanism); },
       .in_pages = true,
       .in_trace = true,
       .in_diff = true,
       .place = 70,
       .heading = {"MECHANISM", left},
       .text = [](Row row) { return mechanism_text(row.placement); },
       .foreign_title = left_out_if_foreign},
      {.name = "evidence",
       .value = [](Row row) { return word_value(row.placement.evidence); },
       .in_pages = true,
       .in_trace = true,
       .in_diff = true},
      {.name = "launches",
       .value = [](Row row) { return Value(row.totals.launches); },
       .in_pages = true,
       .in_diff = true,
       .place = 10,
       .heading = {"LAUNCHES"},
       .text = [](Row row) { return grouped(row.totals.launches); },
       .sum_text = [](const RowSum& sum) { return grouped(sum.totals.launches); }},
      {.name = "total_ns",
       .value = [](Row row) { return Value(row.totals.total_ns); },
       .in_pages = true,
       .in_diff = true,
       .place = 20,
       .heading = {"TIME", right, expendable},
       .text = [](Row row) { return duration(row.totals.total_ns); },
       .sum_text = [](const RowSum& sum) { return duration(sum.totals.total_ns); }},
      {.name = "fenced", .value = [](Row row) { return Value(row.fenced); }},
      {.name = "headroom",
       .value = [](Row row) { return Value(row.placement.headroom); },
       .in_pages = true,
       .place = 90,
       .heading = {"HEADROOM", right, expendable},
       .text = [](Row row) { return render::grouped_signed(row.placement.headroom); }},
      {.name = "name", .value = [](Row row) { return Value(row.name); }},
      {.name = "launch_ns", .value = [](Row row) { return Value(row.launch_ns); }},
      {.name = "cost_ns",
       .value = [](Row row) { return Value(row.cost_ns); },
       .in_pages = true,
       .place = 130,
       .heading = {"COST"},
       .text = [](Row row) { return duration(row.cost_ns); },
       .sum_text = [](const RowSum& sum) { return duration(sum.cost.total_ns); }},
      {.name = "symbol", .value = [](Row row) { return Value::unless_empty(site(row).linkage.symbol); }},
      {.name = "origin", .value = [](Row row) { return word_value(row.author); }, .in_pages = true},
      {.name = "closure_min",
       .value = [](Row row) { return Value(row.placement.closure_min); },
       .in_pages = true,
       .in_diff = true,
       .place = 50,
       .heading = {"RANGE", right, expendable},
       .text = [](Row row) { return range_text(row.placement); }},
      {.name = "closure_max",
       .value = [](Row row) { return Value(row.placement.closure_max); },
       .in_pages = true,
       .in_diff = true},
      {.name = "arch",
       .value = [](Row row) { return Value::unless_empty(row.shown_code().arch); },
       .in_page_details = true,
       .in_diff = true},
      {.name = "registers",
       .value = [](Row row) { return Value(row.shown_code().registers); },
       .in_pages = true,
       .in_trace = true,
       .in_diff = true,
       .place = 100,
       .heading = {"REGISTERS", right, expendable},
       .text = registers_text},
      {.name = "stack_bytes",
       .value = [](Row row) { return Value(row.shown_code().stack_bytes); },
       .in_pages = true,
       .in_diff = true,
       .place = 110,
       .heading = {"STACK", right, expendable},
       .text = stack_text},
      {.name = "shared_bytes", .value = [](Row row) { return Value(row.shown_code().shared_bytes); }},
      {.name = "spills", .value = [](Row row) { return Value(row.shown_code().spills); }, .in_diff = true},
      {.name = "occupancy",
       .value = [](Row row) { return Value(row.shown_code().occupancy()); },
       .in_pages = true,
       .in_diff = true,
       .place = 120,
       .heading = {"OCCUPANCY", right, expendable},
       .text = occupancy_text},
      {.name = "read_bytes",
       .value = [](Row row) { return Value(read_bytes(row)); },
       .in_pages = true,
       .in_diff = true,
       .place = 60,
       .heading = {"READS", right, expendable},
       .text = [](Row row) { return grouped(read_bytes(row)); },
       .foreign_title = left_out_if_foreign},
      {.name = "closure_on_stack",
       .value = [](Row row) { return Value(row.shown_code().reads.copies_to_stack); },
       .in_diff = true},
      {.name = "has_partner",
       .value = [](Row row) { return Value(row.has_partner); },
       .place = 140,
       .heading = {"ONLY IN", left},
       .text = only_in_text},
      {.name = "untuned_mechanism",
       .value = [](Row row) { return word_value(row.placement.untuned); },
       .in_pages = true,
       .in_trace = true,
       .in_diff = true,
       .place = 80,
       .heading = {"TUNED FROM", left},
       .text = [](Row row) { return std::string(word(row.placement.untuned)); }},
      {.name = "max_block", .value = [](Row row) { return Value(max_block(row.shown_code())); }},
      {.name = "block_threads", .value = [](Row row) { return Value(block_threads(row)); }},
      {.name = "scratch_bytes", .value = [](Row row) { return Value(scratch_bytes(row)); }},
      {.name = "run_occupancy",
       .value =
           [](Row row) {
             const std::optional<Occupancy> found = run_occupancy(row);
             return Value(found ? std::optional(found->percent) : std::nullopt);
           }},
      {.name = "occupancy_limit",
       .value = [](Row row) { return word_value(run_occupancy(row).value_or(Occupancy{}).limit); }},
      {.name = "code_bytes",
       .value = [](Row row) { return Value(row.shown_code().code_bytes); },
       .in_pages = true,
       .in_diff = true,
       .place = 92,
       .heading = {"CODE", right, expendable},
       .text = [](Row row) { return grouped(row.shown_code().code_bytes); },
       .matters = is_foreign,
       .order = Order::code},
      {.name = "copies",
       .value = [](Row row) { return Value(row.shown_code().copies); },
       .in_diff = true,
       .place = 93,
       .heading = {"COPIES", right, expendable},
       .text = [](Row row) { return grouped(row.shown_code().copies); },
       .order = Order::code},
      // FP64 is no news in a kernel that is written in double.
      {.name = "fp64_ops",
       .value = code_count<&CodeCounts::fp64_ops>,
       .in_pages = true,
       .in_diff = true,
       .place = 95,
       .heading = {"FP64", right, expendable},
       .text = code_count_text<&CodeCounts::fp64_ops>,
       .matters = has_any<&CodeCounts::fp64_round_trips>},
      {.name = "cas_loops",
       .value = code_count<&CodeCounts::cas_loops>,
       .in_pages = true,
       .in_diff = true,
       .place = 96,
       .heading = {"CAS", right, expendable},
       .text = code_count_text<&CodeCounts::cas_loops>,
       .matters = has_any<&CodeCounts::cas_loops>},
      {.name = "int64_divisions",
       .value = code_count<&CodeCounts::int64_divisions>,
       .in_pages = true,
       .in_diff = true,
       .place = 97,
       .heading = {"DIV64", right, expendable},
       .text = code_count_text<&CodeCounts::int64_divisions>,
       .matters = has_any<&CodeCounts::int64_divisions>},
      {.name = "instructions", .value = code_count<&CodeCounts::instructions>},
      {.name = "stack_accesses", .value = code_count<&CodeCounts::stack_accesses>},
  };
}

}  // namespace

void RowSum::add(const KernelRow& row) {
  ++kernels;
  affected += row.placement.is_affected() ? 1U : 0U;
  totals.add(row.totals);
  cost.add({std::nullopt, row.cost_ns});
}

const std::vector<KernelColumn>& kernel_column_table() {
  static const std::vector<KernelColumn> table = make_table();
  return table;
}

std::vector<render::Column<KernelRow>> kernel_columns(bool KernelColumn::*flag) {
  std::vector<render::Column<KernelRow>> columns;
  for (const KernelColumn& column : kernel_column_table()) {
    if (flag == nullptr || column.*flag) columns.push_back({std::string(column.name), column.value});
  }
  return columns;
}

std::string only_in_text(const KernelRow& row) {
  if (row.has_partner != false) return {};
  return row.is_of_target ? "target" : "run";
}

std::string mechanism_text(const Placement& placement) {
  return std::string(word(placement.mechanism)) + (placement.evidence == Evidence::borderline ? "?" : "");
}

std::string range_text(const Placement& placement) {
  if (!placement.closure_min || placement.closure_min == placement.closure_max) return {};
  return render::grouped_range(*placement.closure_min, placement.closure_max);
}

std::string closure_text(const Placement& placement) {
  return placement.closure_size ? grouped(placement.closure_size) : range_text(placement);
}

}  // namespace kstat
