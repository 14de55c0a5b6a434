#include "tune/header_file.hpp"

#include "frontend/command.hpp"
#include "frontend/whole_file.hpp"
#include "read/csv/text_file.hpp"
#include "support/error.hpp"
#include "support/process.hpp"
#include "support/text.hpp"

namespace kstat {

namespace fs = std::filesystem;

namespace {

void require_own(const fs::path& backup) {
  std::error_code ignored;
  if (!fs::exists(backup, ignored)) return;
  const std::string text = input::read_bytes(backup);
  if (text.empty() || is_written_by_tune(text)) return;
  throw Error(backup.string() + ": not a file of kstat tune's, which needs that name during a search; rename it");
}

}  // namespace

void require_tuning_header(const std::string& path) {
  std::error_code ignored;
  if (!fs::exists(path, ignored)) {
    throw Error(path + ": no such file; kstat tune -o " + shell_quoted(path) + " writes an empty tuning header");
  }
  const auto kind = fs::is_regular_file(path, ignored) ? kind_of_header(input::read_bytes(path)) : std::nullopt;
  if (!kind) throw Error(path + ": not a tuning header; kstat tune writes one");
  if (kind == HeaderKind::trial && environment(trial_variable).empty()) {
    notify(path + ": one trial of a search that has not ended; any earlier header is in " + path + ".earlier");
  }
}

HeaderFile::HeaderFile(const std::string& path) : path_(fs::weakly_canonical(fs::absolute(path))), backup_(path_) {
  backup_ += ".earlier";
  std::error_code ignored;
  if (!fs::exists(path_, ignored)) return;
  const bool is_file = fs::is_regular_file(path_, ignored);
  earlier_ = is_file ? input::read_bytes(path_) : "";
  if (!is_file || (!earlier_->empty() && !is_written_by_tune(*earlier_))) {
    throw Error(path + ": not a tuning header as kstat tune wrote it, and -o would overwrite it; choose another name");
  }
  if (kind_of_header(*earlier_) != HeaderKind::trial) return;
  require_own(backup_);
  earlier_ = fs::exists(backup_, ignored) ? input::read_bytes(backup_) : header_text({});
  write_whole_file(path_, *earlier_);
  fs::remove(backup_, ignored);
  notify(path + ": a search was killed, so the header from before it was put back");
}

// The earlier header is written anew, not renamed back, so that a build sees a change.
HeaderFile::~HeaderFile() {
  if (!written_) return;
  try {
    if (!is_kept_ && earlier_) write_whole_file(path_, *earlier_);
    if (!is_kept_ && !earlier_) fs::remove(path_);
    if (has_backup_) fs::remove(backup_);
  } catch (const std::exception& error) {
    notify(error.what() + (earlier_ ? "; the earlier header is in " + backup_.string() : ""));
  }
}

void HeaderFile::write(const Tuning& tuning, HeaderKind kind) {
  const std::string text = header_text(tuning, kind);
  if (text == (written_ ? written_ : earlier_)) return;
  if (kind == HeaderKind::trial && earlier_ && !written_) {
    require_own(backup_);
    write_whole_file(backup_, *earlier_);
    has_backup_ = true;
  }
  // A trial that becomes the result needs no further build.
  const bool is_built = written_ == header_text(tuning, HeaderKind::trial);
  const fs::file_time_type time = is_built ? fs::last_write_time(path_) : fs::file_time_type();
  write_whole_file(path_, text);
  if (is_built) fs::last_write_time(path_, time);
  written_ = text;
}

void HeaderFile::keep() { is_kept_ = true; }

bool HeaderFile::replaces_other() const {
  return earlier_ && written_ && !earlier_->empty() && earlier_ != written_ && earlier_ != header_text({});
}

}  // namespace kstat
