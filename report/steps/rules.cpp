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
using It = const Examined&;

constexpr std::uint64_t tiny_iterations = 256;  // One block of threads.
constexpr double fewest_tiny = 3;
constexpr std::uint64_t shortest_run = 4;
constexpr std::uint64_t fewest_views = 64;

template <class Matches>
StepWeight launches_that(const Step& step, Matches matches) {
  StepWeight sum{0, std::nullopt, 0.0};
  for (const StepLine& line : step.lines) {
    if (line.row == nullptr || !matches(line)) continue;
    sum.count += line.count.mean;
    const std::optional<std::uint64_t> each = line.row->launch_ns;
    sum.launch_ns = sum.launch_ns && each ? std::optional(*sum.launch_ns + line.count.mean * static_cast<double>(*each))
                                          : std::nullopt;
  }
  if (sum.count == 0) sum.launch_ns.reset();
  return sum;
}

// A team's league says nothing of how much work it has.
bool is_tiny(const StepLine& line) {
  return line.origin == Author::application && line.iterations && line.iterations->most <= tiny_iterations &&
         line.row != nullptr && line.row->site != nullptr && line.row->site->policy != Policy::team;
}

std::string tiny_sentence(It it) {
  std::vector<std::string> names;
  std::uint64_t most = 0;
  for (const StepLine& line : it.step->lines) {
    if (!is_tiny(line)) continue;
    names.push_back(render::elided(valid_utf8(line.name), 40));
    most = std::max(most, line.iterations->most);
  }
  return fmt::format("{} of each step have at most {}: {}.",
                     counted_mean(launches_that(*it.step, is_tiny).count, "launch"), counted(most, "iteration"),
                     render::some_names(names));
}

// A run may go on into the next step, but no more than one step's worth can be fused.
StepWeight unfenced_run(It it) {
  const KindTotal& fences = it.step->total(OperationKind::fence);
  if (!fences.is_counted || it.step->has_threads) return {};
  StepWeight all = launches_that(*it.step, [](const StepLine& /*line*/) { return true; });
  const double run =
      fences.count.mean == 0 ? all.count : std::min(all.count, static_cast<double>(it.step->longest_run));
  return {run, std::nullopt, all.launch_ns ? std::optional(*all.launch_ns * run / all.count) : std::nullopt};
}

StepWeight constant_launches(It it) {
  return launches_that(*it.step,
                       [](const StepLine& line) { return line.row->placement.mechanism == Mechanism::constant; });
}

std::uint64_t views_in(const KernelRow* row) {
  const std::optional<Part> functor = row != nullptr ? parts_of(*row, row->layout) : std::nullopt;
  return functor ? view_bytes(*row->site, *functor).views : 0;
}

StepWeight of_line(It it) { return {it.line->count.mean, it.line->bytes}; }

bool recurs(It it, OperationKind kind) { return it.line->kind == kind && it.line->count.mean >= 1; }

std::string bytes_of_line(It it) {
  const StepLine& line = *it.line;
  return fmt::format("{} in {}{}", counted_mean(line.bytes.value_or(0), "byte"),
                     counted_mean(line.count.mean, word(line.kind)), line.count.varies ? ", on average" : "");
}

// Another thread's launch, a graph or a loop that is a kernel only on a GPU could give it something to wait for.
bool is_idle_fence(It it) {
  const Step& step = *it.step;
  return it.line->origin == Author::application && it.line->idle >= 0.5 && !step.has_threads && !step.has_graphs &&
         !step.time.is_blind();
}

bool lacks(It it, OperationKind kind) { return !it.step_change->compares(kind); }

double outside(const Step& step) {
  double sum = 0;
  for (const KindTotal& total : step.totals) sum += total.between;
  return sum;
}

// Those counts are estimates, which a set-up of the same names can raise a little.
bool gains_outside(It it) {
  return std::any_of(operation_kinds.begin(), operation_kinds.end(), [&](OperationKind kind) {
    const double before = it.step_change->before.total(kind).between;
    const double after = it.step_change->after.total(kind).between;
    return !lacks(it, kind) && after > before + (before == 0 ? 0 : 0.5);
  });
}

std::string outside_sentence(It it) {
  return std::string("work that repeats outside the step's region") +
         (it.step_change->after.has_threads ? " or on other threads" : "") +
         (gains_outside(it) ? ", which has grown" : "");
}

