#include "read/dwarf/layouts.hpp"

#include <fmt/format.h>

#include "profile/record.hpp"
#include "read/dwarf/debug_file.hpp"
#include "read/dwarf/site_reader.hpp"
#include "read/elf/elf_file.hpp"
#include "read/elf/mapped_file.hpp"
#include "read/elf/memory_file.hpp"

namespace kstat::dwarf {
namespace {

namespace fs = std::filesystem;

constexpr const char* kernel_has_moved = "not the build that was recorded (the kernel is not where it was)";

bool holds_record(const DebugFile& file, const Site& site) {
  const std::optional<Site> found = decode_record(file.bytes_at(site.record_offset.value_or(0)));
  return found && (!found->closure_size || found->closure_size == site.closure_size) &&
         std::tie(found->functor_type, found->functor_size, found->work_tag) ==
             std::tie(site.functor_type, site.functor_size, site.work_tag);
}

// Without a build ID, the records themselves are the evidence.
void check_build(const DebugFile& file, const std::map<Id, const Site*>& sites) {
  const std::string found = file.build_id();
  for (const auto& [id, site] : sites) {
    const std::string& wanted = site->module.build_id;
    if (found != wanted) {
      throw Error(fmt::format("{}: not the build that was recorded (its build ID is {}, not {})", file.path().string(),
                              found.empty() ? "missing" : found, wanted.empty() ? "missing" : wanted));
    }
    if (wanted.empty() && !holds_record(file, *site)) {
      throw Error(file.path().string() + ": " + kernel_has_moved);
    }
  }
}

DebugFile opened(const fs::path& copy, const fs::path& name, const std::map<Id, const Site*>& sites) {
  try {
    DebugFile file(copy, name);
    check_build(file, sites);
    return file;
  } catch (const Error& error) {
    throw WrongBinary(error.what());
  }
}

LayoutsRead read_file(const DebugFile& file, const std::map<Id, const Site*>& sites, const DebugSearch& search) {
  const std::optional<DebugFile> separate = file.separate_file(search.debug_folders);
  const DebugFile& described = separate ? *separate : file;

  LayoutsRead reading;
  if (described.has_debug_info()) {
    reading = read_sites(described, sites, search.deadline);
  } else {
    for (const auto& [id, site] : sites) {
      reading.failures[id] =
          "it has no debug info. Build it with $(kstat flags --debug) and record it again, or give the folder of its "
          "debug file with --debug-dir";
    }
  }
  for (auto& [id, failure] : reading.failures) failure.insert(0, described.path().string() + ": ");
  return reading;
}

// Copies of the sites whose records lie in these bytes of their file, with offsets that count from `start`.
std::map<Id, Site> sites_within(const std::map<Id, const Site*>& sites, std::uint64_t start, std::uint64_t size) {
  std::map<Id, Site> within;
  for (const auto& [id, site] : sites) {
    const std::uint64_t offset = site->record_offset.value_or(0) - start;
    if (offset < size) within.emplace(id, *site).first->second.record_offset = offset;
  }
  return within;
}

LayoutsRead read_objects(const fs::path& archive, const std::map<Id, const Site*>& sites, const DebugSearch& search) {
  const binary::MappedFile file(archive);
  LayoutsRead reading;
  for (const binary::ArchiveMember& member : binary::read_archive(file.bytes())) {
    const auto start = static_cast<std::uint64_t>(member.bytes.data() - file.bytes().data());
    const std::map<Id, Site> own = sites_within(sites, start, member.bytes.size());
    if (own.empty()) continue;
    std::map<Id, const Site*> wanted;
    for (const auto& [id, site] : own) wanted.emplace(id, &site);
    const File copy = binary::in_memory_file(member.bytes);
    const std::string name = fmt::format("{}({})", archive.string(), member.name);
    LayoutsRead part = read_file(opened(binary::path_of_descriptor(copy.descriptor()), name, wanted), wanted, search);
    reading.layouts.merge(part.layouts);
    reading.failures.merge(part.failures);
    reading.ran_out_of_time = part.ran_out_of_time;
    if (reading.ran_out_of_time) return reading;
  }
  for (const auto& [id, site] : sites) {
    if (reading.layouts.count(id) + reading.failures.count(id) == 0) throw Error(kernel_has_moved);
  }
  return reading;
}

bool is_archive(const fs::path& path) {
  try {
    return binary::is_archive(binary::MappedFile(path).bytes());
  } catch (const Error&) {
    return false;
  }
}

}  // namespace

LayoutsRead read_layouts(const fs::path& binary, const std::map<Id, const Site*>& sites, const DebugSearch& search) {
  if (!is_archive(binary)) return read_file(opened(binary, binary, sites), sites, search);
  try {
    return read_objects(binary, sites, search);
  } catch (const WrongBinary&) {
    throw;
  } catch (const Error& error) {
    throw WrongBinary(binary.string() + ": " + error.what());
  }
}

}  // namespace kstat::dwarf
