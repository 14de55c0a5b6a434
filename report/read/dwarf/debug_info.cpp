#include "read/dwarf/debug_info.hpp"

namespace kstat::dwarf {
namespace {

// GCC defines a function at the top of its unit, and Clang inside its namespaces.
template <class Visit>
void visit_functions(const Die& scope, int depth, Namespaces namespaces, const Visit& visit) {
  for (const Die entry : scope) {
    if (entry.tag() == DW_TAG_subprogram) visit(entry);
    if (entry.tag() != DW_TAG_namespace) continue;
    const bool is_searched =
        namespaces == Namespaces::all ? depth < deepest : depth < 3 && (depth > 0 || entry.name() == "Kokkos");
    if (is_searched) visit_functions(entry, depth + 1, namespaces, visit);
  }
}

}  // namespace

void for_each_function_at(const std::filesystem::path& binary, const std::vector<std::optional<std::uint64_t>>& places,
                          Namespaces namespaces, const VisitFunction& visit) {
  if (places.empty()) return;
  try {
    const DebugFile file(binary);
    const std::optional<DebugFile> separate = file.separate_file({});
    const DebugFile& described = separate ? *separate : file;
    if (!described.has_debug_info()) return;
    DebugInfo info(described, std::nullopt);
    std::map<std::uint64_t, std::size_t> wanted;  // By their address in the debug info.
    for (std::size_t i = 0; i < places.size(); ++i) {
      if (places[i]) wanted.emplace(described.address_of(*places[i]), i);
    }
    for (std::optional<Die> unit; !wanted.empty() && (unit = info.units.next());) {
      visit_functions(*unit, 0, namespaces, [&](const Die& function) {
        for (const auto& [address, end] : function.code_ranges()) {
          if (const auto found = wanted.extract(address)) visit(found.mapped(), function, info);
        }
      });
    }
  } catch (const Error&) {
    return;  // What was read before the damage holds.
  }
}

}  // namespace kstat::dwarf
