#include "read/load/input_gaps.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "render/units.hpp"
#include "support/text.hpp"

namespace kstat {
namespace {

std::string names_of(std::vector<const Run*> runs) {
  std::sort(runs.begin(), runs.end(), [](const Run* a, const Run* b) {
    return std::tie(a->rank, a->host, a->pid) < std::tie(b->rank, b->host, b->pid);
  });
  std::vector<std::string> names;
  for (const Run* run : runs) {
    std::string name = run->rank ? fmt::format("rank {} as ", *run->rank) : "";
    name += valid_utf8(run->program) + (run->pid ? fmt::format(" {}", *run->pid) : "");
    names.push_back(run->host.empty() ? name : name + " on " + valid_utf8(run->host));
  }
  return render::some_names(names);
}

}  // namespace

std::vector<std::string> loss_notices(const Profile& profile) {
  std::vector<const Run*> unsaved;
  std::vector<const Run*> unfinished;
  for (const auto& [id, run] : profile.runs) {
    if (run.ending != Ending::running) continue;
    (run.notes.count(note::saved_no_launch) != 0 ? unsaved : unfinished).push_back(&run);
  }
  std::vector<std::string> lines;
  if (!unsaved.empty()) {
    lines.push_back(fmt::format(
        "Incomplete: {} launched kernels and saved none: {}. A process saves at Kokkos::finalize, exit, kstat_flush() "
        "and each snapshot, but not at _exit or a fatal signal.",
        render::counted(unsaved.size(), "process"), names_of(unsaved)));
  }
  if (!unfinished.empty()) {
    lines.push_back(fmt::format("Incomplete: {} had not ended, so the figures are those of the last snapshot: {}.",
                                render::counted(unfinished.size(), "process"), names_of(unfinished)));
  }
  if (profile.is_behind_tool()) {
    lines.emplace_back(
        "Incomplete: another tool came before kstat in KOKKOS_TOOLS_LIBS, so the counts are only of what that passed "
        "on, and whether kernels were fenced is not known.");
  }
  return lines;
}

}  // namespace kstat
