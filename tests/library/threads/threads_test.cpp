// `scripts/test tsan` runs these under ThreadSanitizer, whose reports fail them by their status and their stderr.
#include <doctest/doctest.h>

#include "driving/drive.hpp"

using namespace kstat;
using namespace kstat::test;

namespace {

const Words constant_snapshots{"KSTAT_FLUSH=0.001"};

}  // namespace

TEST_CASE_FIXTURE(Scratch, "host threads that launch at once give exact counts") {
  const Recording saved = record_kokkos({"threads"}, constant_snapshots);
  CHECK(saved.sizes("shared") == "20000×24");
  for (const char* label : {"thread 0", "thread 1", "thread 2", "thread 3"}) CHECK(saved.sizes(label) == "5000×600");
  CHECK(saved.run().regions.size() == 1);
  CHECK(saved.region("work").entries == 20'000);
  CHECK(saved.oddities().empty());
}

TEST_CASE_FIXTURE(Scratch, "snapshots are taken while threads add kernels, regions and sections") {
  const Recording saved = record(
      "await app.db; threads 4 { create # s; start #; repeat 10 { sleep 2; push r#; repeat 100 { launch k# 24; launch "
      "k# };"
      "pop }; destroy # }",
      constant_snapshots);
  CHECK(saved.launches() == 8000);
  CHECK(saved.sizes("k99") == "40×24 40×?");
  CHECK(saved.run().counts.size() == 2000);
  CHECK(saved.region("s").entries == 4);
}

TEST_CASE_FIXTURE(Scratch, "snapshots are taken while threads add to the timeline, pause and flush") {
  const Recording saved = record(
      "threads 4 { create # s; start #; repeat 5 { push r#; repeat 100 { launch k# 24 }; pop; flush; resume }; destroy "
      "# }",
      constant_snapshots + Words{"KSTAT_MODE=full"});
  CHECK(saved.launches() == 2000);
  CHECK(saved.run().events.size() == 2000 + 20 + 4);
}

TEST_CASE_FIXTURE(Scratch, "no snapshot counts a launch twice") {
  Child child(driver("init; threads 2 { repeat 30 { repeat 500 { launch a 24 { launch b } }; sleep 1 } }; await stop"),
              recording(constant_snapshots));
  wait_until([] {
    if (!std::filesystem::exists("app.db")) return false;
    const Recording snapshot("app.db");
    CHECK(snapshot.launches("a") <= 30'000);
    return snapshot.sizes("a") == "30000×24" && snapshot.launches("b") == 30'000;
  });
  write_file("stop", "");
  CHECK(child.wait().err.empty());
}

// The first snapshot has to say that it kept the earlier file, and cannot until the block is over.
TEST_CASE_FIXTURE(Scratch, "no event waits for a snapshot that is stuck") {
  write_file("app.db", "earlier");
  run_script(
      "stderr full { init; await app.db.1; sleep 20; threads 2 { create # s; start #; push r; repeat 500 { launch k# "
      "24 }; pop };"
      "launch last 600 }; finalize",
      constant_snapshots);
  CHECK(Recording("app.db").launches() == 1001);
}

TEST_CASE_FIXTURE(Scratch, "a launch that ends on another thread is counted and timed") {
  const Recording saved = record(
      "begin 0 handed; mark 0 24; sleep 20; threads 1 { end 0 };"
      "threads 1 { begin 1 orphan; mark 1 600 }; sleep 20; end 1",
      constant_snapshots);
  CHECK(saved.sizes("handed") == "1×24");
  CHECK(saved.sizes("orphan") == "1×600");
  CHECK(saved.time_ns("handed") > 19'000'000);
  CHECK(saved.time_ns("orphan") > 19'000'000);
  CHECK(saved.oddities().empty());
}

TEST_CASE_FIXTURE(Scratch, "a thread may go on launching while another ends its earlier launches") {
  const Recording saved = record(
      "repeat 8 { repeat 200 { begin # a; mark # 24 }; detach { repeat 200 { end # }; touch ended };"
      "repeat 500 { launch b }; await ended; remove ended }",
      constant_snapshots);
  CHECK(saved.sizes("a") == "1600×24");
  CHECK(saved.launches("b") == 4000);
  CHECK(saved.oddities().empty());
}

TEST_CASE_FIXTURE(Scratch, "threads that come and go keep their counts, and leave no region open for the next") {
  const Recording saved = record("repeat 50 { threads 3 { launch a; push left; launch b } }", constant_snapshots);
  CHECK(saved.launches_by_region() == Counts{{":a", 150}, {"left:b", 150}});
  CHECK(saved.region("left").left_open);
}

TEST_CASE_FIXTURE(Scratch, "threads may race to be the first to launch outside Kokkos") {
  CHECK(run_script("threads 4 { own mine }").empty());
  CHECK(Recording("app.db").sizes("mine") == "4×24");
}

TEST_CASE_FIXTURE(Scratch, "a program may finalize and exit while a thread still launches") {
  const std::string busy = "init; detach { launch a 24; touch ready; repeat 1000000000 { push r; launch a 24; pop } };";
  SUBCASE("with finalize") { CHECK(run_script(busy + "await ready; finalize", constant_snapshots).empty()); }
  SUBCASE("without") { CHECK(run_script(busy + "await ready", constant_snapshots).empty()); }
  CHECK(Recording("app.db").launches("a") >= 1);
}
