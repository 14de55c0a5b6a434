#include "read/load/input_gaps.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>

#include "classify/type_text.hpp"
#include "model/gaps/kinds.hpp"
#include "model/names/authorship.hpp"
#include "profile/job_notes.hpp"
#include "render/page.hpp"
#include "render/units.hpp"
#include "support/text.hpp"

namespace kstat {
namespace {

using render::counted;

std::string process_names(std::vector<const Run*> runs) {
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

// A program with no Kokkos has no finalize to reach.
bool skipped_finalize(const Run& run, const Profile& profile) {
  const auto is_of_kokkos = [&](const Count& count) {
    const Site* const site = profile.site_of(profile.kernels.at(count.kernel));
    return site == nullptr || !site->is_outside_kokkos();
  };
  return run.ending == Ending::exited &&
         (run.counts.empty() || std::any_of(run.counts.begin(), run.counts.end(), is_of_kokkos));
}

std::vector<std::string> early_exits(const Profile& profile) {
  std::vector<const Run*> runs;
  for (const auto& [id, run] : profile.runs) {
    if (skipped_finalize(run, profile)) runs.push_back(&run);
  }
  if (runs.empty()) return {};
  return {fmt::format("Incomplete: {} exited without Kokkos::finalize, and so may have stopped early: {}.",
                      counted(runs.size(), "process"), process_names(runs))};
}

constexpr std::array<std::pair<std::string_view, const GapKind*>, 3> naming_notes{
    {{note::missing_library, &gap::missing_library},
     {note::unread_file, &gap::unread_file},
     {note::unread_folder, &gap::unread_databases}}};

// What the launcher said of a rank's job: its name and its size. Each is zero if it said nothing.
using JobKey = std::pair<std::uint64_t, std::uint64_t>;
JobKey job_key(const Run& run) { return {run.note_value(note::job), run.note_value(note::ranks_in_job)}; }

struct Job {
  JobKey key;
  std::set<std::uint32_t> ranks;
  std::uint64_t size = 0;  // Where the launcher did not give it, as the highest rank shows.
  std::vector<std::string> programs;
};

// One job may run several programs, but each on other ranks.
std::vector<Job> jobs_of(const Profile& profile) {
  std::map<std::pair<std::string, JobKey>, Job> by_program;
  for (const auto& [id, run] : profile.runs) {
    if (!run.rank) continue;
    Job& job = by_program[{run.program, job_key(run)}];
    job.key = job_key(run);
    job.ranks.insert(*run.rank);
    job.size = std::max({job.size, run.note_value(note::ranks_in_job), std::uint64_t{*run.rank} + 1});
  }
  std::vector<Job> jobs;
  for (const auto& entry : by_program) {
    const Job& part = entry.second;
    const auto has_room = [&](const Job& job) {
      return job.key == part.key && std::none_of(part.ranks.begin(), part.ranks.end(),
                                                 [&](std::uint32_t rank) { return job.ranks.count(rank) != 0; });
    };
    const auto found = std::find_if(jobs.begin(), jobs.end(), has_room);
    Job& job = found != jobs.end() ? *found : jobs.emplace_back();
    job.key = part.key;
    job.ranks.insert(part.ranks.begin(), part.ranks.end());
    job.size = std::max(job.size, part.size);
    job.programs.push_back(valid_utf8(entry.first.first));
  }
  return jobs;
}

// Whether one rank had ended before another began, by more than their hosts' clocks may differ.
bool ran_apart(const std::vector<const Run*>& runs) {
  constexpr std::uint64_t clock_error_ns = 2'000'000'000;
  std::map<std::optional<std::uint32_t>, std::pair<std::uint64_t, std::uint64_t>> spans;
  for (const Run* run : runs) {
    if (!run->start_ns || !run->duration_ns) continue;
    auto& [start, end] = spans.try_emplace(run->rank, *run->start_ns, 0).first->second;
    start = std::min(start, *run->start_ns);
    end = std::max<std::uint64_t>(end, run->ending == Ending::running ? INT64_MAX : *run->start_ns + *run->duration_ns);
  }
  std::uint64_t last_start = 0;
  std::uint64_t first_end = INT64_MAX;
  for (const auto& [rank, span] : spans) {
    last_start = std::max(last_start, span.first);
    first_end = std::min(first_end, span.second);
  }
  return last_start > first_end + clock_error_ns;
}

// Several jobs belong together if one `kstat run` started them. Formats 1 and 2 do not say whether one did.
std::vector<std::string> programs_of_mixed_jobs(const Profile& profile) {
  std::map<std::string, std::vector<const Run*>> by_program;
  for (const auto& [id, run] : profile.runs) {
    const bool is_own_job =
        run.rank || (run.first_format >= 3U && !run.is_scan() && run.note_value(note::forked_from) == 0);
    if (is_own_job && run.note_value(note::whole_command) == 0) by_program[run.program].push_back(&run);
  }
  std::vector<std::string> programs;
  for (const auto& [program, runs] : by_program) {
    // Jobs of one process each are an ensemble or a test suite, and none leaves another's ranks behind.
    const auto has_peers = [](const Run* run) { return run->rank > 0U || job_key(*run).second > 1; };
    if (std::none_of(runs.begin(), runs.end(), has_peers)) continue;
    const JobKey key = job_key(*runs.front());
    const auto is_of_other_job = [&](const Run* run) {
      return !run->rank || (run->first_format >= 3U && job_key(*run) != key);
    };
    const bool differ = std::any_of(runs.begin(), runs.end(), is_of_other_job);
    if (differ || (key.first == 0 && ran_apart(runs))) programs.push_back(valid_utf8(program));
  }
  return programs;
}

std::vector<std::string> missing_workers(const Profile& profile) {
  std::map<std::uint64_t, std::uint64_t> present;
  for (const auto& [id, run] : profile.runs) ++present[run.note_value(note::forked_from)];
  std::uint64_t missing = 0;
  std::vector<const Run*> parents;
  for (const auto& [id, run] : profile.runs) {
    const std::uint64_t workers = run.note_value(note::forked_workers);
    if (workers <= present[note_of_id(id)]) continue;
    missing += workers - present[note_of_id(id)];
    parents.push_back(&run);
  }
  if (missing == 0) return {};
  return {fmt::format("Incomplete: no data from {} that launched kernels, forked by {}. Each saves its own file.",
                      counted(missing, "worker"), process_names(parents))};
}

std::vector<std::string> missing_peers(const Profile& profile) {
  std::set<std::uint64_t> present;
  for (const auto& [id, run] : profile.runs) present.insert(note_of_id(id));
  const std::string_view prefix = note::unread_peer;
  std::vector<std::string> files;
  for (const auto& [id, run] : profile.runs) {
    for (const auto& [key, value] : run.notes) {
      if (starts_with(key, prefix) && present.count(value) == 0) files.push_back(valid_utf8(key.substr(prefix.size())));
    }
  }
  if (files.empty()) return {};
  return {fmt::format("Incomplete: no data from {} that began during the run with the same KSTAT_DB: {}.",
                      counted(files.size(), "process"), render::some_names(files))};
}

std::vector<std::string> launches_left_out(const Profile& profile) {
  std::vector<std::string> lines;
  const auto say = [&](const char* name, const char* noun, const char* rest) {
    if (const std::uint64_t count = profile.sum_of_note(name); count != 0) lines.push_back(counted(count, noun) + rest);
  };
  say(note::skipped_launches, "launch", " left out, during a pause or outside KSTAT_REGIONS.");
  say(note::launches_past_limit, "launch", " past kstat's limit on distinct labels: counted, but under one label.");
  say(note::lost_events, "event", " could not be recorded for lack of memory.");
  return lines;
}

}  // namespace

std::vector<std::string> lost_processes(const Profile& profile) {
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
        counted(unsaved.size(), "process"), process_names(unsaved)));
  }
  if (!unfinished.empty()) {
    lines.push_back(fmt::format("Incomplete: {} had not ended, so the figures are those of the last snapshot: {}.",
                                counted(unfinished.size(), "process"), process_names(unfinished)));
  }
  if (profile.is_behind_tool()) {
    lines.emplace_back(
        "Incomplete: another tool came before kstat in KOKKOS_TOOLS_LIBS, so the counts are only of what that passed "
        "on, and whether kernels were fenced is not known.");
  }
  return lines;
}

