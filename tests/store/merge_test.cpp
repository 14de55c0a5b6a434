#include "profile/merge.hpp"

#include <doctest/doctest.h>

#include <algorithm>

#include "random_profile.hpp"

namespace kstat::test {
namespace {

// Merges two at random until one is left, which reaches every order and grouping.
Profile merged_at_random(std::vector<Profile> profiles, std::mt19937& random) {
  while (profiles.size() > 1) {
    std::shuffle(profiles.begin(), profiles.end(), random);
    merge(profiles.front(), std::move(profiles.back()));
    profiles.pop_back();
  }
  return profiles.front();
}

std::vector<Profile> random_profiles(std::mt19937& random) {
  std::vector<Profile> profiles(2 + random() % 5);
  for (Profile& profile : profiles) profile = random_profile(random);
  return profiles;
}

std::string spelled_run(const Run& run) { return spelled({{}, {}, {{0, run}}, {}}); }

TEST_CASE("merging in any order or grouping, with any file repeated, gives the same profile") {
  std::mt19937 random(2);
  for (int round = 0; round < 100; ++round) {
    std::vector<Profile> profiles = random_profiles(random);
    const std::string first = spelled(merged_at_random(profiles, random));
    for (int again = 0; again < 4; ++again) {
      REQUIRE(spelled(merged_at_random(profiles, random)) == first);
      profiles.push_back(profiles[random() % profiles.size()]);
    }
  }
}

TEST_CASE("a merged profile holds the latest snapshot of each run, and all that its counts refer to") {
  std::mt19937 random(3);
  for (int round = 0; round < 100; ++round) {
    const std::vector<Profile> profiles = random_profiles(random);
    std::map<Id, Run> latest;
    for (const Profile& profile : profiles) {
      for (const auto& [id, run] : profile.runs) {
        if (latest.count(id) == 0 || run.duration_ns > latest[id].duration_ns) latest[id] = run;
      }
    }
    const Profile merged = merged_at_random(profiles, random);
    REQUIRE(merged.runs.size() == latest.size());
    for (const auto& [id, run] : latest) {
      REQUIRE(spelled_run(merged.runs.at(id)) == spelled_run(run));
      for (const Count& count : run.counts) REQUIRE_NOTHROW(merged.site_of(merged.kernels.at(count.kernel)));
    }
  }
}

TEST_CASE("merge tells how many runs were in both") {
  Profile profile = Sample(1).profile;
  CHECK(merge(profile, Sample(2).profile) == 0);
  CHECK(merge(profile, Sample(1).profile) == 1);
  CHECK(merge(profile, profile) == 2);
}

TEST_CASE("of two scans of copies of one binary, the same one stays in either order") {
  Sample a;
  Sample b;
  b.run().executable.path = "/copy/app";
  Profile ab = a.profile;
  merge(ab, b.profile);
  merge(b.profile, a.profile);
  CHECK(spelled(ab) == spelled(b.profile));
}

}  // namespace
}  // namespace kstat::test
