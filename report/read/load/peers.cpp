#include "read/load/peers.hpp"

#include <map>
#include <set>

#include "profile/job_notes.hpp"
#include "store/read.hpp"
#include "support/error.hpp"

namespace kstat::load {
namespace {

std::set<std::string> names_in(const std::filesystem::path& folder) {
  std::set<std::string> names;
  std::error_code error;
  for (std::filesystem::directory_iterator entry(folder / ".", error); entry != end(entry); entry.increment(error))
    names.insert(entry->path().filename());
  return names;
}

// Forks are left out, since their parent has counted them.
void note_if_peer(const Profile& profile, Run& run, const std::filesystem::path& file) {
  try {
    for (const auto& [id, peer] : read_profile(file, Timelines::skip).runs) {
      const bool began_meanwhile = peer.start_ns >= run.start_ns && peer.start_ns <= *run.start_ns + *run.duration_ns;
      if (began_meanwhile && profile.runs.count(id) == 0 && peer.note_value(note::forked_from) == 0)
        run.notes[note::unread_peer + file.filename().string()] = note_of_id(id);
    }
  } catch (const Error&) {
    // It is no database of kstat's.
  }
}

}  // namespace

void note_unread_peers(Profile& profile, const std::vector<std::pair<std::filesystem::path, Id>>& files) {
  std::map<std::filesystem::path, std::set<std::string>> unread;
  for (const auto& [file, id] : files) {
    const auto [folder, is_new] = unread.try_emplace(file.parent_path());
    if (is_new) folder->second = names_in(folder->first);
    folder->second.erase(file.filename());
  }
  for (const auto& [file, id] : files) {
    Run& run = profile.runs.at(id);
    if (!run.start_ns || !run.duration_ns || run.is_scan()) continue;
    const std::set<std::string>& names = unread.at(file.parent_path());
    const std::string prefix = file.stem().string() + '.' + run.host + '.';
    for (auto name = names.lower_bound(prefix); name != names.end() && name->rfind(prefix, 0) == 0; ++name)
      note_if_peer(profile, run, file.parent_path() / *name);
  }
}

}  // namespace kstat::load