constexpr std::string_view widen_region =
    "kstat steps counts that work. To check it too, move it inside the region, on the thread that opens the region.";

}  // namespace

std::vector<FindingKind> step_kinds() {
  return {
      {.name = "step-allocation",
       .severity = Severity::warning,
       .scope = Scope::steps,
       .test = [](It it) { return recurs(it, OperationKind::allocation); },
       .sentence =
           [](It it) { return fmt::format("Each step allocates it in {}: {}.", it.line->space, bytes_of_line(it)); },
       .remedy = "Allocate it once, before the time loop. On a GPU, freeing it also waits for the device.",
       .weight = of_line},
      {.name = "step-transfer",
       .severity = Severity::warning,
       .scope = Scope::steps,
       .test =
           [](It it) {
             return recurs(it, OperationKind::copy) && (it.line->is_transfer || it.line->on_gpu == OnGpu::transfer);
           },
       .sentence =
           [](It it) {
             return it.line->is_transfer
                        ? fmt::format("Each step copies it from {} to {}: {}.", it.line->source_space, it.line->space,
                                      bytes_of_line(it))
                        : fmt::format(
                              "One side is a mirror, so on a GPU each step would copy it between host and device: {}.",
                              bytes_of_line(it));
           },
       .remedy = "Keep the data on the device, or copy it only in the steps that need it on the host.",
       .weight = of_line},
      {.name = "idle-fence",
       .severity = Severity::warning,
       .scope = Scope::steps,
       .test = is_idle_fence,
       .sentence =
           [](It it) {
             return "Nothing was launched or copied since the last fence: " + counted_mean(it.line->idle, "fence") +
                    " in each step.";
           },
       .remedy = "Remove it, unless it waits for work that Kokkos did not launch, such as a vendor library's.",
       .weight = [](It it) { return StepWeight{it.line->idle}; }},
      {.name = "many-views",
       .severity = Severity::note,
       .scope = Scope::steps,
       .test = [](It it) { return recurs(it, OperationKind::launch) && views_in(it.line->row) >= fewest_views; },
       .sentence =
           [](It it) {
             return fmt::format(
                 "Its functor holds {}. The host copies each at every launch, which can take longer than the launch.",
                 counted(views_in(it.line->row), "View"));
           },
       .remedy = "Capture only the Views that the kernel uses, or unmanaged ones. kstat explain lists them.",
       .weight = of_line},
      {.name = "tiny-launches",
       .severity = Severity::note,
       .is_of_kernel = false,
       .scope = Scope::steps,
       .test = [](It it) { return launches_that(*it.step, is_tiny).count >= fewest_tiny; },
       .sentence = tiny_sentence,
       .remedy = "Join them into one kernel, unless they are tiny only because this run's problem is small.",
       .weight = [](It it) { return launches_that(*it.step, is_tiny); }},
      {.name = "unfenced-run",
       .severity = Severity::note,
       .is_of_kernel = false,
       .scope = Scope::steps,
       .test = [](It it) { return unfenced_run(it).count >= shortest_run; },
       .sentence =
           [](It it) {
             return "Up to " + counted_mean(unfenced_run(it).count, "launch") +
                    " follow each other with no fence between them.";
           },
       .remedy = "Those over the same range could be one kernel, and the whole sequence could be a Kokkos Graph.",
       .weight = unfenced_run},
      {.name = "shared-constant-memory",
       .severity = Severity::warning,
       .is_of_kernel = false,
       .scope = Scope::steps,
       .test = [](It it) { return it.step->constant_instances > 1; },
       .sentence =
           [](It it) {
             return fmt::format(
                 "{} of each step use constant memory, on {}. They share one buffer, so each waits for the one before.",
                 counted_mean(constant_launches(it).count, "launch"), counted(it.step->constant_instances, "instance"));
           },
       .remedy = "Move those kernels to the argument mechanism, with kstat tune or a smaller functor.",
       .weight = constant_launches},

      {.name = "step-gains",
       .scope = Scope::step_gate,
       .test = [](It it) { return it.step_change->gains(it.gained); },
       .sentence =
           [](It it) {
             return fmt::format("a step has {}, and had {}",
                                per_step_text(it.step_change->after.total(it.gained).count, it.gained),
                                per_step_text(it.step_change->before.total(it.gained).count, it.gained));
           },
       .remedy = "kstat steps lists all that a step does. If the increase is intended, record a new baseline."},
      {.name = "step-launches-only",
       .severity = Severity::warning,
       .is_of_kernel = false,
       .scope = Scope::step_gate,
       .test = [](It it) { return lacks(it, OperationKind::copy); },
       .sentence =
           [](It /*it*/) {
             return std::string("a step's fences, copies and allocations, which an older kstat did not record");
           },
       .remedy = "Record that run again with this kstat."},
      {.name = "step-fences",
       .severity = Severity::warning,
       .is_of_kernel = false,
       .scope = Scope::step_gate,
       .test = [](It it) { return lacks(it, OperationKind::fence) && !lacks(it, OperationKind::copy); },
       .sentence = [](It /*it*/) { return std::string("a step's fences, which Kokkos reports only from 3.5"); },
       .remedy = {}},
      {.name = "step-graphs",
       .severity = Severity::warning,
       .is_of_kernel = false,
       .scope = Scope::step_gate,
       .test = [](It it) { return it.step_change->after.has_graphs; },
       .sentence = [](It /*it*/) { return std::string("the launches of the program's graphs"); },
       .remedy = {}},
      {.name = "step-blind",
       .severity = Severity::note,
       .is_of_kernel = false,
       .scope = Scope::step_gate,
       .test = [](It it) { return it.step_change->after.time.is_blind(); },
       .sentence = [](It /*it*/) { return std::string("most of a step's time, which is spent outside Kokkos"); },
       .remedy =
           "Some applications turn their kernels into plain loops on Serial. Check an OpenMP or GPU build of those."},
      {.name = "step-outside-gains",
       .severity = Severity::warning,
       .is_of_kernel = false,
       .scope = Scope::step_gate,
       .test = gains_outside,
       .sentence = outside_sentence,
       .remedy = widen_region},
      {.name = "step-outside",
       .severity = Severity::note,
       .is_of_kernel = false,
       .scope = Scope::step_gate,
       .test = [](It it) { return outside(it.step_change->after) != 0 && !gains_outside(it); },
       .sentence = outside_sentence,
       .remedy = widen_region},
      {.name = "step-limit",
       .severity = Severity::warning,
       .is_of_kernel = false,
       .scope = Scope::step_gate,
       .test = [](It it) { return it.step_change->after.lacks_regions; },
       .sentence = [](It /*it*/) { return std::string("any steps past the library's limit on regions"); },
       .remedy = "Leave the step's number out of the region's name, or check a shorter run."},
      {.name = "step-ranks",
       .severity = Severity::warning,
       .is_of_kernel = false,
       .scope = Scope::step_gate,
       .test = [](It it) { return it.step_change->after.ranks_without > it.step_change->before.ranks_without; },
       .sentence = [](It it) { return counted(it.step_change->after.ranks_without, "process") + " with no such step"; },
       .remedy = {}},
  };
}

