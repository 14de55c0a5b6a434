#include <doctest/doctest.h>

#include <algorithm>
#include <set>

#include "harness/profiles.hpp"
#include "model/match/changes.hpp"

namespace kstat::test {
namespace {

// Lambdas of one function, as Clang names them, with these sizes.
Profile lambdas(const std::vector<std::uint64_t>& sizes, std::size_t first_line) {
  Sample sample;
  for (std::size_t i = 0; i < sizes.size(); ++i) {
    const std::string type = "(lambda at app.cpp:" + std::to_string(first_line + 3 * i) + ":9)";
    sample.launch(type, host_site(sizes[i], type), 1);
  }
  return sample.profile;
}

TEST_CASE("a tagged kernel with no label is matched where only one build has the hook") {
  Site site = host_site(64, "Force");
  site.work_tag = "Pairs";
  const Profile before = Sample().launch("5Force/5Pairs", std::nullopt, 1).profile;
  const Profile after = Sample().launch("5Force/5Pairs", site, 1).profile;
  const Side old_side{"old", before, kernel_rows(before, {})};
  const Side new_side{"new", after, kernel_rows(after, {})};
  const std::vector<KernelChange> changes = diff(old_side, new_side);
  REQUIRE(changes.size() == 1);
  CHECK(changes[0].change == Change::unknown);
}

TEST_CASE("among any number of lambdas whose lines moved, an insertion and a growth are found as that") {
  std::mt19937 random(1);
  for (int round = 0; round < 200; ++round) {
    std::vector<std::uint64_t> sizes(2 + random() % 150);
    for (std::uint64_t& size : sizes) size = 16 * (2 + random() % 40);
    const Profile before = lambdas(sizes, 10);
    sizes[random() % sizes.size()] += 8;
    sizes.insert(sizes.begin() + static_cast<std::ptrdiff_t>(random() % sizes.size()), 1);
    const Profile after = lambdas(sizes, 10 + random() % 50);

    const Side old_side{"old", before, kernel_rows(before, {})};
    Side new_side{"new", after, kernel_rows(after, {})};
    std::shuffle(new_side.rows.begin(), new_side.rows.end(), random);
    std::multiset<std::string> listed;
    const std::vector<KernelChange> changes = diff(old_side, new_side);
    for (const KernelChange& change : changes) {
      if (change.is_listed())
        listed.insert(std::string(word(change.change)) + std::to_string(change.growth().value_or(0)));
    }
    CAPTURE(round);
    CHECK(changes.size() == sizes.size());
    CHECK(listed == std::multiset<std::string>{"grown8", "new0"});
  }
}

}  // namespace
}  // namespace kstat::test
