// The pages of `--format html`. A kernel's members are shown where its profile has their layout.
#pragma once

#include <ostream>

#include "analysis/study.hpp"
#include "views/diff.hpp"

namespace kstat::html {

void write_report(std::ostream& out, const Profile& profile, const std::vector<KernelRow>& rows, bool folds_kokkos);
void write_diff(std::ostream& out, const views::Page& page, const views::Comparison& comparison, bool folds_kokkos);
void write_study(std::ostream& out, const Profile& profile, const Study& study, bool folds_kokkos);

}  // namespace kstat::html
