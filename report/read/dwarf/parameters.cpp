#include "read/dwarf/parameters.hpp"

#include "read/dwarf/debug_info.hpp"

namespace kstat::dwarf {

std::vector<std::optional<Layout>> read_parameters(const std::filesystem::path& binary,
                                                   const std::vector<KernelFunction>& kernels) {
  std::vector<std::optional<std::uint64_t>> places;
  places.reserve(kernels.size());
  for (const KernelFunction& kernel : kernels) places.push_back(kernel.place);
  std::vector<std::optional<Layout>> layouts(kernels.size());
  for_each_function_at(binary, places, Namespaces::all, [&](std::size_t i, const Die& function, DebugInfo& info) {
    const Die origin = function.reference(DW_AT_abstract_origin).value_or(function);
    layouts[i] = info.members.layout_of_parameters(origin, kernels[i].size);
  });
  return layouts;
}

}  // namespace kstat::dwarf
