#include "model/summary/heading.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>

#include "render/units.hpp"

namespace kstat {
namespace {

using render::counted;

std::string listed(const std::set<std::string>& names, std::string_view noun) {
  return names.size() > 3 ? counted(names.size(), noun) : fmt::to_string(fmt::join(names, ", "));
}

std::string describe_kokkos(const Profile& profile, const std::vector<KernelRow>& rows) {
  std::set<Version> versions;
  std::set<std::string> spaces;
  for (const auto& [id, run] : profile.runs) {
    if (run.kokkos_version) versions.insert(*run.kokkos_version);
  }
  for (const KernelRow& row : rows) {
    if (row.site != nullptr && row.site->kokkos_version) versions.insert(*row.site->kokkos_version);
    const bool is_kokkos = row.site == nullptr || !row.site->is_always_argument();
    if (is_kokkos && !row.kernel->exec_space.empty()) spaces.insert(row.kernel->exec_space);
  }
  if (versions.empty() && spaces.empty()) return {};
  std::set<std::string> numbers;
  for (const Version version : versions) numbers.insert(version_text(version));
  std::string text = "Kokkos";
  if (!numbers.empty()) text += ' ' + listed(numbers, "version");
  if (!spaces.empty()) text += ' ' + listed(spaces, "space");
  return text;
}

// A rule set is named only where it is not that of the kernel's own Kokkos version.
std::string describe_target(const std::vector<KernelRow>& rows) {
  std::set<std::string_view> exact;
  std::set<std::string_view> estimated;
  std::set<std::string> archs;
  for (const KernelRow& row : rows) {
    const RuleSet* const rules = row.placement.rules;
    const Evidence evidence = row.placement.evidence;
    if (evidence == Evidence::none || row.placement.mechanism == Mechanism::host) continue;
    if (evidence == Evidence::exact) {
      exact.insert(backend_title(row.site->backend));
      if (row.code != nullptr) archs.insert(row.code->arch);
    } else {
      const std::optional<Version> version = row.site->kokkos_version;
      const bool is_own = version && rules == &rules_for(rules->backend, version);
      estimated.insert(is_own ? backend_title(rules->backend) : rules->name);
    }
  }
  if (exact.empty()) return estimated.empty() ? "" : fmt::format("estimate for {}", fmt::join(estimated, ", "));
  return fmt::format("exact for {}{}{}", fmt::join(exact, ", "),
                     archs.empty() ? "" : " (" + listed(archs, "architecture") + ")",
                     estimated.empty() ? "" : ", some estimates");
}

}  // namespace

std::string heading(const Profile& profile, const std::vector<KernelRow>& rows) {
  std::set<std::string> programs;
  std::uint64_t processes = 0;
  for (const auto& [id, run] : profile.runs) {
    programs.insert(run.program);
    processes += run.is_scan() ? 0U : 1U;
  }
  std::string size = counted(rows.size(), "kernel");
  size += processes == 0 ? ", not run" : ", " + counted(totals_of(rows).launches.value_or(0), "launch");

  std::string text = listed(programs, "program");
  for (const std::string& part : {processes > 1 ? counted(processes, "process") : "", describe_kokkos(profile, rows),
                                  size, describe_target(rows)}) {
    if (!part.empty()) text += " · " + part;
  }
  return text;
}

std::string named_heading(const Side& side) {
  if (side.lock != nullptr) return fmt::format("{} ({})", side.name, counted(side.rows.size(), "kernel"));
  return fmt::format("{} ({})", side.name, heading(side.profile, side.rows));
}

}  // namespace kstat
