#include "model/findings/finding.hpp"

#include <fmt/format.h>

#include "check/resource_rules.hpp"
#include "check/tuning_rules.hpp"
#include "lint/rules.hpp"
#include "model/findings/named.hpp"
#include "render/units.hpp"
#include "steps/rules.hpp"

namespace kstat {
namespace {

using render::counted;
using render::grouped;
using It = const Examined&;

enum class Kept : std::uint8_t { yes, no, unknown };

// A size that is not known counts by its bounds. One of Kokkos's own kernels is not the application's to size.
Kept keeps(It it, std::optional<std::uint64_t> size, std::optional<std::uint64_t> least,
           std::optional<std::uint64_t> limit) {
  if (!limit || it.row->site == nullptr) return Kept::yes;
  if (size) return size <= limit ? Kept::yes : Kept::no;
  if (least > limit) return Kept::no;
  const std::optional<std::uint64_t> most = it.row->placement.closure_max;
  return (most && most <= limit) || it.row->is_kokkos_own() ? Kept::yes : Kept::unknown;
}

Kept keeps_closure_size(It it) {
  return keeps(it, it.row->placement.closure_size, it.row->placement.closure_min, it.limits.closure_size);
}

Kept keeps_functor_size(It it) {
  return keeps(it, it.row->site != nullptr ? it.row->site->functor_size : std::nullopt, {}, it.limits.functor_size);
}

bool is_too_slow(It it) {
  return it.limits.mechanism && mechanism_rank(it.row->placement.mechanism) > mechanism_rank(*it.limits.mechanism);
}

bool is_new(It it) { return it.change != nullptr && !it.change->has_sure_baseline(); }

// Its likely size passes, but not all of its range.
bool is_borderline(It it) {
  const Placement& placement = it.row->placement;
  const bool may_be_too_slow = placement.evidence == Evidence::borderline && it.limits.mechanism && !is_too_slow(it) &&
                               mechanism_rank(placement.at_worst) > mechanism_rank(*it.limits.mechanism);
  const bool may_be_too_large = it.limits.closure_size && placement.closure_size &&
                                keeps_closure_size(it) == Kept::yes && placement.closure_max > it.limits.closure_size;
  const bool is_as_before = it.change != nullptr && !is_new(it) && it.change->change == Change::same;
  return (may_be_too_slow && !is_as_before) || may_be_too_large;
}

bool misses_too_many(It it) { return 10 * it.coverage->missing > it.coverage->in_baseline; }

std::string missing_kernels(It it) {
  return fmt::format("{} of the baseline's {}, which had no match", grouped(it.coverage->missing),
                     counted(it.coverage->in_baseline, "kernel"));
}

constexpr std::string_view explain_it = "kstat explain shows a kernel's bytes, and what to try.";
constexpr std::string_view hook_them = "Compile every file that launches kernels with $(kstat flags).";

std::vector<FindingKind> make_kinds() {
  return {
      {.name = "worse",
       .test = [](It it) { return is_too_slow(it) && it.change != nullptr && !is_new(it); },
       .sentence = [](It it) { return fmt::format("was {}", word(*it.limits.mechanism)); },
       .remedy = explain_it},
      {.name = "new",
       .test = [](It it) { return is_too_slow(it) && is_new(it); },
       .sentence =
           [](It it) {
             return fmt::format("{}new, and launches through {} memory", it.change->guessed ? "maybe " : "",
                                word(it.row->placement.mechanism));
           },
       .remedy = "--allow-new lets a kernel that is not in the baseline take any mechanism."},
      {.name = "mechanism",
       .test = [](It it) { return is_too_slow(it) && it.change == nullptr; },
       .sentence = [](It it) { return fmt::format("worse than {}", word(*it.limits.mechanism)); },
       .remedy = explain_it},
      {.name = "closure-size",
       .test = [](It it) { return keeps_closure_size(it) == Kept::no; },
       .sentence = [](It it) { return "closure over " + grouped(it.limits.closure_size); },
       .remedy = explain_it},
      {.name = "functor-size",
       .test = [](It it) { return keeps_functor_size(it) == Kept::no; },
       .sentence = [](It it) { return "functor over " + grouped(it.limits.functor_size); },
       .remedy = explain_it},
      {.name = "unknown-size",
       .test =
           [](It it) {
             return it.row->site == nullptr || keeps_closure_size(it) == Kept::unknown ||
                    keeps_functor_size(it) == Kept::unknown;
           },
       .sentence = [](It it) { return std::string(it.row->site != nullptr ? "size not known" : "not hooked"); },
       .remedy = "A limit that could not be checked counts as broken."},
      {.name = "borderline",
       .severity = Severity::note,
       .test = is_borderline,
       .sentence = [](It /*it*/) { return std::string("passes, but borderline"); },
       .remedy = "A GPU build gives exact sizes: check that, or give it with --target."},

      {.name = "unused-budget-line",
       .severity = Severity::warning,
       .is_of_kernel = false,
       .test = [](It it) { return !it.coverage->unused_lines.empty(); },
       .sentence = [](It it) { return named(it.coverage->unused_lines, "budget line", " that applied to no kernel"); },
       .remedy = "Each kernel takes its limits from the first budget line that matches it. A binary or a scan has no "
                 "labels, so for those name a function, a functor or a source file."},
      {.name = "incomplete-run",
       .severity = Severity::warning,
       .is_of_kernel = false,
       .scope = Scope::both,
       .test = [](It it) { return !it.coverage->incomplete_inputs.empty(); },
       .sentence =
           [](It it) { return "what is missing from " + named(it.coverage->incomplete_inputs, "incomplete run", ""); },
       .remedy = "Check a scan, or a run in which every process reached Kokkos::finalize and no launch was left out."},
      {.name = "lost-hook",
       .severity = Severity::warning,
       .is_of_kernel = false,
       .test = [](It it) { return !it.coverage->files_that_lost_the_hook.empty(); },
       .sentence = [](It it) { return named(it.coverage->files_that_lost_the_hook, "file", " that lost the hook"); },
       .remedy = hook_them},
      {.name = "unhooked",
       .severity = Severity::warning,
       .is_of_kernel = false,
       .scope = Scope::both,
       .test = [](It it) { return it.coverage->unhooked != 0; },
       .sentence =
           [](It it) {
             return "the size of " + counted(it.coverage->unhooked, "kernel") + " compiled without the hook";
           },
       .remedy = hook_them},
      {.name = "never-hooked",
       .severity = Severity::note,
       .is_of_kernel = false,
       .test = [](It it) { return it.coverage->never_hooked != 0; },
       .sentence =
           [](It it) {
             return counted(it.coverage->never_hooked, "kernel") + " without the hook here and in the baseline";
           },
       .remedy = hook_them},
      {.name = "unhooked-file",
       .severity = Severity::note,
       .is_of_kernel = false,
       .scope = Scope::both,
       .test = [](It it) { return !it.coverage->unhooked_files.empty(); },
       .sentence =
           [](It it) { return "any kernels in " + named(it.coverage->unhooked_files, "file", " without the hook"); },
       .remedy = hook_them},
      {.name = "no-partner",
       .severity = Severity::note,
       .is_of_kernel = false,
       .test = [](It it) { return it.coverage->without_partner != 0; },
       .sentence =
           [](It it) {
             return "the exact size of " + counted(it.coverage->without_partner, "kernel") +
                    " with no certain match in the target";
           },
       .remedy = {}},
      {.name = "baseline-missing",
       .severity = Severity::warning,
       .is_of_kernel = false,
       .test = misses_too_many,
       .sentence = missing_kernels,
       .remedy =
           "Over a tenth of the baseline is missing. If those kernels were removed on purpose, scan a new baseline."},
      {.name = "gone",
       .severity = Severity::note,
       .is_of_kernel = false,
       .test = [](It it) { return it.coverage->missing != 0 && !misses_too_many(it); },
       .sentence = missing_kernels,
       .remedy = "kstat diff lists the kernels that are gone."},
      {.name = "not-compared",
       .severity = Severity::warning,
       .is_of_kernel = false,
       .test = [](It it) { return it.coverage->not_compared != 0; },
       .sentence =
           [](It it) {
             return counted(it.coverage->not_compared, "kernel") +
                    " on constant or global memory, not compared since the baseline's scan could not see such kernels";
           },
       .remedy = "Scan the baseline again with this kstat."},
      {.name = "allowed-new",
       .severity = Severity::note,
       .is_of_kernel = false,
       .test = [](It it) { return it.coverage->allowed_new != 0; },
       .sentence =
           [](It it) { return counted(it.coverage->allowed_new, "new kernel") + " that --allow-new lets pass"; },
       .remedy = {}},
      {.name = "no-limit",
       .severity = Severity::note,
       .is_of_kernel = false,
       .test = [](It it) { return it.coverage->without_limit != 0; },
       .sentence = [](It it) { return counted(it.coverage->without_limit, "kernel") + " with no limit in the budget"; },
       .remedy = {}},
      {.name = "too-near",
       .severity = Severity::note,
       .is_of_kernel = false,
       .test = [](It it) { return it.coverage->borderline != 0; },
       .sentence = [](It it) { return "the upper end of " + counted(it.coverage->borderline, "borderline estimate"); },
       .remedy = {}},
      {.name = "missing-library",
       .severity = Severity::warning,
       .is_of_kernel = false,
       .scope = Scope::both,
       .test = [](It it) { return !it.coverage->missing_libraries.empty(); },
       .sentence =
           [](It it) { return named(it.coverage->missing_libraries, "shared library", " that could not be found"); },
       .remedy = "Add each library's folder to LD_LIBRARY_PATH, or name the library as an input."},
      {.name = "shared-library",
       .severity = Severity::warning,
       .is_of_kernel = false,
       .test = [](It it) { return !it.coverage->shared_libraries.empty(); },
       .sentence =
           [](It it) { return named(it.coverage->shared_libraries, "shared library", " that the baseline loads too"); },
       .remedy =
           "The baseline's binary loads the rebuilt libraries, so they were compared with themselves. Give a folder "
           "that holds the old libraries too, or save the baseline with kstat scan -o before you rebuild."},
      {.name = "unread-databases",
       .severity = Severity::note,
       .is_of_kernel = false,
       .scope = Scope::both,
       .test = [](It it) { return !it.coverage->unread_folders.empty(); },
       .sentence =
           [](It it) { return "the databases in " + named(it.coverage->unread_folders, "folder", " of binaries"); },
       .remedy = "A folder that has binaries gives only those. To check its databases, give FOLDER/*.db."},
  };
}

}  // namespace

const std::vector<FindingKind>& finding_kinds() {
  static const std::vector<FindingKind> all = [] {
    std::vector<FindingKind> kinds = lint_kinds();
    for (const FindingKind& kind : make_kinds()) kinds.push_back(kind);
    for (const FindingKind& kind : resource_kinds()) kinds.push_back(kind);
    for (const FindingKind& kind : tuning_kinds()) kinds.push_back(kind);
    for (const FindingKind& kind : step_kinds()) kinds.push_back(kind);
    return kinds;
  }();
  return all;
}

std::vector<Finding> findings_of(const Examined& subject, bool strict, Scope scope) {
  std::vector<Finding> findings;
  const bool is_part = subject.row != nullptr || subject.line != nullptr || subject.gained != OperationKind::unknown;
  for (const FindingKind& kind : finding_kinds()) {
    if (kind.scope != scope && (kind.scope != Scope::both || scope > Scope::both)) continue;
    if (kind.is_of_kernel != is_part || !kind.test(subject)) continue;
    const Severity severity =
        kind.is_certain == nullptr || kind.is_certain(subject) ? kind.severity : Severity::warning;
    findings.push_back(
        {&kind, subject, severity, severity == Severity::error || (strict && severity == Severity::warning)});
  }
  return findings;
}

}  // namespace kstat
