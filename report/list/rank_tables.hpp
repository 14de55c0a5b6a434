// `--by rank`, for people and as data.
#pragma once

#include "list/ranks.hpp"
#include "render/table.hpp"
#include "render/text_table.hpp"

namespace kstat {

// The first `top` kernels, then the totals. Extremes do not add up, so the rest are only counted.
render::TextTable text_table(const std::vector<RankGroup>& groups, std::size_t top, bool folds_kokkos);

std::vector<render::Column<RankGroup>> rank_columns();

}  // namespace kstat
