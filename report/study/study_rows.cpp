#include "study/study_rows.hpp"

#include <algorithm>
#include <map>

#include "model/rows/templates.hpp"
#include "profile/ids.hpp"

namespace kstat {
namespace {

// A template that is launched in two ways counts twice.
Id dispatch_of(const KernelRow& row) {
  Hasher hasher;
  hasher.add(template_of(row).id);
  if (row.site == nullptr) return hasher.id();
  return hasher.add(word(row.site->pattern)).add(word(row.site->policy)).add(row.site->exec_space).id();
}

// As built, so that one kernel stands for its template under any rules.
auto size_of(const KernelRow& row) {
  return row.site != nullptr ? std::tuple(row.site->closure_size.value_or(row.site->closure_min.value_or(0)),
                                          row.site->functor_size, row.id)
                             : std::tuple(std::uint64_t{0}, std::optional<std::uint64_t>(), row.id);
}

std::vector<KernelRow> one_for_each_template(std::vector<KernelRow> rows) {
  std::vector<KernelRow> kept;
  std::map<Id, std::size_t> places;
  for (KernelRow& row : rows) {
    const auto [known, is_new] = places.try_emplace(dispatch_of(row), kept.size());
    if (is_new) {
      kept.push_back(std::move(row));
      continue;
    }
    KernelRow& largest = kept[known->second];
    if (size_of(largest) < size_of(row)) std::swap(largest, row);
    largest.totals.add(row.totals);
  }
  return kept;
}

}  // namespace

std::vector<KernelRow> study_rows(const Profile& profile, RulesChoice rules, const StudyScope& scope) {
  std::vector<KernelRow> rows = kernel_rows(profile, rules);
  if (!scope.arch.empty()) choose_architecture(rows, profile, scope.arch, rules);
  const auto is_left_out = [&](const KernelRow& row) { return scope.without_kokkos && row.is_kokkos_own(); };
  rows.erase(std::remove_if(rows.begin(), rows.end(), is_left_out), rows.end());
  return scope.templates_as_one ? one_for_each_template(std::move(rows)) : rows;
}

}  // namespace kstat
