#pragma once

#include "profile/profile.hpp"

namespace kstat {

// Gives the kernel's pointers, which were seen in a functor laid out as `from`, the offsets of the same members in
// `to`. If one has no such member, or a layout is null, the kernel loses them all.
void move_pointers(Profile& profile, Id kernel, const Layout* from, const Layout* to);

}  // namespace kstat
