#include "tune/search_sentences.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "model/columns/cells.hpp"
#include "model/columns/resources.hpp"
#include "model/columns/row_names.hpp"
#include "model/summary/heading.hpp"
#include "render/units.hpp"
#include "tune/sentences.hpp"

namespace kstat {
namespace {

using render::counted;
using render::TextTable;

// In the order of Ground.
constexpr std::array grounds{
    "no gain",
    "no other is possible",
    "could not compare",
    "hinted as heavy",
    "not timed",
    "more registers",
    "more stack",
    "less occupancy",
    "held by a twin",
    "with a twin",
    "costs nothing",
    "not safe",
    "others add a hazard",
    "constant: more occupancy",
    "constant: no copy to the stack",
    "faster",
    "whole run slower",
};
static_assert(grounds.size() == static_cast<std::size_t>(Ground::slower_whole) + 1);

std::string trial_text(const Searched& searched, Mechanism mechanism) {
  const auto found = searched.under.find(mechanism);
  if (found == searched.under.end()) return "-";
  const auto known = [](const std::string& text) { return text.empty() ? "?" : text; };
  const KernelRow& row = *found->second.row;
  const Times& times = found->second.times;
  return fmt::format("{} / {} / {}{}", known(registers_text(row)), known(stack_text(row)), known(occupancy_text(row)),
                     times.empty() ? "" : " / " + render::duration(median(times)));
}

TextTable table_of(const std::vector<const Searched*>& listed, const Side& side) {
  TextTable table(
      {{"ARGUMENT"}, {"CONSTANT"}, {"GLOBAL"}, {"KOKKOS", left}, {"TUNED", left}, {"WHY", left}, {"KERNEL"}});
  std::vector<const KernelRow*> rows;
  rows.reserve(listed.size());
  for (const Searched* one : listed) rows.push_back(one->kernel->row);
  const std::vector<std::string> names = distinct_names(rows, side.rows);
  for (std::size_t i = 0; i < listed.size(); ++i) {
    const Searched& one = *listed[i];
    table.add({trial_text(one, Mechanism::argument), trial_text(one, Mechanism::constant),
               trial_text(one, Mechanism::global), std::string(word(one.kernel->own())), std::string(word(one.chosen)),
               std::string(one.ground == Ground::unsafe ? label_of(one.harm)
                                                        : grounds.at(static_cast<std::size_t>(one.ground))),
               names[i]},
              one.chosen != Mechanism::unknown ? render::Tone::good : render::Tone::plain);
  }
  return table;
}

std::string whole_run_sentence(const SearchResult& result) {
  if (result.runs == 0) return "Nothing was run, so no time is claimed. With --run, measured times decide.";
  if (result.tuned_runs.empty()) return "No kernel was faster beyond the noise under another mechanism.";
  const std::string times = fmt::format("A whole run with no fences took {} tuned, and {} untuned (medians of {})",
                                        render::duration(median(result.tuned_runs)),
                                        render::duration(median(result.untuned_runs)), result.runs);
  if (is_faster(result.tuned_runs, result.untuned_runs)) return times + ", which confirms the gain.";
  if (is_faster(result.untuned_runs, result.tuned_runs)) return times + ". So the tuning was dropped.";
  return times + ". That is within the noise, so the gain is not confirmed.";
}

}  // namespace

Page search_page(const SearchResult& result) {
  std::vector<const Searched*> listed;
  std::vector<Effect> effects;
  for (const Searched& one : result.kernels) {
    if (one.chosen != Mechanism::unknown) effects.push_back({one.kernel, one.chosen});
    if (one.chosen != Mechanism::unknown || !one.kernel->row->is_kokkos_own()) listed.push_back(&one);
  }
  const auto order = [](const Searched* one) {
    return std::tuple(one->chosen == Mechanism::unknown, one->kernel->own() == Mechanism::argument,
                      std::string_view(one->kernel->row->name));
  };
  std::stable_sort(listed.begin(), listed.end(),
                   [&](const Searched* a, const Searched* b) { return order(a) < order(b); });
  std::map<Ground, std::uint64_t> count;
  std::set<Harm> harms;
  for (const Searched* one : listed) {
    ++count[one->ground];
    if (one->ground == Ground::unsafe) harms.insert(one->harm);
  }

  Page page{
      {heading(result.side.profile, result.side.rows)},
      {render::Tone::plain, moves_sentences(effects)},
      table_of(listed, result.side),
      {fmt::format(
          "Each mechanism's column shows registers / bytes of stack / occupancy{}. Kokkos's own kernels are left out.",
          result.runs != 0 ? " / fenced time of all launches" : "")}};
  page.verdict.lines.push_back(whole_run_sentence(result));
  if (count[Ground::held_by_twin] + count[Ground::with_twin] != 0) {
    page.notices.emplace_back("Twins are kernels that no rule can tell apart, such as lambdas of one size and policy.");
  }
  for (const Harm harm : harms)
    page.notices.push_back(fmt::format("With \"{}\", a kernel stays: {}.", label_of(harm), reason_of(harm)));
  if (count[Ground::hazard] + count[Ground::occupancy_with_hazard] + count[Ground::no_copy_with_hazard] != 0) {
    page.notices.emplace_back(
        "The search adds no hazard: only an argument can be captured from a stream, and CUDA's global memory is "
        "not safe from several host threads. To accept that, give --set with --build.");
  }
  if (const std::uint64_t unsure = count[Ground::not_compared]; unsure != 0) {
    page.notices.push_back(counted(unsure, "kernel") +
                           " had no register count, or no certain match in another build, so Kokkos's choice stays.");
  }
  if (result.differing_files != 0) {
    page.notices.push_back(counted(result.differing_files, "hooked file") +
                           " had no tuning header. Compile every file with it.");
  }
  page.verdict.lines.push_back(written_sentence(result.header, result.tuning, result.replaces_other));
  return page;
}

}  // namespace kstat
