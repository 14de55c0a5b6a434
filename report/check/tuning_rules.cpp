#include "check/tuning_rules.hpp"

#include "model/findings/named.hpp"
#include "render/units.hpp"

namespace kstat {
namespace {

using It = const Examined&;

}  // namespace

std::vector<FindingKind> tuning_kinds() {
  using render::counted;
  return {
      {.name = "tuned-stranger",
       .severity = Severity::error,
       .is_of_kernel = false,
       .test = [](It it) { return !it.coverage->tuning.faults.strangers.empty(); },
       .sentence =
           [](It it) {
             return "a tuning rule catches more than it was written for, among " +
                    named(it.coverage->tuning.faults.strangers, "kernel", "");
           },
       .remedy = "A rule cannot tell twins apart, such as lambdas of one size. Run kstat tune again, on the whole "
                 "program, and with --set name every kernel that a rule catches."},
      {.name = "tuned-self-writer",
       .severity = Severity::error,
       .is_of_kernel = false,
       .test = [](It it) { return !it.coverage->tuning.faults.self_writing.empty(); },
       .sentence =
           [](It it) {
             return "the tuning breaks " +
                    named(it.coverage->tuning.faults.self_writing, "kernel", " whose functor writes to itself");
           },
       .remedy = "Only in an argument has each thread its own copy of the functor. Run kstat tune again."},
      {.name = "tuned-smaller-block",
       .severity = Severity::error,
       .is_of_kernel = false,
       .test = [](It it) { return !it.coverage->tuning.faults.with_smaller_block.empty(); },
       .sentence =
           [](It it) {
             return named(it.coverage->tuning.faults.with_smaller_block, "tuned kernel",
                          " whose registers allow a smaller block than before the tuning");
           },
       .remedy =
           "A tile or team that is too large fails to launch, often in silence. Run kstat tune again with --build, or "
           "give the policy launch bounds."},
      {.name = "tuned-collapsed",
       .severity = Severity::warning,
       .is_of_kernel = false,
       .test = [](It it) { return !it.coverage->tuning.faults.collapsed.empty(); },
       .sentence =
           [](It it) {
             return named(it.coverage->tuning.faults.collapsed, "tuned kernel", " whose code reads nothing");
           },
       .remedy = "In constant memory, a functor that writes to itself compiles to a trap. Run kstat tune again."},
      {.name = "unused-tuning-rule",
       .severity = Severity::warning,
       .is_of_kernel = false,
       .test = [](It it) { return !it.coverage->tuning.unfitting_rules.empty(); },
       .sentence =
           [](It it) { return named(it.coverage->tuning.unfitting_rules, "tuning rule", " that matched no kernel"); },
       .remedy =
           "A rule finds a lambda by its size, so it stops matching when the captures change. Run kstat tune again."},
      {.name = "ignored-tuning-rule",
       .severity = Severity::warning,
       .is_of_kernel = false,
       .test = [](It it) { return !it.coverage->tuning.ignored_rules.empty(); },
       .sentence =
           [](It it) {
             return named(it.coverage->tuning.ignored_rules, "tuning rule", " that Kokkos could not follow");
           },
       .remedy = "The kernel has outgrown that mechanism, or this Kokkos lacks it. Run kstat tune again."},
      {.name = "mixed-tuning",
       .severity = Severity::warning,
       .is_of_kernel = false,
       .test = [](It it) { return it.coverage->tuning.differing_files != 0; },
       .sentence =
           [](It it) {
             return "the mechanism of any kernel that is also in " +
                    counted(it.coverage->tuning.differing_files, "file") + " with another tuning or none";
           },
       .remedy = "Compile every file with the same tuning header."},
      {.name = "split-tuning",
       .severity = Severity::warning,
       .is_of_kernel = false,
       .test = [](It it) { return it.coverage->tuning.split_kernels != 0; },
       .sentence =
           [](It it) {
             return counted(it.coverage->tuning.split_kernels, "tuned kernel") +
                    " whose device code has another mechanism";
           },
       .remedy = "The host would launch a kernel that was never compiled. If all files have the same tuning header, "
                 "take that kernel's rule out of it."},
      {.name = "unread-tuning",
       .severity = Severity::warning,
       .is_of_kernel = false,
       .test = [](It it) { return it.coverage->tuning.is_unread; },
       .sentence = [](It /*it*/) { return std::string("the tuning's rules, since the program's binary is gone"); },
       .remedy = "Check the binary, or a database from kstat run or kstat scan."},
      {.name = "idle-tuning",
       .severity = Severity::note,
       .is_of_kernel = false,
       .test = [](It it) { return it.coverage->tuning.is_idle; },
       .sentence = [](It /*it*/) { return std::string("the tuning's rules, which do nothing in this build"); },
       .remedy = {}},
  };
}

}  // namespace kstat
