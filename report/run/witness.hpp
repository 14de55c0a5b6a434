// Nothing in a signal says whether it was sent to one process, or to a whole group or job. So an idle process stands
// beside the command: what reaches it has reached the command too.
//
// That fails in two rare cases. A signal that is sent to kstat and the witness, but not to the command, is not passed
// on. A command that has left the process group gets a signal twice, if that is sent to each process in turn.
#pragma once

#include <sys/types.h>

#include <chrono>
#include <string>
#include <vector>

#include "support/file.hpp"

namespace kstat {

struct Arrival {
  int signal;
  pid_t sender;
  std::chrono::steady_clock::time_point time;
};

class Witness {
 public:
  // `command` must be the last words of this process's own command line.
  explicit Witness(const std::vector<std::string>& command);
  Witness(const Witness&) = delete;
  Witness& operator=(const Witness&) = delete;
  ~Witness();

  // Whether it got this signal too, from the same sender and at about that time. Ask once for each, `delay` after it
  // came.
  bool also_got(const Arrival& arrival);

  // A scheduler signals a job's processes one after another.
  static constexpr std::chrono::milliseconds delay{100};

 private:
  pid_t pid_ = -1;
  File socket_;
};

}  // namespace kstat
