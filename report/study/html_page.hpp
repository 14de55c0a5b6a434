// A study as a web page.
#pragma once

#include "render/page.hpp"
#include "study/study.hpp"

namespace kstat {

void write_study_html(std::ostream& out, const Side& side, const Study& study, bool folds_kokkos);

}  // namespace kstat
