#include <doctest/doctest.h>

#include "harness/files.hpp"
#include "random_profile.hpp"
#include "store/read.hpp"
#include "support/error.hpp"

namespace kstat::test {
namespace {

Profile round_trip(const Profile& profile) {
  save(profile, "app.db");
  return read_profile("app.db");
}

TEST_CASE("any profile reads back as it was written") {
  const Scratch scratch;
  std::mt19937 random(1);
  for (int round = 0; round < 200; ++round) {
    const Profile profile = random_profile(random);
    REQUIRE(spelled(round_trip(profile)) == spelled(profile));
  }
}

TEST_CASE("any number of counts and events reads back, in each of several runs") {
  const Scratch scratch;
  Sample sample;
  sample.launch("a", host_site(8), 1);
  const Run first = sample.run();
  for (std::uint64_t rows = 0; rows < 70; ++rows) {
    Run& run = sample.profile.runs[100 + rows] = first;
    run.counts.clear();
    for (std::uint64_t i = 0; i < rows; ++i) {
      run.counts.push_back({first.counts.at(0).kernel, no_region, i + 1, i % 3 == 0 ? std::optional(i) : std::nullopt});
      run.events.push_back({EventKind::kernel, false, false, 0, first.counts.at(0).kernel, i, rows, std::nullopt});
    }
  }
  const Profile back = round_trip(sample.profile);
  CHECK(spelled(back) == spelled(sample.profile));
  CHECK(sql("app.db", "SELECT count(*), sum(start_ns), sum(duration_ns) FROM events") == "2415|54740|111895\n");
}

TEST_CASE("a label is stored whole, and an empty one stays apart from none") {
  const Scratch scratch;
  for (const std::string& label : {std::string(), std::string("a\0b", 3), std::string(600'000, '<'), std::string("007"),
                                   std::string("'); DROP TABLE runs; --"), std::string("\xef\xbb\xbf\xff")}) {
    const Profile profile = round_trip(Sample().launch(label, host_site(8, label), 1).profile);
    CHECK(profile.kernels.begin()->second.label == label);
    CHECK(profile.sites.begin()->second.functor_type == label);
  }
}

TEST_CASE("a number too large for SQLite is stored as the largest, and the file stays readable") {
  const Scratch scratch;
  Sample sample;
  sample.launch("a", host_site(8), 3).run().counts.front().total_ns = UINT64_MAX;
  const Count count = round_trip(sample.profile).runs.at(1).counts.at(0);
  CHECK(count.launches == 3);
  CHECK(count.total_ns == std::uint64_t{INT64_MAX});
}

TEST_CASE("a written file is one sound SQLite database that names its format") {
  const Scratch scratch;
  Sample().launch("a", host_site(8), 3).save("app.db");
  CHECK(sql("app.db",
            "PRAGMA integrity_check; PRAGMA foreign_key_check; PRAGMA application_id; PRAGMA user_version;"
            "PRAGMA journal_mode") == "ok\n1263752257\n3\ndelete\n");
  CHECK(files_in() == std::vector<std::string>{"app.db"});
}

}  // namespace
}  // namespace kstat::test
