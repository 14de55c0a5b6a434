// PTX: the assembly text from which NVIDIA's driver compiles a kernel.
#pragma once

#include <string_view>
#include <vector>

#include "read/device/kernels.hpp"

namespace kstat::device {

std::vector<DeviceKernel> kernels_in_ptx(std::string_view text, std::string_view arch, const ReadRequest& request);

}  // namespace kstat::device
