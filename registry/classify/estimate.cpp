#include "classify/estimate.hpp"

#include <kstat/record.h>

#include <algorithm>
#include <vector>

#include "classify/type_text.hpp"

namespace kstat {
namespace {

// From this version a build may have either layout of Views. Those on mdspan are usual from the next.
constexpr Version first_with_mdspan = 40699;
constexpr Version first_with_view_tokens = 30600;
constexpr std::uint64_t occupancy_bytes = 8;
constexpr std::uint64_t usual_reducer = 32;
constexpr std::uint32_t highest_md_rank = 6;
// The most that an overhead was seen to differ between a rule set's version and the others that it stands for.
constexpr std::uint64_t other_version_bytes = 16;

std::uint64_t round_up(std::uint64_t size, std::uint64_t align) { return (size + align - 1) / align * align; }
std::uint64_t less(std::uint64_t size, std::uint64_t by) { return size - std::min(size, by); }

bool is_nvcc(const Site& site, Origin origin) {
  if (origin.backend != Backend::cuda) return false;
  return site.compiler.empty() ? !site.has_flag(KSTAT_FLAG_GENERIC) : starts_with(site.compiler, "nvcc");
}

ViewLayout view_layout(bool mdspan, bool nvcc) {
  if (!mdspan) return ViewLayout::legacy;
  return nvcc ? ViewLayout::mdspan_under_nvcc : ViewLayout::mdspan;
}

// Whether the origin's Views are on mdspan: one answer, or both with the likelier first.
std::vector<bool> mdspan_in(const Site& site, Origin origin) {
  if (site.has_flag(KSTAT_FLAG_LEGACY_VIEWS)) return {false};
  if (site.has_flag(KSTAT_FLAG_MDSPAN_VIEWS)) return {true};
  if (origin.version && origin.version < first_with_mdspan) return {false};
  const bool is_usual = origin.version > first_with_mdspan;
  return {is_usual, !is_usual};
}

struct Builds {
  BuildKind from;
  BuildKind to;

