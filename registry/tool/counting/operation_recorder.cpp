#include "tool/counting/operation_recorder.hpp"

#include <atomic>

#include "profile/hidden_transfers.hpp"

namespace kstat::tool {

void OperationRecorder::hide_transfer(const char* call, const char* label, std::uint64_t bytes,
                                      const Launching& launching) {
  if (bytes == 0) return;
  OperationCounter& copy =
      table_.counter({OperationKind::copy, is_nested(launching), true, no_device, regions_.current(), call, "Host",
                      *label != '\0' ? label : "a View", "Host"});
  has_copied_ = true;
  copy.amounts.add(bytes);
  count(copy, launching);
}

// Whether the fence counts. From 3.5, a create_mirror_view_and_copy with nothing to copy makes one under its own name.
// In a host build, that is all that shows of a transfer where the hook is missing.
bool OperationRecorder::examine(OperationCounter& fence, Device device, const Launching& launching) {
  constexpr std::string_view of_mirror = "Kokkos::create_mirror_view_and_copy";
  static std::atomic<bool> has_gpu{false};
  if (fence.is_tools) return false;
  if (!device.is_host()) has_gpu = true;
  fence.is_plain = has_gpu || std::strncmp(fence.what.name, of_mirror.data(), of_mirror.size()) != 0;
  if (fence.is_plain || open_mirrors_ != 0) return true;
  if (!mirror_backend_) mirror_backend_ = device;
  if (device == *mirror_backend_) hide_transfer(hidden_transfer::mirror, "", unknown_amount, launching);
  return true;
}

// Whether a fence of this instance surely leaves nothing in flight. A GPU's fence need not mind launches on the host,
// which end before they return. An instance that is used only for copies is known by its fences.
bool OperationRecorder::is_only_instance(Device device, const std::vector<Device>& launched_on) noexcept {
  if (!device.instance()) return false;
  const auto is_other = [&](Device other) {
    return !other.is_same_instance(device) && (device.is_synchronous() || !other.is_synchronous());
  };
  if (!device.is_synchronous()) {
    fences_several_ = fences_several_ || is_other(fenced_instance_.value_or(device));
    fenced_instance_ = device;
  }
  return !fences_several_ && !is_other(fenced_instance_.value_or(device)) &&
         std::none_of(launched_on.begin(), launched_on.end(), is_other);
}

}  // namespace kstat::tool
