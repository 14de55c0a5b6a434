// The usual reasons for an empty result.
#pragma once

#include <string>
#include <vector>

namespace kstat {

struct Diagnosis {
  std::string finding;
  std::string remedy = {};  // Empty if all is well.
};

// Of this kstat, and of the environment that a program would inherit from this process.
std::vector<Diagnosis> diagnose_environment();

// Of a program and the libraries that it links. Throws Error if it is no binary.
std::vector<Diagnosis> diagnose_program(const std::string& path);

}  // namespace kstat
