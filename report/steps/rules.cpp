#include "steps/rules.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "model/members/view_bytes.hpp"
#include "render/text_table.hpp"
#include "render/units.hpp"
#include "support/text.hpp"

namespace kstat {
namespace {

using render::counted;
using render::counted_mean;

struct LineInStep {
  const StepLine& line;
  const Step& step;
};
using It = const LineInStep&;

template <class Subject>
struct StepRule {
  std::string_view name;
  Severity severity;
  bool (*test)(const Subject&);
  std::string (*message)(const Subject&);
  std::string_view remedy;
  StepWeight (*weight)(const Subject&);
};

constexpr std::uint64_t tiny_iterations = 256;  // One block of threads.
constexpr double fewest_tiny = 3;
constexpr std::uint64_t shortest_run = 4;
constexpr std::uint64_t fewest_views = 64;

template <class Matches>
StepWeight launches_that(const Step& step, Matches matches) {
  StepWeight sum{0, std::nullopt, 0.0};
  for (const StepLine& line : step.lines) {
    if (line.row == nullptr || !matches(line)) continue;
    const double count = line.count.usual_or_mean();
    sum.count += count;
    const std::optional<std::uint64_t> each = line.row->launch_ns;
    sum.launch_ns =
        sum.launch_ns && each ? std::optional(*sum.launch_ns + count * static_cast<double>(*each)) : std::nullopt;
  }
  if (sum.count == 0) sum.launch_ns.reset();
  return sum;
}

// A team's league says nothing of how much work it has.
bool is_tiny(const StepLine& line) {
  return line.origin == Author::application && !line.count.is_rare() && line.iterations &&
         line.iterations->most <= tiny_iterations && line.row != nullptr && line.row->site != nullptr &&
         line.row->site->policy != Policy::team;
}

std::string tiny_sentence(const Step& step) {
  std::vector<std::string> names;
  std::uint64_t most = 0;
  for (const StepLine& line : step.lines) {
    if (!is_tiny(line)) continue;
    names.push_back(render::elided(line.name, 40));
    most = std::max(most, line.iterations->most);
  }
  return fmt::format("{} of each step have at most {}: {}.", counted_mean(launches_that(step, is_tiny).count, "launch"),
                     counted(most, "iteration"), render::some_names(names));
}

// The longest sequence of launches with no fence. It may go on into the next step, but only one step's part counts.
StepWeight unfenced_run(const Step& step) {
  const KindTotal& fences = step.total(OperationKind::fence);
  if (!fences.is_counted || step.has_threads) return {};
  StepWeight all = launches_that(step, [](const StepLine& /*line*/) { return true; });
  const double run = fences.count.mean == 0 ? all.count : std::min(all.count, static_cast<double>(step.longest_run));
  return {run, std::nullopt, all.launch_ns ? std::optional(*all.launch_ns * run / all.count) : std::nullopt};
}

StepWeight constant_launches(const Step& step) {
  return launches_that(step, [](const StepLine& line) { return line.row->placement.mechanism == Mechanism::constant; });
}

std::uint64_t views_in(const KernelRow* row) {
  const std::optional<Part> functor = row != nullptr ? parts_of(*row) : std::nullopt;
  return functor ? view_bytes(*row->site, *functor).views : 0;
}

StepWeight of_line(It it) {
  const StepLine& line = it.line;
  return {line.count.usual_or_mean(), line.bytes ? std::optional(line.count.in_usual_step(*line.bytes)) : std::nullopt};
}

bool recurs(It it, OperationKind kind) { return it.line.kind == kind && it.line.count.usual_or_mean() >= 1; }

std::string which_steps(It it) {
  const PerStep& count = it.line.count;
  if (!count.varies) return "Each step";
  return count.usual ? "The usual step" : "The average step";
}

std::string bytes_of_line(It it) {
  const StepWeight weight = of_line(it);
  const std::string count = counted_mean(weight.count, word(it.line.kind));
  return weight.bytes ? counted_mean(*weight.bytes, "byte") + " in " + count : count + " of unknown size";
}

// Another thread's launch, a graph or a loop that is a kernel only on a GPU could give it something to wait for.
bool is_idle_fence(It it) {
  const Step& step = it.step;
  return it.line.origin == Author::application && it.line.count.in_usual_step(it.line.idle) >= 0.5 &&
         !step.has_threads && !step.has_graphs && !step.time.is_blind();
}

const std::vector<StepRule<LineInStep>>& line_rules() {
  static const std::vector<StepRule<LineInStep>> rules{
      {.name = "step-allocation",
       .severity = Severity::warning,
       .test = [](It it) { return recurs(it, OperationKind::allocation); },
       .message =
           [](It it) {
             return fmt::format("{} allocates it in {}: {}.", which_steps(it), it.line.space, bytes_of_line(it));
           },
       .remedy = "Allocate it once, before the time loop. On a GPU, freeing it also waits for the device.",
       .weight = of_line},
      {.name = "step-transfer",
       .severity = Severity::warning,
       .test =
           [](It it) {
             return recurs(it, OperationKind::copy) && (it.line.is_transfer || it.line.on_gpu == OnGpu::transfer);
           },
       .message =
           [](It it) {
             return it.line.is_transfer
                        ? fmt::format("{} copies it from {} to {}: {}.", which_steps(it), it.line.source_space,
                                      it.line.space, bytes_of_line(it))
                        : fmt::format("{} on a GPU {} would copy it between host and device: {}.",
                                      it.line.is_hidden ? "That is free here, but" : "One side is a mirror, so",
                                      folded(which_steps(it)), bytes_of_line(it));
           },
       .remedy = "Keep the data on the device, or copy it only in the steps that need it on the host.",
       .weight = of_line},
      {.name = "idle-fence",
       .severity = Severity::warning,
       .test = is_idle_fence,
       .message =
           [](It it) {
             return "Nothing was launched or copied since the last fence: " +
                    counted_mean(it.line.count.in_usual_step(it.line.idle), "fence") + " in " +
                    folded(which_steps(it)) + '.';
           },
       .remedy = "Remove it, unless it waits for work that Kokkos did not launch, such as a vendor library's.",
       .weight = [](It it) { return StepWeight{it.line.count.in_usual_step(it.line.idle)}; }},
      {.name = "many-views",
       .severity = Severity::note,
       .test = [](It it) { return recurs(it, OperationKind::launch) && views_in(it.line.row) >= fewest_views; },
       .message =
           [](It it) {
             return fmt::format(
                 "Its functor holds {}. The host copies each at every launch, which can take longer than the launch.",
                 counted(views_in(it.line.row), "View"));
           },
       .remedy = "Capture only the Views that the kernel uses, or unmanaged ones. kstat explain lists them.",
       .weight = of_line},
  };
  return rules;
}

const std::vector<StepRule<Step>>& whole_step_rules() {
  static const std::vector<StepRule<Step>> rules{
      {.name = "tiny-launches",
       .severity = Severity::note,
       .test = [](const Step& step) { return launches_that(step, is_tiny).count >= fewest_tiny; },
       .message = tiny_sentence,
       .remedy = "Join them into one kernel, unless they are tiny only because this run's problem is small.",
       .weight = [](const Step& step) { return launches_that(step, is_tiny); }},
      {.name = "unfenced-run",
       .severity = Severity::note,
       .test = [](const Step& step) { return unfenced_run(step).count >= shortest_run; },
       .message =
           [](const Step& step) {
             return "Up to " + counted_mean(unfenced_run(step).count, "launch") +
                    " follow each other with no fence between them.";
           },
       .remedy = "Those over the same range could be one kernel, and the whole sequence could be a Kokkos Graph.",
       .weight = unfenced_run},
      {.name = "shared-constant-memory",
       .severity = Severity::warning,
       .test = [](const Step& step) { return step.constant_instances > 1; },
       .message =
           [](const Step& step) {
             return fmt::format(
                 "{} of each step use constant memory, on {}. They share one buffer, so each waits for the one before.",
                 counted_mean(constant_launches(step).count, "launch"), counted(step.constant_instances, "instance"));
           },
       .remedy = "Move those kernels to the argument mechanism, with kstat tune or a smaller functor.",
       .weight = constant_launches},
  };
  return rules;
}

}  // namespace

std::vector<StepFinding> findings_of(const Step& step) {
  std::vector<StepFinding> all;
  const auto apply = [&](const auto& rules, const auto& subject, const KernelRow* row, const std::string& name) {
    for (const auto& rule : rules) {
      if (!rule.test(subject)) continue;
      const Finding finding{.rule = rule.name,
                            .severity = rule.severity,
                            .message = rule.message(subject),
                            .remedy = rule.remedy,
                            .row = row};
      all.push_back({{finding, name}, rule.weight(subject)});
    }
  };
  apply(whole_step_rules(), step, nullptr, "");
  for (const StepLine& line : step.lines) apply(line_rules(), LineInStep{line, step}, line.row, line.name);
  const auto rank = [](const StepFinding& one) { return std::pair(one.weight.bytes.value_or(0), one.weight.count); };
  std::stable_sort(all.begin(), all.end(),
                   [&](const StepFinding& a, const StepFinding& b) { return rank(a) > rank(b); });
  return all;
}

}  // namespace kstat
