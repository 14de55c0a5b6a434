#pragma once

namespace kstat::tool {

// Points every module's malloc and free at new memory, since a signal may have left the heap half changed. Nothing is
// freed from then on, so it is only for a copy of the process that has one thread and will soon end.
void switch_to_fresh_heap() noexcept;

}  // namespace kstat::tool
