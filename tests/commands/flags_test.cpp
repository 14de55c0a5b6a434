#include <doctest/doctest.h>

#include <filesystem>

#include "harness/files.hpp"
#include "harness/process.hpp"

namespace kstat::test {
namespace {

TEST_CASE("flags prints one option that names the hook") {
  const Result result = must(kstat({"flags"}));
  CHECK(result.out == "-include " + build_path("include/kstat/hook.hpp") + "\n");
  CHECK(result.err.empty());
}

TEST_CASE("a kstat that was copied without its prefix says what is missing") {
  const Scratch scratch;
  std::filesystem::create_directory("bin");
  std::filesystem::copy_file(build_path("bin/kstat"), "bin/kstat");
  const Result result = run({"bin/kstat", "flags"});
  CHECK(result.status == 2);
  CHECK(result.out.empty());
  CHECK(contains(result.err, scratch.path("include/kstat/hook.hpp") + " is missing"));
}

}  // namespace
}  // namespace kstat::test
