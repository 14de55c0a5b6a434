#include "analysis/study.hpp"

#include <algorithm>

namespace kstat {
namespace {

constexpr std::uint64_t first_bin_below = 16;

void add_kernel(Application& application, const KernelRow& row, SizeKind kind) {
  if (!is_studied(row)) return application.left_out.add(row);
  application.studied.add(row);
  if (row.site->source == Source::functor_size) application.size_only.add(row);
  std::vector<std::string>& names = application.rule_sets;
  const RuleSet* const rules = row.placement.rules;
  if (rules != nullptr && std::find(names.begin(), names.end(), rules->name) == names.end()) {
    names.insert(std::upper_bound(names.begin(), names.end(), rules->name), rules->name);
  }
  const std::optional<std::uint64_t> size =
      kind == SizeKind::closure ? row.placement.closure_size : row.site->functor_size;
  if (!size) return;
  Distribution& sizes = application.sizes;
  sizes.by_size[*size].add(row);
  sizes.all.add(row);
  if (kind == SizeKind::closure && row.placement.evidence != Evidence::exact) sizes.estimated = true;
}

void add_placement(Split& split, const KernelRow& row) {
  if (!is_studied(row)) return;
  const Placement& placement = row.placement;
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

void Tally::add(const KernelRow& row) {
  ++kernels_;
  totals_.add(row.totals);
}

void Tally::add(const Tally& other) {
  kernels_ += other.kernels_;
  totals_.add(other.totals_);
}

std::uint64_t Tally::operator[](Weight weight) const {
  return weight == Weight::kernels ? kernels_ : totals_.launches.value_or(0);
}

std::optional<std::uint64_t> Distribution::percentile(std::uint32_t percent, Weight weight) const {
  // In two parts, since the total times the percentage may not fit.
  const std::uint64_t rank = all[weight] / 100 * percent + (all[weight] % 100 * percent + 99) / 100;
  Tally so_far;
  for (const auto& [size, tally] : by_size) {
    so_far.add(tally);
    if (so_far[weight] >= std::max<std::uint64_t>(rank, 1)) return size;
  }
  return std::nullopt;
}

Tally Distribution::between(std::uint64_t from, std::uint64_t below) const {
  Tally sum;
  for (auto entry = by_size.lower_bound(from); entry != by_size.end() && entry->first < below; ++entry) {
    sum.add(entry->second);
  }
  return sum;
}

std::vector<Bin> Study::bins() const {
  std::vector<Bin> result;
  const auto& sizes = all.sizes.by_size;
  if (sizes.empty()) return result;
  for (Bin bin{0, first_bin_below}; bin.from < bin.below && bin.from <= sizes.rbegin()->first;
       bin = {bin.below, 2 * bin.below}) {
    if (sizes.begin()->first < bin.below) result.push_back(bin);
  }
  return result;
}

bool is_studied(const KernelRow& row) { return row.site != nullptr && row.placement.mechanism != Mechanism::host; }

Study study(const Profile& profile, std::vector<Scenario> scenarios, SizeKind size) {
  Study result{size, std::move(scenarios), {}, {}};
  const std::size_t count = result.scenarios.size();
  result.all = without_kernels("", count);
  std::map<std::string_view, Application> by_name;
  for (const auto& [id, run] : profile.runs) {
    if (by_name.count(run.program) == 0) by_name[run.program] = without_kernels(run.program, count);
  }
  for (std::size_t i = 0; i < count; ++i) {
    for (const KernelRow& row : kernel_rows(profile, result.scenarios[i].rules)) {
      for (Application* application : {&by_name.at(row.program), &result.all}) {
        if (i == 0) add_kernel(*application, row, size);
        add_placement(application->splits[i], row);
      }
    }
  }
  for (auto& [name, application] : by_name) result.applications.push_back(std::move(application));
  return result;
}

}  // namespace kstat
