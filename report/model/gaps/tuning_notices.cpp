#include "model/gaps/tuning_notices.hpp"

#include <fmt/format.h>

#include "model/gaps/coverage.hpp"
#include "render/units.hpp"

namespace kstat {

std::vector<std::string> tuning_notices(const Profile& profile, const std::vector<KernelRow>& rows) {
  using render::counted;
  const TuningCoverage tuning = coverage_of_tuning(profile, rows);
  std::uint64_t tuned = 0;
  std::uint64_t shown_untuned = 0;
  for (const KernelRow& row : rows) {
    if (row.site == nullptr || row.site->untuned_mechanism == Mechanism::unknown) continue;
    ++(row.placement.untuned != Mechanism::unknown ? tuned : shown_untuned);
  }
  std::vector<std::string> lines;
  if (tuning.is_idle) {
    lines.emplace_back("The tuning header does nothing in this build: it needs CUDA or HIP, on Kokkos 4.0 to 5.2.");
  }
  if (tuned != 0) {
    lines.push_back(fmt::format("{} tuned{}: TUNED FROM is the mechanism that Kokkos would have chosen.",
                                counted(tuned, "kernel") + (tuned == 1 ? " is" : " are"),
                                tuning.threshold ? ", with a threshold of " + render::grouped(tuning.threshold) : ""));
  }
  if (shown_untuned != 0) {
    lines.push_back("These mechanisms are for another rule set, and ignore the tuning header, which changed " +
                    counted(shown_untuned, "kernel") + '.');
  }
  const auto name = [&](const std::set<std::string>& rules, const char* fate) {
    if (rules.empty()) return;
    lines.push_back(fmt::format("{} of the tuning's {} {}: {}.", rules.size(), counted(tuning.rules, "rule"), fate,
                                render::some_names({rules.begin(), rules.end()})));
  };
  name(tuning.unfitting_rules, "matched no kernel");
  name(tuning.ignored_rules, "had no effect, since Kokkos cannot launch the kernel that way");
  const auto warn = [&](const std::set<std::string>& kernels, const char* fault) {
    if (!kernels.empty())
      lines.push_back(fmt::format("{}: {}.", fault, render::some_names({kernels.begin(), kernels.end()})));
  };
  warn(tuning.faults.strangers, "A tuning rule catches more kernels than it was written for");
  warn(tuning.faults.self_writing, "The tuning breaks a functor that writes to itself");
  warn(tuning.faults.with_smaller_block, "The registers allow a smaller block than before the tuning");
  warn(tuning.faults.collapsed, "A tuned kernel's code reads nothing, so it may be a trap");
  if (tuning.split_kernels != 0 && tuning.differing_files == 0) {
    lines.push_back("The device code of " + counted(tuning.split_kernels, "tuned kernel") +
                    " has another mechanism than the host launches. That launch would fail: take its rule out.");
  }
  if (tuning.differing_files != 0) {
    lines.push_back(counted(tuning.differing_files, "hooked file") +
                    " had another tuning or none. A kernel that several files compile may take either mechanism.");
  }
  return lines;
}

}  // namespace kstat
