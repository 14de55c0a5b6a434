#pragma once

#include <string>
#include <vector>

namespace kstat {

// Says on stderr what was saved, then any remarks, and then what to do next. With no remarks it takes one line.
void announce_saved(const std::string& saved, const std::vector<std::string>& remarks, const std::string& next);

}  // namespace kstat
