#include "tool/saver.hpp"

#include <utility>

#include "store/error.hpp"
#include "tool/say.hpp"

namespace kstat::tool {

Saver::Saver(const std::string& pattern, Process process, std::uint64_t start_ns)
    : process_(std::move(process)), start_ns_(start_ns) {
  // Taken from the back. They are worked out now, since the program may change directory.
  const std::filesystem::path here = output_path(default_output, process_);
  fallbacks_.push_back("/tmp" / here.filename());
  if (!environment("TMPDIR").empty())
    fallbacks_.push_back(here.parent_path() / environment("TMPDIR") / here.filename());
  fallbacks_.push_back(here);
  try {
    output_.emplace(output_path(pattern, process_), process_, start_ns_, notify);
  } catch (const Error& error) {
    fall_back(error.what());
  }
}

bool Saver::fall_back(const std::string& cause) {
  while (!fallbacks_.empty()) {
    const std::filesystem::path path = std::move(fallbacks_.back());
    fallbacks_.pop_back();
    if (output_ && output_->path().parent_path() == path.parent_path()) continue;
    try {
      output_ = Output(path, process_, start_ns_, notify);
      say(cause + "; saving to " + path.string() + " instead");
      return true;
    } catch (const Error&) {
      // The first cause is the one that the user can act on.
    }
  }
  say(cause + "; no other place can be written either");
  return false;
}

void Saver::save(const Profile& profile, bool is_last) {
  while (output_) {
    try {
      output_->save(profile);
      return;
    } catch (const Error& error) {
      if (is_last && fall_back(error.what())) continue;
      if (!is_last && !std::exchange(said_failure_, true)) say(error.what(), "; will try again");
      return;
    }
  }
}

}  // namespace kstat::tool
