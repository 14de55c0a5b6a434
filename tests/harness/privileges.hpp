#pragma once

#include <unistd.h>

#include "harness/process.hpp"

namespace kstat::test {

// The command, such that files' permissions bind it even when root runs the tests.
inline Words without_privileges(const Words& command) {
  if (geteuid() != 0) return command;
  return Words{"setpriv", "--bounding-set=-dac_override,-dac_read_search", "--inh-caps=-all"} + command;
}

}  // namespace kstat::test
