#include "classify/estimate.hpp"

#include <kstat/record.h>

#include <algorithm>

#include "classify/type_text.hpp"

namespace kstat {
namespace {

constexpr std::uint64_t smallest_view = 24;
constexpr std::uint64_t occupancy_bytes = 8;
constexpr std::uint64_t usual_reducer = 32;
constexpr std::uint32_t highest_rank = 6;
// The most that an overhead was seen to differ between a rule set's version and the others that it stands for.
constexpr std::uint64_t other_version_bytes = 16;

std::uint64_t round_up(std::uint64_t size, std::uint64_t align) { return (size + align - 1) / align * align; }
std::uint64_t less(std::uint64_t size, std::uint64_t by) { return size - std::min(size, by); }

// Host builds, and any compiler but nvcc, lay out Views as HIP builds do.
const RuleSet& layout_of(const Site& site, Origin origin) {
  const bool nvcc = origin.backend == Backend::cuda && !site.has_flag(KSTAT_FLAG_GENERIC);
  return rules_for(nvcc ? Backend::cuda : Backend::hip, origin.version);
}

// How many Views a functor holds is not known, so the range allows for none and for nothing else. In Kokkos 4 a View
// is never trivially copyable; in 5 an unmanaged one is.
SizeRange with_views(std::uint64_t size, bool trivially_copyable, const RuleSet& from, const RuleSet& to) {
  const std::uint64_t views = trivially_copyable && from.view_growth == 0 ? 0 : size / smallest_view;
  return {size, less(size, views * less(from.view_growth, to.view_growth)),
          size + views * less(to.view_growth, from.view_growth)};
}

SizeRange functor_range(const Site& site, const RuleSet& from, const RuleSet& to) {
  std::uint64_t size = *site.functor_size;
  const bool is_wrapped = starts_with(site.functor_type, "__nv_");
  if (is_wrapped) size = less(size, from.lambda_bytes);
  const bool gets_wrapped = site.has_trait(KSTAT_TRAIT_LAMBDA) == true && to.lambda_bytes != 0;
  if (gets_wrapped) size = site.has_trait(KSTAT_TRAIT_EMPTY) == true ? 0 : round_up(size, 8);
  SizeRange range = with_views(size, site.has_trait(KSTAT_TRAIT_TRIVIALLY_COPYABLE) == true, from, to);
  const std::uint64_t wrapper = gets_wrapped ? to.lambda_bytes : 0;
  range = {range.likely + wrapper, range.least + wrapper, range.most + wrapper};
  if (!site.traits) range.most += less(to.lambda_bytes, from.lambda_bytes);
  return range;
}

SizeRange overhead_range(const Site& site, Pattern pattern, const Overheads& table) {
  const auto bytes = [&](Overheads::Linear linear, std::uint32_t rank) -> std::uint64_t {
    if (linear.base == 0 && linear.per_rank == 0) return 0;
    return linear.base + std::uint64_t{linear.per_rank} * rank + (site.index_size > 4U ? linear.wide_index : 0) +
           (site.has_flag(KSTAT_FLAG_OCCUPANCY) ? occupancy_bytes : 0);
  };
  if (pattern == Pattern::scan) {
    const bool either = site.has_flag(KSTAT_FLAG_SCAN_EITHER) || site.source == Source::functor_size;
    const std::uint64_t likely = bytes(site.has_flag(KSTAT_FLAG_SCAN_TOTAL) ? table.scan_with_total : table.scan, 0);
    return {likely, likely, either ? bytes(table.scan_with_total, 0) : likely};
  }
  const bool reduces = pattern == Pattern::reduce;
  const std::uint64_t range = bytes(reduces ? table.reduce_range : table.for_range, 0);
  const std::uint64_t tiles =
      bytes(reduces ? table.reduce_mdrange : table.for_mdrange, site.rank.value_or(highest_rank));
  const std::uint64_t team = bytes(reduces ? table.reduce_team : table.for_team, 0);
  if (site.policy == Policy::range || site.is_outside_kokkos()) return {range, range, range};
  if (site.policy == Policy::mdrange) return {tiles, tiles, tiles};
  if (site.policy == Policy::team) return {team, team, team};
  return {range, range, std::max(tiles, team)};
}

// A pair of reducers changed its size by 8 bytes between Kokkos 4 and 5.
SizeRange reducer_range(const Site& site, Pattern pattern, const RuleSet& from, const RuleSet& to) {
  if (pattern != Pattern::reduce) return {0, 0, 0};
  const std::uint64_t size = site.reducer_size ? round_up(*site.reducer_size, 8) : to.overheads.no_reducer;
  if (site.source != Source::record) return {size, size, size + usual_reducer};
  const bool changes = size > usual_reducer && (from.view_growth == 0) != (to.view_growth == 0);
  return {size, size - (changes ? 8 : 0), size + (changes ? 8 : 0)};
}

SizeRange from_parts(const Site& site, Pattern pattern, const RuleSet& from, const RuleSet& to) {
  const SizeRange functor = functor_range(site, from, to);
  const SizeRange reducer = reducer_range(site, pattern, from, to);
  const SizeRange overhead = overhead_range(site, pattern, to.overheads);
  const std::uint64_t align = std::max<std::uint64_t>(site.functor_align.value_or(8), 8);
  const auto total = [&](std::uint64_t SizeRange::*end) {
    if (reducer.*end + overhead.*end == 0) return functor.*end;
    // The functor and its reducer are one member of the closure.
    const std::uint64_t payload =
        round_up(round_up(functor.*end, 8) + reducer.*end, to.overheads.no_reducer != 0 ? 8 : align);
    return round_up(payload + overhead.*end, align);
  };
  return {total(&SizeRange::likely), total(&SizeRange::least), total(&SizeRange::most)};
}

}  // namespace

std::optional<SizeRange> estimate_closure(const Site& site, Pattern pattern, Origin origin, const RuleSet& rules,
                                          bool same_version) {
  const RuleSet& from = layout_of(site, origin);
  SizeRange range{};
  bool other_version = same_version && origin.version.value_or(0) / 100 != rules.measured / 100;
  if (site.functor_size) {
    range = from_parts(site, pattern, from, rules);
  } else if (site.closure_size) {
    range = with_views(*site.closure_size, false, origin.version ? from : rules_for(Backend::hip, 0), rules);
    other_version = true;
  } else {
    return std::nullopt;
  }
  if (other_version && !site.is_outside_kokkos()) {
    range = {range.likely, less(range.least, other_version_bytes), range.most + other_version_bytes};
  }
  return range;
}

}  // namespace kstat
