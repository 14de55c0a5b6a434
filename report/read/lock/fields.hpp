// The fields of each kind of line, for LineWriter and LineReader alike. They are stored data: within one format, a key
// keeps its name, its meaning and its usual value.
#pragma once

#include "model/rows/lock.hpp"

namespace kstat::lock {

inline constexpr std::string_view first_words = "kstat.lock format";
inline constexpr std::uint64_t current_format = 1;
inline constexpr std::string_view no_static_info = "unknown";  // In place of an architecture or a backend.

// One architecture's code as its line has it.
struct CodeFigures {
  DeviceCode code;
  bool is_decoded = false;
  CodeCounts counts = {};
  CodeCounts not_users = {};
};

template <class Line, class Whole>
void build_fields(Line& line, Whole& lock) {
  line.list("compiler", lock.compilers);
  line.list("kokkos", lock.kokkos_versions);
  line.field("rules", lock.rules);
  line.flag("incomplete", lock.is_incomplete);
  line.list("unseen", lock.host_code.unseen);
}

template <class Line, class Program>
void program_fields(Line& line, Program& program) {
  line.flag("run-alone", program.is_run_alone);
  line.flag("other-kernels", program.lacks_other_kernels);
  line.field("unhooked", program.unhooked_kernels);
}

template <class Line, class Kernel>
void name_fields(Line& line, Kernel& kernel) {
  line.field("tag", kernel.tag);
  line.field("label", kernel.label);
  line.field("route", kernel.route);
  const bool has_policy = kernel.route != Route::foreign;
  line.field("pattern", kernel.pattern, has_policy ? Pattern::for_each : Pattern::unknown);
  line.field("policy", kernel.policy, has_policy ? Policy::range : Policy::unknown);
  line.field("rank", kernel.rank);
  line.field("hint", kernel.hint, has_policy ? Hint::none : Hint::unknown);
  line.field("bounds", kernel.max_threads);
  line.flag("kokkos", kernel.is_kokkos_own);
}

template <class Line, class Kernel>
void size_fields(Line& line, Kernel& kernel) {
  auto& placement = kernel.placement;
  line.field("mechanism", placement.mechanism);
  line.field("closure", placement.closure_size);
  line.field("functor", kernel.functor_size);
  line.field("evidence", placement.evidence, Evidence::exact);
  line.field("least", placement.closure_min, placement.closure_size);
  line.field("most", placement.closure_max, placement.closure_size);
  line.field("at-worst", placement.at_worst, placement.mechanism);
  line.flag("unhooked", kernel.lacks_record);
}

template <class Line, class Figures>
void code_fields(Line& line, Figures& figures) {
  line.field("registers", figures.code.registers);
  line.field("scalar-registers", figures.code.scalar_registers);
  line.field("warps", figures.code.warps);
  line.field("of", figures.code.most_warps);
  line.field("stack", figures.code.stack_bytes);
  line.field("spills", figures.code.spills);
  line.field("code", figures.code.code_bytes);
  line.flag("decoded", figures.is_decoded);
  line.field("fp64", figures.counts.fp64_ops);
  line.field("unintended-fp64", figures.counts.fp64_round_trips);
  line.field("cas-loops", figures.counts.cas_loops);
  line.field("library-cas-loops", figures.not_users.cas_loops);
  line.field("divisions", figures.counts.int64_divisions);
  line.field("library-divisions", figures.not_users.int64_divisions);
}

template <class Line, class Kernel>
void lint_fields(Line& line, Kernel& kernel) {
  line.list("lint", kernel.lint.findings);
  line.list("unseen", kernel.lint.unseen);
  line.list("captures", kernel.captures);
  line.field("members", kernel.members);
}

template <class Line, class Step>
void step_fields(Line& line, Step& step) {
  line.field("ranks", step.ranks, std::uint64_t{1});
  line.field("ranks-without", step.ranks_without);
  line.field("steps", step.most_steps);
  line.field("least-steps", step.least_steps, step.most_steps);
  line.list("stretch", step.stretches);
  line.flag("set-up", step.has_set_up);
  line.list("uncounted", step.uncounted);
  line.flag("ignores-threads", step.ignores_threads);
  line.flag("lacks-threads", step.lacks_threads);
  line.field("transfer-sight", step.transfer_sight);
  line.flag("unclear-syncs", step.has_unclear_syncs);
}

template <class Line, class StepLine>
void step_line_fields(Line& line, StepLine& counted) {
  line.field("each-step", counted.mean);
  line.field("least", counted.least);
  line.field("most", counted.most);
  line.flag("varies", counted.varies);
  line.field("by-step", counted.by_step);
  line.field("in-run", counted.in_run);
  line.flag("kokkos", counted.is_kokkos_own);
  line.flag("hidden", counted.is_hidden);
  line.flag("guess", counted.is_guess);
  line.flag("other-threads", counted.has_others);
  line.list("in", counted.regions);
}

}  // namespace kstat::lock
