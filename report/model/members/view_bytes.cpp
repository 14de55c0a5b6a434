#include "model/members/view_bytes.hpp"

#include "classify/estimate.hpp"
#include "classify/type_text.hpp"
#include "model/names/arrays.hpp"

namespace kstat {
namespace {

void add_views(const Part& part, std::uint64_t copies, ViewLayout layout, ViewBytes& sum) {
  for (const Part& inner : part.parts) add_views(inner, copies, layout, sum);
  for (const Part& element : part.element) add_views(element, copies * (part.size / element.size), layout, sum);
  const std::optional<ViewShape> shape = is_view_type(part.type) ? view_shape(unqualified(part.type)) : std::nullopt;
  const bool is_container = starts_with(unqualified(part.type), "Kokkos::") && !part.is_array() && part.size > 16;
  if (!shape && is_container && part.parts.empty()) sum.in_containers += copies * part.size;
  if (!shape) return;
  ViewShape unmanaged = *shape;
  unmanaged.is_unmanaged = true;
  const std::uint64_t saved = view_size(*shape, layout) - view_size(unmanaged, layout);
  sum.views += copies;
  sum.bytes += copies * part.size;
  sum.as_pointers += copies * sizeof(void*);
  sum.as_unmanaged += copies * (part.size - std::min(saved, part.size));
}

}  // namespace

ViewBytes view_bytes(const Site& site, const Part& functor) {
  ViewBytes sum;
  add_views(functor, 1, own_view_layout(site, {site.backend, site.kokkos_version}), sum);
  return sum;
}

}  // namespace kstat
