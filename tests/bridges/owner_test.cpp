// Here because it needs root, as the bridges' tests do.
#include <doctest/doctest.h>

#include <filesystem>

#include "harness/csv.hpp"
#include "harness/files.hpp"

namespace kstat::test {
namespace {

TEST_CASE_FIXTURE(Scratch, "only a job's owner can steer it") {
  Child job({build_path("tests/library/drivers/library_driver"), "init; touch 1; await 2; launch a 24; finalize"},
            with_library("app.db"));
  wait_until([] { return std::filesystem::exists("1"); });
  std::filesystem::copy_file(build_path("bin/kstat"), "kstat");
  must({"chmod", "a+rx", ".", "kstat"});
  const Result result =
      run({"setpriv", "--reuid=nobody", "--clear-groups", "./kstat", "ctl", std::to_string(job.pid()), "pause"});
  CHECK(result.status == 2);
  CHECK(contains(result.err, "only its owner may steer it"));
  write_file("2", "");
  CHECK(job.wait().status == 0);
  CHECK(labelled(exported({"app.db"}), "a").at("launches") == "1");
}

}  // namespace
}  // namespace kstat::test
