#include "explain/explanation.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "classify/lambdas.hpp"
#include "classify/names.hpp"
#include "explain/advice.hpp"
#include "explain/code_sentences.hpp"
#include "explain/read_sentences.hpp"
#include "model/columns/cells.hpp"
#include "model/columns/kernel_columns.hpp"
#include "model/columns/resources.hpp"
#include "model/members/layout_rows.hpp"
#include "model/members/view_bytes.hpp"
#include "model/rows/foreign.hpp"
#include "model/rows/naming.hpp"
#include "profile/ids.hpp"
#include "render/page.hpp"
#include "render/units.hpp"
#include "support/text.hpp"

namespace kstat {
namespace {

using render::counted;
using render::grouped;
using render::TextTable;
using render::Tone;

constexpr std::ptrdiff_t most_rows_by_default = 80;
constexpr std::size_t widest_member_name = 40;
constexpr std::size_t most_choices = 20;

std::string joined(std::vector<std::string> parts, std::string_view separator) {
  parts.erase(std::remove(parts.begin(), parts.end(), ""), parts.end());
  return fmt::to_string(fmt::join(parts, separator));
}

std::string source_line(const Layout* layout) {
  if (layout == nullptr) return {};
  return layout->line ? fmt::format("{}:{}", layout->file, *layout->line) : layout->file;
}

std::string facts(const KernelRow& row) {
  const std::string dispatch =
      joined({row.kernel->pattern == Pattern::unknown ? "" : "parallel_" + std::string(word(row.kernel->pattern)),
              std::string(row.site != nullptr ? word(row.site->policy) : ""), row.kernel->exec_space},
             ", ");
  return joined({std::string(row.program), dispatch,
                 row.totals.launches ? counted(*row.totals.launches, "launch") : "not run", "ID " + id_text(row.id)},
                " · ");
}

// The members of the functor itself are always shown.
std::uint64_t levels_that_fit(const std::vector<LayoutRow>& rows) {
  std::uint64_t levels = 1;
  for (std::ptrdiff_t shown = 0; static_cast<std::size_t>(shown) < rows.size(); ++levels) {
    shown = std::count_if(rows.begin(), rows.end(), [&](const LayoutRow& row) { return row.level <= levels; });
    if (shown > most_rows_by_default) break;
  }
  return levels;
}

std::vector<std::string> cells_of(const LayoutRow& row, Use use) {
  std::string offset = grouped(row.offset);
  const std::string indent(2 * std::size_t{row.depth}, ' ');
  if (row.member == nullptr)
    return {offset, grouped(row.size), "", indent + (row.kind == LayoutRow::Kind::hole ? "[hole]" : "[padding]")};
  const Member& member = *row.member;
  std::string name = member.is_base ? "[base]" : render::elided(printable(member.name), widest_member_name);
  if (name.empty()) name = "[no name]";
  if (member.bit_size) {
    offset += fmt::format(":{}", member.bit_offset.value_or(0));
    name += fmt::format(":{}", *member.bit_size);
  }
  return {offset, (member.size_is_bound ? "≤" : "") + grouped(member.size), std::string(word(use)), indent + name,
          is_nvcc_wrapper_type(member.type) ? short_type(member.type) : member.type};
}

// Returns what to say below the table.
std::vector<std::string> add_members(TextTable& table, const KernelRow& kernel, std::optional<std::uint64_t> depth,
                                     std::uint64_t functor_size) {
  const std::vector<LayoutRow> rows = layout_rows(*kernel.layout, functor_size);
  const std::uint64_t levels = depth.value_or(levels_that_fit(rows));
  const std::optional<Usage> usage = Usage::of(kernel);
  std::size_t hidden = 0;
  bool has_bound = false;
  for (const LayoutRow& row : rows) {
    if (levels != 0 && row.level >= levels) {
      hidden += row.member != nullptr ? 1 : 0;
      continue;
    }
    table.add(cells_of(row, use_of(row, usage)), row.member == nullptr ? Tone::warning : Tone::plain);
    has_bound = has_bound || (row.member != nullptr && row.member->size_is_bound);
  }
  std::vector<std::string> notes;
  if (hidden != 0) notes.push_back(counted(hidden, "nested member") + " not shown; --depth 0 shows all.");
  if (has_bound) notes.emplace_back("≤ marks a size that the debug info lacks. It is the room up to the next member.");
  return notes;
}

void add_totals(TextTable& table, const KernelRow& row, std::uint64_t functor_size) {
  const std::uint64_t unused =
      row.layout != nullptr && !row.layout->members.empty() ? unused_bytes(*row.layout, functor_size) : 0;
  table.add({"", grouped(functor_size), "", is_foreign(row) ? "ARGUMENTS" : "FUNCTOR",
             joined({row.site->functor_align ? fmt::format("aligned to {}", *row.site->functor_align) : "",
                     unused != 0 ? counted(unused, "byte") + " of holes and padding" : ""},
                    "; ")},
            Tone::strong);
  const Placement& placement = row.placement;
  if (!placement.closure_size || is_foreign(row)) return;
  const bool is_exact = placement.evidence == Evidence::exact;
  if (*placement.closure_size > functor_size) {
    table.add({"", grouped(*placement.closure_size - functor_size), "", "[overhead]",
               is_exact ? "the policy, any reducer and Kokkos's own state"
                        : "the policy, any reducer and what a GPU build adds"});
  }
  const std::string target = placement.rules != nullptr ? " for " + placement.rules->name : "";
  table.add({"", grouped(placement.closure_size), "", "CLOSURE",
             joined({(is_exact ? "exact" : "estimate") + target, range_text(placement)}, ", in the range ")},
            Tone::strong);
}

// Where each step down the ladder is, or else how near the first step up.
std::vector<std::string> distances(const KernelRow& row) {
  const Placement& placement = row.placement;
  if (!placement.headroom || !placement.closure_size || placement.rules == nullptr) return {};
  const Ladder ladder = placement.rules->ladder(*row.site);
  if (*placement.headroom >= 0) {
    return {fmt::format("It can grow by {} and keep that mechanism.",
                        counted(static_cast<std::uint64_t>(*placement.headroom), "byte"))};
  }
  // All of an estimate's range must get below a limit.
  const std::uint64_t size = placement.closure_max.value_or(*placement.closure_size);
  std::vector<std::string> lines;
  for (const std::uint64_t limit : {ladder.constant_below, ladder.argument_below}) {
    if (limit == 0 || size < limit) continue;
    lines.push_back(fmt::format("Take out {} to reach the {} mechanism, which needs a closure under {}.",
                                counted(size - limit + 1, "byte"), word(ladder.mechanism(limit - 1)), grouped(limit)));
  }
  return lines;
}

std::string mechanism_sentence(const std::string& subject, const Placement& placement) {
  if (placement.mechanism == Mechanism::unknown) return subject + " has no known mechanism.";
  if (placement.mechanism == Mechanism::host) return subject + " runs on the host, where its size makes no difference.";
  const std::string how = placement.mechanism == Mechanism::argument
                              ? "as an argument"
                              : fmt::format("through {} memory", word(placement.mechanism));
  if (placement.evidence == Evidence::borderline)
    return subject + " may launch " + how + ", but is too near a threshold to be sure.";
  if (placement.untuned != Mechanism::unknown) {
    return fmt::format("{} launches {}, as a tuning header says. Kokkos would have chosen the {} mechanism.", subject,
                       how, word(placement.untuned));
  }
  return subject + (placement.evidence == Evidence::exact ? " launches " : " would launch ") + how + '.';
}

void write_kernel_verdict(std::ostream& out, const KernelRow& row, const render::Terminal& terminal) {
  if (is_foreign(row)) {
    const std::optional<std::uint64_t> size = row.site->functor_size;
    const std::string arguments = size ? counted(*size, "byte") + " of arguments." : "arguments of unknown size.";
    return write_lines(out, {row.name + " takes " + arguments}, terminal, Tone::strong);
  }
  const bool is_fine = row.placement.mechanism == Mechanism::argument && row.placement.evidence != Evidence::borderline;
  write_lines(out, {mechanism_sentence(row.name, row.placement)}, terminal, is_fine ? Tone::good : Tone::warning);
}

std::string release_sentence(const KernelRow& row) {
  const RuleSet* const rules = helpful_release(row);
  if (rules == nullptr) return {};
  return fmt::format("From Kokkos {}.{} on, it would be an argument with no change{}.", rules->since / 10000,
                     rules->since / 100 % 100,
                     rules->backend == Backend::cuda ? ", under nvcc for Volta or later" : "");
}

std::string views_sentence(const KernelRow& row) {
  const std::optional<Part> functor = parts_of(row);
  const ViewBytes sum = functor ? view_bytes(*row.site, *functor) : ViewBytes{};
  std::string containers = sum.in_containers != 0 ? "Other types of Kokkos's, which may hold Views, take " +
                                                        counted(sum.in_containers, "byte") + '.'
                                                  : "";
  if (sum.views == 0) return containers;
  const std::string unmanaged = sum.as_unmanaged < sum.bytes ? grouped(sum.as_unmanaged) + " if unmanaged, and " : "";
  return fmt::format(
      "{} of the functor are {}. Those would take {}{} as raw pointers from data(), which have no extents.{}",
      counted(sum.bytes, "byte"), counted(sum.views, "View"), unmanaged, grouped(sum.as_pointers),
      containers.empty() ? "" : ' ' + containers);
}

}  // namespace

std::vector<std::string> explanation_sentences(const KernelRow& row) {
  std::vector<std::string> lines;
  if (!is_foreign(row)) {
    lines = distances(row);
    lines.insert(lines.begin(), mechanism_sentence("It", row.placement));
    lines.push_back(release_sentence(row));
  }
  lines.push_back(resources_sentence(row));
  lines.push_back(code_sentence(row));
  lines.push_back(shape_sentence(row));
  for (std::string& line : reads_sentences(row)) lines.push_back(std::move(line));
  if (row.placement.mechanism != Mechanism::host) lines.push_back(views_sentence(row));
  lines.erase(std::remove(lines.begin(), lines.end(), ""), lines.end());
  return lines;
}

void write_explanation(std::ostream& out, const KernelRow& row, std::optional<std::uint64_t> depth,
                       const render::Terminal& terminal) {
  const auto say = [&](const std::string& line, Tone tone = Tone::plain) {
    if (!line.empty()) write_lines(out, {line}, terminal, tone);
  };
  write_kernel_verdict(out, row, terminal);
  say(facts(row));
  if (row.has_partner == false && !row.is_of_target) say("It has no certain match in the target.", Tone::warning);
  if (row.site == nullptr) return;
  say(joined({row.has_own_label ? functor_name(row) : "", source_line(row.layout)}, " at "));

  out << '\n';
  if (const std::optional<std::uint64_t> functor_size = row.site->functor_size) {
    TextTable table({{"OFFSET"}, {"SIZE"}, {"READ", left}, {"MEMBER", left}, {row.layout != nullptr ? "TYPE" : ""}});
    std::vector<std::string> notes;
    if (row.layout != nullptr) notes = add_members(table, row, depth, *functor_size);
    add_totals(table, row, *functor_size);
    table.write(out, terminal);
    for (const std::string& note : notes) say(note);
    out << '\n';
  } else if (row.placement.closure_size) {
    say("Its closure has " + counted(*row.placement.closure_size, "byte") + '.');
  } else if (row.placement.closure_min) {
    say("Its closure's exact size is not known. It has " + closure_text(row.placement) + " bytes.");
  }
  const std::vector<std::string> lines = explanation_sentences(row);
  // The verdict has the one on the mechanism.
  write_lines(out, {lines.begin() + (is_foreign(row) ? 0 : 1), lines.end()}, terminal);
}

TextTable choice_table(const std::vector<const KernelRow*>& rows) {
  TextTable table({{"ID", left}, {"LAUNCHES"}, {"FUNCTOR"}, {"SOURCE", left}, {"KERNEL", left}});
  for (std::size_t i = 0; i < std::min(rows.size(), most_choices); ++i) {
    const KernelRow& row = *rows[i];
    const std::string source = source_line(row.layout);
    table.add({id_text(row.id), grouped(row.totals.launches),
               grouped(row.site != nullptr ? row.site->functor_size : std::nullopt),
               source.substr(source.rfind('/') + 1), row.name});
  }
  if (rows.size() > most_choices) table.add_line(render::others_row(rows.size() - most_choices));
  return table;
}

}  // namespace kstat
