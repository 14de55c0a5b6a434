// Runs a command as if this process were not in between.
#pragma once

#include <string>
#include <vector>

namespace kstat {

struct Outcome {
  int start_error = 0;  // The errno if it could not be started.
  int exit_status = 0;
  int signal = 0;  // The signal that ended it, if one did.
};

// The child shares this process's streams and environment, and gets once each signal that is sent to this process
// or its group. Those signals stay blocked afterwards, so that the caller can finish its work.
Outcome run_child(std::vector<std::string> words);

// Ends this process by the child's signal, if there was one. Otherwise returns the status that a shell would give.
int pass_on(const Outcome& outcome);

}  // namespace kstat
