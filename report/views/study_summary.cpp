#include <fmt/format.h>
#include <fmt/ranges.h>

#include "render/units.hpp"
#include "views/study.hpp"

namespace kstat::views {
namespace {

using render::counted;

constexpr std::size_t most_named = 4;

// As "a, b and 7 others". Empty if none matches.
template <class Matches>
std::string named(const Study& study, Matches matches) {
  std::vector<std::string_view> names;
  for (const Application& application : study.applications) {
    if (matches(application)) names.emplace_back(application.name);
  }
  const std::size_t count = names.size();
  if (count <= most_named) return fmt::to_string(fmt::join(names, ", "));
  names.resize(most_named - 1);
  return fmt::format("{} and {}", fmt::join(names, ", "), counted(count - names.size(), "other"));
}

std::string usual_size(const Study& study) {
  const Distribution& sizes = study.all.sizes;
  const Weight weight = sizes.all[Weight::launches] != 0 ? Weight::launches : Weight::kernels;
  return fmt::format("Half of the {} have a {} of at most {}, and 99% of at most {}{}.", word(weight), word(study.size),
                     counted(sizes.percentile(50, weight).value(), "byte"),
                     render::grouped(sizes.percentile(99, weight)), sizes.estimated ? " (estimates)" : "");
}

std::string argument_share(const Study& study, std::size_t scenario) {
  const Split& split = study.all.splits[scenario];
  std::vector<std::string> shares;
  for (const Weight weight : weights) {
    const std::uint64_t whole = study.all.studied[weight];
    if (whole == 0) continue;
    shares.push_back(fmt::format("{} of {}", render::share(split.by_mechanism.at(Mechanism::argument)[weight], whole),
                                 word(weight)));
  }
  const bool has_unknown = split.by_mechanism.at(Mechanism::unknown)[Weight::kernels] != 0;
  return fmt::format("Rules \"{}\": {}{} {} the argument mechanism.", study.scenarios[scenario].name,
                     has_unknown ? "at least " : "", fmt::join(shares, " and "),
                     split.estimated ? "would take" : "take");
}

}  // namespace

std::string study_heading(const Study& study) {
  const Tally& all = study.all.studied;
  return fmt::format("{} · {}, {}", counted(study.applications.size(), "application"),
                     counted(all[Weight::kernels], "kernel"),
                     all[Weight::launches] != 0 ? counted(all[Weight::launches], "launch") : "not run");
}

std::vector<std::string> study_findings(const Study& study) {
  std::vector<std::string> lines;
  if (!study.all.sizes.by_size.empty()) lines.push_back(usual_size(study));
  for (std::size_t i = 0; i < study.scenarios.size(); ++i) lines.push_back(argument_share(study, i));
  return lines;
}

std::vector<std::string> study_notices(const Study& study) {
  using App = const Application&;
  std::vector<std::string> lines;
  const auto say = [&](const std::string& subject, const std::string& rest) {
    if (!subject.empty()) lines.push_back(subject + rest);
  };
  const auto kernels = [](std::uint64_t count) { return count != 0 ? counted(count, "kernel") : ""; };
  say(named(study, [](App app) { return app.size_only[Weight::kernels] != 0; }),
      ": functor sizes only. Each closure is estimated as a RangePolicy's with no hint; other policies add more.");
  if (study.all.studied[Weight::launches] != 0) {
    say(named(study, [](App app) { return app.studied[Weight::kernels] != 0 && app.studied[Weight::launches] == 0; }),
        ": not run, so counted by kernels alone.");
  }
  say(kernels(study.all.left_out[Weight::kernels]), " left out: without static info, or on the host in a GPU build.");
  say(kernels(study.all.studied[Weight::kernels] - study.all.sizes.all[Weight::kernels]),
      fmt::format(" of unknown {} size: counted under the mechanisms alone.", word(study.size)));
  return lines;
}

}  // namespace kstat::views
