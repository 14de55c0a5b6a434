// kstat.lock as text. docs/lock.md describes it.
#pragma once

#include <string>

#include "model/rows/lock.hpp"

namespace kstat::lock {

// By its name or its first line. A pipe can be nothing else that serves as a baseline.
bool is_lock(const std::string& path);

// By its first line alone.
bool has_lock_text(const std::string& path);

// Both throw an Error that names the file, the line and the cause.
Lock read_lock(const std::string& path);
Lock parse_lock(std::string_view text, const std::string& path);

// Throws an Error unless a new lock may take the place of what is at `path`. A damaged lock may be replaced.
void require_replaceable(const std::string& path);

// The same lock gives the same text, in the order of its lists.
std::string lock_text(const Lock& lock);

// A kernel's part of that.
std::string kernel_text(const LockedKernel& kernel);

}  // namespace kstat::lock
