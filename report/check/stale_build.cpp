#include "check/stale_build.hpp"

#include <filesystem>

#include "frontend/source_file.hpp"
#include "model/gaps/kinds.hpp"

namespace kstat {

Gap edits_since_build(const std::vector<KernelRow>& rows) {
  std::set<std::pair<std::string_view, std::string_view>> built;
  for (const KernelRow& row : rows) {
    if (row.layout != nullptr && row.site != nullptr) built.emplace(row.layout->file, row.site->module.path);
  }
  Gap edits{.kind = &gap::stale_build};
  for (const auto& [source, binary] : built) {
    if (was_edited_since(source, binary)) edits.names.push_back(std::filesystem::path(source).filename());
  }
  return edits;
}

}  // namespace kstat