std::vector<Finding> findings_of(const Step& step) {
  std::vector<Finding> all = findings_of({.step = &step}, false, Scope::steps);
  for (const StepLine& line : step.lines) {
    for (const Finding& one : findings_of({.row = line.row, .step = &step, .line = &line}, false, Scope::steps))
      all.push_back(one);
  }
  const auto rank = [](const Finding& one) {
    const StepWeight weight = one.kind->weight(one.subject);
    return std::pair(weight.bytes.value_or(0), weight.count);
  };
  std::stable_sort(all.begin(), all.end(), [&](const Finding& a, const Finding& b) { return rank(a) > rank(b); });
  return all;
}

std::vector<Finding> findings_of(const StepChange& change, bool strict) {
  std::vector<Finding> all;
  const auto add = [&](OperationKind kind) {
    for (const Finding& one :
         findings_of({.criterion = "--steps", .step_change = &change, .gained = kind}, strict, Scope::step_gate))
      all.push_back(one);
  };
  for (const OperationKind kind : operation_kinds) add(kind);
  add(OperationKind::unknown);
  return all;
}

std::string per_step_text(const PerStep& count, OperationKind kind) {
  const std::string mean = counted_mean(count.mean, word(kind));
  if (!count.range || count.range->is_even()) return count.varies ? mean + " on average" : mean;
  return fmt::format("{} on average ({} to {})", mean, render::grouped(count.range->least),
                     render::grouped(count.range->most));
}

}  // namespace kstat
