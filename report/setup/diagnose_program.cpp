#include <algorithm>

#include "model/summary/notices.hpp"
#include "read/binary/libraries.hpp"
#include "read/binary/scan.hpp"
#include "read/elf/bytes.hpp"
#include "read/elf/elf_file.hpp"
#include "read/elf/mapped_file.hpp"
#include "render/units.hpp"
#include "setup/diagnosis.hpp"

namespace kstat {
namespace {

Diagnosis of_hook(const Profile& profile) {
  const auto records =
      static_cast<std::uint64_t>(std::count_if(profile.sites.begin(), profile.sites.end(),
                                               [](const auto& site) { return site.second.source == Source::record; }));
  if (const std::optional<Version> version = unknown_kokkos(profile)) {
    return {"the hook does not know Kokkos " + version_text(*version) +
                (records == 0 ? ", and recorded nothing" : ", so mechanisms are estimates"),
            "It knows Kokkos " + known_kokkos_versions() +
                ". Look for a later kstat; counts and times are right meanwhile."};
  }
  if (records != 0) return {"the hook made " + render::counted(records, "record")};
  return {"it has no record of the hook, so functors' sizes will be unknown",
          how_to_hook + std::string(" The hook needs C++17.")};
}

// Kokkos holds the names of the variables that it reads, and with libdl its message for a tool that does not load.
Diagnosis of_kokkos(const std::vector<std::string>& files, const Profile& profile) {
  for (const std::string& path : files) {
    const binary::MappedFile file(path);
    const auto holds = [&](std::string_view text) {
      return binary::search(file.bytes(), text) != std::string_view::npos;
    };
    if (!holds("KOKKOS_DISABLE_WARNINGS") || !holds("KOKKOS_PROFILE_LIBRARY")) continue;
    if (!holds("Unable to load KokkosP library")) {
      return {"the Kokkos in " + path + " was built without libdl, and loads no tool",
              "Build it with -DKokkos_ENABLE_LIBDL=ON, or link libkstat.so and register kstat::event_set()."};
    }
    if (!holds("KOKKOS_TOOLS_LIBS") && !environment("KOKKOS_TOOLS_LIBS").empty() &&
        environment("KOKKOS_PROFILE_LIBRARY").empty()) {
      return {"the Kokkos in " + path + " is too old to read KOKKOS_TOOLS_LIBS",
              "Set KOKKOS_PROFILE_LIBRARY, or use kstat run."};
    }
    return {"the Kokkos in " + path + " can load tools"};
  }
  const auto is_own = [](const auto& site) { return site.second.is_outside_kokkos(); };
  if (!profile.sites.empty() && std::all_of(profile.sites.begin(), profile.sites.end(), is_own)) {
    return {"it reports its launches with kstat::launch, and needs no Kokkos"};
  }
  return {"there is no Kokkos in it, or in the libraries that it links",
          "If it loads Kokkos later, as Python does, give doctor that library."};
}

bool is_static(const std::string& path, const binary::Libraries& libraries) {
  const binary::MappedFile file(path);
  if (!binary::is_elf(file.bytes()) || libraries.found.size() > 1 || !libraries.missing.empty()) return false;
  const binary::ElfFile elf = binary::read_elf(file.bytes());
  return elf.is_linked && elf.section(".interp") == nullptr;
}

}  // namespace

std::vector<Diagnosis> diagnose_program(const std::string& path) {
  const Profile profile = binary::scan({path}, {});
  binary::Libraries libraries = binary::libraries_of(path);
  libraries.found.insert(libraries.found.begin(), path);
  std::vector<Diagnosis> all;
  all.reserve(libraries.missing.size() + 2);
  for (const std::string& name : libraries.missing) {
    all.push_back({name + " is not found", "Load its module, or add its folder to LD_LIBRARY_PATH."});
  }
  if (is_static(path, libraries)) {
    all.push_back({"it is linked with -static, so kstat's library cannot run in it, and will record nothing",
                   "Link it without -static. Its libraries, Kokkos too, may stay static. kstat scan works as it is."});
  }
  all.push_back(of_hook(profile));
  all.push_back(of_kokkos(libraries.found, profile));
  return all;
}

}  // namespace kstat
