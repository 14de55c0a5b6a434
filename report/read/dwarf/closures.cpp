#include "read/dwarf/closures.hpp"

#include <algorithm>
#include <array>

#include "classify/type_text.hpp"
#include "profile/limits.hpp"
#include "read/dwarf/debug_info.hpp"

namespace kstat::dwarf {
namespace {

std::optional<Die> first_type_argument(const Die& owner) {
  for (const Die entry : owner) {
    if (entry.tag() == DW_TAG_template_type_parameter) return entry.type();
  }
  return std::nullopt;
}

// GCC leaves out the arguments of a template that has a declaration without their names, as the hook's are.
std::optional<Die> functor_in(const Die& wrapper) {
  if (std::optional<Die> argument = first_type_argument(wrapper)) return argument;
  for (const Die entry : wrapper) {
    if (entry.tag() == DW_TAG_member && entry.name().rfind("m_functor", 0) == 0) return entry.type();
  }
  return std::nullopt;
}

bool wraps_functor(const Die& type) {
  constexpr std::array names{"Parallel", "CombinedFunctorReducer<", "CombinedReductionFunctorWrapper<",
                             "CudaFunctorAdapter<"};
  return std::any_of(names.begin(), names.end(), [&](const char* name) { return starts_with(type.name(), name); });
}

std::optional<Die> driver_of(Die function) {
  for (const unsigned link : {DW_AT_abstract_origin, DW_AT_specification}) {
    if (first_type_argument(function)) break;
    function = function.reference(link).value_or(function);
  }
  return first_type_argument(function);
}

TypeShape functor_shape(const Die& driver, Types& types) {
  std::optional<Die> functor = driver;
  // A user's class may have a name like a driver's, but only the outermost is one.
  for (int depth = 0; functor && depth < 3; ++depth) {
    const std::optional<Die> type = types.definition(functor);
    if (!type || !wraps_functor(*type) || (depth > 0 && starts_with(type->name(), "Parallel"))) break;
    functor = functor_in(*type);
  }
  return functor ? types.shape(functor) : TypeShape{};
}

}  // namespace

std::map<std::uint64_t, ClosureType> read_closures(const std::filesystem::path& binary,
                                                   const std::vector<std::uint64_t>& places) {
  std::map<std::uint64_t, ClosureType> found;
  const auto describe = [&](std::size_t i, const Die& function, DebugInfo& info) {
    const std::optional<Die> driver = driver_of(function);
    const std::optional<std::uint64_t> size = driver ? info.types.shape(driver).size : std::nullopt;
    if (!driver || size.value_or(0) == 0 || size >= impossible_size) return;
    found[places[i]].size = size;
    const TypeShape shape = functor_shape(*driver, info.types);
    if (shape.size && shape.size <= size)
      found[places[i]] = {size, shape.size, shape.align <= size ? shape.align : std::nullopt};
  };
  for_each_function_at(binary, {places.begin(), places.end()}, Namespaces::of_kokkos, describe);
  return found;
}

}  // namespace kstat::dwarf
