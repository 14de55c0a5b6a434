// The notes that tie a run to the other processes of its job, so that a reader can tell if one is missing or foreign.
#pragma once

#include "profile/profile.hpp"

namespace kstat {

namespace note {
inline constexpr const char* job = "job";  // Stands for the launcher's name for the job, if it gave one.
inline constexpr const char* whole_command = "whole_command";  // A rank that one `kstat run` gathered with all others.
inline constexpr const char* forked_workers = "forked_workers";  // Its forks, and theirs, that launched kernels.
inline constexpr const char* forked_from = "forked_from";        // Of such a fork: stands for the run that counts it.
// The file of a process that ran beside it and wanted its name. The file's name comes after it, and the value stands
// for that run.
inline constexpr const char* unread_peer = "unread_peer:";
}  // namespace note

// A note's value is positive, and has 63 bits.
inline std::uint64_t note_of_id(Id id) { return id >> 1U | 1U; }

}  // namespace kstat
