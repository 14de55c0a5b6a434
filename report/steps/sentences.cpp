#include "steps/sentences.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>

#include "model/gaps/sentences.hpp"
#include "model/summary/heading.hpp"
#include "model/summary/notices.hpp"
#include "render/units.hpp"
#include "steps/columns.hpp"
#include "steps/phrases.hpp"

namespace kstat {
namespace {

using render::counted;
using render::counted_mean;
using render::mean_text;
using render::Tone;
using Lines = std::vector<std::string>;

void say(Lines& lines, std::string_view start, const std::string& list) {
  if (!list.empty()) lines.push_back(fmt::format("{}{}.", start, list));
}

std::string choice_line(const Step& step) {
  const std::string count = step.steps.is_even() ? counted(step.steps.most, "step")
                                                 : render::grouped_range(step.steps.least, step.steps.most) + " steps";
  const StepChoice& choice = step.choice;
  return fmt::format("A step is {} {}{}. {}{}{}.", choice.is_region() ? "one entry of" : "the time between launches of",
                     step_name(choice), choice.was_picked ? ", which kstat picked" : "", count,
                     step.ranks > 1 ? " in each of " + counted(step.ranks, "process") : "",
                     step.has_set_up ? ", after a first that counts as set-up" : "");
}

template <class Amount>
double sum_of_lines(const Step& step, OperationKind kind, Amount amount) {
  double sum = 0;
  for (const StepLine& line : step.lines) sum += line.kind == kind ? amount(line) : 0;
  return sum;
}

bool has_usual(const Step& step) {
  return std::all_of(step.totals.begin(), step.totals.end(), [](const KindTotal& total) { return total.count.usual; });
}

std::string usual_step_start(const Step& step, bool differs) {
  const std::string about = step.choice.is_region() ? "" : "about ";
  return (!differs ? "Each step has " : has_usual(step) ? "The usual step has " : "The average step has ") + about;
}

// Names that take turns, such as two buffers, are each rare, but together they are part of the usual step.
void say_rare(Lines& lines, const Step& step) {
  EntryCounts all;
  const std::string work = list_by_kind(step, [&](const KindTotal& /*total*/, OperationKind kind) -> std::string {
    EntryCounts by_step;
    double mean = 0;
    for (const StepLine& line : step.lines) {
      if (line.kind != kind || !line.count.is_rare()) continue;
      by_step.add(line.count.by_step);
      mean += line.count.mean;
    }
    if (mean == 0 || (by_step.known() != 0 && Streaks{by_step.streaks()}.median() != 0 && step.ranks == 1)) return "";
    all.add(by_step);
    return counted_mean(mean * static_cast<double>(step.steps.most), word(kind));
  });
  if (work.empty()) return;
  const std::string steps = steps_with_text(all, step);
  lines.push_back(fmt::format("Rare work{}: {} in all.", steps.empty() ? "" : ", in " + steps, work));
}

Verdict verdict_of(const Step& step) {
  using K = const KindTotal&;
  Verdict verdict{step.time.is_blind() ? Tone::warning : Tone::plain, {}};
  Lines& lines = verdict.lines;
  const bool is_usual = has_usual(step);
  const auto in_step = [&](const PerStep& count, double mean) { return is_usual ? count.in_usual_step(mean) : mean; };
  const bool varies =
      std::any_of(step.lines.begin(), step.lines.end(), [](const StepLine& line) { return line.count.varies; });
  say(lines, usual_step_start(step, varies), list_by_kind(step, [&](K total, OperationKind kind) {
        const double bytes =
            sum_of_lines(step, kind, [&](const StepLine& line) { return in_step(line.count, line.bytes.value_or(0)); });
        return counted_mean(is_usual ? *total.count.usual : total.count.mean, word(kind)) +
               (bytes != 0 && !total.lacks_bytes ? " (" + counted_mean(bytes, "byte") + ')' : "");
      }));
  say(lines, "Of those, Kokkos adds ", list_by_kind(step, [&](K /*total*/, OperationKind kind) {
        const double added = sum_of_lines(step, kind, [&](const StepLine& line) {
          return line.origin == Author::kokkos ? in_step(line.count, line.count.mean) : 0;
        });
        return added != 0 ? counted_mean(added, word(kind)) : "";
      }));
  say_rare(lines, step);
  say(lines, "Steps differ. One step has ", list_by_kind(step, [](K total, OperationKind kind) {
        const std::optional<CountRange>& range = total.count.range;
        return total.count.varies && range ? render::grouped(range->least) + " to " + counted(range->most, word(kind))
                                           : "";
      }));
  say(lines, "Ranks differ, so those are means. A rank's step has ",
      list_by_kind(step, [](K total, OperationKind kind) {
        const PerStep& count = total.count;
        return count.lowest_rank != count.highest_rank
                   ? mean_text(count.lowest_rank) + " to " + counted_mean(count.highest_rank, word(kind))
                   : "";
      }));
  const auto differs = [](K total) { return total.in_set_up != total.count.usual_or_mean(); };
  if (!step.set_up.empty() || (step.has_set_up && std::any_of(step.totals.begin(), step.totals.end(), differs))) {
    say(lines, "The set-up, which is left out, has ",
        list_by_kind(step, [](K total, OperationKind kind) { return counted_mean(total.in_set_up, word(kind)); }));
  }
  return verdict;
}

Lines finding_lines(const std::vector<StepFinding>& findings, std::size_t top) {
  if (findings.empty()) return {};
  Lines lines{counted(findings.size(), "finding") + ':'};
  Lines remedies;
  for (std::size_t i = 0; i < std::min(top, findings.size()); ++i) {
    const StepFinding& one = findings[i];
    lines.push_back(fmt::format("  {} {}{}", word(one.severity), one.rule,
                                one.name.empty() ? "" : ": " + render::elided(one.name, 80)));
    lines.push_back("    " + one.message);
    if (const std::optional<double> time = one.weight.launch_ns)
      lines.push_back("    Launching them takes an estimated " + mean_duration(time) + " in each step.");
    const std::string remedy = fmt::format("{}: {}", one.rule, one.remedy);
    if (std::find(remedies.begin(), remedies.end(), remedy) == remedies.end()) remedies.push_back(remedy);
  }
  if (findings.size() > top) lines.push_back("  " + render::others_row(findings.size() - top));
  append(lines, remedies);
  return lines;
}

Lines step_notices(const Step& step) {
  const auto any_line = [&](auto matches) { return std::any_of(step.lines.begin(), step.lines.end(), matches); };
  const bool counts_all = step.total(OperationKind::copy).is_counted;
  Lines lines;
  const auto say_if = [&](bool condition, std::string line) {
    if (condition) lines.push_back(std::move(line));
  };
  say_if(!step.choice.is_region(),
         "These counts are estimates, from the run's totals. A region around the step, as from "
         "Kokkos::Profiling::pushRegion, makes them exact.");
  say_if(step.choice.is_region() && !step.has_set_up,
         step.steps.most == 1 ? "The region was entered once, so set-up cannot be told from the steady state."
                              : "Single steps were not counted, so these are means that include the first.");
  std::uint64_t listed = step.steps.least;
  for (const KindTotal& total : step.totals) listed = std::min(listed, total.count.by_step.known());
  say_if(
      listed != 0 && listed != step.steps.least,
      "The usual step is the median of the first " + counted(listed, "step") + ", which are all that the run lists.");
  say_if(step.has_threads, "Several threads worked, so no fence is called idle.");
  say_if(any_line(std::mem_fn(&StepLine::is_unhooked)),
         "A kernel's iterations are known only if it was compiled with this kstat's hook.");
  say_if(any_line([](const StepLine& line) {
           return line.row != nullptr && line.row->layout == nullptr && !line.row->is_kokkos_own();
         }),
         "Views were not counted in functors without debug info: build with $(kstat flags --debug).");
  say_if(step.is_on_host && counts_all,
         "This ran on the host. On a GPU, Kokkos adds other fences and launches, create_mirror_view allocates, and a "
         "copy that is not marked as a transfer here may still cross between host and device.");
  say_if(step.choice.was_picked, "For another step, give --region NAME or --kernel NAME.");
  return lines;
}

}  // namespace

Page counts_page(const Side& side, const Step& step, const std::vector<StepFinding>& findings, std::size_t top) {
  return {{heading(side.profile, side.rows), choice_line(step)},
          verdict_of(step),
          step_table(step, top),
          finding_lines(findings, top)};
}

Lines step_notes(const Side& side, const Step& step) {
  Lines lines = run_notices(side.profile);
  append(lines, step_notices(step));
  return lines;
}

Page steps_page(const Side& side, const Step& step, const std::vector<StepFinding>& findings, const Gaps& gaps,
                std::size_t top) {
  Page page = counts_page(side, step, findings, top);
  add_gaps(page, gaps);
  append(page.notices, step_notes(side, step));
  return page;
}

}  // namespace kstat
