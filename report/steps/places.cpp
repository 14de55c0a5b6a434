#include "steps/places.hpp"

#include <algorithm>
#include <filesystem>
#include <fstream>

#include "classify/type_text.hpp"
#include "model/findings/finding.hpp"
#include "model/names/line_numbers.hpp"
#include "model/names/stable_names.hpp"

namespace kstat {
namespace {

// Those that hold the application's kernels.
std::set<std::string> kernel_files(const Side& side) {
  std::set<std::string> files;
  for (const KernelRow& row : side.rows) {
    if (row.layout != nullptr && !row.layout->file.empty() && !row.is_kokkos_own()) files.insert(row.layout->file);
  }
  return files;
}

// Empty unless just one line has it.
SourceLine line_with_literal(const std::set<std::string>& files, const std::string& text) {
  const std::string literal = '"' + text + '"';
  std::vector<SourceLine> found;
  for (const std::string& file : files) {
    std::error_code ignored;
    if (!std::filesystem::is_regular_file(file, ignored)) continue;
    std::ifstream source(file);
    std::uint32_t number = 1;
    for (std::string line; std::getline(source, line); ++number) {
      if (line.find(literal) != std::string::npos) found.push_back({file, number});
    }
  }
  return found.size() == 1 ? found.front() : SourceLine{};
}

// A label may be made of `__FILE__` and `__LINE__`.
SourceLine line_of_label(const std::set<std::string>& files, const std::string& label) {
  const LinedLabel lined = split_lines(label);
  const std::string stable = stable_label(label);
  for (const std::string& file : files) {
    if (lined.lines.size() == 1 && starts_with(stable, std::string(without_folder(file)) + ':'))
      return {file, static_cast<std::uint32_t>(lined.lines.front())};
  }
  return line_with_literal(files, label);
}

// A task may run on another thread, in regions of its own. These are indexes into the run's operations.
std::set<std::size_t> operations_of_others(const Run& run, const std::vector<RegionIndex>& steps) {
  std::set<std::size_t> items;
  for (const Unevenness& one : run.unevenness) {
    if (one.is_of_others() && one.item && one.kind != OperationKind::launch && steps[one.region] != no_region)
      items.insert(*one.item);
  }
  return items;
}

}  // namespace

RegionCounts region_counts(const Side& side, const Step& step) {
  RegionCounts counts;
  if (step.locked != nullptr) {
    for (const LockedStepLine& line : step.locked->lines) {
      for (const std::string& text : line.regions) {
        const auto [region, events] = name_and_number(text);
        counts[{line.kind, line.name}][std::string(region)].events += leading_number(events);
      }
    }
    return counts;
  }
  for (const auto& [id, run] : side.profile.runs) {
    const std::vector<RegionIndex> around = steps_around(run, step.choice.region);
    const std::set<std::size_t> of_others = operations_of_others(run, around);
    for (std::size_t i = 0; i < run.operations.size(); ++i) {
      const Operation& one = run.operations[i];
      if (one.region == no_region || origin_of(one) == Author::kokkos) continue;
      if (around[one.region] == no_region && of_others.count(i) == 0) continue;
      const std::string& region = run.regions[one.region].name;
      // A region may have the step's number in its name.
      const bool is_step = around[one.region] == one.region;
      RegionCount& count =
          counts[{one.kind, stable_label(name_of(one))}][stable_label(is_step ? step.choice.region : region)];
      count = {region, count.events + one.count};
    }
  }
  return counts;
}

GainPlace place_of_gain(const Side& before, const Side& after, const StepChange& change, const StepLine& line) {
  if (line.row != nullptr) return {.source = source_of(Finding{.row = line.row})};
  const std::pair key{line.kind, stable_label(line.name)};
  std::map<std::string, RegionCount> then = region_counts(before, change.before)[key];
  const std::map<std::string, RegionCount> now = region_counts(after, change.after)[key];
  const auto per_step = [](const RegionCount& count, const Step& step) {
    return static_cast<double>(count.events) /
           static_cast<double>(step.ranks * (step.steps.most + (step.has_set_up ? 1 : 0)));
  };
  const auto gain = [&](const auto& entry) {
    return per_step(entry.second, change.after) - per_step(then[entry.first], change.before);
  };
  const auto most = std::max_element(now.begin(), now.end(), [&](auto& a, auto& b) { return gain(a) < gain(b); });

  GainPlace place{most != now.end() ? std::string(most->second.region) : ""};
  const std::set<std::string> files = kernel_files(after);
  // A copy is named by its Views, which are declared elsewhere.
  if (line.kind != OperationKind::copy && line.origin != Author::kokkos) place.source = line_of_label(files, line.name);
  if (!place.source.line && !place.region.empty()) place.source = line_of_label(files, place.region);
  return place;
}

}  // namespace kstat
