// The gaps of the transfers that a host build leaves out.
#include "driving/drive.hpp"
#include "harness/gaps.hpp"

namespace kstat::test {
namespace {

const std::string mirror_fence = "fence Kokkos::create_mirror_view_and_copy:";

// With `is_watched` false, it is as a build whose hook is older, or missing.
void record_step(const std::string& database, const std::string& body, bool is_watched) {
  const std::string init = is_watched ? "init" : "init 20211015 unhooked";
  must(driver(init + "; repeat 5 { push step; work a 24 9; " + body + "; pop }; finalize"), with_library(database));
}

TEST_CASE_FIXTURE(Scratch, "a host run that no hook watched has a gap, which is a warning if it has a DualView") {
  record_step("watched.db", "allocate Host DualView::modified_flags 8", true);
  record_step("dual.db", "allocate Host DualView::modified_flags 8", false);
  record_step("plain.db", "fence f", false);
  record_step("gpu.db", "allocate Host DualView::modified_flags 8; begin 0 b 33554433; end 0", false);
  check_strict_gap(check_step("dual.db", "dual.db"), "step-transfers");
  check_noted_gap(check_step("plain.db", "plain.db"), "step-possible-transfers");
  CHECK(contains(must(kstat({"steps", "dual.db"})).out, "Not checked: the transfers that a host build leaves out"));
  for (const char* name : {"step-transfers", "step-possible-transfers"}) {
    check_no_gap(check_step("watched.db", "watched.db"), name);
    CHECK(severity_of_gap(check_step("gpu.db", "gpu.db"), name).empty());
  }
}

TEST_CASE_FIXTURE(Scratch, "a transfer that only one run could show is no gain, but another copy is") {
  record_step("blind.db", "copy Host x Host y 8", false);
  record_step("seen.db", "copy Host x Host y 8; sync u 80", true);
  record_step("more.db", "copy Host x Host y 8; copy Host x Host z 8; sync u 80", true);
  record_step("none.db", "copy Host x Host y 8", true);
  check_strict_gap(check_step("seen.db", "blind.db"), "step-transfers");
  check_no_gap(check_step("none.db", "blind.db"), "step-transfers");
  CHECK(run(kstat(check_step("more.db", "blind.db"))).status == 1);
  CHECK(run(kstat(check_step("seen.db", "none.db"))).status == 1);
}

TEST_CASE_FIXTURE(Scratch, "a baseline of format 2 could show no hidden transfer") {
  record_step("old.db", "fence f", true);
  must({"sqlite3", "old.db", "UPDATE runs SET first_format = 2"});
  record_step("new.db", "fence f; sync u 80", true);
  check_strict_gap(check_step("new.db", "old.db"), "step-transfers");
}

TEST_CASE_FIXTURE(Scratch, "a transfer that only its fence shows has no size, and nor has the step's total") {
  record_step("app.db", "copy Host x Host y 8;" + mirror_fence, false);
  const std::string text = must(kstat({"steps", "app.db"})).out;
  CHECK(contains(text, "2 copies and 0 allocations"));
  CHECK(contains(text, ": 1 copy of unknown size."));
  CHECK(rows_with(json_rows({"steps", "app.db"}, "totals"), "kind", "copy").at(0).at("bytes_per_step").empty());
}

}  // namespace
}  // namespace kstat::test