std::vector<std::string> missing_ranks(const Profile& profile) {
  std::vector<std::string> lines;
  for (const auto& [key, ranks, size, programs] : jobs_of(profile)) {
    if (ranks.size() == size) continue;
    std::uint32_t first = 0;
    while (ranks.count(first) != 0) ++first;
    lines.push_back(fmt::format("No data from {} of {}; the first is rank {}. The others ran {}.",
                                render::grouped(size - ranks.size()), counted(size, "rank"), first,
                                render::some_names(programs)));
  }
  return lines;
}

Gaps gaps_of_runs(const std::string& name, const Profile& profile) {
  Gaps gaps;
  std::vector<std::string> causes;
  for (const auto find :
       {lost_processes, early_exits, missing_ranks, missing_workers, missing_peers, launches_left_out})
    append(causes, find(profile));
  if (!causes.empty()) gaps.add({.kind = &gap::incomplete_run, .names = {name}, .details = causes});
  for (const std::string& program : programs_of_mixed_jobs(profile)) gaps.add(gap::mixed_jobs, program);
  for (const auto& [id, run] : profile.runs) {
    for (const auto& [key, value] : run.notes) {
      for (const auto& [prefix, kind] : naming_notes) {
        if (starts_with(key, prefix)) gaps.add(*kind, key.substr(prefix.size()));
      }
    }
  }
  return gaps;
}

