// The pages of `--format html`. A kernel's members are shown where its profile has their layout.
#pragma once

#include <ostream>

#include "diff/sentences.hpp"
#include "lint/lint.hpp"
#include "steps/step_change.hpp"
#include "study/study.hpp"

namespace kstat::html {

// What a command says in a terminal too. Its table is not used.
struct Words {
  const Page& page;
  std::vector<std::string> next_step;
  bool folds_kokkos = true;
};

// `shown` are those of the side's kernels that a filter kept, in their order. The time step and the regions
// are of them all.
void write_report(std::ostream& out, const Words& words, const Side& side, const std::vector<KernelRow>& shown,
                  const LintOptions& options);
// `step` may be null.
void write_diff(std::ostream& out, const Words& words, const Comparison& comparison, const LintResult& found,
                const StepChange* step);
void write_study(std::ostream& out, const Profile& profile, const Study& study, bool folds_kokkos);

}  // namespace kstat::html
