#include "model/match/target.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "classify/captures.hpp"
#include "model/match/matching.hpp"
#include "model/match/pointers.hpp"
#include "profile/ids.hpp"

namespace kstat {
namespace {

// The target's site for each kernel of the profile that has one.
std::map<Id, Id> partners_in(const Profile& profile, const Profile& target) {
  const Side run{"", profile, kernel_rows(profile, {})};
  const Side build{"", target, kernel_rows(target, {})};
  std::map<Id, Id> partners;
  for (const auto& [before, after, is_doubtful, is_renamed] : match_kernels(run, build, Sources::same)) {
    if (before != nullptr && after != nullptr && !is_doubtful && after->site != nullptr) {
      partners.emplace(before->id, *after->kernel->site);
    }
  }
  return partners;
}

// nvcc's wrapper is the captures and a pointer. It may also capture a constant, which at an equal size can only lie in
// a hole. So a hole that the device code may read rules the host's layout out.
std::optional<Layout> as_wrapped(Layout layout, std::uint64_t host_size, const Site& built, const Reads* reads) {
  constexpr std::uint64_t pointer = 8;
  if (built.functor_size != (host_size + pointer - 1) / pointer * pointer + pointer) return std::nullopt;
  layout.members.push_back({0, false, nvcc_pointer_name, "void*", *built.functor_size - pointer, pointer, pointer});
  std::uint64_t end = 0;
  for (const Member& member : layout.members) {
    if (is_lambda_type(member.type)) return std::nullopt;
    if (member.depth != 0) continue;
    const auto is_in_hole = [&](const ReadSpan& span) {
      return span.access == Access::possible ||
             (span.offset < static_cast<std::int64_t>(member.offset) && span.end() > static_cast<std::int64_t>(end));
    };
    if (member.offset > end && (reads == nullptr || std::any_of(reads->spans.begin(), reads->spans.end(), is_in_hole)))
      return std::nullopt;
    end = member.offset + member.size;
  }
  return layout;
}

// nvcc has only the first line of a lambda's statement, and the host build has the lambda's own. Instantiations that
// the run lacks take that line too, unless the statement has several lambdas.
void lend_lines(const Profile& profile, const std::map<Id, Id>& partners, Profile& target) {
  using Line = std::pair<std::string, std::optional<std::uint32_t>>;
  std::map<Id, Line> of_site;
  std::map<Line, std::set<Line>> of_statement;
  for (const auto& [id, site] : partners) {
    const Layout* const host = profile.layout_of(profile.kernels.at(id));
    const auto own = target.layouts.find(site);
    if (host == nullptr || !host->line || own == target.layouts.end() || !own->second.from_debug_info) continue;
    of_site[site] = {host->file, host->line};
    if (own->second.line) of_statement[{own->second.file, own->second.line}].insert(of_site[site]);
  }
  for (auto& [site, layout] : target.layouts) {
    const auto lines = of_statement.find({layout.file, layout.line});
    if (of_site.count(site) != 0) {
      std::tie(layout.file, layout.line) = of_site.at(site);
    } else if (lines != of_statement.end() && lines->second.size() == 1) {
      std::tie(layout.file, layout.line) = *lines->second.begin();
    }
  }
}

// The host's layout is of another class, which only an equal size shows to be laid out alike.
void join_layouts(const Profile& profile, const Kernel& kernel, Profile& target, Id site) {
  const Layout* const host = profile.layout_of(kernel);
  if (host == nullptr) return;
  const Site& built = target.sites.at(site);
  if (const auto own = target.layouts.find(site); own != target.layouts.end() && own->second.from_debug_info) {
    lend_names(*host, own->second);
    return;
  }
  Layout lent = *host;
  lent.is_lent_by_host_build = profile.site_of(kernel)->backend <= Backend::host;
  const std::optional<std::uint64_t> host_size = profile.site_of(kernel)->functor_size;
  const std::vector<DeviceCode>& code = device_code_of(target, site);
  const Reads* const reads = !code.empty() && code.front().reads.are_known() ? &code.front().reads : nullptr;
  if (!is_nvcc_wrapper_type(built.functor_type)) {
    if (built.functor_size == host_size) target.layouts[site] = std::move(lent);
  } else if (std::optional<Layout> wrapped = as_wrapped(std::move(lent), host_size.value_or(0), built, reads)) {
    target.layouts[site] = std::move(*wrapped);
  }
}

// The target's files stand for the program that ran, if that is one.
void add_scans(Profile& profile, Profile& target) {
  std::set<std::string> programs;
  for (const auto& [id, run] : profile.runs) programs.insert(run.program);
  for (auto& [id, run] : target.runs) {
    Run& scan = profile.runs[Hasher().add(note::target).add(id).id()];
    scan.ending = Ending::scanned;
    scan.program = programs.size() == 1 ? *programs.begin() : run.program;
    scan.executable = run.executable;
    scan.kokkos_version = run.kokkos_version;
    scan.first_format = run.first_format;
    if (run.is_scan()) scan.notes = run.notes, scan.source_files = run.source_files;
    scan.host_accesses = run.host_accesses;
    scan.notes[note::target] = 1;
    for (const Count& count : run.counts) {
      Kernel kernel = target.kernels.at(count.kernel);
      kernel.label.reset();
      if (!kernel.site) continue;
      scan.counts.push_back({kernel_id(kernel), no_region, 0, std::nullopt});
      profile.kernels.try_emplace(kernel_id(kernel), kernel);
    }
  }
}

}  // namespace

std::unordered_set<Id> apply_target(Profile& profile, Profile target) {
  std::unordered_set<Id> paired;
  const std::map<Id, Id> partners = partners_in(profile, target);
  lend_lines(profile, partners, target);
  for (const auto& [id, site] : partners) {
    Kernel& kernel = profile.kernels.at(id);
    join_layouts(profile, kernel, target, site);
    const auto built = target.layouts.find(site);
    move_pointers(profile, id, profile.layout_of(kernel), built != target.layouts.end() ? &built->second : nullptr);
    kernel.site = site;
    paired.insert(id);
  }
  add_scans(profile, target);
  for (auto& [id, site] : target.sites) profile.sites[id] = std::move(site);
  for (auto& [id, layout] : target.layouts) profile.layouts[id] = std::move(layout);
  for (auto& [id, code] : target.device_code) profile.device_code[id] = std::move(code);
  return paired;
}

}  // namespace kstat
