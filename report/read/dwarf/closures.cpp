#include "read/dwarf/closures.hpp"

#include <algorithm>
#include <array>

#include "classify/type_text.hpp"
#include "profile/limits.hpp"
#include "read/dwarf/debug_file.hpp"
#include "read/dwarf/types.hpp"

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

class ClosureReader {
 public:
  ClosureReader(const DebugFile& file, const std::vector<std::uint64_t>& places,
                std::map<std::uint64_t, ClosureType>& found)
      : units_(file.debug_info(), {}), definitions_(units_, scopes_), found_(found) {
    for (const std::uint64_t place : places) wanted_.emplace(file.address_of(place), place);
  }

  void read() {
    for (std::optional<Die> unit; !wanted_.empty() && (unit = units_.next());) search(*unit, 0);
  }

 private:
  // GCC defines a function at the top of its unit, and Clang inside its namespaces.
  void search(const Die& scope, int depth) {
    for (const Die entry : scope) {
      if (entry.tag() == DW_TAG_namespace && depth < 3 && (depth > 0 || entry.name() == "Kokkos"))
        search(entry, depth + 1);
      if (entry.tag() != DW_TAG_subprogram) continue;
      for (const std::uint64_t address : entry.code_starts()) {
        const auto place = wanted_.find(address);
        if (place == wanted_.end()) continue;
        if (const std::optional<Die> driver = driver_of(entry)) describe(*driver, place->second);
        wanted_.erase(place);
      }
    }
  }

  static std::optional<Die> driver_of(Die function) {
    for (const unsigned link : {DW_AT_abstract_origin, DW_AT_specification}) {
      if (first_type_argument(function)) break;
      function = function.reference(link).value_or(function);
    }
    return first_type_argument(function);
  }

  void describe(const Die& driver, std::uint64_t place) {
    const std::optional<std::uint64_t> size = types_.shape(driver).size;
    if (size.value_or(0) == 0 || size >= impossible_size) return;
    found_[place].size = size;
    std::optional<Die> functor = driver;
    // A user's class may have a name like a driver's, but only the outermost is one.
    for (int depth = 0; functor && depth < 3; ++depth) {
      const std::optional<Die> type = types_.definition(functor);
      if (!type || !wraps_functor(*type) || (depth > 0 && type->name().rfind("Parallel", 0) == 0)) break;
      functor = functor_in(*type);
    }
    const TypeShape shape = functor ? types_.shape(functor) : TypeShape{};
    if (shape.size && shape.size <= size)
      found_[place] = {size, shape.size, shape.align <= size ? shape.align : std::nullopt};
  }

  Units units_;
  Scopes scopes_;
  Definitions definitions_;
  Types types_{definitions_};
  std::map<std::uint64_t, std::uint64_t> wanted_;  // Places by their address in the debug info.
  std::map<std::uint64_t, ClosureType>& found_;
};

}  // namespace

std::map<std::uint64_t, ClosureType> read_closures(const std::filesystem::path& binary,
                                                   const std::vector<std::uint64_t>& places) {
  std::map<std::uint64_t, ClosureType> found;
  try {
    const DebugFile file(binary);
    const std::optional<DebugFile> separate = file.separate_file({});
    const DebugFile& described = separate ? *separate : file;
    if (described.has_debug_info()) ClosureReader(described, places, found).read();
  } catch (const Error&) {
    return found;  // What was read before the damage holds.
  }
  return found;
}

}  // namespace kstat::dwarf
