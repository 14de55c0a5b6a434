#include "read/device/fat_binary.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <cstddef>
#include <string>
#include <vector>

#include "fuzzing/parsers.hpp"
#include "harness/files.hpp"
#include "harness/process.hpp"
#include "samples.hpp"

namespace kstat::test {
namespace {

const Words nvcc_files{"cubin.bin", "cubin-rdc-lz4.bin", "cubin-zstd.bin",
                       "ptx.bin",   "ptx-rdc-lz4.bin",   "ptx-zstd.bin"};
const Words compressed_bundles{"amd-zlib-1.bin", "amd-zlib-2.bin", "amd-zlib-3.bin",
                               "amd-zstd-1.bin", "amd-zstd-2.bin", "amd-zstd-3.bin"};
const Words fat_binaries = compressed_bundles + nvcc_files + Words{"amd.bin"};

TEST_CASE("a sample is compressed just if its name says so") {
  for (const std::string& name : fat_binaries) {
    CAPTURE(name);
    const std::string bytes = sample(name);
    CHECK(contains(bytes, images_in(bytes).at(0)) != contains(name, "-"));
  }
}

TEST_CASE("a compressed bundle of any version and method holds the kernels of the plain one") {
  const Sizes plain = sizes_in(images_in(sample("amd.bin")).at(0));
  REQUIRE_FALSE(plain.empty());
  for (const std::string& name : compressed_bundles) {
    CAPTURE(name);
    const std::string bytes = sample(name);
    CHECK(bytes.at(4) == name.at(name.find('.') - 1) - '0');
    CHECK(sizes_in(images_in(bytes).at(0)) == plain);
  }
}

TEST_CASE("a bundle that names another method than it used is passed over") {
  for (const char method : {'\1', '\2'}) {
    std::string bytes = sample("amd-zlib-2.bin");
    bytes.at(6) = method;
    CHECK(images_in(bytes + sample("ptx.bin")) == images_in(sample("ptx.bin")));
  }
}

TEST_CASE("each container of a linked file gives one image, with or without padding") {
  for (const std::size_t padding : {0U, 13U}) {
    std::string section;
    std::vector<std::string> images;
    for (const std::string& name : fat_binaries) {
      section += sample(name) + std::string(padding, '\0');
      images.push_back(images_in(sample(name)).at(0));
    }
    const bool are_same = images_in(section) == images;
    CHECK(are_same);
  }
}

TEST_CASE("each kind of GPU object has one section of device code") {
  for (const std::string name : {"cuda.o", "hip.o", "hip-rdc.o"}) {
    CAPTURE(name);
    const std::string bytes = sample(name);
    const std::vector<binary::Section> sections = binary::read_elf(bytes).sections;
    CHECK(std::count_if(sections.begin(), sections.end(), binary::is_device_code) == 1);
  }
}

TEST_CASE("a container that is cut short gives no image") {
  for (const std::string& name : fat_binaries) {
    CAPTURE(name);
    const std::string bytes = sample(name);
    for (std::size_t size = 0; size < bytes.size(); size += 1 + size / 32) {
      REQUIRE(images_in(bytes.substr(0, size)).empty());
    }
  }
}

TEST_CASE("containers and objects with random damage are read or refused") {
  for (const std::string& name : fat_binaries) {
    CAPTURE(name);
    CHECK(changed_results("device-code", sample(name), 300) > 0);
  }
  for (const std::string name : {"cuda.o", "hip.o"}) {
    CAPTURE(name);
    CHECK(changed_results("binary", sample(name), 300) > 0);
  }
}

}  // namespace
}  // namespace kstat::test
