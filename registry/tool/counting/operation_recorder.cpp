#include "tool/counting/operation_recorder.hpp"

namespace kstat::tool {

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
