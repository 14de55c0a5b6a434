#include <algorithm>
#include <cstdio>
#include <memory>

#include "binary/bytes.hpp"
#include "binary/mapped_file.hpp"
#include "binary/scan.hpp"
#include "commands/diagnosis.hpp"
#include "render/units.hpp"
#include "store/error.hpp"
#include "store/text.hpp"
#include "views/notices.hpp"
#include "views/summary.hpp"

namespace kstat::commands {
namespace {

struct Linked {
  std::vector<std::string> files;  // The program first.
  std::vector<std::string> missing;
};

// Only the system's loader knows where it would look.
Linked linked_files(const std::string& program) {
  Linked linked{{program}, {}};
  const std::string command =
      "LC_ALL=C ldd " + shell_quoted(std::filesystem::absolute(program).string()) + " 2>/dev/null";
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> pipe(popen(command.c_str(), "r"), pclose);
  std::string text;
  for (int byte = 0; pipe && (byte = std::fgetc(pipe.get())) != EOF;) text += static_cast<char>(byte);
  for (const std::string& line : list_of(text, '\n')) {
    const std::size_t arrow = line.find(" => ");
    if (arrow == std::string::npos) continue;
    const std::string target = line.substr(arrow + 4, line.rfind(" (0x") - arrow - 4);
    target == "not found" ? linked.missing.push_back(line.substr(0, arrow)) : linked.files.push_back(target);
  }
  return linked;
}

Diagnosis of_hook(const Profile& profile) {
  const auto records =
      static_cast<std::uint64_t>(std::count_if(profile.sites.begin(), profile.sites.end(),
                                               [](const auto& site) { return site.second.source == Source::record; }));
  if (const std::optional<Version> version = views::unknown_kokkos(profile)) {
    return {"the hook does not know Kokkos " + version_text(*version) +
                (records == 0 ? ", and stood down" : ", so mechanisms are estimates"),
            "It knows Kokkos 3.4 to 5.2. Look for a later kstat; counts and times are right meanwhile."};
  }
  if (records != 0) return {"the hook made " + render::counted(records, "record")};
  return {"it has no record of the hook, so functors' sizes will be unknown",
          views::how_to_hook + std::string(" The hook needs C++17.")};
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

}  // namespace

std::vector<Diagnosis> diagnose_program(const std::string& path) {
  binary::scan({path}, {});  // Refuses what is no binary, before ldd sees it.
  const Linked linked = linked_files(path);
  std::vector<Diagnosis> all;
  all.reserve(linked.missing.size() + 2);
  for (const std::string& name : linked.missing)
    all.push_back({name + " is not found", "Load its module, or add its folder to LD_LIBRARY_PATH."});
  const Profile profile = binary::scan(linked.files, {true});
  all.push_back(of_hook(profile));
  all.push_back(of_kokkos(linked.files, profile));
  return all;
}

}  // namespace kstat::commands
