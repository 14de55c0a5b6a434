#include <memory>

#include "frontend/inputs.hpp"
#include "list/listing.hpp"

namespace kstat {

Command report_command() {
  const auto inputs = std::make_shared<Inputs>();
  const auto how = std::make_shared<Presentation>();
  std::vector<Option> options = selection_options(*how);
  options.insert(options.end(),
                 {how->format_option({"table", "csv", "json", "html"}), how->rules_option(), inputs->target_option(),
                  inputs->arch_option(), how->costs_option(), how->exceptions_option(), how->unified_memory_option(),
                  how->output_option(), how->raw_option()});
  return {"report",
          "Say which kernels take a slower launch mechanism",
          {"kstat report app.db", "kstat report app.db --by region", "kstat report app.db --rules kokkos-5.2-cuda",
           "kstat report app.db --target build-cuda/app"},
          inputs->options(options),
          [=] {
            inputs->need = need_of(*how);
            list_kernels(inputs->load(), *inputs, *how);
            return exit_done;
          }};
}

}  // namespace kstat