  bool changes_views() const { return (from.views == ViewLayout::legacy) != (to.views == ViewLayout::legacy); }
};

// Each pair of builds that the facts allow, with the likeliest first.
std::vector<Builds> possible_builds(const Site& site, Origin origin, Target target) {
  const RuleSet& rules = *target.rules;
  Builds builds;
  builds.from.is_nvcc = is_nvcc(site, origin);
  builds.from.is_host = origin.backend == Backend::host || origin.backend == Backend::unknown;
  builds.from.has_host_threads = builds.from.is_host && site.exec_space != "Serial";
  builds.to.is_nvcc =
      target.same_version && rules.backend == origin.backend ? builds.from.is_nvcc : rules.is_for_nvcc();
  builds.to.has_old_tokens = rules.measured < first_with_view_tokens;
  std::vector<Builds> all;
  const auto add = [&](bool from_mdspan, bool to_mdspan) {
    builds.from.views = view_layout(from_mdspan, builds.from.is_nvcc);
    builds.to.views = view_layout(to_mdspan, builds.to.is_nvcc);
    all.push_back(builds);
  };
  for (const bool mdspan : mdspan_in(site, origin)) {
    add(mdspan, target.same_version ? mdspan : rules.has_mdspan_views);
    // A build that chose the old layout may choose it again.
    if (!target.same_version && !mdspan && origin.version >= first_with_mdspan) add(false, false);
  }
  return all;
}

template <class Size>
SizeRange over_builds(const Site& site, Origin origin, Target target, const Size& size_for) {
  const std::vector<Builds> all = possible_builds(site, origin, target);
  SizeRange range = size_for(all.front());
  for (std::size_t i = 1; i < all.size(); ++i) {
    const SizeRange other = size_for(all[i]);
    range = {range.likely, std::min(range.least, other.least), std::max(range.most, other.most)};
  }
  return range;
}

SizeRange widened(SizeRange range, std::uint64_t by) {
  return {range.likely, std::max<std::uint64_t>(less(range.least, by), 1), range.most + by};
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
      bytes(reduces ? table.reduce_mdrange : table.for_mdrange, site.rank.value_or(highest_md_rank));
  const std::uint64_t team = bytes(reduces ? table.reduce_team : table.for_team, 0);
  if (site.policy == Policy::range || site.is_outside_kokkos()) return {range, range, range};
  if (site.policy == Policy::mdrange) return {tiles, tiles, tiles};
  if (site.policy == Policy::team) return {team, team, team};
  return {range, range, std::max(tiles, team)};
}

// A pair of reducers changed its size by 8 bytes between Kokkos 4 and 5.
SizeRange reducer_range(const Site& site, Pattern pattern, const Builds& builds, const RuleSet& to) {
  if (pattern != Pattern::reduce) return {0, 0, 0};
  const std::uint64_t size = site.reducer_size ? round_up(*site.reducer_size, 8) : to.overheads.no_reducer;
  if (site.source != Source::record) return {size, size, size + usual_reducer};
  const bool changes = size > usual_reducer && builds.changes_views();
  return {size, size - (changes ? 8 : 0), size + (changes ? 8 : 0)};
}

SizeRange from_parts(const Site& site, const Layout* layout, Pattern pattern, const Builds& builds, const RuleSet& to) {
  const SizeRange functor = functor_size_in(builds.to, builds.from, site, site.functor_size.value_or(0), layout);
  const SizeRange reducer = reducer_range(site, pattern, builds, to);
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

// For a closure whose functor's size is not known. Its overhead was that of any rule set that it may have been built
// by.
SizeRange from_whole(const Site& site, std::uint64_t size, Pattern pattern, Origin origin, Target target) {
  SizeRange range = over_builds(site, origin, target, [&](const Builds& builds) {
    return functor_size_in(builds.to, builds.from, site, size, nullptr);
  });
  const SizeRange after = overhead_range(site, pattern, target.rules->overheads);
  std::uint64_t fewer = other_version_bytes;
  std::uint64_t more = other_version_bytes;
  for (const RuleSet& own : rule_sets()) {
    if (own.backend != origin.backend || site.policy == Policy::unknown) continue;
    if (origin.version && own.since != rules_for(own.backend, origin.version).since) continue;
    const SizeRange before = overhead_range(site, pattern, own.overheads);
    fewer = std::max(fewer, less(before.likely, after.likely));
    more = std::max(more, less(after.likely, before.likely));
  }
  range.least = std::max<std::uint64_t>(less(range.least, fewer), 1);
  range.most += more;
  return range;
}

}  // namespace

std::optional<SizeRange> estimate_closure(const Site& site, const Layout* layout, Pattern pattern, Origin origin,
                                          Target target) {
  if (!site.functor_size) {
    if (!site.closure_size) return std::nullopt;
    return from_whole(site, *site.closure_size, pattern, origin, target);
  }
  SizeRange range = over_builds(site, origin, target, [&](const Builds& builds) {
    return from_parts(site, layout, pattern, builds, *target.rules);
  });
  const bool other_version = target.same_version && origin.version.value_or(0) / 100 != target.rules->measured / 100;
  if (!other_version || site.is_outside_kokkos()) return range;
  // From 5.1 the closure of an MDRangePolicy's parallel_for has three more arrays of its rank, and may have the larger
  // policy of 5.2.
  const Version version = origin.version.value_or(0);
  if (version >= 50099 && version < 50200 && target.rules->backend != Backend::sycl && pattern == Pattern::for_each &&
      site.policy == Policy::mdrange) {
    const std::uint64_t arrays = std::uint64_t{3} * 8 * site.rank.value_or(highest_md_rank);
    range = {range.likely + arrays, range.least, range.most + arrays};
  }
  return widened(range, other_version_bytes);
}

SizeBound estimate_bound(const Site& site, SizeBound built, Pattern pattern, Origin origin, Target target) {
  const auto moved = [&](std::uint64_t size) { return from_whole(site, size, pattern, origin, target); };
  return {moved(built.least).least, built.most ? std::optional(moved(*built.most).most) : std::nullopt};
}

ViewLayout own_view_layout(const Site& site, Origin origin) {
  return view_layout(mdspan_in(site, origin).front(), is_nvcc(site, origin));
}

}  // namespace kstat
