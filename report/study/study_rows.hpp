// Which kernels a study counts.
#pragma once

#include "model/rows/rows.hpp"

namespace kstat {

struct StudyScope {
  std::string arch = {};  // Empty for each kernel's newest.
  bool without_kokkos = false;
  bool templates_as_one = false;
};

// A template's instantiations become its largest, with the launches of all.
std::vector<KernelRow> study_rows(const Profile& profile, RulesChoice rules, const StudyScope& scope);

}  // namespace kstat
