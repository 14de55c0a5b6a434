#include "tool/saving/snapshots.hpp"

#include <doctest/doctest.h>

#include <csignal>
#include <random>
#include <thread>

#include "driving/drive.hpp"

using namespace kstat;
using namespace kstat::test;
using namespace std::chrono_literals;
using kstat::tool::snapshot_gap;

TEST_CASE("the gap between snapshots grows from ten seconds to ten minutes, unless it is set") {
  CHECK(snapshot_gap(std::nullopt, 0, 0) == 10s);
  CHECK(snapshot_gap(std::nullopt, 1, 0) == 20s);
  CHECK(snapshot_gap(std::nullopt, 6, 0) == 10min);
  CHECK(snapshot_gap(std::nullopt, 100'000, 0) == 10min);
  CHECK(snapshot_gap(3s, 50, 0) == 3s);
}

TEST_CASE("processes are staggered, and none waits longer than the setting") {
  std::mt19937_64 random(1);
  std::chrono::milliseconds shortest = 1h;
  std::chrono::milliseconds longest = 0s;
  for (int i = 0; i < 1000; ++i) {
    const std::chrono::milliseconds gap = snapshot_gap(60s, 0, random());
    shortest = std::min(shortest, gap);
    longest = std::max(longest, gap);
  }
  CHECK(shortest >= 45s);
  CHECK(longest <= 60s);
  CHECK(longest - shortest > 10s);
}

TEST_CASE("SIGKILL at a random moment leaves a sound snapshot") {
  std::mt19937 random(2);
  for (int round = 0; round < 10; ++round) {
    const Scratch scratch;
    Child child(driver("init; repeat 1000000000 { repeat 500 { launch k# 24 }; sleep 1 }"),
                recording({"KSTAT_FLUSH=0.001"}));
    wait_for_launches("app.db", 500);
    std::this_thread::sleep_for(std::chrono::microseconds(random() % 30'000));
    kill(child.pid(), SIGKILL);
    CHECK(child.wait().err.empty());
    CHECK(must({"sqlite3", "app.db", "PRAGMA integrity_check"}).out == "ok\n");
    CHECK(Recording("app.db").run().ending == Ending::running);
    CHECK(Recording("app.db").launches("k0") >= 1);
  }
}
