// The table of gaps. topics.cpp lists each, for the man page and `kstat generate gaps`.
#pragma once

#include "model/gaps/gap.hpp"

namespace kstat::gap {

inline constexpr std::string_view hook_them = "Compile every file that launches kernels with $(kstat flags).";
inline constexpr std::string_view widen_region = "To count work as part of a step, move it inside the region.";

// Of any input. read/load/input_gaps.cpp and the loader find these.

inline constexpr GapKind incomplete_run{
    .name = "incomplete-run",
    .severity = Severity::warning,
    .is_lost_input = true,
    .noun = "incomplete run",
    .text = "what is missing from {counted} ({names})",
    .remedy =
        "Use a scan, or all ranks of a run that reached Kokkos::finalize and left no launch out. A rank that never "
        "starts Kokkos leaves no data, so use a scan for such a job.",
    .meaning =
        "What is missing from a run. The run had not ended, exited without Kokkos::finalize, left out launches, or "
        "lacks some of its job's ranks or forked workers. If the launcher did not give the job's size, only a missing "
        "rank below the highest shows. A rank that never starts Kokkos is missing too."};
inline constexpr GapKind mixed_jobs{
    .name = "mixed-jobs",
    .severity = Severity::warning,
    .is_lost_input = true,
    .noun = "program",
    .text = "any one job alone, since the ranks of {counted} ({names}) come from several",
    .remedy = "Give only one job's files. To check several jobs as one, start them all under one kstat run.",
    .meaning = "Any one job alone, since a program's ranks come from several jobs that no one kstat run started."};
inline constexpr GapKind unread_file{.name = "unread-file",
                                     .severity = Severity::warning,
                                     .is_lost_input = true,
                                     .noun = "file",
                                     .text = "{counted} that could not be read ({names})",
                                     .remedy = "Make each such file again, or name only the other inputs.",
                                     .meaning =
                                         "A file that could not be read, and that --keep-going left out or that lay in "
                                         "a build folder. A database that scan or merge saves keeps this gap."};
inline constexpr GapKind unread_databases{
    .name = "unread-databases",
    .severity = Severity::note,
    .noun = "folder",
    .text = "the databases in {counted} of binaries ({names})",
    .remedy = "A folder that has binaries gives only those. For its databases, give FOLDER/*.db.",
    .meaning = "The databases in a folder that also has binaries, since kstat reads only the binaries there."};
inline constexpr GapKind missing_library{
    .name = "missing-library",
    .severity = Severity::warning,
    .is_lost_input = true,
    .noun = "shared library",
    .text = "any kernels in {counted} that could not be found ({names})",
    .remedy = "Add each library's folder to LD_LIBRARY_PATH, or name the library as an input.",
    .meaning = "A shared library that was not found, other than a GPU vendor's."};
inline constexpr GapKind unhooked{.name = "unhooked",
                                  .severity = Severity::warning,
                                  .noun = "kernel",
                                  .text = "the size of {counted} compiled without the hook",
                                  .remedy = hook_them,
                                  .meaning =
                                      "The sizes of kernels that lack the hook, while others have it. A scan of an "
                                      "optimised host build can miss such kernels."};
inline constexpr GapKind unhooked_file{
    .name = "unhooked-file",
    .severity = Severity::note,
    .noun = "file",
    .text = "any kernels in {counted} without the hook ({names})",
    .remedy = hook_them,
    .meaning = "In a host build, C++ files that lack the hook and are not in the baseline. They may have no kernels."};
inline constexpr GapKind no_partner{
    .name = "no-partner",
    .severity = Severity::note,
    .noun = "kernel",
    .text = "the exact size of {counted} with no certain match in the target",
    .meaning = "With --target, the exact sizes of kernels that have no certain match in the target."};

// Of what is said of device code.

inline constexpr GapKind other_kernels{
    .name = "other-kernels",
    .severity = Severity::note,
    .noun = "kernel",
    .text = "{counted} that Kokkos does not launch",
    .remedy = "--all-kernels takes those too.",
    .meaning = "In a scan, your CUDA or HIP kernels that Kokkos does not launch. --all-kernels takes them."};
inline constexpr GapKind undecoded_code{
    .name = "undecoded-code",
    .severity = Severity::note,
    .noun = "kernel",
    .text = "slow code in {counted} ({names})",
    .remedy =
        "Give the binary, or a scan by this kstat. AMD's code needs llvm-objdump in PATH, and --arch for any but "
        "the newest architecture of a kernel outside Kokkos. kstat knows NVIDIA's from sm_70 to sm_121.",
    .meaning = "Slow code on the architectures whose instructions were not decoded."};

// Of a comparison with a baseline.

inline constexpr GapKind lost_hook{.name = "lost-hook",
                                   .severity = Severity::warning,
                                   .noun = "file",
                                   .text = "{counted} that lost the hook ({names})",
                                   .remedy = hook_them,
                                   .meaning =
                                       "A source file that had the hook in the baseline, and now lacks it. kstat sees "
                                       "this only if neither binary is stripped."};
inline constexpr GapKind never_hooked{
    .name = "never-hooked",
    .severity = Severity::note,
    .noun = "kernel",
    .text = "{counted} without the hook here and in the baseline",
    .remedy = hook_them,
    .meaning = "The sizes of kernels that lack the hook, and lacked it in the baseline too."};
inline constexpr GapKind baseline_missing{
    .name = "baseline-missing",
    .severity = Severity::warning,
    .noun = "kernel",
    .text = "{count} of the baseline's {total}, which had no match",
    .remedy =
        "Over a tenth of the baseline is missing. If those kernels were removed "
        "on purpose, accept that or make a new baseline.",
    .meaning = "Kernels of the baseline that have no match, if they are more than a tenth of it."};
inline constexpr GapKind gone{
    .name = "gone",
    .severity = Severity::note,
    .noun = "kernel",
    .text = "{count} of the baseline's {total}, which had no match",
    .remedy = "kstat diff lists the kernels that are gone.",
    .meaning = "Kernels of the baseline that have no match, if they are a tenth of it or less."};
inline constexpr GapKind not_compared{
    .name = "not-compared",
    .severity = Severity::warning,
    .noun = "kernel",
    .text = "{counted} on constant or global memory, whose mechanism the baseline could not have seen",
    .remedy = "Make the baseline again, from a scan of the whole build with the hook.",
    .meaning =
        "Kernels on constant or global memory whose mechanism the baseline could not have seen: its run did not launch "
        "them, they lacked the hook, their file was missing, or an older kstat made it."};
inline constexpr GapKind lint_not_compared{
    .name = "lint-not-compared",
    .severity = Severity::warning,
    .noun = "finding",
    .text = "whether {counted} of lint came with this change, since the baseline could not have shown such",
    .remedy = "kstat lint lists them. Make the baseline again, from inputs like these.",
    .meaning =
        "Whether a finding of lint is new, if the baseline lacked the debug info, device code or run that shows it."};
inline constexpr GapKind incomplete_lock{
    .name = "incomplete-lock",
    .severity = Severity::warning,
    .text = "what was missing when the lock was written",
    .remedy = "A file or a part of a run was missing then. Run kstat check --accept on the baseline's source.",
    .meaning =
        "What the lock lacks, if a file, a library or a part of a run was missing when it was written, and is not "
        "now."};
inline constexpr GapKind undecoded_baseline{
    .name = "undecoded-baseline",
    .severity = Severity::warning,
    .noun = "kernel",
    .text = "new slow code in {counted} whose instructions the baseline lacks",
    .remedy = "Make the baseline again with this kstat.",
    .meaning = "New slow code in kernels whose instructions the baseline lacks."};
inline constexpr GapKind no_device_code{.name = "no-device-code",
                                        .severity = Severity::note,
                                        .text = "registers, stack and slow code, which only a GPU build shows",
                                        .meaning = "Resources and slow code, if neither side is a GPU build."};
inline constexpr GapKind no_common_code{
    .name = "no-common-code",
    .severity = Severity::warning,
    .text = "registers, stack and slow code, since the two sides share no architecture",
    .remedy = "Build both for the same GPU.",
    .meaning = "Resources and slow code, if only one side is a GPU build, or they share no architecture."};
inline constexpr GapKind stale_build{.name = "stale-build",
                                     .severity = Severity::note,
                                     .is_lost_input = true,
                                     .noun = "source file",
                                     .text = "any edits to {counted} since the build ({names})",
                                     .remedy = "Build again, and then check.",
                                     .meaning =
                                         "Edits since the build, if the file in which a kernel is written is newer "
                                         "than its binary. A file that has no kernel is not looked at."};
inline constexpr GapKind no_step{.name = "no-step",
                                 .severity = Severity::note,
                                 .text = "the time step, which needs runs with a region around it",
                                 .remedy =
                                     "Put Kokkos::Profiling::pushRegion around the step, and record kstat run -o "
                                     "app.db -- ./app. Then accept and check app.db, with any GPU build as --target.",
                                 .meaning = "The time step, if neither side has a run with a region around it."};
inline constexpr GapKind no_common_step{
    .name = "no-common-step",
    .severity = Severity::warning,
    .text = "the time step, whose region only one side has",
    .remedy = "Give each side a run with that region. If it has a new name, make the baseline again.",
    .meaning = "The time step, if only one side has its region."};
inline constexpr GapKind most_unchecked{
    .name = "most-unchecked",
    .severity = Severity::error,
    .noun = "cause",
    .text = "most of the build could not be checked ({names})",
    .remedy =
        "Give inputs like the baseline's, built with the same flags. If the change is intended, run kstat check "
        "--accept, or make a new baseline.",
    .meaning =
        "Over half of the kernels that the baseline shows: they are missing, have lost their debug info or its "
        "architectures, or lie in a library that both sides load. In a host build, also if most kernels are new and "
        "lack the hook."};
inline constexpr GapKind allowed_new{.name = "allowed-new",
                                     .severity = Severity::note,
                                     .noun = "new kernel",
                                     .text = "{counted} that --allow-new lets pass",
                                     .meaning = "New kernels that --allow-new exempts."};
inline constexpr GapKind shared_library{
    .name = "shared-library",
    .severity = Severity::warning,
    .noun = "shared library",
    .text = "{counted} that the baseline loads too ({names})",
    .remedy =
        "The baseline's binary loads the rebuilt libraries, so they were compared with themselves. Give a folder that "
        "holds the old libraries too, or save the baseline with kstat scan -o before you rebuild.",
    .meaning =
        "A library that both the input and the baseline's binary load, and that was therefore compared with itself."};

// Of limits and resources.

inline constexpr GapKind unused_budget_line{
    .name = "unused-budget-line",
    .severity = Severity::warning,
    .noun = "budget line",
    .text = "{counted} that applied to no kernel ({names})",
    .remedy =
        "Each kernel takes its limits from the first budget line that matches it. A binary or a scan has no labels, so "
        "for those name a function, a functor or a source file.",
    .meaning = "A budget line that applied to no kernel. A final * line is allowed to be unused."};
inline constexpr GapKind unused_lock{
    .name = "unused-lock",
    .severity = Severity::note,
    .text = "anything against kstat.lock, which --baseline kstat.lock would add to these limits",
    .meaning = "Anything against kstat.lock, if only limits are given and there is no kstat.toml."};
inline constexpr GapKind no_limit{.name = "no-limit",
                                  .severity = Severity::note,
                                  .noun = "kernel",
                                  .text = "{counted} with no limit in the budget",
                                  .meaning = "Kernels that the budget exempts."};
inline constexpr GapKind too_near{
    .name = "too-near",
    .severity = Severity::note,
    .noun = "borderline estimate",
    .text = "the upper end of {counted}",
    .meaning = "Whether an estimate that passes at its likeliest size would also pass at the top of its range."};
inline constexpr GapKind unknown_resources{
    .name = "unknown-resources",
    .severity = Severity::warning,
    .noun = "kernel",
    .text = "the registers or stack of {counted}",
    .remedy =
        "Registers and stack are known only for linked device code, not for PTX alone. Comparing them with a baseline "
        "also needs an architecture that both builds have.",
    .meaning =
        "Registers or stack that have a limit but are not known, or a kernel that shares no architecture with its "
        "match."};
inline constexpr GapKind guessed_resources{
    .name = "guessed-resources",
    .severity = Severity::warning,
    .noun = "kernel",
    .text = "the resources of {counted} against any but a guessed match",
    .remedy =
        "kstat diff shows which kernels it took for the same. A new baseline, or runs with labels, leave no doubt.",
    .meaning =
        "Resources that are no worse than those of a doubtful match, which may be the wrong one; or those of a new "
        "lambda that may be its changed neighbour, and would then be worse."};
inline constexpr GapKind unknown_occupancy{
    .name = "unknown-occupancy",
    .severity = Severity::warning,
    .noun = "architecture",
    .text = "the occupancy on {counted} new to kstat ({names})",
    .remedy = "Scan both builds with a kstat that knows the architecture, or limit them with --max-registers.",
    .meaning = "The occupancy of a kernel that gained registers, on an architecture that kstat does not know."};
inline constexpr GapKind new_architecture{
    .name = "new-architecture",
    .severity = Severity::note,
    .noun = "architecture",
    .text = "the resources on {counted} that the baseline lacks ({names})",
    .meaning = "Resources on an architecture that the baseline lacks. Limits still hold there."};

// Of lint.

inline constexpr GapKind no_debug_info{
    .name = "no-debug-info",
    .severity = Severity::warning,
    .noun = "kernel",
    .text = "the captures of {counted}, for lack of debug info or of the hook",
    .remedy = "Compile with $(kstat flags --debug).",
    .meaning = "The captures of kernels with no debug info, or in files without the hook."};
inline constexpr GapKind bypassed_captures{
    .name = "bypassed-captures",
    .severity = Severity::note,
    .noun = "kernel",
    .text = "the captures of {counted} that Kokkos launches past the hook",
    .remedy = "Graph nodes and count_and_fill_crs bypass the hook. To lint such a functor, launch it directly too.",
    .meaning = "The captures of graph nodes and of count_and_fill_crs, whatever the flags."};
inline constexpr GapKind unread_code{
    .name = "unread-code",
    .severity = Severity::warning,
    .noun = "kernel",
    .text = "the device code of {counted} ({names})",
    .remedy = "Without the device code, a faulty capture is only a warning.",
    .meaning = "Device code that could not be read, of a kernel with a finding that it would settle."};
inline constexpr GapKind unused_exception{
    .name = "unused-exception",
    .severity = Severity::warning,
    .noun = "exception",
    .text = "exceptions that silenced nothing ({names})",
    .remedy =
        "Take such a line out, or mend its pattern. A scan has no labels, so name a function, functor or file there.",
    .meaning = "A line of exceptions that silenced nothing."};
inline constexpr GapKind unseen_pointers{
    .name = "unseen-pointers",
    .severity = Severity::note,
    .noun = "kernel",
    .text = "where the raw pointers of {counted} point ({names})",
    .remedy =
        "A pointer to host memory would crash. Record kstat run --pointers -o app.db -- ./app, in a host build too, "
        "and give app.db as the input, with any GPU build as --target.",
    .meaning = "Where raw pointers point, if there was no run with --pointers."};
inline constexpr GapKind later_pointers{.name = "later-pointers",
                                        .severity = Severity::note,
                                        .noun = "kernel",
                                        .text = "the raw pointers of {counted} after the first three launches",
                                        .remedy =
                                            "A pointer that was null then, or that a host run found in an allocation "
                                            "of Kokkos's, may still point at the host.",
                                        .meaning = "Where raw pointers point after a kernel's first three launches."};
inline constexpr GapKind host_build{
    .name = "host-build",
    .severity = Severity::note,
    .noun = "kernel",
    .text = "the GPU code of {counted}, and which Views would stay on the host",
    .remedy =
        "In a host build, a faulty capture is only a warning. It cannot tell HostSpace "
        "from the default memory space, so it misses host "
        "Views. Lint a GPU build, or name one with --target.",
    .meaning = "The device code that a host build does not have, and which Views would stay on the host."};
inline constexpr GapKind unseen_shapes{
    .name = "unseen-shapes",
    .severity = Severity::note,
    .noun = "kernel",
    .text = "the tile or team of {counted}",
    .remedy =
        "Only a run shows those. A host run shows tiles and scratch, but no vector length and seldom a team's size.",
    .meaning = "The tile or team of kernels that no run showed, and the team sizes and vector lengths of a host run."};
inline constexpr GapKind unknown_gpu{
    .name = "unknown-gpu",
    .severity = Severity::note,
    .noun = "kernel",
    .text = "one GPU's limits on the launches of {counted}",
    .remedy = "Name the GPU with --arch, or a build for it with --target.",
    .meaning = "One GPU's limits on a launch, if neither --arch nor a build names a GPU that kstat knows."};
inline constexpr GapKind unread_host_code{
    .name = "unread-host-code",
    .severity = Severity::note,
    .text = "all host code that may index a device View",
    .remedy = "kstat follows the calls of x86-64 code that has its symbols. Compile with $(kstat flags --debug).",
    .meaning =
        "Host code that indexes a device View, in a GPU build that is stripped, lacks debug info or is not for x86-64, "
        "or in an older database."};
inline constexpr GapKind unseen_callers{
    .name = "unseen-callers",
    .severity = Severity::note,
    .noun = "function",
    .text = "whether the host runs {counted} with an access to a device View ({names})",
    .remedy =
        "Only a heading with no macro shows that a function is host code. Compile with $(kstat flags --debug), and "
        "lint where the source is.",
    .meaning =
        "Whether the host runs a function that indexes a device View, if its source is not found or has an unknown "
        "macro."};
inline constexpr GapKind no_ptx{.name = "no-ptx",
                                .severity = Severity::note,
                                .noun = "kernel",
                                .text = "whether nvcc dropped code from {counted} with no PTX",
                                .remedy = "Keep the PTX in the binary, as -arch=sm_90 does.",
                                .meaning = "Dropped code, in CUDA kernels with no PTX."};
inline constexpr GapKind empty_code{.name = "empty-code",
                                    .severity = Severity::note,
                                    .noun = "kernel",
                                    .text = "why the device code of {counted} does nothing",
                                    .remedy =
                                        "Only its source tells an empty kernel from dropped code. Compile with $(kstat "
                                        "flags --debug), and lint where the source is.",
                                    .meaning = "Why a kernel's device code does nothing, if its source is not found."};

// Of a time step.

inline constexpr GapKind step_launches_only{
    .name = "step-launches-only",
    .severity = Severity::warning,
    .text = "a step's fences, copies and allocations, which an older kstat did not record",
    .remedy = "Record that run again with this kstat.",
    .meaning = "Everything but launches, in an older database."};
inline constexpr GapKind step_fences{.name = "step-fences",
                                     .severity = Severity::warning,
                                     .text = "a step's fences, which Kokkos reports only from 3.5",
                                     .meaning = "Fences, on a Kokkos before 3.5."};
inline constexpr GapKind step_transfers{
    .name = "step-transfers",
    .severity = Severity::warning,
    .text = "the transfers that a host build leaves out",
    .meaning =
        "Transfers that a host build leaves out: if the program has a DualView and lacks the hook; if only one of two "
        "runs could show them, and has some; or if syncs of an unknown or guessed side are new."};
inline constexpr GapKind step_possible_transfers{.name = "step-possible-transfers",
                                                 .severity = Severity::note,
                                                 .text = "any further transfers that a host build leaves out",
                                                 .meaning =
                                                     "Transfers that a host build leaves out, in any other host run "
                                                     "without the hook, and for syncs of an unknown side."};
inline constexpr GapKind step_graphs{
    .name = "step-graphs",
    .severity = Severity::warning,
    .text = "the launches of the program's graphs",
    .remedy = "The program has Kokkos Graphs. Kokkos tells no tool of their launches, so those are not counted.",
    .meaning = "Graph launches."};
inline constexpr GapKind step_blind{
    .name = "step-blind",
    .severity = Severity::note,
    .text = "most of a step's time, which is spent outside Kokkos",
    .remedy =
        "Time outside Kokkos may be MPI or output. Some applications also turn their kernels into "
        "plain loops on Serial: run an OpenMP build of those, or scan a GPU build.",
    .meaning = "Work outside Kokkos, if that is most of the step."};
inline constexpr GapKind step_outside{.name = "step-outside",
                                      .severity = Severity::note,
                                      .text = "work that repeats outside the step's region",
                                      .remedy = widen_region,
                                      .meaning = "Work that repeats between the region's entries."};
inline constexpr GapKind step_outside_gains{.name = "step-outside-gains",
                                            .severity = Severity::warning,
                                            .text = "work that repeats outside the step's region, which has grown",
                                            .remedy = widen_region,
                                            .meaning =
                                                "Work that repeats between the region's entries, if kstat estimates "
                                                "that it has grown, and the runs' lengths cannot explain that."};
inline constexpr GapKind step_threads{
    .name = "step-threads",
    .severity = Severity::warning,
    .text = "what other threads did during a step",
    .remedy =
        "An older kstat did not count it. Nor does a region past the library's limits, such as a task that a pool's "
        "threads enter very often. Record the run again, or name a region further out.",
    .meaning =
        "Other threads' work, in an older database or past the library's limit. A comparison leaves it out of both "
        "runs."};
inline constexpr GapKind step_lengths{
    .name = "step-lengths",
    .severity = Severity::note,
    .text = "the later steps, since the runs differ in length",
    .remedy = "To compare all steps, give both runs the same number.",
    .meaning = "The steps that only the longer of two runs has or lists, if steps differ."};
inline constexpr GapKind step_limit{.name = "step-limit",
                                    .severity = Severity::warning,
                                    .text = "any steps past the library's limit on regions",
                                    .remedy = "Leave the step's number out of the region's name, or use a shorter run.",
                                    .meaning = "Steps past the library's limit on regions."};
inline constexpr GapKind step_ranks{
    .name = "step-ranks",
    .severity = Severity::warning,
    .noun = "process",
    .text = "{counted} with no such step",
    .meaning = "Processes that lack the region. In a comparison, only if there are more of them than in the baseline."};

// Of a tuning header. The errors among these are sure faults of the whole build, and their text stands alone.

inline constexpr GapKind tuned_stranger{
    .name = "tuned-stranger",
    .severity = Severity::error,
    .noun = "kernel",
    .text = "a tuning rule catches more than it was written for, among {counted} ({names})",
    .remedy =
        "A rule cannot tell twins apart, such as lambdas of one size. Run kstat tune again, on the whole program, and "
        "with --set name every kernel that a rule catches.",
    .meaning = "A rule catches more kernels than it was written for."};
inline constexpr GapKind tuned_self_writer{
    .name = "tuned-self-writer",
    .severity = Severity::error,
    .noun = "kernel",
    .text = "the tuning breaks {counted} whose functor writes to itself ({names})",
    .remedy = "Only in an argument has each thread its own copy of the functor. Run kstat tune again.",
    .meaning = "A moved functor writes to itself."};
inline constexpr GapKind tuned_smaller_block{
    .name = "tuned-smaller-block",
    .severity = Severity::error,
    .noun = "tuned kernel",
    .text = "{counted} whose registers allow a smaller block than before the tuning ({names})",
    .remedy =
        "A tile or team that is too large fails to launch, often in silence. Run kstat tune again with --build, or "
        "give the policy launch bounds.",
    .meaning = "A moved kernel's registers allow a smaller block than before."};
inline constexpr GapKind tuned_collapsed{
    .name = "tuned-collapsed",
    .severity = Severity::warning,
    .noun = "tuned kernel",
    .text = "{counted} whose code reads nothing ({names})",
    .remedy = "In constant memory, a functor that writes to itself compiles to a trap. Run kstat tune again.",
    .meaning = "A tuned kernel whose code reads nothing of its functor, and so may be a trap."};
inline constexpr GapKind unused_tuning_rule{
    .name = "unused-tuning-rule",
    .severity = Severity::warning,
    .noun = "tuning rule",
    .text = "{counted} that matched no kernel ({names})",
    .remedy = "A rule finds a lambda by its size, so it stops matching when the captures change. Run kstat tune again.",
    .meaning = "A tuning header's rule that matches no kernel."};
inline constexpr GapKind ignored_tuning_rule{
    .name = "ignored-tuning-rule",
    .severity = Severity::warning,
    .noun = "tuning rule",
    .text = "{counted} that Kokkos could not follow ({names})",
    .remedy = "The kernel has outgrown that mechanism, or this Kokkos lacks it. Run kstat tune again.",
    .meaning = "A rule whose kernels Kokkos cannot launch by that mechanism."};
inline constexpr GapKind mixed_tuning{
    .name = "mixed-tuning",
    .severity = Severity::warning,
    .noun = "file",
    .text = "the mechanism of any kernel that is also in {counted} with another tuning or none",
    .remedy = "Compile every file with the same tuning header.",
    .meaning = "Hooked files that were compiled with another tuning header, or with none."};
inline constexpr GapKind split_tuning{
    .name = "split-tuning",
    .severity = Severity::warning,
    .noun = "tuned kernel",
    .text = "{counted} whose device code has another mechanism",
    .remedy =
        "The host would launch a kernel that was never compiled. If all files have "
        "the same tuning header, take that kernel's rule out of it.",
    .meaning = "A tuned kernel whose device code has one mechanism, while the host launches it by another."};
inline constexpr GapKind unread_tuning{.name = "unread-tuning",
                                       .severity = Severity::warning,
                                       .text = "the tuning's rules, since the program's binary is gone",
                                       .remedy = "Give the binary, or a database from kstat run or kstat scan.",
                                       .meaning = "The tuning header's rules, if the run's binary is gone."};
inline constexpr GapKind idle_tuning{
    .name = "idle-tuning",
    .severity = Severity::note,
    .text = "the tuning's rules, which do nothing in this build",
    .remedy = "The tuning header does nothing in this build: it needs CUDA or HIP, on Kokkos 4.0 to 5.2.",
    .meaning = "A tuning header's rules, in a build where they have no effect."};

}  // namespace kstat::gap
