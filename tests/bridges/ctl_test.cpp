#include <doctest/doctest.h>

#include <filesystem>

#include "harness/csv.hpp"
#include "harness/files.hpp"

namespace kstat::test {
namespace {

TEST_CASE_FIXTURE(Scratch, "a profiler hears of a pause and a resume from the shell before the next event") {
  Child job({build_path("tests/library/drivers/library_driver"),
             "init; touch pause; await paused; launch a; touch resume; await resumed; launch b; finalize"},
            with_library("app.db") + Words{"KSTAT_BRIDGES=itt", "INTEL_ITTNOTIFY_GROUPS=all",
                                           "INTEL_LIBITTNOTIFY64=" + build_path("tests/bridges/itt_receiver.so")});
  for (const std::string request : {"pause", "resume"}) {
    wait_until([&] { return std::filesystem::exists(request); });
    must(kstat({"ctl", std::to_string(job.pid()), request}));
    write_file(request + 'd', "");
  }
  CHECK(job.wait().status == 0);
  const std::string heard = read_file("heard.txt");
  CHECK(heard.rfind("pause\nresume\n", 0) == 0);
  CHECK(contains(heard, "push b\n"));
  CHECK_FALSE(contains(heard, "push a\n"));
}

}  // namespace
}  // namespace kstat::test
