#include <fmt/format.h>

#include <algorithm>
#include <memory>

#include "check/accept.hpp"
#include "check/columns.hpp"
#include "check/options.hpp"
#include "check/outcome.hpp"
#include "check/stale_build.hpp"
#include "frontend/annotating.hpp"
#include "frontend/next_commands.hpp"
#include "frontend/project.hpp"
#include "frontend/typed_command.hpp"
#include "frontend/whole_file.hpp"
#include "lint/sentences.hpp"
#include "model/gaps/kinds.hpp"
#include "model/rows/foreign.hpp"
#include "read/load/rule_file.hpp"
#include "read/lock/lock_file.hpp"
#include "render/units.hpp"
#include "support/error.hpp"

namespace kstat {
namespace {

// The libraries that were read just now because a binary among the inputs loads them. They may have been rebuilt since.
std::set<std::string> libraries_followed(const std::vector<std::string>& inputs, const Profile& profile) {
  std::set<std::string> paths;
  for (const auto& [id, run] : profile.runs) {
    if (run.notes.count(note::followed) != 0) paths.insert(run.executable.path);
  }
  const auto is_saved = [](const std::string& path) {
    std::error_code ignored;
    return std::filesystem::is_directory(path, ignored)
               ? !load::databases_in(path).empty() && !load::hides_databases(path)
               : looks_like_profile(path);
  };
  return paths.empty() || std::all_of(inputs.begin(), inputs.end(), is_saved) ? std::set<std::string>() : paths;
}

std::unique_ptr<load::Build> load_input(const CheckOptions& options) {
  Inputs inputs = options.inputs;
  inputs.needs_runs = !options.steps.empty();
  return inputs.build(load::load_rules(options.how.rules), ExtraFacts::from_binaries);
}

std::unique_ptr<load::Build> load_baseline(const CheckOptions& options, const std::vector<std::string>& paths) {
  Inputs inputs = options.inputs.with_paths(paths);
  inputs.needs_runs = !options.steps.empty();
  inputs.may_lack_arch = true;
  return inputs.side(options.how.rules);
}

void write_rows(Destination& destination, const Presentation& how, const CheckResult& result) {
  auto gaps = as_findings<CheckFinding>(result.gaps, result.strict);
  std::vector<CheckFinding> listed = result.findings;
  for (CheckFinding& gap : gaps) {
    if (gap.rule.rfind("step-", 0) == 0) gap.demand.criterion = "--steps";
    if (gap.fails) listed.push_back(gap);
  }
  write_tables(destination, how,
               {{"findings", render::RowTable(check_columns(), listed, how.rows_shown())},
                {"unchecked", render::RowTable(check_columns(), gaps)}});
}

// For a reader who did not type the command, or whose baseline is no lock.
std::string accepting_sentence(const Outcome& outcome, const Side* baseline) {
  if (outcome.reason_to_accept.empty()) return {};
  return outcome.reason_to_accept + (baseline->lock != nullptr
                                         ? ", run kstat check --accept and commit " + baseline->name + '.'
                                         : ", make a new baseline.");
}

Footer footer_of(const Side& side, const Side* baseline, const Outcome& outcome, const CheckOptions& options) {
  Footer footer{.gaps = outcome.gaps};
  if (!outcome.reason_to_accept.empty() && baseline->lock != nullptr) {
    footer.next = outcome.reason_to_accept + ": " + typed_command_with("--accept");
    return footer;
  }
  if (!outcome.reason_to_accept.empty()) footer.notes = {accepting_sentence(outcome, baseline)};
  const KernelRow* const row = outcome.faults.empty() ? nullptr : outcome.faults.front().row;
  if (row == nullptr || row->site == nullptr) return footer;
  Inputs inputs = options.inputs;
  inputs.all_kernels = is_foreign(*row);
  footer.next = NextCommands(inputs, options.how, side.rows).explain(*row);
  return footer;
}

void write_result(const Side& side, const Criteria& criteria, const CheckResult& result, const CheckOptions& options) {
  const Presentation& how = options.how;
  const Outcome outcome = outcome_of(side, criteria, result, how.all_gaps);
  const std::vector<std::string> gaps = footer_lines({.gaps = outcome.gaps}, how.all_gaps);
  Destination destination(how.output);
  std::vector<std::string> summary{outcome.verdict};
  append(summary, gaps);
  if (how.format == "table") {
    write_outcome(destination.stream(), outcome, how.rows_shown(), destination.terminal());
    write_footer(destination, footer_of(side, criteria.baseline, outcome, options), how.all_gaps);
  } else if (how.format == "markdown") {
    write_comment(destination.stream(), outcome, how.rows_shown(), gaps,
                  accepting_sentence(outcome, criteria.baseline));
  } else if (annotates(how)) {
    std::vector<Finding> faults;
    for (const CheckFinding& fault : outcome.faults) {
      if (fault.is_gap) continue;
      Finding& added = faults.emplace_back(fault);
      added.message = fault_text(fault);
      for (const std::string& detail : fault.details)
        added.message += (added.message.back() == '.' ? " " : "; ") + detail;
    }
    write_annotations(destination, how, summary, faults, as_findings(result.gaps, result.strict));
  } else {
    write_rows(destination, how, result);
    notify_all(summary);
  }
  destination.close();
}

// What would have failed against the lock that is being replaced. A damaged one has nothing to say.
std::vector<std::string> accepted_lines(const Side& side, const CheckOptions& options, const std::string& path) {
  std::vector<std::string> lines;
  try {
    const auto old = load_baseline(options, {path});
    Criteria criteria;
    criteria.comparing.kinds = all_check_kinds;
    criteria.baseline = &old->side();
    const CheckResult result = check(side, criteria);
    for (const CheckFinding& fault : outcome_of(side, criteria, result, false).faults) {
      if (!fault.fails || (fault.is_gap && fault.rule != gap::most_unchecked.name)) continue;
      lines.push_back(fmt::format("Accepted: {}{}", fault.name.empty() ? "" : render::elided(fault.name, 120) + ": ",
                                  fault.message));
    }
    if (const std::size_t top = options.how.rows_shown(); lines.size() > top) {
      lines[top] = render::others_row(lines.size() - top);
      lines.resize(top + 1);
    }
    if (!old->side().lock->steps.empty() && result.steps.empty())
      lines.emplace_back("The old lock's time step is gone from it. To keep one, give a run among the inputs.");
  } catch (const Error&) {
    return {};
  }
  return lines;
}

int run_accept(const CheckOptions& options, const Criteria& criteria, const std::vector<std::string>& paths) {
  if (paths.size() != 1) throw Error("--accept writes one lock, so give one --baseline");
  const std::string& path = paths.front();
  lock::require_replaceable(path);
  const auto build = load_input(options);
  const Side& side = build->side();
  const Lock lock = lock_of(side, options.steps, options.how.rules);
  std::size_t kernels = 0;
  for (const LockedProgram& program : lock.programs) kernels += program.kernels.size();

  std::vector<std::string> lines{fmt::format("Wrote {}: {}{}.", path, render::counted(kernels, "kernel"),
                                             lock.steps.empty() ? "" : " and the time step")};
  if (lock::is_lock(path)) append(lines, accepted_lines(side, options, path));
  std::error_code no_target;
  const std::string target = std::filesystem::canonical(path, no_target);
  write_whole_file(std::filesystem::is_symlink(path) && !no_target && lock::has_lock_text(target) ? target : path,
                   lock::lock_text(lock));
  const LintResult found = lint(side.profile, side.rows, criteria.lint);
  if (const std::size_t errors = found.count(Severity::error); errors != 0) {
    lines.push_back(fmt::format("It holds {}, which will not fail a check, and would fail on a GPU if that code runs:",
                                render::counted(errors, "error")));
    const std::vector<std::string> named = first_error_lines(found);
    append(lines, named);
    if (errors > named.size())
      lines.push_back("  " + render::others_row(errors - named.size()) + " kstat lint lists them.");
  }
  Gaps gaps = side.gaps;
  gaps.add(edits_since_build(side.rows));
  gaps.add(found.gaps.only({&gap::no_debug_info}));
  Destination destination("");
  write_lines(destination.stream(), lines, destination.terminal());
  write_footer(destination, {.gaps = gaps, .next = "Commit it. After a change: " + typed_command_without("--accept")},
               options.how.all_gaps);
  destination.close();
  return exit_done;
}

int run_check(CheckOptions options) {
  Criteria criteria = criteria_of(options);
  const std::vector<std::string> paths = baseline_paths(options, criteria.limits);
  // Kernels outside Kokkos have code to compare, though no mechanism.
  const auto has_code_kind = [](CheckKind kind) { return kind != CheckKind::mechanism && kind != CheckKind::steps; };
  const std::set<CheckKind>& kinds = criteria.comparing.kinds;
  if (options.accept || (!paths.empty() && std::any_of(kinds.begin(), kinds.end(), has_code_kind)))
    options.inputs.all_kernels = true;
  if (options.accept) return run_accept(options, criteria, paths);
  // A lock that cannot be read should not cost the time of a scan.
  const auto baseline = paths.empty() ? nullptr : load_baseline(options, paths);
  const auto build = load_input(options);
  if (baseline != nullptr) {
    criteria.baseline = &baseline->side();
    criteria.comparing.shared_libraries = libraries_followed(paths, baseline->profile());
  }
  CheckResult result = check(build->side(), criteria);
  result.gaps.add(edits_since_build(build->side().rows));
  if (baseline == nullptr && nearest_file(lock_name)) result.gaps.add(gap::unused_lock);
  write_result(build->side(), criteria, result, options);
  return result.passes() ? exit_done : exit_check_failed;
}

}  // namespace

Command check_command() {
  const auto own = std::make_shared<CheckOptions>();
  return {"check",
          "Fail on what would not launch, would crash or got slower",
          {"kstat check build --accept", "kstat check build", "kstat check new.db --baseline old.db --format markdown",
           "kstat check ./app --max-closure-size 511"},
          own->options(),
          [=] { return run_check(*own); }};
}

}  // namespace kstat
