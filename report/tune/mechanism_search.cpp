#include "tune/mechanism_search.hpp"

#include <fmt/format.h>
#include <kstat/record.h>

#include <algorithm>
#include <cstdlib>

#include "model/gaps/kinds.hpp"
#include "model/tuning/tuning_gaps.hpp"
#include "support/error.hpp"
#include "support/text.hpp"
#include "tune/header_file.hpp"
#include "tune/search_sentences.hpp"
#include "tune/sentences.hpp"
#include "tune/timing.hpp"

namespace kstat {
namespace {

class MechanismSearch {
 public:
  explicit MechanismSearch(const SearchRequest& request)
      : request_(request),
        header_(request.header),
        timing_{shell_, request.run, request.runs, std::filesystem::absolute(request.header).parent_path()} {}

  SearchReport result() && {
    if (is_timed()) {
      time_safe_mechanisms();
    } else {
      try_each_mechanism();
    }
    SearchResult result{.side = builds_.front()->side(), .header = request_.header};
    result.kernels = gathered();
    keep_evidence(result.kernels, kernels_);
    if (request_.settle) return {settled_result(result.side), result.side.gaps};
    if (is_timed()) {
      choose_by_times(result.kernels);
    } else {
      choose_by_resources(result.kernels);
    }
    Tuning tuning = tuning_for(wishes_of(result.kernels), kernels_);
    const bool confirms = is_timed() && !tuning.empty();
    if (confirms) {
      build({}, "Kokkos's own choices, to time a whole run");
      result.untuned_runs = timing_.of_whole_runs();
    }
    // It stays marked as a trial until nothing can go wrong, so that one that is killed is never taken for a result.
    build(tuning, "the result");
    if (confirms) result.tuned_runs = timing_.of_whole_runs();
    if (is_faster(result.untuned_runs, result.tuned_runs)) {
      for (Searched& one : result.kernels) {
        if (std::exchange(one.chosen, Mechanism::unknown) != Mechanism::unknown) one.ground = Ground::slower_whole;
      }
      tuning = {};
      build(tuning, "Kokkos's own choices again, since the whole run was slower");
    }
    keep(tuning);
    result.tuning = tuning;
    result.runs = is_timed() ? request_.runs : 0;
    result.replaces_other = header_.replaces_other();
    result.differing_files = tuning_gaps(result.side).count(gap::mixed_tuning);
    return {search_page(result), result.side.gaps};
  }

 private:
  bool is_timed() const { return !request_.run.empty(); }

  std::vector<Searched> gathered() const { return gather_trials(kernels_, trials_, !request_.inputs.arch.empty()); }

  Page settled_result(const Side& side) {
    const Settled settled = request_.settle(side, kernels_);
    build(settled.tuning, "the result");
    keep(settled.tuning);
    return settings_page(side, settled, kernels_, request_.header, header_.replaces_other());
  }

  void keep(const Tuning& tuning) {
    shell_.check();
    header_.write(tuning, HeaderKind::lasting);
    header_.keep();
  }

  TrialBuild& add_trial(const Tuning& tuning, Mechanism mechanism, const std::string& what) {
    const Side& side = builds_.emplace_back(build(tuning, what))->side();
    if (builds_.size() == 1) kernels_ = tunables_of(side.profile, side.rows);
    return trials_.emplace_back(TrialBuild{&side, mechanism});
  }

  TrialBuild& try_for_all(Mechanism mechanism) {
    return add_trial({std::nullopt, {for_every_kernel(mechanism)}}, mechanism,
                     fmt::format("every kernel on the {} mechanism", word(mechanism)));
  }

  void try_each_mechanism() {
    for (const Mechanism mechanism : gpu_mechanisms) {
      const auto can_take = [&](const Tunable& kernel) { return kernel.obstacle(mechanism).empty(); };
      if (builds_.empty() || std::any_of(kernels_.begin(), kernels_.end(), can_take))
        require_resources(*try_for_all(mechanism).side);
    }
  }

