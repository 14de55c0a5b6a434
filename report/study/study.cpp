#include "study/study.hpp"

#include <algorithm>

#include "classify/alternatives.hpp"
#include "model/rows/usage.hpp"

namespace kstat {
namespace {

constexpr std::uint64_t first_bin_below = 16;

std::uint64_t bin_end(std::uint64_t size) {
  std::uint64_t below = first_bin_below;
  while (below <= size) below *= 2;
  return below;
}

bool is_in_one_bin(const SizeBounds& range) { return range.most && *range.most < bin_end(range.least); }

SizeBounds bytes_read(const KernelRow& row) {
  const std::optional<Usage> usage = Usage::of(row);
  if (!usage) return {1, row.placement.closure_max};
  return {usage->least(ReadSpan::to_the_end), read_bytes(row)};
}

void add_bounds(Distribution& sizes, SizeBounds bounds, const KernelRow& row) {
  (bounds.is_one_size() ? sizes.by_size[bounds.least] : sizes.by_range[bounds]).add(row);
  sizes.all.add(row);
}

Placement if_only_reads_were_sent(const KernelRow& row) {
  const std::optional<std::uint64_t> bytes = read_bytes(row);
  return bytes ? if_shrunk_to(*bytes, *row.site, row.placement) : row.placement;
}

void add_kernel(Application& application, const KernelRow& row, SizeKind kind) {
  if (!is_studied(row)) return application.left_out.add(row);
  application.studied.add(row);
  if (row.site->source == Source::functor_size) application.size_only.add(row);
  if (row.placement.rules != nullptr) application.rule_sets.insert(row.placement.rules->name);
  for (std::size_t i = 0; i < studied_resources.size(); ++i) {
    const std::optional<std::uint64_t> value = studied_resources.at(i).of(row.shown_code());
    if (value) add_bounds(application.resources.at(i), {*value, value}, row);
  }
  if (row.resources().reads.are_known()) add_bounds(application.reads, bytes_read(row), row);
  if (kind == SizeKind::read) return add_bounds(application.sizes, bytes_read(row), row);
  const std::optional<std::uint64_t> size =
      kind == SizeKind::closure ? row.placement.closure_size : row.site->functor_size;
  Distribution& sizes = application.sizes;
  // A functor is no larger than its closure.
  const std::uint64_t least = kind == SizeKind::closure ? row.placement.closure_min.value_or(1) : 1;
  add_bounds(sizes, size ? SizeBounds{*size, size} : SizeBounds{least, row.placement.closure_max}, row);
  if (kind == SizeKind::closure && row.placement.evidence != Evidence::exact) sizes.estimated = true;
}

void add_placement(Split& split, const KernelRow& row, SizeKind kind) {
  if (!is_studied(row)) return;
  const Placement placement = kind == SizeKind::read ? if_only_reads_were_sent(row) : row.placement;
  split.by_mechanism.at(placement.mechanism).add(row);
  if (placement.evidence == Evidence::borderline) split.borderline.at(placement.mechanism).add(row);
  if (placement.evidence == Evidence::borderline || placement.evidence == Evidence::estimate) split.estimated = true;
}

Application without_kernels(std::string name, std::size_t scenarios) {
  Split split;
  for (const Mechanism mechanism : studied_mechanisms) split.by_mechanism[mechanism] = split.borderline[mechanism] = {};
  Application application;
  application.name = std::move(name);
  application.splits.assign(scenarios, split);
  return application;
}

}  // namespace

void KernelCount::add(const KernelRow& row) {
  ++kernels_;
  totals_.add(row.totals);
}

void KernelCount::add(const KernelCount& other) {
  kernels_ += other.kernels_;
  totals_.add(other.totals_);
}

std::uint64_t KernelCount::operator[](Weight weight) const {
  return weight == Weight::kernels ? kernels_ : totals_.launches.value_or(0);
}

std::optional<SizeBounds> Distribution::percentile(std::uint32_t percent, Weight weight) const {
  if (all[weight] == 0) return std::nullopt;
  // In two parts, since the total times the percentage may not fit.
  const std::uint64_t rank = all[weight] / 100 * percent + (all[weight] % 100 * percent + 99) / 100;
  const auto size_at_rank = [&](bool at_most) -> std::optional<std::uint64_t> {
    std::map<std::uint64_t, KernelCount> sizes = by_size;
    for (const auto& [range, count] : by_range) {
      if (!at_most || range.most) sizes[at_most ? *range.most : range.least].add(count);
    }
    KernelCount so_far;
    for (const auto& [size, count] : sizes) {
      so_far.add(count);
      if (so_far[weight] >= std::max<std::uint64_t>(rank, 1)) return size;
    }
    return std::nullopt;
  };
  return SizeBounds{size_at_rank(false).value_or(0), size_at_rank(true)};
}

std::string_view Distribution::evidence() const {
  if (!by_range.empty()) return "range";
  return estimated ? "estimate" : "exact";
}

KernelCount Distribution::between(std::uint64_t from, std::uint64_t below) const {
  KernelCount sum;
  for (auto entry = by_size.lower_bound(from); entry != by_size.end() && entry->first < below; ++entry) {
    sum.add(entry->second);
  }
  for (const auto& [range, count] : by_range) {
    if (range.least >= from && range.most && *range.most < below) sum.add(count);
  }
  return sum;
}

std::map<SizeBounds, KernelCount> Distribution::across_bins() const {
  std::map<SizeBounds, std::pair<SizeBounds, KernelCount>> by_bins;
  for (const auto& [range, count] : by_range) {
    if (is_in_one_bin(range)) continue;
    const SizeBounds bins{bin_end(range.least), range.most ? std::optional(bin_end(*range.most)) : std::nullopt};
    auto& [hull, sum] = by_bins.try_emplace(bins, range, KernelCount()).first->second;
    hull.most = std::max(hull.most, range.most);
    sum.add(count);
  }
  std::map<SizeBounds, KernelCount> ranges;
  for (const auto& [bins, entry] : by_bins) ranges.insert(entry);
  return ranges;
}

std::vector<Bin> Study::bins() const {
  std::vector<Bin> result;
  std::map<std::uint64_t, KernelCount> sizes = all.sizes.by_size;
  for (const auto& [range, count] : all.sizes.by_range) {
    if (is_in_one_bin(range)) sizes[range.least].add(count);
  }
  if (sizes.empty()) return result;
  for (Bin bin{0, first_bin_below}; bin.from < bin.below && bin.from <= sizes.rbegin()->first;
       bin = {bin.below, 2 * bin.below}) {
    if (sizes.begin()->first < bin.below) result.push_back(bin);
  }
  return result;
}

bool is_studied(const KernelRow& row) { return row.site != nullptr && row.placement.mechanism != Mechanism::host; }

Study study(const Profile& profile, std::vector<Scenario> scenarios, SizeKind size, const StudyScope& scope) {
  Study result{.size = size, .scenarios = std::move(scenarios), .scope = scope};
  const std::size_t count = result.scenarios.size();
  result.all = without_kernels("", count);
  std::map<std::string_view, Application> by_name;
  for (const auto& [id, run] : profile.runs) {
    if (by_name.count(run.program) == 0) by_name[run.program] = without_kernels(run.program, count);
  }
  for (std::size_t i = 0; i < count; ++i) {
    for (const KernelRow& row : study_rows(profile, result.scenarios[i].rules, scope)) {
      for (Application* application : {&by_name.at(row.program), &result.all}) {
        if (i == 0) add_kernel(*application, row, size);
        add_placement(application->splits[i], row, size);
      }
    }
  }
  for (auto& [name, application] : by_name) result.applications.push_back(std::move(application));
  return result;
}

}  // namespace kstat
