#include "commands/input_holding.hpp"

#include "commands/inputs.hpp"
#include "store/error.hpp"

namespace kstat::commands {

std::string input_holding(const KernelRow* row, const std::vector<std::string>& paths) {
  if (row == nullptr) return {};
  for (const std::string& path : paths) {
    try {
      if (paths.size() == 1 || Inputs{{path}}.load().kernels.contains(row->id)) return path;
    } catch (const Error&) {
      continue;  // --keep-going has named it already.
    }
  }
  return {};
}

}  // namespace kstat::commands
