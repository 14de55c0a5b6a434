// SARIF 2.1.0, with all that GitHub's code scanning requires.
#pragma once

#include "render/annotations.hpp"

namespace kstat::render {

// An annotation with no file becomes a notification, since code scanning refuses a result with no file. `annotations`
// has the worst first: the last ones are left out if code scanning would not take them all. Returns how many those are.
std::size_t write_sarif(std::ostream& out, const std::string& version, const std::vector<Annotation>& annotations);

}  // namespace kstat::render
