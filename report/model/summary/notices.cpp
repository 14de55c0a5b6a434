#include "model/summary/notices.hpp"

#include <fmt/format.h>
#include <kstat/record.h>

#include <algorithm>
#include <map>
#include <set>

#include "model/rows/usage.hpp"
#include "profile/job_notes.hpp"
#include "render/units.hpp"

namespace kstat {
namespace {

using render::counted;

struct NoteText {
  const char* name;
  const char* noun;
  const char* meaning;
};

constexpr std::array<NoteText, 6> note_texts{{
    {note::events_past_limit, "event", "past the timeline's limit: counted, but not in a trace"},
    {note::operations_past_limit, "event",
     "past kstat's limit on distinct fences, copies and allocations: counted, but under one name"},
    {note::regions_past_limit, "region", "past kstat's limit: any launches count in the region outside"},
    {note::untimed_launches, "launch", "had not ended: counted, but not timed"},
    {note::unmatched_pops, "region pop", "had no push: ignored"},
    {note::unknown_ids, "event", "named no launch in progress: ignored"},
}};

void add_run_notices(const Profile& profile, std::vector<std::string>& lines) {
  std::uint64_t left_open = 0;
  std::set<bool> fence_settings;
  for (const auto& [id, run] : profile.runs) {
    if (run.fenced) fence_settings.insert(*run.fenced);
    if (run.ending == Ending::running) continue;
    for (const Region& region : run.regions) left_open += region.left_open ? 1 : 0;
  }
  if (fence_settings.size() > 1)
    lines.emplace_back("The runs differ in KSTAT_FENCE, so their times mean different things.");
  if (left_open != 0) lines.push_back(counted(left_open, "region") + " had no pop: closed at the end of the run.");
  for (const auto& [name, noun, meaning] : note_texts) {
    const std::uint64_t count = profile.sum_of_note(name);
    if (count != 0) lines.push_back(fmt::format("{} {}.", counted(count, noun), meaning));
  }
}

// From 5.2 the extent of an MDRangePolicy decides whether its parallel_for needs a grid-stride loop.
bool is_picked_at_run_time(const KernelRow& row) {
  return row.placement.evidence == Evidence::exact && row.placement.mechanism != Mechanism::host &&
         row.site->pattern == Pattern::for_each && row.site->policy == Policy::mdrange &&
         row.site->kokkos_version >= 50200U;
}

void add_repeated_ranks(const Profile& profile, std::vector<std::string>& lines) {
  std::set<std::pair<std::string_view, std::uint32_t>> ranks;
  for (const auto& [id, run] : profile.runs) {
    if (!run.rank || run.note_value(note::forked_from) != 0 || ranks.emplace(run.program, *run.rank).second) continue;
    lines.emplace_back("A rank has several runs, so these files are from more than one job. All are added up.");
    return;
  }
}

void add_unhooked(const std::vector<KernelRow>& rows, std::vector<std::string>& lines) {
  std::uint64_t kernels = 0;
  std::uint64_t launches = 0;
  for (const KernelRow& row : rows) {
    if (row.site != nullptr || !row.lacks_hook()) continue;
    ++kernels;
    launches += row.totals.launches.value_or(0);
  }
  if (kernels == 0) return;
  lines.push_back(
      fmt::format("{} ({} of launches) had no size information: compiled without the hook, or launched by Kokkos in a "
                  "way that bypasses it, as count_and_fill_crs is.",
                  counted(kernels, "kernel"), render::share(launches, totals_of(rows).launches.value_or(0))));
}

void add_kernel_notices(const std::vector<KernelRow>& rows, std::vector<std::string>& lines) {
  const auto count = [&](auto matches) {
    return static_cast<std::uint64_t>(std::count_if(rows.begin(), rows.end(), matches));
  };
  const auto say = [&](std::uint64_t kernels, const char* rest) {
    if (kernels != 0) lines.push_back(counted(kernels, "kernel") + rest);
  };
  say(count([](const KernelRow& row) { return row.never_ran(); }), " of this build never ran.");
  say(count([](const KernelRow& row) {
        return row.site != nullptr && row.site->is_outside_kokkos() && !row.site->is_always_argument();
      }),
      " came from outside Kokkos: the mechanism is the one that a RangePolicy would take.");
  say(count([](const KernelRow& row) {
        return row.site != nullptr && row.site->is_always_argument() && !row.is_kokkos_own();
      }),
      " came from outside Kokkos, and can only take arguments. Those have a hard size limit, which kstat lint checks.");
  const auto has_no_size = [](const KernelRow& row) {
    return row.site->source == Source::symbol && !row.site->closure_size;
  };
  say(count([&](const KernelRow& row) { return row.site != nullptr && row.lacks_hook() && has_no_size(row); }),
      " had a known mechanism, but no exact size: build with $(kstat flags --debug).");
  say(count([&](const KernelRow& row) { return row.bypasses_hook() && !row.is_kokkos_own() && has_no_size(row); }),
      " had no exact size, since graph nodes and count_and_fill_crs bypass the hook. Build with $(kstat flags --debug) "
      "to get it.");
  say(count([](const KernelRow& row) { return row.has_partner == false && row.is_of_target && !row.is_kokkos_own(); }),
      " of the target had no certain match in the run: not launched, or a plain loop in the run's build.");
  say(count(is_picked_at_run_time),
      " had two device kernels, of which Kokkos picks one at run time: both have the size and mechanism shown.");
  say(count([](const KernelRow& row) { return row.site != nullptr && row.site->has_flag(KSTAT_FLAG_NAME_CUT); }),
      " had a type name too long for the compiler to copy whole.");
}

void add_reads_notices(const std::vector<KernelRow>& rows, std::vector<std::string>& lines) {
  std::map<std::string, std::uint64_t> unread;
  std::uint64_t copying = 0;
  for (const KernelRow& row : rows) {
    if (row.code != nullptr && !row.code->reads.are_known() && row.code->reads.reading != Reading::not_wanted)
      ++unread[why_unread(*row.code)];
    copying += row.resources().reads.copies_to_stack == true ? 1U : 0U;
  }
  for (const auto& [why, kernels] : unread) {
    lines.push_back(fmt::format("The bytes read are not known for {}: {}.", counted(kernels, "kernel"), why));
  }
  if (copying != 0) lines.push_back(counted(copying, "kernel") + " had the closure copied to each thread's stack.");
}

void add_tuning_notices(const Profile& profile, const std::vector<KernelRow>& rows, std::vector<std::string>& lines) {
  std::uint64_t tuned = 0;
  std::uint64_t shown_untuned = 0;
  for (const KernelRow& row : rows) {
    if (row.site == nullptr || row.site->untuned_mechanism == Mechanism::unknown) continue;
    ++(row.placement.untuned != Mechanism::unknown ? tuned : shown_untuned);
  }
  if (tuned != 0) {
    const std::uint64_t threshold = profile.greatest_note(note::tuning_threshold);
    lines.push_back(fmt::format("{} tuned{}: TUNED FROM is the mechanism that Kokkos would have chosen.",
                                counted(tuned, "kernel") + (tuned == 1 ? " is" : " are"),
                                threshold != 0 ? ", with a threshold of " + render::grouped(threshold) : ""));
  }
  if (shown_untuned != 0) {
    lines.push_back("These mechanisms are for another rule set, and ignore the tuning header, which changed " +
                    counted(shown_untuned, "kernel") + '.');
  }
}

bool times_launches_only(const KernelRow& row) {
  const Backend backend = backend_of_space(row.kernel->exec_space);
  return row.fenced == false && backend != Backend::unknown && backend != Backend::host;
}

}  // namespace

std::optional<Version> unknown_kokkos(const Profile& profile) {
  for (const auto& [id, run] : profile.runs) {
    const auto found = run.notes.find(note::unknown_kokkos);
    if (found != run.notes.end()) return static_cast<Version>(found->second);
  }
  for (const auto& [id, site] : profile.sites) {
    if (site.has_flag(KSTAT_FLAG_UNKNOWN_KOKKOS)) return site.kokkos_version;
  }
  return std::nullopt;
}

std::vector<std::string> run_notices(const Profile& profile) {
  std::vector<std::string> lines;
  add_run_notices(profile, lines);
  add_repeated_ranks(profile, lines);
  return lines;
}

std::vector<std::string> notices(const Profile& profile, const std::vector<KernelRow>& rows) {
  std::vector<std::string> lines = run_notices(profile);
  if (std::any_of(rows.begin(), rows.end(), times_launches_only)) {
    lines.emplace_back("GPU kernels were not fenced, so their time is launch time. KSTAT_FENCE=1 gives kernel time.");
  }
  if (!has_static_info(rows)) return lines;
  if (const std::optional<Version> version = unknown_kokkos(profile)) {
    lines.push_back(
        fmt::format("The hook does not know Kokkos {}: sizes are right, but mechanisms are estimates by the "
                    "latest rules that kstat has.",
                    version_text(*version)));
  }
  add_unhooked(rows, lines);
  add_kernel_notices(rows, lines);
  add_reads_notices(rows, lines);
  add_tuning_notices(profile, rows, lines);
  return lines;
}

}  // namespace kstat
