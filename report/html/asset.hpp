#pragma once

#include <string_view>

namespace kstat::html {

// A file of the folder `page`, or "chart-library", as it was when kstat was built. Empty if there was none.
std::string_view asset(std::string_view name);

}  // namespace kstat::html
