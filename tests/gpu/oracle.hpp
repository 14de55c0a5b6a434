// What nvcc and hipcc say of each kernel of programs/corpus.cpp, read from their assembly. Shares no code with kstat.
#pragma once

#include <map>
#include <string>

#include "support/csv.hpp"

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

// Compiles the corpus with the hook into TOOLCHAIN.o, in the current folder. A host build says nothing. Throws if two
// device kernels of one dispatch differ.
Oracle compile_corpus(const std::string& toolchain);

// The rows of kstat's CSV that belong to the corpus, by the same numbers.
std::map<int, Row> corpus_rows(const Words& kstat_arguments);

}  // namespace kstat::test
