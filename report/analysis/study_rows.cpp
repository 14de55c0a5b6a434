#include "analysis/study_rows.hpp"

#include <algorithm>
#include <map>

#include "profile/ids.hpp"

namespace kstat {
namespace {

// The same for kernels that are written once.
Id template_of(const KernelRow& row) {
  Hasher hasher;
  hasher.add(row.program);
  if (row.site == nullptr || row.site->functor_type.empty()) return hasher.add(row.id).id();
  const TypeName type = parse_type(fullest_functor_type(*row.site));
  const TypeName& functor = *authored_functor(type).functor;
  const Detail bare{.arguments = false};
  hasher.add(canonical(functor, bare)).add(canonical(parse_type(fullest_work_tag(*row.site)), bare));
  hasher.add(word(row.site->pattern))
      .add(word(row.site->policy))
      .add(row.site->exec_space)
      .add(row.site->linkage.source_file);
  if (!functor.is_lambda()) return hasher.id();
  // Lambdas of one function are told apart by their line, or else by their number.
  const TypeName::Step& lambda = functor.steps.back();
  if (row.layout != nullptr && row.layout->line) return hasher.add(row.layout->file).add(*row.layout->line).id();
  if (!lambda.place.empty()) return hasher.add(lambda.place).id();
  return hasher.add(lambda.shows_number ? lambda.number : *row.kernel->site).id();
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
    const auto [known, is_new] = places.try_emplace(template_of(row), kept.size());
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
  if (!scope.arch.empty()) choose_architecture(rows, profile, scope.arch);
  const auto is_left_out = [&](const KernelRow& row) { return scope.without_kokkos && row.is_kokkos_own(); };
  rows.erase(std::remove_if(rows.begin(), rows.end(), is_left_out), rows.end());
  return scope.templates_as_one ? one_for_each_template(std::move(rows)) : rows;
}

}  // namespace kstat
