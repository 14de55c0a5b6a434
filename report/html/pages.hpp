// The pages of `--format html`. A kernel's members are shown where its profile has their layout.
#pragma once

#include <ostream>

#include "analysis/study.hpp"
#include "views/diff.hpp"

namespace kstat::html {

void write_report(std::ostream& out, const Profile& profile, const std::vector<KernelRow>& rows);
void write_diff(std::ostream& out, const views::Page& page, const views::Comparison& comparison);
void write_study(std::ostream& out, const Profile& profile, const Study& study);

}  // namespace kstat::html
