#include "steps/transfer_sight.hpp"

#include <algorithm>

#include "profile/hidden_transfers.hpp"

namespace kstat {
namespace {

TransferSight::Source source_of_transfers(const Run& run) {
  if (run.first_format < 3U) return TransferSight::Source::none;
  if (run.notes.count(note::no_transfer_events) == 0) return TransferSight::Source::hook;
  return run.hears(OperationKind::fence) ? TransferSight::Source::fences : TransferSight::Source::none;
}

// Each DualView allocates these.
bool makes_dual_views(const Run& run) {
  return std::any_of(run.operations.begin(), run.operations.end(),
                     [](const Operation& one) { return one.name == "DualView::modified_flags"; });
}

}  // namespace

TransferSight transfer_sight(const Profile& profile) {
  TransferSight sight;
  for (const auto& [id, run] : profile.runs) {
    if (run.is_scan()) continue;
    sight.source = std::min(sight.source, source_of_transfers(run));
    sight.has_dual_views = sight.has_dual_views || makes_dual_views(run);
    sight.has_unclear_syncs = sight.has_unclear_syncs || run.notes.count(note::unclear_syncs) != 0;
  }
  return sight;
}

}  // namespace kstat
