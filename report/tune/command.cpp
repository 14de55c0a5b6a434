#include <fmt/format.h>

#include <algorithm>
#include <memory>

#include "classify/launch_limits.hpp"
#include "frontend/presentation.hpp"
#include "read/csv/cell.hpp"
#include "read/csv/text_file.hpp"
#include "render/units.hpp"
#include "run/child.hpp"
#include "support/error.hpp"
#include "support/text.hpp"
#include "tune/header_file.hpp"
#include "tune/mechanism_search.hpp"
#include "tune/sentences.hpp"
#include "tune/shell.hpp"
#include "tune/times.hpp"

namespace kstat {
namespace {

struct TuneOptions {
  Inputs inputs;
  std::vector<std::string> settings;
  // Each is a list so that an empty value, as from a variable that is not set, is told from no option.
  std::vector<std::string> threshold;
  std::vector<std::string> build;
  std::vector<std::string> run;
  std::optional<std::uint64_t> runs;
  std::string output;
  Presentation how;

  bool makes_choices() const { return !settings.empty() || !threshold.empty(); }
};

void require_sense(const TuneOptions& options) {
  if (options.output.empty() || options.output == "-") throw Error("give the header's file, as -o tuning.hpp");
  if (std::max({options.threshold.size(), options.build.size(), options.run.size()}) > 1) {
    throw Error("--threshold, --build and --run may each be given once");
  }
  if (options.build == std::vector<std::string>{""} || options.run == std::vector<std::string>{""}) {
    throw Error("--build and --run each need a command, not an empty text");
  }
  if (options.runs && options.run.empty()) throw Error("--runs needs --run");
  if (options.runs && (options.runs < fewest_runs || options.runs > most_runs)) {
    throw Error(fmt::format("--runs {}: give from {} to {}", *options.runs, fewest_runs, most_runs));
  }
  if (options.inputs.paths.empty() && !options.inputs.targets.empty()) throw Error("--target needs a run's database");
  if (options.build.empty()) {
    if (!options.run.empty()) throw Error("--run needs --build");
    if (!options.inputs.paths.empty() && !options.makes_choices()) {
      throw Error(
          "nothing to do: give --set, --threshold or --build; with no input, kstat tune writes an empty header");
    }
  } else if (options.inputs.paths.empty()) {
    throw Error("--build needs the binary that it makes, as: kstat tune ./app --build make -o tuning.hpp");
  } else if (!options.inputs.targets.empty()) {
    throw Error("--build takes no --target; give the GPU build itself as the input");
  } else if (!options.run.empty() && options.makes_choices()) {
    throw Error("--run makes every choice itself, so it takes no --set or --threshold");
  }
}

// A pattern may hold a `=`, as in `operator=`.
Setting setting_of(const std::string& text) {
  const std::size_t equals = text.rfind('=');
  const std::string pattern(input::trimmed(std::string_view(text).substr(0, equals)));
  if (equals == std::string::npos || pattern.empty()) {
    throw Error("--set " + text + ": write PATTERN=MECHANISM, as 'hydro::flux=argument'");
  }
  const input::Cell cell("--set " + text, std::string(input::trimmed(std::string_view(text).substr(equals + 1))));
  const std::string_view mechanism = cell.word({"argument", "constant", "global", "kokkos"});
  return {text, pattern, from_word<Mechanism>(mechanism).value_or(Mechanism::unknown)};
}

std::uint64_t threshold_of(const std::string& text, const std::vector<Tunable>& kernels) {
  const input::Cell cell("--threshold", text);
  std::uint64_t limit = launch_limits::constant_buffer;
  for (const Tunable& kernel : kernels) limit = std::min(limit, argument_limit(*kernel.row));
  const std::uint64_t bytes = cell.bytes();
  if (bytes > limit) {
    throw Error(fmt::format("--threshold {}: {}Kokkos cannot pass a closure of {} bytes or more as an argument", text,
                            limit == launch_limits::constant_buffer ? "" : "this build's ", render::grouped(limit)));
  }
  if (kernels.empty() && bytes > launch_limits::classic_arguments) {
    notify(fmt::format("on HIP, and on CUDA before Kokkos 5, a closure of {} bytes or more still cannot be an argument",
                       render::grouped(launch_limits::classic_arguments)));
  }
  return bytes;
}

std::string how_to_compile(const TuneOptions& options) {
  return "Compile every file with: kstat flags --tuning " + shell_quoted(options.output);
}

void show(const TuneOptions& options, const Page& page, const Gaps& gaps) {
  Destination destination("");
  write_page(destination, options.how, page, {.gaps = gaps, .next = how_to_compile(options)});
  destination.close();
}

std::vector<Setting> settings_of(const TuneOptions& options) {
  std::vector<Setting> settings;
  std::transform(options.settings.begin(), options.settings.end(), std::back_inserter(settings), setting_of);
  return settings;
}

Settled settled_by(const TuneOptions& options, const Side* side, const std::vector<Tunable>& kernels) {
  std::optional<std::uint64_t> threshold;
  for (const std::string& text : options.threshold) threshold = threshold_of(text, kernels);
  return settle(settings_of(options), threshold, side, kernels);
}

int write_settings(const TuneOptions& options) {
  HeaderFile header(options.output);
  const auto build = options.inputs.paths.empty() ? nullptr : options.inputs.build({}, ExtraFacts::from_binaries);
  const std::vector<Tunable> kernels =
      build ? tunables_of(build->profile(), build->side().rows) : std::vector<Tunable>();
  const Settled settled = settled_by(options, build ? &build->side() : nullptr, kernels);
  header.write(settled.tuning, HeaderKind::lasting);
  header.keep();
  if (build) {
    show(options, settings_page(build->side(), settled, kernels, options.output, header.replaces_other()),
         build->side().gaps);
    return exit_done;
  }
  notify(written_sentence(options.output, settled.tuning, header.replaces_other()));
  notify_all(sentences_without_input(settled.tuning));
  notify(how_to_compile(options));
  return exit_done;
}

int search(const TuneOptions& options) {
  // A mistyped value is refused before the builds.
  settings_of(options);
  for (const std::string& text : options.threshold) input::Cell("--threshold", text).bytes();
  SearchRequest request{options.inputs, options.output, options.build.front(),
                        options.run.empty() ? "" : options.run.front(), options.runs.value_or(usual_runs)};
  request.inputs.prefers_binaries = true;
  if (options.makes_choices()) {
    request.settle = [&](const Side& side, const std::vector<Tunable>& kernels) {
      return settled_by(options, &side, kernels);
    };
  }
  try {
    const auto [page, gaps] = search_mechanisms(request);
    show(options, page, gaps);
  } catch (const Interrupted& interrupted) {
    notify("interrupted; " + options.output + " is as it was, but build again before you use the binary");
    return pass_on({.signal = interrupted.signal});
  }
  return exit_done;
}

}  // namespace

Command tune_command() {
  const auto own = std::make_shared<TuneOptions>();
  std::vector<Option> options = own->inputs.options(
      {{"--set", "PATTERN=MECHANISM",
        "Give these kernels a mechanism: argument, constant, global, or kokkos for Kokkos's own choice; may be "
        "repeated",
        &own->settings},
       {"--threshold", "BYTES", "Make a closure an argument if it is smaller than this, and only then",
        &own->threshold},
       {"--build", "CMD",
        "Try each mechanism with this shell command, which builds INPUT with the header; with --set or --threshold, to "
        "show which moves are safe",
        &own->build},
       {"--run", "CMD", "Decide by the times of this shell command, which runs the program", &own->run},
       {"--runs", "N", "How often to time each build; 7 by default", &own->runs},
       own->inputs.target_option(),
       own->inputs.arch_option(),
       own->inputs.all_kernels_option(),
       own->how.all_gaps_option(),
       {"-o,--output", "FILE", "The tuning header", &own->output}});
  own->how.format = "table";
  options.front().names = "[INPUT]";
  return {"tune",
          "Change launch mechanisms with a header, and no edit to the source",
          {"kstat tune ./app --set 'hydro::flux*=argument' -o tuning.hpp", "kstat tune --threshold 2048 -o tuning.hpp",
           "kstat tune ./app --build make --run './app input.txt' -o tuning.hpp"},
          std::move(options),
          [=] {
            require_sense(*own);
            return own->build.empty() ? write_settings(*own) : search(*own);
          }};
}

}  // namespace kstat
