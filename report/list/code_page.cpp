#include "list/code_page.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "model/columns/cells.hpp"
#include "render/units.hpp"
#include "support/error.hpp"

namespace kstat {
namespace {

using render::counted;
using render::grouped;

render::TextTable code_table(const std::vector<CodeGroup>& groups, const CodeSum& total, Grouping by, std::size_t top) {
  const auto is_of_another_program = [&](const CodeGroup& group) {
    return group.first != nullptr && group.first->program != groups.front().first->program;
  };
  const bool names_programs = std::any_of(groups.begin(), groups.end(), is_of_another_program);
  render::TextTable table({{"SHARE"}, {"BYTES"}, {"KERNELS"}, {"COPIES"}, {"PROGRAM", left}, {code_group_title(by)}});
  const auto cells = [&](const CodeSum& sum, const std::string& name, std::string_view program = {}) {
    return std::vector{render::share(sum.bytes, total.bytes),
                       grouped(sum.bytes),
                       grouped(sum.sites.size()),
                       grouped(sum.copies),
                       std::string(program),
                       name};
  };
  CodeSum rest;
  for (std::size_t i = 0; i < groups.size(); ++i) {
    if (i < top) {
      table.add(cells(groups[i], code_group_text(groups[i].name), names_programs ? groups[i].first->program : ""));
    } else {
      rest.add(groups[i]);
    }
  }
  if (groups.size() > top) table.add(cells(rest, render::others_row(groups.size() - top)));
  table.add(cells(total, "TOTAL"), render::Tone::strong);
  return table;
}

// tests/gpu/code_size_test.cpp follows each piece of advice.
std::vector<std::string> size_advice(const std::vector<CodeGroup>& groups, const CodeSum& total,
                                     const std::vector<CodeGroup>& archs) {
  std::vector<std::string> lines;
  const auto largest = std::find_if(groups.begin(), groups.end(), [](const CodeGroup& group) {
    return group.first != nullptr && !group.first->is_kokkos_own() && group.sites.size() > 1;
  });
  if (largest != groups.end() && is_large_part(largest->bytes, total.bytes)) {
    lines.push_back(fmt::format("{} has {}, which are {} of the code.", render::elided(largest->name, 80),
                                counted(largest->sites.size(), "instantiation"),
                                render::share(largest->bytes, total.bytes)));
    lines.emplace_back(
        "  Pass a template argument at run time, where the kernel's speed does not depend on it. Confirm it with kstat "
        "diff.");
  }
  if (is_large_part(total.repeated_bytes, total.bytes)) {
    lines.push_back(fmt::format("{} ({}) repeat kernels that another compiled file has too.",
                                counted(total.repeated_bytes, "byte"),
                                render::share(total.repeated_bytes, total.bytes)));
    lines.emplace_back(
        "  Move the function that launches such a kernel from its header to one source file, or declare it "
        "`extern template` and instantiate it in one.");
  }
  if (archs.size() > 1) {
    lines.push_back(fmt::format("It is built for {}. The largest alone, {}, has {} ({}).",
                                counted(archs.size(), "architecture"), archs.front().name,
                                counted(archs.front().bytes, "byte"), render::share(archs.front().bytes, total.bytes)));
    lines.push_back(fmt::format("  Name only the GPUs that you run on, in {}.",
                                archs.front().name.rfind("gfx", 0) == 0 ? "--offload-arch or CMAKE_HIP_ARCHITECTURES"
                                                                        : "-gencode or CMAKE_CUDA_ARCHITECTURES"));
  }
  return lines;
}

}  // namespace

void require_code_sizes(const Side& side, const std::vector<CodeCopy>& copies) {
  if (!copies.empty()) return;
  throw Error(side.name +
              ": no kernel has a known size of machine code; give a CUDA or HIP binary, or a new scan of one");
}

Page code_page(const std::vector<CodeCopy>& copies, const std::vector<CodeGroup>& groups, Grouping by,
               std::size_t top) {
  const CodeSum total = sum_of(groups);
  const std::vector<CodeGroup> archs = code_groups(copies, Grouping::arch);
  return {.verdict = {.lines = {fmt::format(
                          "The machine code of {} has {}, for {}.", counted(total.sites.size(), "kernel"),
                          counted(total.bytes, "byte"),
                          archs.size() == 1 ? archs.front().name : counted(archs.size(), "architecture"))}},
          .table = code_table(groups, total, by, top),
          .notices = size_advice(groups, total, archs)};
}

std::vector<std::string> unsized_notices(const std::vector<KernelRow>& rows, const std::vector<CodeCopy>& copies) {
  IdMap<bool> seen;
  for (const CodeCopy& copy : copies) seen.try_emplace(*copy.row->kernel->site);
  std::uint64_t unsized = 0;
  for (const KernelRow& row : rows) {
    if (row.site == nullptr || row.placement.mechanism == Mechanism::host) continue;
    unsized += seen.try_emplace(*row.kernel->site).second ? 1U : 0U;
  }
  if (unsized == 0) return {};
  return {"Not in the total: " + counted(unsized, "kernel") + " with no machine code of known size."};
}

std::string code_group_title(Grouping by) {
  if (by == Grouping::code_template) return "TEMPLATE";
  return by == Grouping::file ? "FILE" : "ARCH";
}

std::string code_group_text(const std::string& name) { return name.empty() ? "[unknown]" : name; }

std::vector<render::Column<CodeGroup>> code_group_columns(Grouping by) {
  using render::Value;
  using G = const CodeGroup&;
  std::vector<render::Column<CodeGroup>> columns{
      {std::string(word(by)), [](G group) { return Value::unless_empty(group.name); }},
      {"kernels", [](G group) { return Value(std::uint64_t{group.sites.size()}); }},
      {"copies", [](G group) { return Value(group.copies); }},
      {"bytes", [](G group) { return Value(group.bytes); }},
      {"repeated_bytes", [](G group) { return Value(group.repeated_bytes); }}};
  if (by == Grouping::code_template)
    columns.push_back({"program", [](G group) { return Value::unless_empty(group.first->program); }});
  return columns;
}

}  // namespace kstat
