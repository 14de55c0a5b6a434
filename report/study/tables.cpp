#include <fmt/format.h>
#include <fmt/ranges.h>

#include "model/columns/cells.hpp"
#include "render/page.hpp"
#include "render/units.hpp"
#include "study/sentences.hpp"

namespace kstat {
namespace {

using render::grouped;
using render::TextTable;
using render::Tone;
using Cells = std::vector<std::string>;

// Calls `add(application, name, tone)` for each, and for all together where there are several.
template <class Add>
void for_applications(const Study& study, Add add) {
  for (const Application& application : study.applications) add(application, application.name, Tone::plain);
  if (study.applications.size() > 1) add(study.all, "ALL", Tone::strong);
}

std::string size_title(const Study& study) {
  return study.size == SizeKind::read ? "bytes read" : fmt::format("{} size", word(study.size));
}

// Launches are unknown, not none, where nothing ran.
std::string amount(const KernelCount& part, const KernelCount& whole, Weight weight) {
  return whole[weight] != 0 ? grouped(part[weight]) : "";
}

std::string share(const KernelCount& part, const KernelCount& whole, Weight weight) {
  return whole[weight] != 0 ? render::share(part[weight], whole[weight]) : "";
}

TextTable applications_table(const Study& study) {
  TextTable table({{"KERNELS"}, {"LAUNCHES"}, {"RULES", left}, {"SIZES", left}, {"APPLICATION"}});
  for_applications(study, [&](const Application& application, const std::string& name, Tone tone) {
    const bool is_one = &application != &study.all && application.sizes.all[Weight::kernels] != 0;
    const std::string evidence(application.sizes.evidence());
    table.add({grouped(application.studied[Weight::kernels]),
               amount(application.studied, application.studied, Weight::launches),
               is_one ? fmt::to_string(fmt::join(application.rule_sets, ", ")) : "", is_one ? evidence : "", name},
              tone);
  });
  return table;
}

TextTable histogram_table(const Study& study) {
  TextTable table({{"KERNELS"}, {"SHARE"}, {"LAUNCHES"}, {"SHARE"}, {"BYTES"}});
  const Distribution& sizes = study.all.sizes;
  const auto add = [&](const KernelCount& count, const std::string& name, Tone tone) {
    table.add({amount(count, sizes.all, Weight::kernels), share(count, sizes.all, Weight::kernels),
               amount(count, sizes.all, Weight::launches), share(count, sizes.all, Weight::launches), name},
              tone);
  };
  for (const auto [from, below] : study.bins()) {
    add(sizes.between(from, below), grouped(from) + " to " + grouped(below - 1), Tone::plain);
  }
  for (const auto& [range, count] : sizes.across_bins()) {
    add(count, "somewhere in " + render::grouped_range(range.least, range.most), Tone::plain);
  }
  add(sizes.all, "TOTAL", Tone::strong);
  return table;
}

// `values_of` gives an application's distribution.
template <class ValuesOf>
TextTable percentiles_table(const Study& study, ValuesOf values_of) {
  std::vector<TextTable::Heading> headings;
  headings.reserve(studied_percentiles.size());
  for (const std::uint32_t percent : studied_percentiles)
    headings.push_back({fmt::format("{}%", percent), right, percent != 50 && percent < 99});
  headings.front().title = "MIN";
  headings.back().title = "MAX";
  headings.insert(headings.end(), {{"BY", left}, {"APPLICATION"}});
  TextTable table(headings);
  for (const Weight weight : weights) {
    for_applications(study, [&](const Application& application, const std::string& name, Tone tone) {
      const Distribution& values = values_of(application);
      if (values.all[weight] == 0) return;
      Cells cells;
      for (const std::uint32_t percent : studied_percentiles) {
        const SizeBounds bounds = values.percentile(percent, weight).value();
        cells.push_back(render::grouped_range(bounds.least, bounds.most));
      }
      cells.insert(cells.end(), {std::string(word(weight)), name});
      table.add(cells, tone);
    });
  }
  return table;
}

Cells split_cells(const Split& split, const KernelCount& whole, Weight weight) {
  Cells cells;
  KernelCount borderline;
  for (const Mechanism mechanism : studied_mechanisms) {
    const KernelCount& count = split.by_mechanism.at(mechanism);
    cells.push_back(mechanism != Mechanism::unknown || count[weight] != 0 ? share(count, whole, weight) : "");
    borderline.add(split.borderline.at(mechanism));
  }
  cells.push_back(borderline[weight] != 0 ? share(borderline, whole, weight) : "");
  return cells;
}

TextTable mechanisms_table(const Study& study, Weight weight) {
  TextTable table(
      {{"ARGUMENT"}, {"CONSTANT"}, {"GLOBAL"}, {"UNKNOWN"}, {"BORDERLINE"}, {"RULES", left}, {"APPLICATION"}});
  for_applications(study, [&](const Application& application, const std::string& name, Tone tone) {
    if (application.studied[weight] == 0) return;
    for (std::size_t i = 0; i < study.scenarios.size(); ++i) {
      Cells cells = split_cells(application.splits[i], application.studied, weight);
      cells.insert(cells.end(), {study.scenarios[i].name, name});
      table.add(cells, tone);
    }
  });
  return table;
}

}  // namespace

void write_study(std::ostream& out, const Study& study, const render::Terminal& terminal) {
  const auto write_table = [&](const std::string& title, const TextTable& table) {
    write_lines(out, {"", title}, terminal);
    table.write(out, terminal);
  };
  // Of what is known for only some of the kernels.
  const auto write_percentiles = [&](std::string_view title, auto values_of) {
    const std::uint64_t known = values_of(study.all).all[Weight::kernels];
    if (known == 0) return;
    write_table(fmt::format("Percentiles of {}, over {} of {}", title, grouped(known),
                            render::counted(study.all.studied[Weight::kernels], "kernel")),
                percentiles_table(study, values_of));
  };
  write_lines(out, study_findings(study), terminal);
  write_lines(out, {study_heading(study)}, terminal);
  applications_table(study).write(out << '\n', terminal);
  if (study.all.sizes.all[Weight::kernels] != 0) {
    write_table("Distribution of " + size_title(study), histogram_table(study));
    write_table("Percentiles of " + size_title(study) + (study.size == SizeKind::read ? "" : ", in bytes"),
                percentiles_table(
                    study, [](const Application& one) -> auto& { return one.sizes; }));
  }
  if (study.size != SizeKind::read)
    write_percentiles(
        "bytes read", [](const Application& one) -> auto& { return one.reads; });
  for (std::size_t i = 0; i < studied_resources.size(); ++i) {
    write_percentiles(
        studied_resources.at(i).title, [&](const Application& one) -> auto& { return one.resources.at(i); });
  }
  for (const Weight weight : weights) {
    if (study.all.studied[weight] == 0) continue;
    write_table(fmt::format("Share of {}", word(weight)), mechanisms_table(study, weight));
  }
}

}  // namespace kstat
