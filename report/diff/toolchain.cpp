#include "diff/toolchain.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "support/text.hpp"

namespace kstat {

Toolchain toolchain_of(const Side& side) {
  if (side.lock != nullptr) return {side.lock->compilers, side.lock->kokkos_versions};
  std::set<std::string_view> compilers;
  std::set<Version> versions;
  for (const KernelRow& row : side.rows) {
    if (row.site != nullptr && !row.site->compiler.empty()) compilers.insert(row.site->compiler);
    const auto version = row.site != nullptr && row.site->kokkos_version ? row.site->kokkos_version : row.run_version;
    if (version) versions.insert(*version);
  }
  Toolchain toolchain;
  for (const std::string_view compiler : compilers) toolchain.compilers.insert(printable(compiler));
  for (const Version version : versions) toolchain.kokkos_versions.insert(version_text(version));
  return toolchain;
}

std::string toolchain_change(const Side& before, const Side& after) {
  const Toolchain then = toolchain_of(before);
  const Toolchain now = toolchain_of(after);
  const auto includes = [](const auto& all, const auto& some) {
    return std::includes(all.begin(), all.end(), some.begin(), some.end());
  };
  std::vector<std::string> changes;
  for (const auto& [what, names] :
       {std::pair("the compiler", &Toolchain::compilers), {"Kokkos", &Toolchain::kokkos_versions}}) {
    // One side may have a host run beside its GPU build.
    if (includes(then.*names, now.*names) || includes(now.*names, then.*names)) continue;
    changes.push_back(
        fmt::format("{} changed from {} to {}", what, fmt::join(then.*names, " and "), fmt::join(now.*names, " and ")));
  }
  return fmt::to_string(fmt::join(changes, ", and "));
}

}  // namespace kstat