Gaps gaps_of_kernels(const Profile& profile, const std::vector<KernelRow>& rows) {
  Gaps gaps;
  const bool needs_hook = is_hooked_gpu_build(rows);
  std::vector<std::string> unmatched;
  for (const KernelRow& row : rows) {
    if (row.lacks_hook() && (row.site == nullptr || needs_hook)) gaps.add(gap::unhooked);
    if (row.has_partner == false && !row.is_of_target && !row.is_kokkos_own())
      unmatched.push_back(render::elided(row.name, 60));
  }
  gaps.add({.kind = &gap::no_partner,
            .count = unmatched.size(),
            .details = {"With no certain match in the target, any size is an estimate: " +
                        render::some_names(unmatched) + '.'}});
  gaps.add(
      {.kind = &gap::unhooked,
       .count = profile.sum_of_note(note::unhooked_kernels),
       .details = {
           "A scan of a host build cannot list kernels that lack the hook, and there may be more than it counts."}});
  for (const std::string& file : files_that_may_hide_kernels(profile, rows)) gaps.add(gap::unhooked_file, file);
  return gaps;
}

bool is_hooked_gpu_build(const std::vector<KernelRow>& rows) {
  return std::any_of(rows.begin(), rows.end(), [](const KernelRow& row) {
    return row.site != nullptr && row.site->source == Source::record && row.site->backend != Backend::host;
  });
}

std::set<std::string> source_files(const Profile& profile, bool hooked) {
  std::set<std::string> names;
  for (const auto& [id, run] : profile.runs) {
    for (const SourceFile& file : run.source_files) {
      if (file.is_hooked == hooked && !is_kokkos_source(file.name)) names.insert(file.name);
    }
  }
  return names;
}

std::set<std::string> files_that_may_hide_kernels(const Profile& profile, const std::vector<KernelRow>& rows) {
  return has_gpu_build(rows) ? std::set<std::string>() : source_files(profile, false);
}

}  // namespace kstat
