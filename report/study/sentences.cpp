#include <fmt/format.h>
#include <fmt/ranges.h>

#include "render/units.hpp"
#include "study/sentences.hpp"

namespace kstat {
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
  const SizeBounds half = sizes.percentile(50, weight).value();
  const SizeBounds most = sizes.percentile(99, weight).value();
  const char* const doubt = sizes.estimated ? " (estimates)" : "";
  if (study.size == SizeKind::read) {
    return fmt::format("By {}, the median kernel reads {} bytes, and the 99th percentile {}.", word(weight),
                       render::grouped_range(half.least, half.most), render::grouped_range(most.least, most.most));
  }
  if (half.is_one_size() && most.is_one_size()) {
    return fmt::format("Half of the {} have a {} of at most {}, and 99% of at most {}{}.", word(weight),
                       word(study.size), counted(half.least, "byte"), render::grouped(most.least), doubt);
  }
  return fmt::format("By {}, the median {} has {} bytes, and the 99th percentile {}{}.", word(weight), word(study.size),
                     render::grouped_range(half.least, half.most), render::grouped_range(most.least, most.most), doubt);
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
  return fmt::format("Rules \"{}\": {}{} {} the argument mechanism{}.", study.scenarios[scenario].name,
                     has_unknown ? "at least " : "", fmt::join(shares, " and "),
                     split.estimated ? "would take" : "take",
                     study.size == SizeKind::read ? ", if only the bytes that they may read were sent" : "");
}

}  // namespace

std::string study_heading(const Study& study) {
  const KernelCount& all = study.all.studied;
  return fmt::format("{} · {}, {}", counted(study.applications.size(), "application"),
                     counted(all[Weight::kernels], "kernel"),
                     all[Weight::launches] != 0 ? counted(all[Weight::launches], "launch") : "not run");
}

std::vector<std::string> study_findings(const Study& study) {
  std::vector<std::string> lines;
  if (study.all.sizes.all[Weight::kernels] != 0) lines.push_back(usual_size(study));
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
  say(kernels(study.all.left_out[Weight::kernels]),
      " left out: without size information, or on the host in a GPU build.");
  KernelCount ranged;
  for (const auto& [range, count] : study.all.sizes.by_range) ranged.add(count);
  if (study.size != SizeKind::read) {
    say(kernels(ranged[Weight::kernels]),
        fmt::format(" of unknown {} size: counted by the range that the mechanism and the device code allow.",
                    word(study.size)));
  } else {
    say(kernels(study.all.studied[Weight::kernels] - study.all.reads.all[Weight::kernels]),
        " with reads that are not known: counted as reading anything up to the whole closure.");
  }
  KernelCount indexed;
  for (const auto& [range, count] : study.all.reads.by_range) indexed.add(count);
  say(kernels(indexed[Weight::kernels]),
      " with a run-time index, or an address that kstat could not follow: the bytes read are a range, which "
      "$(kstat flags --debug) narrows.");
  if (study.scope.without_kokkos) lines.emplace_back("Kokkos's own kernels are left out.");
  if (study.scope.templates_as_one) lines.emplace_back("A template's instantiations count as one kernel: the largest.");
  return lines;
}

}  // namespace kstat
