#include "model/match/locked_kernel.hpp"

#include "model/names/stable_names.hpp"
#include "profile/ids.hpp"
#include "support/text.hpp"

namespace kstat {
namespace {

void take_site(const Site& site, LockedKernel& kernel) {
  kernel.policy = site.policy;
  kernel.hint = site.hint;
  if (site.linkage.route > Route::dispatch) kernel.route = site.linkage.route;
  kernel.rank = site.rank;
  kernel.max_threads = site.max_threads;
  kernel.backend = std::max(site.backend, Backend::host);
  kernel.lacks_record = site.source == Source::symbol;
  kernel.functor_size = site.functor_size;
}

}  // namespace

OrderedKernel locked_kernel(const KernelRow& row) {
  if (row.locked != nullptr) return {*row.locked, {{}, 0, row.id}};
  OrderedKernel made;
  LockedKernel& kernel = made.kernel;
  if (row.kernel->label) kernel.label = row.has_own_label ? stable_label(*row.kernel->label) : "";
  kernel.pattern = row.kernel->pattern;
  kernel.is_kokkos_own = row.is_kokkos_own();
  kernel.placement = row.placement;
  if (row.site != nullptr) take_site(*row.site, kernel);

  const WrittenTypes written = written_types(row);
  const WrittenTypes fullest = fullest_types(row, written);
  const TypeName type = parse_type(fullest.functor);
  const Authored authored = authored_functor(type);
  kernel.functor = stable_name(without_qualifiers(*authored.functor));
  kernel.tag = stable_name(parse_type(fullest.tag));
  const std::vector<const Member*> members = authored_members(row, authored);
  if (!authored.functor->is_lambda()) {
    Hasher hasher;
    for (const Member* member : members) hasher.add(member->name).add(member->size);
    if (!members.empty()) kernel.members = id_text(hasher.id());
    return made;
  }
  for (const Member* member : members)
    kernel.captures.push_back(printable(member->name) + ':' + std::to_string(member->size));
  made.order = source_order(row, type, *authored_functor(parse_type(written.functor)).functor);
  return made;
}

}  // namespace kstat
