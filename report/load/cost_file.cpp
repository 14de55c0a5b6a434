#include "load/cost_file.hpp"

#include "input/table.hpp"
#include "support/error.hpp"

namespace kstat::load {

std::vector<LaunchTime> read_costs(const std::string& path) {
  const input::Columns columns{{"backend", "closure_size", "launch_ns"}, {"mechanism"}, false, ""};
  std::vector<LaunchTime> times;
  for (const input::Row& row : input::read_table(path, columns)) {
    const input::Cell mechanism = row["mechanism"];
    times.push_back({row["backend"].one_of({Backend::cuda, Backend::hip, Backend::sycl, Backend::host}),
                     mechanism.empty()
                         ? Mechanism::unknown
                         : mechanism.one_of({Mechanism::argument, Mechanism::constant, Mechanism::global}),
                     row["closure_size"].bytes(), row["launch_ns"].decimal()});
  }
  if (times.empty()) throw Error(path + ": has no launch times; examples/launch_sweep writes them");
  return times;
}

}  // namespace kstat::load
