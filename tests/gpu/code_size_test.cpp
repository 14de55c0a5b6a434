// Follows each piece of advice on the size of code, and compiles the result.
#include <doctest/doctest.h>

#include "harness/csv.hpp"
#include "harness/files.hpp"
#include "harness/toolchain.hpp"

namespace kstat::test {
namespace {

// Two compiled files in one, as a library would have them.
std::string two_files(const std::string& name, const Words& flags) {
  for (const std::string part : {"1", "2"}) {
    write_file(part + ".cu",
               "#define PART " + part + "\n#include \"" + source_path("tests/gpu/programs/sizes.cu") + "\"\n");
    must(with_toolchain("cuda-4.5", Words{"-c", part + ".cu", "-o", part + ".o"} + flags));
  }
  must({"ld", "-r", "1.o", "2.o", "-o", name});
  return name;
}

// The sizes of the kernels' symbols, as readelf has them.
std::uint64_t bytes_by_readelf(const std::string& object) {
  const std::string script =
      R"sh(mkdir "$1.d" && cd "$1.d" && "$0" -xelf all "../$1" >/dev/null && readelf -sW ./*.cubin)sh";
  std::uint64_t sum = 0;
  const std::string cuobjdump = std::string(KSTAT_TOOLCHAINS) + "/cuda-tools/bin/cuobjdump";
  for (const std::string& line : lines_of(must({"sh", "-c", script, cuobjdump, object}).out)) {
    if (!contains(line, " FUNC ") || !contains(line, "smooth")) continue;
    const std::size_t value = line.find(": ") + 2;
    sum += std::stoull(line.substr(line.find(' ', value)));
  }
  return sum;
}

TEST_CASE_FIXTURE(Scratch, "each piece of advice on size makes the code smaller, and then is no longer given") {
  const std::string two_gpus = "-gencode=arch=compute_80,code=sm_80";
  const std::string before = two_files("before.o", {two_gpus});
  const std::uint64_t bytes = bytes_by_readelf(before);
  const std::string advice = must(kstat({"scan", before, "--by", "template"})).out;
  for (const char* by : {"template", "file", "arch"}) {
    std::uint64_t sum = 0;
    for (const Row& row : json_rows({"scan", before, "--by", by}, "groups")) sum += std::stoull(row.at("bytes"));
    CHECK(sum == bytes);
  }

  const auto follow = [&](const char* words, const std::string& after) {
    CAPTURE(after);
    CHECK(contains(advice, words));
    CHECK_FALSE(contains(must(kstat({"scan", after, "--by", "template"})).out, words));
    const std::uint64_t left = bytes_by_readelf(after);
    CHECK(left < bytes * 2 / 3);
    CHECK(json_rows({"diff", before, after, "--by", "template"}, "groups").at(0).at("growth") ==
          '-' + std::to_string(bytes - left));
  };
  follow("Pass a template argument at run time", two_files("run_time.o", {two_gpus, "-DAT_RUN_TIME"}));
  follow("extern template", two_files("once.o", {two_gpus, "-DONCE"}));
  follow("Name only the GPUs that you run on", two_files("one_gpu.o", {}));
}

}  // namespace
}  // namespace kstat::test
