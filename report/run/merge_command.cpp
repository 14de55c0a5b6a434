#include <fmt/format.h>

#include <memory>

#include "frontend/presentation.hpp"
#include "frontend/typed_command.hpp"
#include "model/summary/notices.hpp"
#include "read/load/binary_facts.hpp"
#include "read/load/input_gaps.hpp"
#include "render/units.hpp"
#include "run/announcing.hpp"
#include "store/output.hpp"
#include "store/sqlite.hpp"
#include "support/error.hpp"

namespace kstat {
namespace {

int merge_files(const Inputs& inputs, const Presentation& how) {
  const std::string& path = how.output;
  if (path.empty() || path == "-") throw Error("merge needs a file to write: -o OUT; see kstat merge --help");
  stop_sqlite_memory_statistics();
  // Made first, so that a place that cannot be written is found before the long part.
  Output output(std::filesystem::absolute(path), this_process(), std::nullopt, notify);
  Profile profile = inputs.load().profile;
  load::add_binary_facts(profile);
  output.save(profile);
  announce_saved(fmt::format("saved {} with {}", render::counted(profile.runs.size(), "run"),
                             render::counted(profile.kernels.size(), "kernel")),
                 footer_lines({gaps_of_runs(path, profile), run_notices(profile)}, how.all_gaps),
                 "next: kstat report " + path_argument(path));
  return exit_done;
}

}  // namespace

Command merge_command() {
  const auto inputs = std::make_shared<Inputs>();
  inputs->needs_runs = true;
  inputs->timelines = Timelines::read;
  const auto how = std::make_shared<Presentation>();
  return {
      "merge",
      "Put many databases into one, which keeps each rank's counts",
      {"kstat merge app.rank*.db -o app.db", "kstat merge results/ -o all.db --keep-going"},
      inputs->options({{"-o,--output", "OUT", "The database to write; an earlier file is kept as OUT.1", &how->output},
                       inputs->all_kernels_option(),
                       how->all_gaps_option()}),
      [=] { return merge_files(*inputs, *how); }};
}

}  // namespace kstat
