// Copies that a GPU build makes between host and device, and a host build leaves out. A host run stores each as a copy
// in place, whose source is the View and whose destination is one of these names.
#pragma once

#include <algorithm>
#include <array>
#include <string_view>

namespace kstat {

namespace hidden_transfer {
inline constexpr const char* sync_host = "DualView::sync_host";
inline constexpr const char* sync_device = "DualView::sync_device";
inline constexpr const char* sync = "DualView::sync";
inline constexpr const char* mirror = "create_mirror_view_and_copy";
inline constexpr const char* unclear_mirror = "create_mirror_view_and_copy, side unknown";

inline bool is_name(std::string_view name) {
  constexpr std::array all{sync_host, sync_device, sync, mirror, unclear_mirror};
  return std::find(all.begin(), all.end(), name) != all.end();
}
}  // namespace hidden_transfer

namespace note {
inline constexpr const char* no_transfer_events = "no_transfer_events";  // No hook watched for them.
inline constexpr const char* unclear_syncs = "unclear_syncs";            // Of DualViews. They are not counted.
}  // namespace note

}  // namespace kstat
