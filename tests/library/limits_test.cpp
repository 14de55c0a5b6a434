#include "tool/limits.hpp"

#include <doctest/doctest.h>

#include "driving/drive.hpp"

using namespace kstat;
using namespace kstat::test;
namespace limits = kstat::tool::limits;

namespace {

std::string repeat(std::size_t count, const std::string& block) {
  return "repeat " + std::to_string(count) + " { " + block + " };";
}

}  // namespace

TEST_CASE_FIXTURE(Scratch, "a million labels give exact totals, and the overflow is named") {
  const Recording saved =
      record("launch early 24;" + repeat(1'000'000, "launch step_# 24") + "launch early 24", {"KSTAT_FLUSH=0"}, 1);
  const std::uint64_t past = 1'000'001 - limits::labels;
  CHECK(contains(saved.said[0], "limit on distinct kernels"));
  CHECK(saved.launches() == 1'000'002);
  CHECK(saved.profile.kernels.size() == limits::labels + 1);
  CHECK(saved.launches("early") == 2);
  CHECK(saved.sizes(limits::overflow_label) == std::to_string(past) + "×24");
  CHECK(saved.run().notes == Counts{{note::launches_past_limit, past}});
}

TEST_CASE_FIXTURE(Scratch, "labels that are too long together are counted under one, which the report names") {
  const Recording saved =
      record(repeat(3, "launch " + std::to_string(limits::label_bytes + 1) + "*# 24") + "launch a", {}, 1);
  CHECK(saved.launches_by_region() == Counts{{std::string(":") + limits::overflow_label, 3}, {":a", 1}});
  const std::string report = must(kstat::test::kstat({"report", "app.db", "--all-gaps"})).out;
  CHECK(contains(report, limits::overflow_label));
  CHECK(contains(report, "3 launches past kstat's limit"));
}

TEST_CASE_FIXTURE(Scratch, "past the limit on pairs of kernel and region, totals are exact") {
  const std::size_t regions = limits::counters / 512 + 2;
  const Recording saved = record(repeat(regions, "push r#;" + repeat(512, "launch k#") + "pop"), {"KSTAT_FLUSH=0"}, 1);
  CHECK(saved.launches() == regions * 512);
  CHECK(saved.run().counts.size() == limits::counters + 1);
  CHECK(saved.run().notes == Counts{{note::launches_past_limit, 1024}});
}

TEST_CASE_FIXTURE(Scratch, "past the limit on regions, launches count in the region outside and pops still match") {
  const Recording saved = record("push main;" + repeat(limits::regions + 9, "push r#; pop") +
                                     "push new; push deeper; launch a; pop; pop; push r0; launch b; pop; pop; launch c",
                                 {}, 1);
  CHECK(contains(saved.said[0], "limit on regions"));
  CHECK(saved.launches_by_region() == Counts{{"main:a", 1}, {"main/r0:b", 1}, {":c", 1}});
  CHECK(saved.run().regions.size() == limits::regions);
  CHECK(saved.run().notes == Counts{{note::regions_past_limit, 12}});
}

TEST_CASE_FIXTURE(Scratch, "pushes that are never popped stop at the limit") {
  const Recording saved = record(repeat(limits::regions + 5, "push step") + "launch a", {}, 1);
  CHECK(saved.launches() == 1);
  CHECK(saved.run().notes == Counts{{note::regions_past_limit, 5}});
  CHECK(contains(must(kstat::test::kstat({"report", "app.db", "--by", "region"})).out, "5 regions past kstat's limit"));
}

TEST_CASE_FIXTURE(Scratch, "a region or section whose name is too long is left out") {
  const std::string name = std::to_string(limits::label_bytes + 1) + "*name";
  const Recording saved = record("push " + name + "; launch a; pop; create 0 " + name + "; start 0; stop 0", {}, 1);
  CHECK(saved.launches_by_region() == Counts{{":a", 1}});
  CHECK(saved.run().notes == Counts{{note::regions_past_limit, 2}});
}

TEST_CASE_FIXTURE(Scratch, "sections count against the limit only until they are destroyed") {
  const Recording saved = record(repeat(limits::regions + 1, "create 0 s; start 0; destroy 0") +
                                     repeat(limits::regions + 3, "create 0 leaked") + "start 0; stop 0",
                                 {}, 1);
  CHECK(saved.region("s").entries == limits::regions + 1);
  CHECK(saved.run().notes == Counts{{note::regions_past_limit, 3}});
}

TEST_CASE_FIXTURE(Scratch, "past the limit on launches in progress, the oldest are counted but not timed") {
  const std::size_t count = limits::open_launches + 44;
  const Recording saved = record(repeat(count, "begin # a; mark # 24") + repeat(count, "end #"), {}, 1);
  CHECK(contains(saved.said[0], "limit on launches in progress"));
  CHECK(saved.sizes("a") == std::to_string(count) + "×24");
  CHECK(saved.run().notes == Counts{{note::untimed_launches, 44}, {note::unknown_ids, 44}});
}
