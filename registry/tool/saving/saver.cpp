#include "tool/saving/saver.hpp"

#include <utility>

#include "support/error.hpp"
#include "tool/say.hpp"

namespace kstat::tool {

Saver::Saver(const std::string& pattern, Process process, std::uint64_t start_ns)
    : process_(std::move(process)), start_ns_(start_ns) {
  // Worked out now, since the program may change directory.
  fallbacks_ = fallback_paths(process_);
  try {
    output_.emplace(output_path(pattern, process_), process_, start_ns_, notify);
    retire_higher_ranks(pattern, process_, start_ns_, notify);
  } catch (const Error& error) {
    fall_back(error.what(), nullptr);
  }
}

void Saver::fall_back(const std::string& cause, const Profile* profile) {
  for (const std::filesystem::path& path : fallbacks_) {
    if (output_ && output_->path() == path) continue;
    try {
      Output output(path, process_, start_ns_, notify);
      if (profile != nullptr) output.save(*profile);
      output_ = std::move(output);
      return say(cause + "; saving to " + output_->path().string() + " instead");
    } catch (const Error&) {
      // The first cause is the one that the user can act on.
    }
  }
  say(cause + "; no other place can be written either");
}

bool Saver::save(const Profile& profile, bool is_last) {
  if (!output_) return false;
  try {
    output_->save(profile);
    return true;
  } catch (const Error& error) {
    if (is_last) fall_back(error.what(), &profile);
    if (!is_last && !std::exchange(said_failure_, true)) say(error.what(), "; will try again");
    return false;
  }
}

}  // namespace kstat::tool
