#include "read/binary/closure_range.hpp"

#include <algorithm>
#include <numeric>
#include <unordered_map>

namespace kstat::binary {
namespace {

// A functor with `alignas` adds padding at the closure's end. A wider one is not allowed for.
constexpr std::uint64_t widest_alignment = 128;
constexpr std::uint64_t least_alignment = 8;

std::uint64_t round_up(std::uint64_t size, std::uint64_t align) { return (size + align - 1) / align * align; }

// The policy and Kokkos's own state lie at the closure's end, and a kernel loads all but so many of the last bytes.
std::optional<std::uint64_t> most_unread(const Site& site) {
  if (site.policy == Policy::team) return 8;
  if (site.policy == Policy::range) return 16;
  return site.policy == Policy::mdrange ? std::optional<std::uint64_t>(16 + 16 * site.rank.value_or(6)) : std::nullopt;
}

}  // namespace

void set_closure_range(Site& site, const std::vector<DeviceCode>& all_code) {
  std::int64_t highest = 0;
  bool has_seen_all = false;
  for (const DeviceCode& code : all_code) {
    const std::vector<ReadSpan>& spans = code.reads.spans;
    for (const ReadSpan& span : spans) highest = span.access == Access::load ? std::max(highest, span.end()) : highest;
    const auto hides_loads = [](const ReadSpan& span) { return span.access == Access::possible; };
    has_seen_all = has_seen_all || (code.reads.are_known() && std::none_of(spans.begin(), spans.end(), hides_loads));
  }
  if (highest == 0) return;
  site.closure_min = round_up(static_cast<std::uint64_t>(highest), least_alignment);
  const std::optional<std::uint64_t> unread = most_unread(site);
  if (has_seen_all && unread) site.closure_max = round_up(*site.closure_min + *unread, widest_alignment);
}

void narrow_closure_ranges(const std::vector<Site*>& sites) {
  std::unordered_map<std::string_view, std::uint64_t> alignments;
  for (const Site* site : sites) {
    std::uint64_t& most = alignments.try_emplace(site->functor_type, widest_alignment).first->second;
    most = std::gcd(most, site->closure_size.value_or(0));
  }
  for (Site* site : sites) {
    if (site->closure_size) site->closure_min = site->closure_max = std::nullopt;
    if (!site->closure_max) continue;
    site->closure_max =
        round_up(site->closure_min.value() + most_unread(*site).value(), alignments.at(site->functor_type));
  }
}

}  // namespace kstat::binary
