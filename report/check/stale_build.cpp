#include "check/stale_build.hpp"

#include <filesystem>

#include "model/gaps/kinds.hpp"

namespace kstat {

Gap edits_since_build(const std::vector<KernelRow>& rows) {
  namespace fs = std::filesystem;
  std::set<std::pair<std::string_view, std::string_view>> built;
  for (const KernelRow& row : rows) {
    if (row.layout != nullptr && row.site != nullptr) built.emplace(row.layout->file, row.site->module.path);
  }
  Gap edits{.kind = &gap::stale_build};
  for (const auto& [source, binary] : built) {
    std::error_code no_source;
    std::error_code no_binary;
    const bool is_newer = fs::last_write_time(source, no_source) > fs::last_write_time(binary, no_binary);
    if (is_newer && !no_source && !no_binary) edits.names.push_back(fs::path(source).filename());
  }
  return edits;
}

}  // namespace kstat
