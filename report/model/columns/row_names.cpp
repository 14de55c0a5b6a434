#include "model/columns/row_names.hpp"

#include <fmt/format.h>

#include <map>

#include "profile/ids.hpp"
#include "render/units.hpp"

namespace kstat {

std::string folded_name(std::uint64_t kernels, std::uint64_t affected) {
  return fmt::format("[{} of Kokkos's own{}; --kokkos-kernels lists them]", render::grouped(kernels),
                     affected != 0 ? ", " + render::grouped(affected) + " on constant or global memory" : "");
}

std::vector<std::string> distinct_names(const std::vector<const KernelRow*>& shown, const std::vector<KernelRow>& all) {
  std::map<std::pair<std::string_view, std::string_view>, int> namesakes;
  for (const KernelRow* row : shown) namesakes[{row->program, row->name}] = 0;
  for (const KernelRow& row : all) {
    if (const auto found = namesakes.find({row.program, row.name}); found != namesakes.end()) ++found->second;
  }
  std::vector<std::string> names;
  names.reserve(shown.size());
  for (const KernelRow* row : shown) {
    const bool is_ambiguous = namesakes.at({row->program, row->name}) > 1;
    names.push_back(row->name + (is_ambiguous ? " #" + id_text(row->id).substr(0, 6) : ""));
  }
  return names;
}

}  // namespace kstat
