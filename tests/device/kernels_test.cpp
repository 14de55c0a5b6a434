#include <doctest/doctest.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <random>
#include <string>
#include <string_view>
#include <vector>

#include "fuzzing/parsers.hpp"
#include "harness/files.hpp"
#include "read/elf/elf_file.hpp"
#include "samples.hpp"
#include "samples/arguments.hpp"

namespace kstat::test {
namespace {

std::string image_of(const std::string& name) {
  const std::vector<std::string> images = images_in(sample(name));
  REQUIRE(images.size() == 1);
  return images.front();
}

// The kernels of kernels.cu. The kinds of image differ on those with two parameters.
Sizes expected(std::uint64_t takes_two, std::uint64_t takes_pointer) {
  return {{"takes_nothing", 0},
          {"takes_small", sizeof(Small)},
          {"takes_large", sizeof(Large)},
          {"takes_number", sizeof(float)},
          {"takes_two", takes_two},
          {"takes_pointer", takes_pointer},
          {"_Z7mangledI5SmallEvT_", sizeof(Small)}};
}

// An AMD code object whose note starts with other bytes.
std::string with_note(const std::string& start) {
  std::string image = image_of("amd.bin");
  const std::string_view note = binary::read_elf(image).note("AMDGPU", 32).value_or("");
  REQUIRE(note.size() > start.size());
  return image.replace(static_cast<std::size_t>(note.data() - image.data()), start.size(), start);
}

TEST_CASE("a cubin gives each kernel with the size of all its parameters, and no device function") {
  for (const std::string name : {"cubin.bin", "cubin-rdc-lz4.bin", "cubin-zstd.bin"}) {
    CAPTURE(name);
    const std::string image = image_of(name);
    CHECK(contains(image, "no_kernel"));
    CHECK(sizes_in(image) == expected(sizeof(Small) + sizeof(Range), sizeof(int*) + sizeof(Small)));
  }
}

TEST_CASE("PTX and AMD code give each kernel with the size of a first parameter by value, and no device function") {
  for (const std::string name : {"ptx.bin", "ptx-rdc-lz4.bin", "ptx-zstd.bin", "amd.bin"}) {
    CAPTURE(name);
    const std::string image = image_of(name);
    CHECK(contains(image, "no_kernel"));
    CHECK(sizes_in(image) == expected(sizeof(Small), 0));
  }
}

TEST_CASE("a static kernel that was linked with -fgpu-rdc keeps the suffix of its name") {
  std::vector<std::uint64_t> sizes;
  for (const auto& [name, size] : sizes_in(image_of("hip-rdc.bin"))) {
    CHECK(contains(name, ".intern."));
    CHECK_FALSE(contains(name, ".kd"));
    sizes.push_back(size);
  }
  std::sort(sizes.begin(), sizes.end());
  CHECK(sizes == std::vector<std::uint64_t>{0, 0, sizeof(Small) + sizeof(Range), sizeof(Large) + sizeof(Range)});
}

TEST_CASE("PTX that only mentions or declares a kernel does not list it") {
  CHECK(sizes_in("// .entry in_comment() {\n"
                 ".file 1 \"a .entry in_string\"\n"
                 ".extern .entry elsewhere(.param .b8 p[8]);\n"
                 ".visible .entry later(.param .b8 p[8]);\n"
                 ".weak .entry bare\n.maxntid 128, 1, 1\n{ ret; }\n"
                 ".entry words(.param .align 4 .b32 p[3], .param .b8 q[5]) { ret; }\n"
                 ".entry too_large(.param .b64 p[2305843009213693953]) { ret; }\n"
                 ".entry cut_short(.param .b8 p[8") == Sizes{{"bare", 0}, {"words", 12}, {"too_large", 0}});
}

TEST_CASE("a file for the host has no kernels of its own") { CHECK(sizes_in(sample("cuda.o")).empty()); }

TEST_CASE("a note that claims billions of values, or nests without end, has no kernels") {
  for (const char kind : {'\xdd', '\xdf', '\xdb', '\xc6'}) {  // An array, a map, a string, and bytes.
    CHECK(sizes_in(with_note(kind + std::string(4, '\xff'))).empty());
  }
  CHECK(sizes_in(with_note(std::string(1000, '\x91'))).empty());
}

TEST_CASE("a damaged note keeps the kernels that come before the damage") {
  std::string image = image_of("amd.bin");
  image.at(image.find("takes_small.kd") - 1) = '\xc1';  // No value starts with this.
  CHECK(sizes_in(image) == Sizes{{"takes_nothing", 0}});
}

TEST_CASE("random damage to an image loses kernels at most") {
  for (const std::string name : {"cubin.bin", "cubin-zstd.bin", "ptx.bin", "amd.bin"}) {
    CAPTURE(name);
    const std::string image = image_of(name);
    const std::size_t whole = sizes_in(image).size();
    std::mt19937 random(1);
    int losses = 0;
    for (int round = 0; round < 500; ++round) {
      const std::string text = mutated(image, random);
      const std::vector<char> bytes(text.begin(), text.end());  // With no spare room, so ASan sees a read past the end.
      const std::size_t found = sizes_in({bytes.data(), bytes.size()}).size();
      REQUIRE(found <= whole);
      losses += found < whole ? 1 : 0;
    }
    CHECK(losses > 0);
  }
}

}  // namespace
}  // namespace kstat::test
