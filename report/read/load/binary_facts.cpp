#include "read/load/binary_facts.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "read/binary/contents.hpp"
#include "read/binary/host_symbols.hpp"
#include "read/binary/records.hpp"
#include "read/binary/tunings.hpp"
#include "read/dwarf/layouts.hpp"
#include "read/elf/mapped_file.hpp"

namespace kstat::load {
namespace {

// A site's ID is a hash of its record and that record's address, so the same ID in the same build is the same site.
void add_linkages(Profile& profile, const Module& module, device::Deadline deadline) {
  const binary::MappedFile file(module.path);
  binary::Contents contents =
      binary::read_contents({file.bytes(), module.path, false, device::disassembler_in_path(deadline)});
  if (contents.build_id != module.build_id) return;
  if (!profile.runs.empty()) {
    Run& run = profile.runs.begin()->second;
    binary::note_tunings(contents.tunings, run);
    contents.host_accesses.insert(run.host_accesses.begin(), run.host_accesses.end());
    run.host_accesses.assign(contents.host_accesses.begin(), contents.host_accesses.end());
    if (contents.has_unread_host_code) run.notes[note::unread_host_code] = 1;
  }
  for (binary::FoundKernel& found : contents.kernels) {
    if (!profile.sites.contains(found.site_id)) continue;
    Site& site = profile.sites.at(found.site_id);
    if (site.source != Source::record || site.module.build_id != module.build_id) continue;
    site.linkage = std::move(found.site.linkage);
    site.mechanism = found.site.mechanism;
    site.flags = found.site.flags;
    site.untuned_mechanism = found.site.untuned_mechanism;
    if (found.site.closure_size) site.closure_size = found.site.closure_size;
    if (!found.device_code.empty()) profile.device_code[found.site_id] = std::move(found.device_code);
  }
}

// A run hears nothing of a graph's launches, so only its binaries can say that there may be some.
void note_graphs(Profile& profile) {
  std::map<std::pair<std::string, std::string>, bool> known;
  const auto has_graphs = [&](const Module& module) {
    const auto [entry, is_new] = known.try_emplace({module.path, module.build_id});
    try {
      if (!is_new) return entry->second;
      const binary::MappedFile file(module.path);
      const binary::ElfFile elf = binary::read_elf(file.bytes());
      return entry->second = elf.build_id() == module.build_id && binary::has_graph_nodes(elf);
    } catch (const std::exception&) {
      return false;
    }
  };
  IdMap<bool> by_kernel;
  const auto is_beside_graphs = [&](const Count& count) {
    const auto [entry, is_new] = by_kernel.try_emplace(count.kernel);
    if (!is_new) return entry->second;
    const Site* const site = profile.site_of(profile.kernels.at(count.kernel));
    return entry->second = site != nullptr && has_graphs(site->module);
  };
  for (auto& [id, run] : profile.runs) {
    if (run.is_scan() || run.notes.count(note::has_graphs) != 0) continue;
    if (has_graphs(run.executable) || std::any_of(run.counts.begin(), run.counts.end(), is_beside_graphs))
      run.notes[note::has_graphs] = 1;
  }
}

// More time, or a disassembler, may be there now.
bool lacks_reads(const Profile& profile, Id site) {
  const auto all = profile.device_code.find(site);
  return all != profile.device_code.end() &&
         std::any_of(all->second.begin(), all->second.end(), [](const DeviceCode& code) {
           return code.reads.reading != Reading::done && code.reads.reading <= Reading::disassembler_failed;
         });
}

// Each of these returns false if the time ran out.
bool add_linkages(Profile& profile, const dwarf::DebugSearch& search, bool tries_reads_again = false) {
  std::set<std::pair<std::string, std::string>> modules;
  for (const auto& [id, site] : profile.sites) {
    if (site.record_offset && (site.linkage.route == Route::unknown || (tries_reads_again && lacks_reads(profile, id))))
      modules.emplace(site.module.path, site.module.build_id);
  }
  for (const auto& [path, build_id] : modules) {
    if (search.deadline && std::chrono::steady_clock::now() > *search.deadline) return false;
    try {
      add_linkages(profile, Module{path, build_id}, search.deadline);
    } catch (const std::exception&) {
      continue;
    }
  }
  return true;
}

void add_lines_of_host_kernels(Profile& profile) {
  for (auto& [id, run] : profile.runs) {
    for (HostAccess& access : run.host_accesses) {
      const auto layout =
          access.site && !access.source.line ? profile.layouts.find(*access.site) : profile.layouts.end();
      if (layout != profile.layouts.end()) access.source = {layout->second.file, layout->second.line};
    }
  }
}

// Of several objects with the same kernel, the first counts, as it does in a scan.
void add_record_offsets(Profile& profile, const std::string& archive) {
  const binary::MappedFile file(archive);
  if (!binary::is_archive(file.bytes())) return;
  for (const binary::ArchiveMember& member : binary::read_archive(file.bytes())) {
    if (!binary::is_elf(member.bytes)) continue;
    const auto start = static_cast<std::uint64_t>(member.bytes.data() - file.bytes().data());
    binary::Contents contents;
    binary::add_records(binary::read_elf(member.bytes), {member.bytes, archive}, contents);
    for (const binary::FoundKernel& found : contents.kernels) {
      if (!profile.sites.contains(found.site_id)) continue;
      Site& site = profile.sites.at(found.site_id);
      if (!site.record_offset && site.module.path == archive)
        site.record_offset = start + found.site.record_offset.value_or(0);
    }
  }
}

// A scan does not note where in an archive a record lies.
void add_record_offsets(Profile& profile) {
  std::set<std::string> archives;
  for (const auto& [id, site] : profile.sites) {
    if (site.source == Source::record && !site.record_offset) archives.insert(site.module.path);
  }
  for (const std::string& archive : archives) {
    try {
      add_record_offsets(profile, archive);
    } catch (const std::exception&) {
      continue;  // It has moved or changed since the scan.
    }
  }
}

bool add_layouts(Profile& profile, const dwarf::DebugSearch& search) {
  add_record_offsets(profile);
  std::map<std::pair<std::string, std::string>, std::map<Id, const Site*>> by_module;
  for (const auto& [id, site] : profile.sites) {
    const auto known = profile.layouts.find(id);
    if (known != profile.layouts.end() && known->second.from_debug_info) continue;
    if (!site.record_offset) continue;
    by_module[{site.module.path, site.module.build_id}].emplace(id, &site);
  }
  for (const auto& [module, sites] : by_module) {
    try {
      dwarf::LayoutsRead reading = dwarf::read_layouts(module.first, sites, search);
      for (auto& [id, layout] : reading.layouts) profile.layouts[id] = std::move(layout);
      if (reading.ran_out_of_time) return false;
    } catch (const std::exception&) {
      continue;  // `kstat explain` gives the reason to whoever wants these members.
    }
  }
  add_lines_of_host_kernels(profile);
  return true;
}

}  // namespace

void add_binary_facts(Profile& profile) {
  note_graphs(profile);
  add_linkages(profile, dwarf::DebugSearch{});
  add_layouts(profile, {});
}

void add_missing_reads(Profile& profile) { add_linkages(profile, {}, true); }

bool add_binary_facts_within(Profile& profile, std::chrono::milliseconds limit) {
  const dwarf::DebugSearch search{{}, std::chrono::steady_clock::now() + limit};
  note_graphs(profile);
  return add_linkages(profile, search) && add_layouts(profile, search);
}

}  // namespace kstat::load
