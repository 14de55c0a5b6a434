#include <memory>

#include "commands/inputs.hpp"
#include "commands/present.hpp"

namespace kstat::commands {

Command export_command() {
  const auto inputs = std::make_shared<Inputs>();
  const auto how = std::make_shared<Presentation>();
  return {"export",
          "Write every kernel's row, for other programs",
          {"kstat export app.db -o app.csv", "kstat export app.db --format json"},
          inputs->options({how->format_option({"csv", "json", "functor-size"}), how->rules_option(),
                           how->costs_option(), how->output_option(), how->raw_option()}),
          [=] {
            present(inputs->load(), *how);
            return exit_done;
          }};
}

}  // namespace kstat::commands
