#include <fmt/format.h>

#include <memory>

#include "frontend/inputs.hpp"
#include "model/gaps/sentences.hpp"
#include "model/summary/notices.hpp"
#include "read/load/binary_facts.hpp"
#include "read/load/input_gaps.hpp"
#include "render/units.hpp"
#include "store/output.hpp"
#include "store/sqlite.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace kstat {
namespace {

int merge_files(const Inputs& inputs, const std::string& path) {
  if (path.empty() || path == "-") throw Error("merge needs a file to write: -o OUT; see kstat merge --help");
  stop_sqlite_memory_statistics();
  // Made first, so that a place that cannot be written is found before the long part.
  Output output(std::filesystem::absolute(path), this_process(), std::nullopt, notify);
  Profile profile = inputs.load().profile;
  load::add_binary_facts(profile);
  output.save(profile);
  notify_all(gap_lines(gaps_of_runs(path, profile)));
  notify_all(run_notices(profile));
  notify(fmt::format("saved {} with {}; next: kstat report {}", render::counted(profile.runs.size(), "run"),
                     render::counted(profile.kernels.size(), "kernel"), shell_quoted(path)));
  return exit_done;
}

}  // namespace

Command merge_command() {
  const auto inputs = std::make_shared<Inputs>();
  inputs->needs_runs = true;
  inputs->timelines = Timelines::read;
  const auto output = std::make_shared<std::string>();
  return {"merge",
          "Put many databases into one, which keeps each rank's counts",
          {"kstat merge app.rank*.db -o app.db", "kstat merge results/ -o all.db --keep-going"},
          inputs->options({{"-o,--output", "OUT", "The database to write; an earlier file is kept as OUT.1", &*output},
                           inputs->all_kernels_option()}),
          [=] { return merge_files(*inputs, *output); }};
}

}  // namespace kstat
