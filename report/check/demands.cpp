#include "check/demands.hpp"

#include <algorithm>

#include "model/gaps/kinds.hpp"
#include "read/load/input_gaps.hpp"
#include "support/error.hpp"

namespace kstat {

std::set<std::string> architectures_of(const Side& side) {
  std::set<std::string> archs;
  for (const KernelRow& row : side.rows) {
    for (const DeviceCode& code : row.compiled) archs.insert(code.arch);
  }
  return archs;
}

void require_device_code(const Side& side) {
  if (!architectures_of(side).empty()) return;
  for (const KernelRow& row : side.rows) {
    if (row.code == nullptr) continue;
    throw Error(side.name + ": its device code is for " + row.code->arch +
                ", and --rules asks for another vendor's, so registers and stack cannot be checked");
  }
  throw Error(side.name +
              ": no compiled device code, so registers and stack cannot be checked; give a CUDA or HIP build "
              "for a real architecture, or a scan of one by this kstat");
}

void Demands::add(const Demand& demand) {
  const Allowance& limits = demand.limits;
  if (limits.registers || limits.stack_bytes) {
    if (demand.row->compiled.empty()) unknown_resources.insert(demand.row);
    for (const DeviceCode& code : demand.row->compiled) {
      result_.archs.insert(code.arch);
      if ((limits.registers && !code.registers) || (limits.stack_bytes && !code.stack_bytes))
        unknown_resources.insert(demand.row);
    }
  }
  result_.checked.insert(demand.row);
  demands_.push_back(demand);
}

void Demands::count_unlisted(const Side* baseline) {
  const std::uint64_t unlisted = side_.profile.sum_of_note(note::unhooked_kernels);
  const std::uint64_t as_before =
      baseline != nullptr ? std::min(unlisted, baseline->profile.sum_of_note(note::unhooked_kernels)) : 0;
  gaps().add(gap::unhooked, unlisted - as_before);
  gaps().add(gap::never_hooked, as_before);
}

void Demands::count_unchecked(const KernelRow& row, bool needs_hook, bool needs_limit) {
  const auto is_in = [&](const auto& rows) { return rows.count(&row) != 0; };
  if (row.lacks_hook() && !is_in(exempt)) {
    if (is_in(never_hooked)) {
      if (!is_in(result_.checked)) gaps().add(gap::never_hooked);
    } else if (row.site == nullptr || needs_hook || is_in(once_hooked)) {
      gaps().add(gap::unhooked);
    }
  } else if (!is_in(result_.checked) && needs_limit && (goes_to_gpu(row) || row.lacks_hook())) {
    gaps().add(gap::no_limit);
  }
}

void Demands::judge(const Side* baseline, bool has_limits) {
  const auto order = [](const Demand& demand) {
    const KernelRow& row = *demand.row;
    return std::tuple(~row.placement.closure_size.value_or(0), std::string_view(row.name), row.id);
  };
  std::stable_sort(demands_.begin(), demands_.end(),
                   [&](const Demand& a, const Demand& b) { return order(a) < order(b); });
  std::vector<CheckFinding> findings;
  add_size_findings(demands_, findings);
  add_resource_findings(demands_, findings);
  Rows failed;
  Rows borderline;
  for (const Finding& finding : findings) {
    if (finding.fails) failed.insert(finding.row);
    if (finding.severity == Severity::note) borderline.insert(finding.row);
  }
  result_.findings.insert(result_.findings.end(), findings.begin(), findings.end());

  // The unhooked kernels are counted again, to leave out those that failed, are exempt or never had the hook.
  gaps().remove(gap::unhooked);
  count_unlisted(baseline);
  const bool needs_hook = is_hooked_gpu_build(side_.rows);
  for (const KernelRow& row : side_.rows) {
    const auto is_in = [&](const auto& rows) { return rows.count(&row) != 0; };
    if (row.is_kokkos_own()) continue;
    if (is_in(unknown_resources)) gaps().add(gap::unknown_resources);
    if (is_in(failed)) continue;
    if (is_in(borderline)) gaps().add(gap::too_near);
    count_unchecked(row, needs_hook, baseline == nullptr && has_limits);
  }
}

}  // namespace kstat
