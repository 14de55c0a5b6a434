#include "read/dwarf/layouts.hpp"

#include <fmt/format.h>

#include "profile/record.hpp"
#include "read/dwarf/debug_file.hpp"
#include "read/dwarf/site_reader.hpp"

namespace kstat::dwarf {
namespace {

namespace fs = std::filesystem;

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
      throw Error(file.path().string() + ": not the build that was recorded (the kernel is not where it was)");
    }
  }
}

DebugFile opened(const fs::path& binary, const std::map<Id, const Site*>& sites) {
  try {
    DebugFile file(binary);
    check_build(file, sites);
    return file;
  } catch (const Error& error) {
    throw WrongBinary(error.what());
  }
}

}  // namespace

LayoutsRead read_layouts(const fs::path& binary, const std::map<Id, const Site*>& sites, const DebugSearch& search) {
  const DebugFile file = opened(binary, sites);
  const std::optional<DebugFile> separate = file.separate_file(search.debug_folders);
  const DebugFile& described = separate ? *separate : file;

  LayoutsRead reading;
  if (described.has_debug_info()) {
    reading = read_sites(described, sites, search.deadline);
  } else {
    for (const auto& [id, site] : sites) {
      reading.failures[id] =
          "it has no debug info. Build it with -g (CMAKE_BUILD_TYPE=RelWithDebInfo) and record it "
          "again, or give the folder of its debug file with --debug-dir";
    }
  }
  for (auto& [id, failure] : reading.failures) failure.insert(0, described.path().string() + ": ");
  return reading;
}

}  // namespace kstat::dwarf
