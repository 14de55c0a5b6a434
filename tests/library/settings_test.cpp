#include <doctest/doctest.h>

#include "driving/drive.hpp"

using namespace kstat;
using namespace kstat::test;

TEST_CASE_FIXTURE(Scratch, "a mistyped value gets one line with the valid ones, and the default") {
  for (const auto& [variable, valid] : {std::pair{"KSTAT_MODE=fats", "off, fast or full"},
                                        {"KSTAT_FENCE=2", "0 or 1"},
                                        {"KOKKOS_TOOLS_GLOBALFENCES=maybe", "0 or 1"},
                                        {"KSTAT_FLUSH=10s", "seconds"},
                                        {"KSTAT_FLUSH=-1", "seconds"},
                                        {"KSTAT_FLUSH=.", "seconds"},
                                        {"KSTAT_FLUSH=1,5", "seconds"},
                                        {"KSTAT_FLUSH=99999999999999999999", "seconds"}}) {
    const Recording saved = record("launch a", {variable}, 1);
    CHECK(contains(saved.said[0], std::string("kstat: ") + variable));
    CHECK(contains(saved.said[0], valid));
    CHECK(saved.launches() == 1);
    CHECK(saved.run().fenced == false);
    std::filesystem::remove("app.db");
  }
}

TEST_CASE_FIXTURE(Scratch, "a value with a line break or an escape is still one plain line") {
  CHECK(contains(record("launch a", {"KSTAT_MODE=a\nb\x1b[2J"}, 1).said[0], "a\\nb\\x1b[2J"));
}

TEST_CASE_FIXTURE(Scratch, "letter case and outer spaces don't matter, and an empty value is the default") {
  CHECK(record("launch a", {"KSTAT_MODE= Fast\t", "KSTAT_FENCE= TRUE ", "KSTAT_FLUSH= 999999999.5 "}).run().fenced ==
        true);
  std::filesystem::remove("app.db");
  CHECK(record("launch a", {"KSTAT_MODE=", "KSTAT_FENCE= ", "KSTAT_FLUSH="}).run().fenced == false);
}

TEST_CASE_FIXTURE(Scratch, "KSTAT_MODE=off records and writes nothing") {
  CHECK(run_script("own a; init; push r; launch a 24; create 0 s; start 0; fork { own a }; pop; finalize",
                   {"KSTAT_MODE= OFF"})
            .empty());
  CHECK(files_in().empty());
}

TEST_CASE_FIXTURE(Scratch, "Kokkos is asked to fence by KSTAT_FENCE, else by KOKKOS_TOOLS_GLOBALFENCES") {
  for (const auto& [variables, fenced] : {std::pair{Words{}, false},
                                          {Words{"KSTAT_FENCE=1"}, true},
                                          {Words{"KOKKOS_TOOLS_GLOBALFENCES=1"}, true},
                                          {Words{"KOKKOS_TOOLS_GLOBALFENCES=1", "KSTAT_FENCE=0"}, false}}) {
    CHECK(record_kokkos({"plain"}, variables).run().fenced == fenced);
    std::filesystem::remove("app.db");
    CHECK(record(fenced ? "fencing 1" : "fencing 0", variables).run().fenced == fenced);
    std::filesystem::remove("app.db");
  }
  CHECK(run_script("init; fencing 0", {"KSTAT_MODE=off", "KSTAT_FENCE=1"}).empty());
}

TEST_CASE_FIXTURE(Scratch, "KSTAT_FLUSH=0 takes no snapshots, and with KSTAT_CONTROL=0 there is no thread") {
  Child child(driver("init; launch a; touch ready; sleep 100000"), recording({"KSTAT_FLUSH=0.0", "KSTAT_CONTROL=0"}));
  wait_until([] { return std::filesystem::exists("ready"); });
  CHECK(files_in("/proc/" + std::to_string(child.pid()) + "/task").size() == 1);
  CHECK(Recording("app.db").oddities() == Counts{{note::saved_no_launch, 1}});
}
