// What a kstat.lock holds: the figures and verdicts that a later build is held to, and no facts to derive others from.
// Every name in it is a stable one; see model/names/stable_names.hpp.
#pragma once

#include <set>

#include "classify/placement.hpp"
#include "model/gaps/gap.hpp"

namespace kstat {

// What lint made of one kernel, or of all host code.
struct LintRecord {
  // As "error:captures-this:this". The last part is a member or a host function, and a harmless finding has none.
  std::set<std::string> findings = {};
  std::set<std::string> unseen = {};  // The names of the gaps that may hide others.
};

struct LockedKernel {
  // These say which kernel it is.
  std::string functor;  // The one that its author wrote.
  std::string tag;
  std::optional<std::string> label;  // Only from a run. It is empty unless the author wrote it.
  Pattern pattern = Pattern::for_each;
  Policy policy = Policy::range;
  Hint hint = Hint::none;
  Route route = Route::unknown;  // Only one that passes no hook.
  std::optional<std::uint32_t> rank;
  std::optional<std::uint32_t> max_threads;
  bool is_kokkos_own = false;

  Backend backend = Backend::unknown;  // Unknown if it has no static info.
  bool lacks_record = false;
  std::optional<std::uint64_t> functor_size;
  Placement placement;
  std::vector<std::string> captures;  // Of a lambda, as "density:40".
  std::string members;                // Of a class, which may have hundreds: a hash of their names and sizes.
  LintRecord lint;
  // Its lines are at most one, with no source: the operations that are known not to be the user's.
  std::vector<DeviceCode> code;
};

struct LockedProgram {
  std::string name;
  bool is_run_alone = false;  // It was not scanned, so it has only the kernels that were launched.
  bool lacks_other_kernels = false;
  std::optional<std::uint64_t> unhooked_kernels;  // Those that a scan counted and could not list.
  std::vector<LockedKernel> kernels;
};

// The launches, fences, copies or allocations of one name in a time step. The fields are those of StepLine.
struct LockedStepLine {
  OperationKind kind = OperationKind::unknown;
  std::string name;
  double mean = 0;
  std::optional<std::uint64_t> least;
  std::optional<std::uint64_t> most;
  bool varies = false;
  std::string by_step;  // Only if it varies.
  std::optional<std::uint64_t> in_run;
  bool is_kokkos_own = false;
  bool is_hidden = false;
  bool is_guess = false;
  bool has_others = false;
  std::vector<std::string> regions;  // Where the application's happen, as "fluxes:20" for 20 in the whole run.
};

// The fields are those of Step.
struct LockedStep {
  std::string region;
  std::uint64_t ranks = 1;
  std::uint64_t ranks_without = 0;
  std::uint64_t least_steps = 0;
  std::uint64_t most_steps = 0;
  std::vector<std::uint64_t> stretches;
  bool has_set_up = false;
  std::set<std::string> uncounted;  // Kinds of operation.
  bool ignores_threads = false;
  bool lacks_threads = false;
  std::uint64_t transfer_sight = 0;
  bool has_unclear_syncs = false;
  std::vector<LockedStepLine> lines;
};

struct Lock {
  std::set<std::string> compilers;
  std::set<std::string> kokkos_versions;
  std::string rules;           // What --rules named, without a folder.
  bool is_incomplete = false;  // Part of its input was missing.
  std::set<std::string> unhooked_files;
  LintRecord host_code;
  std::vector<LockedProgram> programs;
  std::vector<LockedStep> steps;
};

// The two parts of "density:40".
inline std::pair<std::string_view, std::string_view> name_and_number(std::string_view text) {
  const std::size_t colon = text.rfind(':');
  return {text.substr(0, colon), text.substr(colon + 1)};
}

}  // namespace kstat
