#pragma once

#include <chrono>

namespace kstat::tool {

// Calls `work` in a copy of this process, where it can hang or crash with no harm done. The program sees nothing of
// the copy: no fork handler runs, and no SIGCHLD comes. False unless `work` returned in time. This allocates nothing.
bool run_in_copy(void (*work)(void*), void* data, std::chrono::milliseconds patience) noexcept;

}  // namespace kstat::tool
