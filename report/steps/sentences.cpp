#include "steps/sentences.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "model/summary/notices.hpp"
#include "render/units.hpp"
#include "steps/columns.hpp"
#include "steps/rules.hpp"
#include "support/text.hpp"

namespace kstat {
namespace {

using render::counted;
using render::counted_mean;
using render::mean_text;
using render::Tone;
using Lines = std::vector<std::string>;

// As "a, b and c", of the kinds for which `text` gives any.
template <class Text>
std::string of_kinds(const Step& step, Text text) {
  Lines parts;
  for (const OperationKind kind : operation_kinds) {
    if (!step.total(kind).is_counted) continue;
    if (std::string part = text(step.total(kind), kind); !part.empty()) parts.push_back(std::move(part));
  }
  if (parts.size() < 2) return parts.empty() ? "" : parts.front();
  return fmt::format("{} and {}", fmt::join(parts.begin(), parts.end() - 1, ", "), parts.back());
}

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

Lines blindness(const StepTime& time, const StepChoice& choice) {
  if (!time.is_blind()) return {};
  const std::uint64_t steps = std::max<std::uint64_t>(time.steps, 1);
  return {fmt::format("kstat cannot see most of a time step: kernels, fences and copies take only {} of its {} ({}).",
                      render::duration(time.explained_ns / steps), render::duration(time.total_ns / steps),
                      step_name(choice)),
          "The rest is spent outside Kokkos, for example in MPI or output. Some applications also turn their kernels "
          "into plain loops on Serial: run an OpenMP build of those, or scan a GPU build."};
}

Verdict verdict_of(const Step& step) {
  using K = const KindTotal&;
  Verdict verdict{step.time.is_blind() ? Tone::warning : Tone::plain, blindness(step.time, step.choice)};
  Lines& lines = verdict.lines;
  say(lines, step.choice.is_region() ? "Each step has " : "Each step has about ",
      of_kinds(step, [](K total, OperationKind kind) {
        return counted_mean(total.count.mean, word(kind)) +
               (total.bytes != 0 ? " (" + counted_mean(total.bytes, "byte") + ')' : "");
      }));
  say(lines, "Of those, Kokkos adds ", of_kinds(step, [](K total, OperationKind kind) {
        return total.of_kokkos != 0 ? counted_mean(total.of_kokkos, word(kind)) : "";
      }));
  const std::size_t before = lines.size();
  say(lines, "Steps differ, so those are means. One step has ", of_kinds(step, [](K total, OperationKind kind) {
        const std::optional<CountRange>& range = total.count.range;
        return total.count.varies && range ? render::grouped(range->least) + " to " + counted(range->most, word(kind))
                                           : "";
      }));
  const auto varies = [](const StepLine& line) { return line.count.varies; };
  if (lines.size() == before && std::any_of(step.lines.begin(), step.lines.end(), varies))
    lines.emplace_back("Steps differ, so some counts are means.");
  say(lines, "Ranks differ, so those are means. A rank's step has ", of_kinds(step, [](K total, OperationKind kind) {
        const PerStep& count = total.count;
        return count.lowest_rank != count.highest_rank
                   ? mean_text(count.lowest_rank) + " to " + counted_mean(count.highest_rank, word(kind))
                   : "";
      }));
  const auto differs = [](K total) { return total.in_set_up != total.count.mean; };
  if (!step.set_up.empty() || (step.has_set_up && std::any_of(step.totals.begin(), step.totals.end(), differs))) {
    say(lines, "The set-up, which is left out, has ",
        of_kinds(step, [](K total, OperationKind kind) { return counted_mean(total.in_set_up, word(kind)); }));
  }
  say(lines,
      step.has_threads ? "Not counted, since they happen outside the region or on other threads: on average per step, "
                       : "Not counted, since they happen outside the region: on average per step, ",
      of_kinds(step, [](K total, OperationKind kind) {
        return total.between != 0
                   ? counted_mean(total.between < 1 ? total.between : std::round(total.between), word(kind))
                   : "";
      }));
  return verdict;
}

Lines finding_lines(const std::vector<Finding>& findings, std::size_t top) {
  if (findings.empty()) return {};
  Lines lines{counted(findings.size(), "finding") + ':'};
  Lines remedies;
  for (std::size_t i = 0; i < std::min(top, findings.size()); ++i) {
    const Finding& one = findings[i];
    const StepLine* const line = one.subject.line;
    lines.push_back(fmt::format("  {} {}{}", word(one.severity), one.kind->name,
                                line != nullptr ? ": " + render::elided(valid_utf8(line->name), 80) : ""));
    lines.push_back("    " + one.sentence());
    if (const std::optional<double> time = one.kind->weight(one.subject).launch_ns)
      lines.push_back("    Launching them takes an estimated " + mean_duration(time) + " in each step.");
    const std::string remedy = fmt::format("{}: {}", one.kind->name, one.kind->remedy);
    if (std::find(remedies.begin(), remedies.end(), remedy) == remedies.end()) remedies.push_back(remedy);
  }
  if (findings.size() > top) lines.push_back("  [" + counted(findings.size() - top, "other") + ']');
  lines.insert(lines.end(), remedies.begin(), remedies.end());
  lines.emplace_back();
  return lines;
}

Lines limits_of(const Step& step) {
  const auto any_line = [&](auto matches) { return std::any_of(step.lines.begin(), step.lines.end(), matches); };
  const bool counts_all = step.total(OperationKind::copy).is_counted;
  Lines lines;
  const auto say_if = [&](bool condition, std::string line) {
    if (condition) lines.push_back(std::move(line));
  };
  say_if(!step.choice.is_region(),
         "These counts are estimates, from the run's totals. A region around the step, as from "
         "Kokkos::Profiling::pushRegion, makes them exact.");
  say_if(step.choice.was_picked, "For another step, give --region NAME or --kernel NAME.");
  say_if(step.choice.is_region() && !step.has_set_up,
         step.steps.most == 1 ? "The region was entered once, so set-up cannot be told from the steady state."
                              : "Single steps were not counted, so these are means that include the first.");
  say_if(step.ranks_without != 0, "Left out: " + counted(step.ranks_without, "process") + " with no such step.");
  say_if(
      !counts_all,
      "An older kstat recorded this run, with launches only. Record it again to count fences, copies and allocations.");
  say_if(counts_all && !step.total(OperationKind::fence).is_counted,
         "Fences are not counted, so there are no findings about them: Kokkos reports fences only from version 3.5.");
  say_if(step.has_graphs, graph_notice);
  say_if(step.has_threads,
         "Several threads launched or copied, so no fence is called idle. A step holds only its own thread's work.");
  say_if(any_line([](const StepLine& line) {
           return line.row != nullptr && !line.iterations && !line.row->is_kokkos_own();
         }),
         "A kernel's iterations are known only if it was compiled with this kstat's hook.");
  say_if(any_line([](const StepLine& line) {
           return line.row != nullptr && line.row->layout == nullptr && !line.row->is_kokkos_own();
         }),
         "Views were not counted in functors without debug info: build with -g and the hook.");
  say_if(step.is_on_host && counts_all,
         "This ran on the host. On a GPU, Kokkos adds other fences and launches, create_mirror_view allocates, and a "
         "copy that is not marked as a transfer here may still cross between host and device.");
  return lines;
}

}  // namespace

std::string step_name(const StepChoice& choice) {
  return fmt::format("the {} \"{}\"", choice.is_region() ? "region" : "kernel",
                     render::elided(valid_utf8(choice.is_region() ? choice.region : choice.kernel), 80));
}

Lines blind_lines(const Profile& profile, const std::vector<KernelRow>& rows) {
  const std::optional<StepChoice> choice = pick_step(profile, rows);
  return choice ? blindness(step_time(profile, *choice), *choice) : Lines();
}

Page steps_page(const Side& side, const Step& step, const std::vector<Finding>& findings, std::size_t top) {
  Page page{{heading(side.profile, side.rows), choice_line(step)},
            verdict_of(step),
            step_table(step, top),
            finding_lines(findings, top)};
  for (const Lines& lines : {limits_of(step), run_notices(side.profile)})
    page.notices.insert(page.notices.end(), lines.begin(), lines.end());
  if (!page.notices.empty() && page.notices.back().empty()) page.notices.pop_back();
  return page;
}

}  // namespace kstat
