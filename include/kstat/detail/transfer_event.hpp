// What the hook tells kstat's library about copies that only a GPU build would make.
#ifndef KSTAT_DETAIL_TRANSFER_EVENT_HPP
#define KSTAT_DETAIL_TRANSFER_EVENT_HPP

namespace kstat::detail {

// Users' binaries hold these numbers, so none ever changes.
enum class TransferEvent : unsigned char {
  watching = 0,   // This build reports such copies.
  sync_host = 1,  // Of a DualView whose other side was modified.
  sync_device = 2,
  sync = 3,  // The same, where a space stood for one of the sides.
  unclear_sync = 4,
  begin_mirror = 5,  // Of create_mirror_view_and_copy. These calls nest, and only the outermost counts.
  begin_unclear_mirror = 6,
  end_mirror = 7
};

}  // namespace kstat::detail

#endif
