// What one time step launches, fences, copies and allocates, over all ranks.
#pragma once

#include "steps/origin.hpp"
#include "steps/shares.hpp"
#include "steps/transfer_sight.hpp"

namespace kstat {

// The launches of one kernel, or the fences, copies or allocations of one name.
struct StepLine {
  OperationKind kind = OperationKind::unknown;
  Author origin = Author::application;
  std::string name;  // A copy's is "source → destination".
  std::string space;
  std::string source_space;
  const KernelRow* row = nullptr;  // Of a launch.

  PerStep count = {};
  std::optional<double> bytes = std::nullopt;  // These three are for each step.
  std::optional<double> nanoseconds = std::nullopt;
  double idle = 0;  // Fences with nothing launched since the last.
  double in_set_up = 0;
  std::optional<CountRange> iterations = std::nullopt;
  double mean_iterations = 0;
  std::set<std::uint32_t> instances = {};  // Of the rank that has most.
  OnGpu on_gpu = OnGpu::same;
  bool is_transfer = false;  // Between host and device, in this run.
  bool is_hidden = false;    // A copy that only a GPU build makes.
  bool is_guess = false;     // It may be one that no build makes.
  bool lacks_bytes = false;  // Some copy's size is not known.
  bool has_others = false;   // Some are of another thread than the one that opened the region, or several opened it.

  using Key = std::tuple<OperationKind, Author, std::string, std::string, std::string, const KernelRow*>;
  Key key() const { return {kind, origin, name, space, source_space, row}; }
  // A launch of the application's whose iterations are unknown, since only the hook gives them.
  bool is_unhooked() const { return row != nullptr && !iterations && !row->is_kokkos_own(); }
};

using LineName = std::tuple<OperationKind, Author, std::string>;

struct KindTotal {
  bool is_counted = true;  // Every run recorded this kind.
  PerStep count;
  double of_kokkos = 0;
  double bytes = 0;
  bool lacks_bytes = false;
  double in_set_up = 0;
  Between between = {};  // For each step.
};

// It points into its side.
struct Step {
  StepChoice choice;
  const LockedStep* locked = nullptr;  // If it is from a lock. It then has only what a comparison needs.
  std::uint64_t ranks = 0;             // Runs that have such steps.
  std::uint64_t ranks_without = 0;
  CountRange steps;                      // Of one rank, without the set-up.
  std::vector<std::uint64_t> stretches;  // The first rank's steps, by stretch.
  bool has_set_up = false;
  std::vector<StepLine> lines;               // By kind, the application's first, then the most frequent.
  std::vector<StepLine> set_up;              // What no steady step has.
  std::map<LineName, std::uint64_t> in_run;  // Over all ranks, whether in a step or not.
  ByKind<KindTotal> totals = {};
  StepTime time;
  std::uint64_t longest_run = 0;         // Of launches with no fence between them.
  std::uint64_t constant_instances = 0;  // The most on which one rank launched through constant memory.
  TransferSight sight;
  bool ignored_transfers = false;  // It had hidden ones, which the choice leaves out.
  bool is_on_host = true;
  bool has_graphs = false;
  bool lacks_regions = false;  // Some were past the library's limit.
  bool has_threads = false;    // Several threads of one rank launched or copied.
  bool counts_threads = true;  // These two are as in Shares.
  bool lacks_threads = false;

  const KindTotal& total(OperationKind kind) const { return totals.of(kind); }
};

// Empty if no run has such a step.
std::optional<Step> step_in(const Side& side, const StepChoice& choice);

}  // namespace kstat