  // A broken kernel would be timed as the fastest, and spoil the data of the others. So no build that has one is run.
  void time_safe_mechanisms() {
    time_kernels(add_trial({}, Mechanism::unknown, "Kokkos's own choices"));
    for (const Mechanism mechanism : gpu_mechanisms) {
      const auto is_open = [&](const Tunable& kernel) { return moves_without_hazard(kernel, mechanism); };
      if (std::none_of(kernels_.begin(), kernels_.end(), is_open)) continue;
      try_for_all(mechanism);
      std::vector<Searched> searched = gathered();
      const auto is_safe = [&](const Searched& one) {
        return !one.kernel->is_moved_by(mechanism) || (is_open(*one.kernel) && one.harm_under(mechanism) == Harm::none);
      };
      if (!std::all_of(searched.begin(), searched.end(), is_safe)) {
        const Tuning safe = safe_trial(std::move(searched), mechanism, kernels_);
        if (safe.empty()) continue;
        add_trial(safe, mechanism, fmt::format("only the kernels that are safe on the {} mechanism", word(mechanism)));
      }
      time_kernels(trials_.back());
    }
  }

  std::unique_ptr<load::Build> build(const Tuning& tuning, const std::string& what) {
    notify(fmt::format("build {}: {}", ++builds_made_, what));
    header_.write(tuning, HeaderKind::trial);
    shell_.run("--build", request_.build, Shell::Output::to_stderr, [] {
      setenv(trial_variable, "1", 1);  // NOLINT(concurrency-mt-unsafe): this is a child with one thread.
    });
    std::unique_ptr<load::Build> built = request_.inputs.build({}, ExtraFacts::as_saved);
    shell_.check();
    const Side& side = built->side();
    const Gaps gaps = tuning_gaps(side);
    if (gaps.count(gap::split_tuning) != 0 && gaps.count(gap::mixed_tuning) == 0) {
      throw Error(side.name +
                  ": its host and device code chose different mechanisms for a kernel, whose launch would fail");
    }
    if (was_built_with(side.profile, tuning) && !tunables_of(side.profile, side.rows).empty()) return built;
    if (gaps.count(gap::idle_tuning) != 0) {
      throw Error(side.name +
                  ": a tuning header does nothing in this build; it needs CUDA or HIP, on Kokkos 4.0 to 5.2");
    }
    if (was_built_with(side.profile, tuning)) throw Error(side.name + ": it has no CUDA or HIP kernel of Kokkos");
    throw Error(
        fmt::format("{}: --build did not make it anew with {}; compile all of it with the flags of kstat flags "
                    "--tuning {}, and again whenever that file changes",
                    side.name, request_.header, shell_quoted(request_.header)));
  }

  static void require_resources(const Side& side) {
    const auto has_registers = [](const KernelRow& row) { return row.resources().registers.has_value(); };
    if (std::any_of(side.rows.begin(), side.rows.end(), has_registers)) return;
    throw Error(side.name +
                ": no registers to compare; build linked device code for a real architecture, or give --run");
  }

  void time_kernels(TrialBuild& trial) const {
    notify(fmt::format("timing its kernels in {} runs, after one to warm up", request_.runs));
    trial.times = timing_.of_kernels();
    const auto was_timed = [&](const Tunable& kernel) { return trial.times.count(*kernel.row->kernel->site) != 0; };
    const std::vector<Tunable> kernels = tunables_of(trial.side->profile, trial.side->rows);
    if (std::any_of(kernels.begin(), kernels.end(), was_timed)) return;
    throw Error(fmt::format("--run {}: it launched no GPU kernel of {} as that was just built", request_.run,
                            trial.side->name));
  }

  const SearchRequest& request_;
  Shell shell_;  // Before the header, so that no signal ends this process while that is put back.
  HeaderFile header_;
  Timing timing_;
  std::vector<std::unique_ptr<load::Build>> builds_;
  std::vector<TrialBuild> trials_;
  std::vector<Tunable> kernels_;  // Of the first build.
  int builds_made_ = 0;
};

}  // namespace

SearchReport search_mechanisms(const SearchRequest& request) {
  MechanismSearch search(request);
  try {
    return std::move(search).result();
  } catch (const Error& error) {
    throw Error(error.what() + ("; " + request.header + " is as it was"));
  }
}

}  // namespace kstat
