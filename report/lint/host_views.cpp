#include "lint/host_views.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "model/gaps/kinds.hpp"

namespace kstat {
namespace {

// An older kstat did not follow the host's calls.
bool has_unread_host_code(const Profile& profile) {
  const auto is_for_gpu = [&](const Count& count) {
    const Site* const site = profile.site_of(profile.kernels.at(count.kernel));
    return site != nullptr && site->backend > Backend::host;
  };
  return std::any_of(profile.runs.begin(), profile.runs.end(), [&](const auto& entry) {
    const Run& run = entry.second;
    return run.note_value(note::unread_host_code) != 0 ||
           (run.first_format < 3U && std::any_of(run.counts.begin(), run.counts.end(), is_for_gpu));
  });
}

Fault fault_of(const HostAccess& access) {
  const bool is_sure = access.runs == OnHost::surely;
  return {is_sure,
          fmt::format("{} indexes a View in {}{}. {}", access.function, access.space,
                      access.helper.empty() ? "" : " through " + access.helper,
                      is_sure ? "It runs on the host, where Kokkos aborts at that."
                              : "Kokkos aborts if the host gets there, and kstat cannot tell whether it does.")};
}

}  // namespace

std::vector<std::pair<const HostAccess*, Fault>> views_on_host(const Profile& profile, Gaps& gaps) {
  if (has_unread_host_code(profile)) gaps.add(gap::unread_host_code);
  // An object and the program that was linked from it may differ in what they show. So may a template's instances.
  std::map<std::tuple<std::string_view, std::optional<std::uint64_t>, std::string_view>, const HostAccess*> surest;
  for (const auto& [id, run] : profile.runs) {
    for (const HostAccess& access : run.host_accesses) {
      const auto& [file, line] = access.source;
      const HostAccess*& kept = surest[{file, line, line ? std::string_view() : access.function}];
      if (kept == nullptr || kept->runs < access.runs) kept = &access;
    }
  }
  std::vector<std::pair<const HostAccess*, Fault>> found;
  for (const auto& [place, access] : surest) {
    if (access->runs >= OnHost::likely) {
      found.emplace_back(access, fault_of(*access));
    } else {
      gaps.add(gap::unseen_callers, access->function);
    }
  }
  return found;
}

}  // namespace kstat
