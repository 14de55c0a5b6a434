#include "steps/columns.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "model/columns/cells.hpp"
#include "model/columns/kernel_columns.hpp"
#include "profile/ids.hpp"
#include "render/units.hpp"
#include "steps/instances.hpp"
#include "steps/phrases.hpp"

namespace kstat {
namespace {

using render::Column;
using render::mean_text;
using render::TextTable;
using render::Value;
using L = const StepLine&;

Value bound(const std::optional<CountRange>& range, std::uint64_t CountRange::*end) {
  return range ? Value((*range).*end) : Value();
}

std::string range_text(const std::optional<CountRange>& range) {
  return range ? render::grouped_range(range->least, range->most) : "";
}

std::string name_text(L line) {
  if (line.kind == OperationKind::copy) return fmt::format("{} ({} → {})", line.name, line.source_space, line.space);
  return line.kind == OperationKind::allocation ? fmt::format("{} ({})", line.name, line.space) : line.name;
}

// `count_of` gives null where the count is not known.
template <class Row, class CountOf>
std::vector<Column<Row>> spread_columns(CountOf count_of) {
  const auto column = [&](const char* name, Value (*value)(const PerStep&)) {
    return Column<Row>{name,
                       [=](const Row& row) { return count_of(row) != nullptr ? value(*count_of(row)) : Value(); }};
  };
  using P = const PerStep&;
  return {column("min_per_step", [](P count) { return bound(count.range, &CountRange::least); }),
          column("max_per_step", [](P count) { return bound(count.range, &CountRange::most); }),
          column("min_rank_per_step", [](P count) { return Value(count.lowest_rank); }),
          column("max_rank_per_step", [](P count) { return Value(count.highest_rank); }),
          column("usual_per_step", [](P count) { return Value(count.usual); })};
}

template <class Row>
std::vector<Column<Row>> joined(std::vector<Column<Row>> first, const std::vector<Column<Row>>& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

// The count that the table shows: the usual step's, or for rare work the mean of the steps that have it.
double shown_count(const PerStep& count, const Step& step) {
  if (!count.is_rare()) return count.usual_or_mean();
  const std::uint64_t steps = Streaks{count.by_step.streaks()}.steps_with_any();
  if (count.by_step.known() != step.steps.most || steps == 0) return count.mean;
  return count.mean * static_cast<double>(step.steps.most) / static_cast<double>(steps);
}

std::vector<std::string> cells_of(L line, const Step& step, bool shows_instances) {
  const PerStep& count = line.count;
  const double shown = shown_count(count, step);
  const std::string steps_with = count.is_rare() ? steps_with_text(count.by_step, step) : "";
  return {
      std::string(word(line.kind)),
      mean_text(shown),
      count.is_rare() && steps_with.empty() ? "some steps" : steps_with,
      count.varies ? range_text(count.range) : "",
      count.lowest_rank != count.highest_rank ? mean_text(count.lowest_rank) + "–" + mean_text(count.highest_rank) : "",
      line.nanoseconds ? mean_duration(*line.nanoseconds * shown / count.mean) : "",
      line.bytes ? mean_text(*line.bytes * shown / count.mean) : "",
      range_text(line.iterations),
      shows_instances ? fmt::to_string(fmt::join(instance_numbers(line.instances), ",")) : "",
      line.row != nullptr ? mechanism_text(line.row->placement) : "",
      std::string(word(line.origin)),
      std::string(word(line.on_gpu)),
      name_text(line)};
}

}  // namespace

std::string mean_duration(std::optional<double> nanoseconds) {
  return nanoseconds ? render::duration(static_cast<std::uint64_t>(std::llround(std::min(*nanoseconds, 9e18)))) : "";
}

TextTable step_table(const Step& step, std::size_t top) {
  TextTable table({{"KIND", left},
                   {"PER STEP"},
                   {"ONLY IN"},
                   {"STEPS"},
                   {"RANKS"},
                   {"TIME", right, true},
                   {"BYTES"},
                   {"ITERATIONS"},
                   {"INSTANCES", right, true},
                   {"MECHANISM", left, true},
                   {"ORIGIN", left, true},
                   {"ON A GPU", left},
                   {"NAME"}});
  std::set<std::uint32_t> instances;
  for (L line : step.lines) {
    if (line.kind == OperationKind::launch) instances.merge(instance_numbers(line.instances));
  }
  std::vector<StepLine> lines = step.lines;
  std::stable_partition(lines.begin(), lines.end(), [](L line) { return !line.count.is_rare(); });
  for (auto first = lines.begin(); first != lines.end();) {
    const auto end = std::find_if(first, lines.end(), [&](L line) {
      return line.kind != first->kind || line.count.is_rare() != first->count.is_rare();
    });
    const std::size_t most = first->count.is_rare() ? top / 4 + 1 : top;
    for (std::size_t shown = 0; first != end && shown < most; ++shown)
      table.add(cells_of(*first++, step, instances.size() > 1));
    if (first == end) continue;
    double rest = 0;
    for (auto line = first; line != end; ++line) rest += line->count.usual_or_mean();
    const bool is_rare = first->count.is_rare();
    table.add({std::string(word(first->kind)), is_rare ? "" : mean_text(rest), is_rare ? "some steps" : "", "", "", "",
               "", "", "", "", "", "", render::others_row(static_cast<std::uint64_t>(end - first))});
    first = end;
  }
  return table;
}

std::vector<Column<StepLine>> step_line_columns() {
  const auto of_row = [](Value (*value)(const KernelRow&)) {
    return [value](L line) { return line.row != nullptr ? value(*line.row) : Value(); };
  };
  using R = const KernelRow&;
  return joined<StepLine>(
      {{"kind", [](L line) { return word_value(line.kind); }},
       {"name", [](L line) { return Value(line.name); }},
       {"origin", [](L line) { return word_value(line.origin); }},
       {"per_step", [](L line) { return Value(line.count.mean); }},
       {"bytes_per_step", [](L line) { return Value(line.bytes); }},
       {"ns_per_step", [](L line) { return line.nanoseconds ? Value(std::round(*line.nanoseconds)) : Value(); }},
       {"space", [](L line) { return Value::unless_empty(line.space); }},
       {"source_space", [](L line) { return Value::unless_empty(line.source_space); }},
       {"min_iterations", [](L line) { return bound(line.iterations, &CountRange::least); }},
       {"mean_iterations", [](L line) { return line.iterations ? Value(line.mean_iterations) : Value(); }},
       {"max_iterations", [](L line) { return bound(line.iterations, &CountRange::most); }},
       {"instances",
        [](L line) { return Value::unless_empty(fmt::to_string(fmt::join(instance_numbers(line.instances), " "))); }},
       {"idle_per_step", [](L line) { return line.kind == OperationKind::fence ? Value(line.idle) : Value(); }},
       {"on_gpu", [](L line) { return word_value(line.on_gpu); }},
       {"in_set_up", [](L line) { return Value(line.in_set_up); }},
       {"mechanism", of_row([](R row) { return word_value(row.placement.mechanism); })},
       {"evidence", of_row([](R row) { return word_value(row.placement.evidence); })},
       {"kernel_id", of_row([](R row) { return Value(id_text(row.id)); })}},
      spread_columns<StepLine>([](L line) { return &line.count; }));
}

std::vector<Column<OperationKind>> step_total_columns(const Step& step) {
  const auto of_total = [&step](double (*value)(const KindTotal&), OperationKind from = OperationKind::launch) {
    return [&step, value, from](OperationKind kind) {
      return step.total(kind).is_counted && kind >= from ? Value(value(step.total(kind))) : Value();
    };
  };
  using K = const KindTotal&;
  const auto bytes = of_total([](K total) { return total.bytes; }, OperationKind::copy);
  return joined<OperationKind>(
      {{"kind", [](OperationKind kind) { return word_value(kind); }},
       {"per_step", of_total([](K total) { return total.count.mean; })},
       {"kokkos_per_step", of_total([](K total) { return total.of_kokkos; })},
       {"bytes_per_step",
        [&step, bytes](OperationKind kind) { return step.total(kind).lacks_bytes ? Value() : bytes(kind); }},
       {"in_set_up", of_total([](K total) { return total.in_set_up; })}},
      spread_columns<OperationKind>(
          [&step](OperationKind kind) { return step.total(kind).is_counted ? &step.total(kind).count : nullptr; }));
}

std::vector<Column<const Step*>> step_columns() {
  using S = const Step* const&;
  const auto each = [](const StepTime& time, std::uint64_t total) {
    return time.steps != 0 ? Value(total / time.steps) : Value();
  };
  return {{"region", [](S step) { return step->choice.is_region() ? Value(step->choice.region) : Value(); }},
          {"kernel", [](S step) { return Value::unless_empty(step->choice.kernel); }},
          {"picked", [](S step) { return Value(step->choice.was_picked); }},
          {"processes", [](S step) { return Value(step->ranks); }},
          {"min_steps", [](S step) { return Value(step->steps.least); }},
          {"max_steps", [](S step) { return Value(step->steps.most); }},
          {"step_ns", [=](S step) { return each(step->time, step->time.total_ns); }},
          {"explained_ns", [=](S step) { return each(step->time, step->time.explained_ns); }},
          {"blind", [](S step) { return step->time.steps != 0 ? Value(step->time.is_blind()) : Value(); }}};
}

std::vector<Column<StepFinding>> step_finding_columns() {
  using F = const StepFinding&;
  return joined(render::columns_for<StepFinding>(member_finding_columns()),
                {{"per_step", [](F one) { return Value(one.weight.count); }},
                 {"bytes_per_step", [](F one) { return Value(one.weight.bytes); }},
                 {"launch_ns_per_step", [](F one) { return Value(one.weight.launch_ns); }}});
}

std::vector<Column<LineChange>> line_change_columns() {
  using C = const LineChange&;
  return {{"kind", [](C one) { return word_value(one.line->kind); }},
          {"name", [](C one) { return Value(one.line->name); }},
          {"origin", [](C one) { return word_value(one.line->origin); }},
          {"old_per_step", [](C one) { return Value(one.before); }},
          {"new_per_step", [](C one) { return Value(one.after); }}};
}

}  // namespace kstat
