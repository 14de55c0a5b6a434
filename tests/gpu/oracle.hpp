// What nvcc and hipcc say of each kernel of a test program, read from their assembly. Shares no code with kstat.
#pragma once

#include <map>
#include <string>

#include "harness/csv.hpp"

namespace kstat::test {

struct Launched {
  std::string mechanism;
  std::string closure_size;  // Only an argument shows it.

  bool operator==(const Launched& other) const {
    return mechanism == other.mechanism && closure_size == other.closure_size;
  }
};

// By the number in the kernel's Id.
using Oracle = std::map<int, Launched>;

// Compiles programs/PROGRAM.cpp with the hook into `object`, in the current folder. A host build's result is empty.
// Throws if two device kernels of one dispatch differ.
Oracle compile_program(const std::string& program, const std::string& toolchain, const std::string& object,
                       const Words& more_flags = {});

// The rows of kstat's CSV that have an Id, by the same numbers.
std::map<int, Row> corpus_rows(const Words& kstat_arguments, const Words& variables = {});

}  // namespace kstat::test
