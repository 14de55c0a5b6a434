#include "findings/tuning_kinds.hpp"

#include "findings/named.hpp"
#include "render/units.hpp"

namespace kstat {

std::vector<FindingKind> tuning_kinds() {
  using render::counted;
  using It = const Examined&;
  return {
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
