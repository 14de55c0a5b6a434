// --format sarif and --format github, for lint and check.
#pragma once

#include "frontend/presentation.hpp"
#include "model/findings/finding.hpp"

namespace kstat {

inline bool annotates(const Presentation& how) { return how.format == "sarif" || how.format == "github"; }

// The worst come first, and equals keep their order. The verdict goes to stderr.
void write_annotations(Destination& destination, const Presentation& how, const std::vector<std::string>& verdict,
                       const std::vector<Finding>& findings, const std::vector<Finding>& gaps);

}  // namespace kstat
