#include "costs/cost_file.hpp"

#include "read/csv/table.hpp"
#include "support/error.hpp"

namespace kstat::load {

std::vector<LaunchTime> read_costs(const std::string& path) {
  using input::Holds;
  const auto backends = {Backend::cuda, Backend::hip, Backend::sycl, Backend::host};
  const auto mechanisms = {Mechanism::argument, Mechanism::constant, Mechanism::global};
  const input::TypedColumns columns{{
      {.name = "backend", .required = true, .words = input::words_of(backends)},
      {.name = "closure_size", .holds = Holds::number, .required = true},
      {.name = "launch_ns", .holds = Holds::number, .required = true},
      {.name = "mechanism", .words = input::words_of(mechanisms)},
  }};
  std::vector<LaunchTime> times;
  for (const input::Row& row : input::read_table(path, columns)) {
    const input::Cell mechanism = row["mechanism"];
    times.push_back({row["backend"].one_of(backends),
                     mechanism.empty() ? Mechanism::unknown : mechanism.one_of(mechanisms), row["closure_size"].bytes(),
                     row["launch_ns"].decimal()});
  }
  if (times.empty()) throw Error(path + ": has no launch times; examples/launch_sweep writes them");
  return times;
}

}  // namespace kstat::load
