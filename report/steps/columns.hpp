// The lines of a time step, for people and for programs.
#pragma once

#include "render/table.hpp"
#include "render/text_table.hpp"
#include "steps/rules.hpp"
#include "steps/step_change.hpp"

namespace kstat {

render::TextTable step_table(const Step& step, std::size_t top);

// Empty for an unknown.
std::string mean_duration(std::optional<double> nanoseconds);

// Users' programs read these, so a column is only ever added, and at the end.
std::vector<render::Column<StepLine>> step_line_columns();
std::vector<render::Column<OperationKind>> step_total_columns(const Step& step);
std::vector<render::Column<const Step*>> step_columns();
std::vector<render::Column<StepFinding>> step_finding_columns();
std::vector<render::Column<LineChange>> line_change_columns();

}  // namespace kstat
