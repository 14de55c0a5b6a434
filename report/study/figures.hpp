// A study as tidy data: one figure in each row.
#pragma once

#include "render/table.hpp"
#include "study/study.hpp"

namespace kstat {

// It points into its study. What does not apply to its statistic is empty.
struct Figure {
  const Application* application = nullptr;  // Null for all together.
  std::string_view statistic;
  Weight weight = Weight::kernels;
  std::string_view evidence;
  std::string_view size;
  std::optional<std::uint32_t> percentile;
  std::optional<std::uint64_t> bytes;
  std::optional<std::uint64_t> bytes_below;
  std::string_view rules;
  std::string_view mechanism;
  std::optional<std::uint64_t> count;
  std::optional<std::uint64_t> total;
  std::optional<std::uint64_t> borderline;
  std::optional<std::uint64_t> bytes_max;  // Of a percentile, whose `bytes` is the least that it can be.
  std::optional<std::uint64_t> value;      // Of a resource's percentile.
};

std::vector<Figure> study_figures(const Study& study);
std::vector<render::Column<Figure>> figure_columns();

}  // namespace kstat
