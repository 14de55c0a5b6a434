#include "tune/sentences.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "model/columns/cells.hpp"
#include "model/columns/kernel_columns.hpp"
#include "model/columns/row_names.hpp"
#include "model/summary/heading.hpp"
#include "render/units.hpp"
#include "tune/harm.hpp"

namespace kstat {
namespace {

using render::counted;
using render::TextTable;

constexpr std::size_t longest_name = 80;

std::string short_name(const KernelRow& row) { return render::elided(row.name, longest_name); }

std::string or_unknown(Mechanism mechanism) {
  return mechanism != Mechanism::unknown ? std::string(word(mechanism)) : "?";
}

TextTable table_of(const Side& side, const std::vector<Effect>& effects) {
  TextTable table({{"CLOSURE"}, {"KOKKOS", left}, {"TUNED", left}, {"NOTE", left}, {"KERNEL"}});
  std::vector<const KernelRow*> rows;
  rows.reserve(effects.size());
  for (const Effect& effect : effects) rows.push_back(effect.kernel->row);
  const std::vector<std::string> names = distinct_names(rows, side.rows);
  for (std::size_t i = 0; i < effects.size(); ++i) {
    const Effect& effect = effects[i];
    const bool is_caught = effect.caught_with != nullptr;
    table.add({closure_text(rows[i]->placement), or_unknown(effect.kernel->own()), or_unknown(effect.mechanism),
               is_caught ? "also caught" : "", names[i]},
              is_caught ? render::Tone::warning : render::Tone::plain);
  }
  return table;
}

void add_caught(const std::vector<Effect>& effects, std::vector<std::string>& lines) {
  std::map<const Tunable*, std::vector<std::string>> caught;
  for (const Effect& effect : effects) {
    if (effect.caught_with != nullptr) caught[effect.caught_with].push_back(short_name(*effect.kernel->row));
  }
  for (const auto& [cause, names] : caught) {
    lines.push_back(
        fmt::format("The rule for {} also catches {}.", short_name(*cause->row), render::some_names(names)));
  }
  if (!caught.empty()) {
    lines.emplace_back("A rule sees only a kernel's pattern, policy and size, and its functor's and work tag's names.");
    lines.emplace_back(
        "kstat check fails if a rule moves a kernel that it was not written for, so name each in a --set.");
  }
}

constexpr const char* capture_hazard = "cannot be captured from a stream into a graph";
constexpr const char* threads_hazard =
    "may run with another kernel's closure on CUDA, if several host threads launch on one instance";

void add_hazards(const std::vector<Effect>& effects, std::vector<std::string>& lines) {
  std::map<std::string, std::vector<std::string>> names;
  std::vector<std::string> untried;
  for (const Effect& effect : effects) {
    const Tunable& kernel = *effect.kernel;
    const Hazards hazards = hazards_of(kernel, effect.mechanism);
    if (hazards.stream_capture) names[capture_hazard].push_back(short_name(*kernel.row));
    if (hazards.host_threads) names[threads_hazard].push_back(short_name(*kernel.row));
    if (kernel.is_moved_by(effect.mechanism) && kernel.tried.empty() && !kernel.blocks.empty())
      untried.push_back(short_name(*kernel.row));
  }
  for (const auto& [hazard, kernels] : names)
    lines.push_back(fmt::format("Hazard for {}: a launch then {}.", render::some_names(kernels), hazard));
  if (untried.empty()) return;
  lines.push_back(fmt::format(
      "More registers would allow a smaller tile or team for {}. Run kstat check on the new build, which fails if so.",
      render::some_names(untried)));
}

void add_refusals(const std::vector<Refusal>& refusals, std::vector<std::string>& lines) {
  std::map<std::string, std::vector<std::string>> names;
  for (const bool is_kokkos_own : {false, true}) {
    for (const Refusal& refusal : refusals) {
      if (refusal.row->placement.mechanism == Mechanism::host || refusal.row->is_kokkos_own() != is_kokkos_own)
        continue;
      names[refusal.reason].push_back(short_name(*refusal.row));
    }
  }
  for (const auto& [reason, kernels] : names)
    lines.push_back(fmt::format("Refused for {}: {}.", render::some_names(kernels), reason));
}

}  // namespace

std::vector<std::string> moves_sentences(const std::vector<Effect>& effects) {
  std::map<std::pair<Mechanism, Mechanism>, std::uint64_t> moves;
  for (const Effect& effect : effects) {
    const Mechanism own = effect.kernel->own();
    if (own != Mechanism::unknown && effect.mechanism != own) ++moves[{effect.kernel->own(), effect.mechanism}];
  }
  std::vector<std::string> lines;
  for (const auto& [move, kernels] : moves) {
    const std::string subject = counted(kernels, "kernel");
    lines.push_back(move.second == Mechanism::unknown
                        ? fmt::format("{} on {} may lie on either side of the threshold.", subject, word(move.first))
                        : fmt::format("{} {} from {} to {}.", subject, kernels == 1 ? "moves" : "move",
                                      word(move.first), word(move.second)));
  }
  if (lines.empty()) lines.emplace_back("No kernel changes its mechanism.");
  return lines;
}

std::string written_sentence(const std::string& header, const Tuning& tuning, bool replaces_other) {
  return fmt::format("Wrote {}, with {}{}{}.", header, counted(tuning.entries.size(), "rule"),
                     tuning.threshold ? " and a threshold" : "",
                     replaces_other ? ", in place of the earlier tuning" : "");
}

std::vector<std::string> sentences_without_input(const Tuning& tuning) {
  if (!tuning.only_safe_moves) return {};
  std::vector<std::string> lines{
      "With no input, every argument stays one, since its functor may write to itself. On CUDA, an MDRangePolicy or "
      "TeamPolicy with no launch bounds stays too, since its block may shrink. Give the GPU build to move those."};
  const Mechanism for_all = tuning.entries.empty() ? Mechanism::unknown : tuning.entries.back().rule.mechanism;
  if (for_all == Mechanism::constant) lines.push_back(fmt::format("Hazard: a launch then {}.", capture_hazard));
  if (for_all == Mechanism::global) lines.push_back(fmt::format("Hazard: a launch then {}.", threads_hazard));
  return lines;
}

Page settings_page(const Side& side, const Settled& settled, const std::vector<Tunable>& kernels,
                   const std::string& header, bool replaces_other) {
  const std::vector<Effect> effects = effects_of(settled.tuning, settled.wishes, kernels);
  Page page{
      {heading(side.profile, side.rows)}, {render::Tone::plain, moves_sentences(effects)}, table_of(side, effects), {}};
  add_caught(effects, page.notices);
  add_refusals(settled.refusals, page.notices);
  add_hazards(effects, page.notices);
  const auto is_acted_on = [](const KernelRow& row) { return row.site != nullptr && takes_tuning(row); };
  if (std::none_of(side.rows.begin(), side.rows.end(), is_acted_on)) {
    page.notices.emplace_back("The header does nothing in this build: it needs CUDA or HIP, on Kokkos 4.0 to 5.2.");
  }
  page.verdict.lines.push_back(written_sentence(header, settled.tuning, replaces_other));
  return page;
}

}  // namespace kstat
