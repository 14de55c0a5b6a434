#include "samples.hpp"

#include <doctest/doctest.h>

#include "harness/files.hpp"
#include "read/device/fat_binary.hpp"
#include "read/device/kernels.hpp"

namespace kstat::test {

std::string sample_path(const std::string& name) { return source_path("tests/device/samples/" + name); }
std::string sample(const std::string& name) { return read_file(sample_path(name)); }

std::vector<std::string> images_in(std::string_view fat_binary) {
  std::vector<std::string> images;
  binary::for_each_image(fat_binary, [&](const binary::Image& image) {
    if (image.is_first) images.emplace_back(image.bytes);
  });
  return images;
}

Sizes sizes_in(std::string_view image) {
  Sizes sizes;
  for (const device::DeviceKernel& kernel : device::kernels_in(image)) {
    if (kernel.argument_size) CHECK(*kernel.argument_size > 0);
    sizes.emplace(kernel.name, kernel.argument_size.value_or(0));
  }
  return sizes;
}

}  // namespace kstat::test
