// The file of a tuning header. It is only ever replaced whole, and never left as a trial.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "tune/header.hpp"

namespace kstat {

// A search sets this for its own builds.
inline constexpr const char* trial_variable = "KSTAT_DETAIL_TRIAL";

// Throws an Error that names the file, unless it is a tuning header. It warns of a trial's, outside a search.
void require_tuning_header(const std::string& path);

class HeaderFile {
 public:
  // Throws an Error rather than overwrite another kind of file. It first undoes a search that was killed.
  explicit HeaderFile(const std::string& path);
  HeaderFile(const HeaderFile&) = delete;
  HeaderFile& operator=(const HeaderFile&) = delete;
  // Puts back what was there, unless `keep` was called.
  ~HeaderFile();

  void write(const Tuning& tuning, HeaderKind kind);
  void keep();

  // Whether the earlier header had rules or a threshold, and differs from what was written.
  bool replaces_other() const;

 private:
  std::filesystem::path path_;
  std::filesystem::path backup_;  // Holds the earlier header during a search.
  std::optional<std::string> earlier_;
  std::optional<std::string> written_;
  bool has_backup_ = false;
  bool is_kept_ = false;
};

}  // namespace kstat
