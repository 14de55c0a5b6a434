#include "study/figures.hpp"

#include "model/columns/cells.hpp"

namespace kstat {
namespace {

using render::Value;

void add_percentiles(std::vector<Figure>& figures, const Figure& common, const Distribution& sizes) {
  for (const std::uint32_t percent : studied_percentiles) {
    const std::optional<SizeBounds> bounds = sizes.percentile(percent, common.weight);
    if (!bounds) return;
    Figure& figure = figures.emplace_back(common);
    figure.percentile = percent;
    figure.bytes = bounds->least;
    figure.bytes_max = bounds->most;
  }
}

// `common` has the application and the weight.
void add_sizes(std::vector<Figure>& figures, Figure common, const Study& study, const Distribution& sizes) {
  const Weight weight = common.weight;
  if (sizes.all[weight] == 0) return;
  common.size = word(study.size);
  common.evidence = sizes.evidence();
  for (const auto [from, below] : study.bins()) {
    Figure& figure = figures.emplace_back(common);
    figure.statistic = "histogram";
    figure.bytes = from;
    figure.bytes_below = below;
    figure.count = sizes.between(from, below)[weight];
    figure.total = sizes.all[weight];
  }
  for (const auto& [range, count] : sizes.across_bins()) {
    Figure& figure = figures.emplace_back(common);
    figure.statistic = "range";
    figure.bytes = range.least;
    figure.bytes_max = range.most;
    figure.count = count[weight];
    figure.total = sizes.all[weight];
  }
  common.statistic = "percentile";
  add_percentiles(figures, common, sizes);
}

void add_reads(std::vector<Figure>& figures, Figure common, const Application& application) {
  const Distribution& reads = application.reads;
  common.statistic = "read_bytes";
  common.evidence = reads.evidence();
  common.count = reads.all[common.weight];
  common.total = application.studied[common.weight];
  add_percentiles(figures, common, reads);
}

void add_resources(std::vector<Figure>& figures, Figure common, const Application& application) {
  common.evidence = "exact";
  for (std::size_t i = 0; i < studied_resources.size(); ++i) {
    const Distribution& values = application.resources.at(i);
    if (values.all[common.weight] == 0) continue;
    for (const std::uint32_t percent : studied_percentiles) {
      Figure& figure = figures.emplace_back(common);
      figure.statistic = studied_resources.at(i).name;
      figure.percentile = percent;
      figure.value = values.percentile(percent, common.weight).value().least;
      figure.count = values.all[common.weight];
      figure.total = application.studied[common.weight];
    }
  }
}

void add_mechanisms(std::vector<Figure>& figures, Figure common, const Study& study, const Application& application) {
  const Weight weight = common.weight;
  if (application.studied[weight] == 0) return;
  common.statistic = "mechanism";
  common.total = application.studied[weight];
  for (std::size_t i = 0; i < study.scenarios.size(); ++i) {
    const Split& split = application.splits[i];
    for (const Mechanism mechanism : studied_mechanisms) {
      Figure& figure = figures.emplace_back(common);
      figure.evidence = split.estimated ? "estimate" : "exact";
      figure.rules = study.scenarios[i].name;
      figure.mechanism = mechanism != Mechanism::unknown ? word(mechanism) : "unknown";
      figure.count = split.by_mechanism.at(mechanism)[weight];
      figure.borderline = split.borderline.at(mechanism)[weight];
    }
  }
}

Value share(const Figure& figure) {
  return figure.total ? Value(static_cast<double>(*figure.count) / static_cast<double>(*figure.total)) : Value();
}

}  // namespace

std::vector<Figure> study_figures(const Study& study) {
  std::vector<Figure> figures;
  const auto add = [&](const Application& application) {
    Figure common;
    common.application = &application != &study.all ? &application : nullptr;
    for (const Weight weight : weights) {
      common.weight = weight;
      add_sizes(figures, common, study, application.sizes);
      add_mechanisms(figures, common, study, application);
      add_resources(figures, common, application);
      add_reads(figures, common, application);
    }
  };
  for (const Application& application : study.applications) add(application);
  add(study.all);
  return figures;
}

std::vector<render::Column<Figure>> figure_columns() {
  using F = const Figure&;
  return {
      {"application", [](F row) { return Value(row.application != nullptr ? row.application->name : "[all]"); }},
      {"statistic", [](F row) { return Value::unless_empty(row.statistic); }},
      {"weight", [](F row) { return word_value(row.weight); }},
      {"size", [](F row) { return Value::unless_empty(row.size); }},
      {"percentile", [](F row) { return Value(row.percentile); }},
      {"bytes", [](F row) { return Value(row.bytes); }},
      {"bytes_below", [](F row) { return Value(row.bytes_below); }},
      {"rules", [](F row) { return Value::unless_empty(row.rules); }},
      {"mechanism", [](F row) { return Value::unless_empty(row.mechanism); }},
      {"count", [](F row) { return Value(row.count); }},
      {"total", [](F row) { return Value(row.total); }},
      {"share", share},
      {"borderline", [](F row) { return Value(row.borderline); }},
      {"evidence", [](F row) { return Value::unless_empty(row.evidence); }},
      {"bytes_max", [](F row) { return Value(row.bytes_max); }},
      {"value", [](F row) { return Value(row.value); }},
  };
}

}  // namespace kstat
