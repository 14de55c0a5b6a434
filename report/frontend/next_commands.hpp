// The commands that a page tells its reader to run next.
#pragma once

#include "frontend/presentation.hpp"

namespace kstat {

class NextCommands {
 public:
  // `rows` are all that the inputs have, before any filter.
  NextCommands(const Inputs& inputs, const Presentation& how, const std::vector<KernelRow>& rows)
      : inputs_(inputs), how_(how), rows_(rows) {}

  // A line that starts with "Next:". It is empty if no one input has the kernel.
  // With `code`, which is one of the row's, it is the command for that code, and for its lines if it has any.
  std::string explain(const KernelRow& row, const DeviceCode* code = nullptr);

  // A command that takes all of the inputs.
  std::string on_all(const char* name, const std::string& rest = "") const;

 private:
  std::string shared_options() const;
  std::string input_holding(const KernelRow& row);

  const Inputs& inputs_;
  const Presentation& how_;
  const std::vector<KernelRow>& rows_;
  std::size_t inputs_read_ = 0;
  IdMap<std::string_view> first_input_;  // By kernel, of the inputs that were read again.
};

}  // namespace kstat
