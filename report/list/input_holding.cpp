#include "list/input_holding.hpp"

#include "support/error.hpp"

namespace kstat {

std::string input_holding(const KernelRow* row, const Inputs& inputs) {
  if (row == nullptr) return {};
  for (const std::string& path : inputs.paths) {
    try {
      if (inputs.paths.size() == 1 || load::profile_of({{path}}).kernels.contains(row->id)) return path;
    } catch (const Error&) {
      continue;  // --keep-going has named it already.
    }
  }
  return {};
}

}  // namespace kstat
