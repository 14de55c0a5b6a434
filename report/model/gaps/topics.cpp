#include "model/gaps/topics.hpp"

#include "model/gaps/kinds.hpp"

namespace kstat {

const std::vector<GapTopic>& gap_topics() {
  static const std::vector<GapTopic> topics{
      {.title = "Of any input",
       .scope = "Every command has these. For one kernel, explain has only the first. check and diff also name the "
                "first three for the baseline.",
       .kinds = {&gap::incomplete_run, &gap::mixed_jobs, &gap::unread_file, &gap::unread_databases,
                 &gap::missing_library, &gap::unhooked, &gap::unhooked_file, &gap::no_partner}},
      {.title = "Of device code",
       .scope = "scan, report, export, check, and explain for all kernels have these.",
       .kinds = {&gap::other_kernels, &gap::undecoded_code}},
      {.title = "Of a baseline",
       .scope = "check --baseline has these. diff has lost-hook, not-compared and lint-not-compared, and lint "
                "--baseline the last.",
       .kinds = {&gap::lost_hook, &gap::never_hooked, &gap::baseline_missing, &gap::gone, &gap::not_compared,
                 &gap::lint_not_compared, &gap::incomplete_lock, &gap::undecoded_baseline, &gap::no_device_code,
                 &gap::no_common_code, &gap::stale_build, &gap::no_step, &gap::no_common_step, &gap::most_unchecked,
                 &gap::allowed_new, &gap::shared_library}},
      {.title = "Of limits and resources",
       .scope = "check has these.",
       .kinds = {&gap::unused_budget_line, &gap::unused_lock, &gap::no_limit, &gap::too_near, &gap::unknown_resources,
                 &gap::guessed_resources, &gap::unknown_occupancy, &gap::new_architecture}},
      {.title = "Of lint",
       .scope = "lint has these, and so has check with a baseline.",
       .kinds = {&gap::no_debug_info, &gap::bypassed_captures, &gap::unread_code, &gap::unused_exception,
                 &gap::unseen_pointers, &gap::later_pointers, &gap::host_build, &gap::unseen_shapes, &gap::unknown_gpu,
                 &gap::unread_host_code, &gap::unseen_callers, &gap::no_ptx, &gap::empty_code}},
      {.title = "Of a time step",
       .scope = "steps, and a check or diff of two runs have these. report has step-graphs and step-blind.",
       .kinds = {&gap::step_fences, &gap::step_launches_only, &gap::step_transfers, &gap::step_possible_transfers,
                 &gap::step_graphs, &gap::step_ranks, &gap::step_limit, &gap::step_threads, &gap::step_lengths,
                 &gap::step_outside, &gap::step_outside_gains, &gap::step_blind}},
      {.title = "Of a tuning header",
       .scope = "check and report have these. The first three are sure faults: the header moves a kernel that it "
                "should not. They fail a check without --strict too.",
       .kinds = {&gap::tuned_stranger, &gap::tuned_self_writer, &gap::tuned_smaller_block, &gap::tuned_collapsed,
                 &gap::unused_tuning_rule, &gap::ignored_tuning_rule, &gap::mixed_tuning, &gap::unread_tuning,
                 &gap::split_tuning, &gap::idle_tuning}},
  };
  return topics;
}

std::string gap_title(const GapKind& kind) {
  constexpr std::array effects{" (always fails)", " (fails --strict)", " (never fails)"};
  return std::string(kind.name) + effects.at(static_cast<std::size_t>(kind.severity));
}

std::string gap_description(const GapKind& kind) {
  return std::string(kind.meaning) + (kind.remedy.empty() ? "" : " Remedy: ") + std::string(kind.remedy);
}

}  // namespace kstat
