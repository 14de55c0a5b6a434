#include <doctest/doctest.h>

#include <algorithm>

#include "harness/csv.hpp"
#include "harness/files.hpp"
#include "harness/profiles.hpp"

namespace kstat::test {
namespace {

std::vector<Row> study(const Words& arguments) {
  return parse_csv(must(kstat(Words{"study", "--format", "csv"} + arguments)).out);
}

Row figure(std::vector<Row> rows, const Row& wanted) {
  for (const auto& [column, value] : wanted) rows = rows_with(rows, column, value);
  REQUIRE(rows.size() == 1);
  return rows.front();
}

TEST_CASE_FIXTURE(Scratch, "percentiles and shares are those of a plain list of every kernel and launch") {
  std::mt19937 random(1);
  std::map<std::string, std::vector<std::uint64_t>> sizes;
  for (const Id app : {1U, 2U, 3U}) {
    Sample sample(app);
    sample.run().program = "app" + std::to_string(app);
    for (int i = 0; i < 40; ++i) {
      const std::uint64_t size = 8 * (1 + random() % 300);
      const std::uint64_t launches = 1 + random() % 50;
      sample.launch(std::to_string(i), host_site(size), launches);
      sizes["kernels"].push_back(size + 32);  // The overhead of a RangePolicy on CUDA.
      sizes["launches"].insert(sizes["launches"].end(), launches, size + 32);
    }
    sample.save(sample.run().program + ".db");
  }
  const std::vector<Row> all = rows_with(study({".", "--threshold", "1024"}), "application", "[all]");
  for (const std::string weight : {"kernels", "launches"}) {
    std::vector<std::uint64_t>& list = sizes[weight];
    std::sort(list.begin(), list.end());
    for (const std::size_t percent : {25U, 50U, 90U, 99U, 100U}) {
      CHECK(figure(all, {{"weight", weight}, {"percentile", std::to_string(percent)}}).at("bytes") ==
            std::to_string(list[(percent * list.size() + 99) / 100 - 1]));
    }
    const auto below = [&](std::uint64_t limit) {
      return std::lower_bound(list.begin(), list.end(), limit) - list.begin();
    };
    CHECK(figure(all, {{"weight", weight}, {"rules", "own"}, {"mechanism", "argument"}}).at("count") ==
          std::to_string(below(512)));
    CHECK(figure(all, {{"weight", weight}, {"rules", "threshold 1024"}, {"mechanism", "argument"}}).at("count") ==
          std::to_string(below(1024)));
    CHECK(figure(all, {{"weight", weight}, {"bytes_below", "2048"}}).at("count") ==
          std::to_string(below(2048) - below(1024)));
  }
}

TEST_CASE_FIXTURE(Scratch, "the functor-size tool's table is read after other output, with commas in its names") {
  write_file("lulesh.csv",
             "Step 1, done\nsize,count,name\n24,100,F<a, b>\n600,5,G<int, 2, true>\nKokkosP: Finalization\n");
  const std::vector<Row> rows = rows_with(study({"lulesh.csv", "--size", "functor"}), "application", "lulesh.csv");
  CHECK(figure(rows, {{"weight", "launches"}, {"percentile", "95"}}).at("bytes") == "24");
  CHECK(figure(rows, {{"weight", "launches"}, {"percentile", "99"}}).at("bytes") == "600");

  Sample().launch("F<a, b>", host_site(24), 100).launch("=G", host_site(600), 5).save("app.db");
  must(kstat({"export", "app.db", "--format", "functor-size", "-o", "lulesh.csv"}));
  CHECK(rows_with(study({"lulesh.csv", "--size", "functor"}), "application", "lulesh.csv") == rows);
}

TEST_CASE_FIXTURE(Scratch, "a rule file gives other thresholds to study and to report") {
  Sample().launch("a", host_site(600), 1).launch("b", host_site(3000), 1).save("app.db");
  write_file("two.csv", "name,argument_below,constant_below\nwide,4096,\nnarrow,256,1024\n");
  const std::vector<Row> rows =
      rows_with(rows_with(study({"app.db", "--rules", "two.csv"}), "application", "app"), "weight", "kernels");
  CHECK(figure(rows, {{"rules", "wide"}, {"mechanism", "argument"}}).at("count") == "2");
  CHECK(figure(rows, {{"rules", "narrow"}, {"mechanism", "global"}}).at("count") == "1");
  write_file("one.csv", "argument_below\n1024\n");
  CHECK(labelled(exported({"app.db", "--rules", "one.csv"}), "a").at("mechanism") == "argument");
}

TEST_CASE_FIXTURE(Scratch, "a study's bad input is named with its cause") {
  Sample().launch("a", host_site(600), 1).save("app.db");
  Sample().launch("a", std::nullopt, 1).save("bare.db");
  write_file("bad.csv", "size,count,name\n24,1,F\nbig,1,G\n");
  write_file("rules.csv", "argument_below,constant_below\n4096,512\n");
  for (const auto& refusal : std::vector<std::pair<Words, std::string>>{
           {{"bad.csv"}, "bad.csv:3: size"},
           {{"rules.csv"}, "rules.csv: neither"},
           {{"bare.db"}, "nothing to study"},
           {{"app.db", "--threshold", "512,1024"}, "512,1024"},
           {{"app.db", "--rules", "rules.csv"}, "rules.csv:2: constant_below"}}) {
    const Result result = run(kstat(Words{"study"} + refusal.first));
    CHECK(result.status == 2);
    CHECK_MESSAGE(contains(result.err, refusal.second), result.err);
  }
}

TEST_CASE_FIXTURE(Scratch, "Kokkos's own kernels can be left out, and a template counted once with all its launches") {
  Sample sample;
  sample.launch("a", host_site(64, "Stencil<1>"), 1).launch("b", host_site(800, "Stencil<2>"), 2);
  sample.launch("c", host_site(16, "Other"), 4).launch("d", host_site(8, "Kokkos::Impl::ViewFill<int>"), 8);
  sample.save("app.db");
  const auto constant = [](const Words& options) {
    const std::vector<Row> rows = rows_with(study(options + Words{"app.db"}), "application", "app");
    std::string text;
    for (const char* weight : {"kernels", "launches"}) {
      const Row row = figure(rows, {{"weight", weight}, {"mechanism", "constant"}});
      text += row.at("count") + '/' + row.at("total") + ' ';
    }
    return text;
  };
  CHECK(constant({}) == "1/4 2/15 ");
  CHECK(constant({"--without-kokkos"}) == "1/3 2/7 ");
  CHECK(constant({"--without-kokkos", "--templates-as-one"}) == "1/2 3/7 ");
}

TEST_CASE("a study of the bytes read says what would be an argument if only those were sent") {
  const std::string object = source_path("tests/device/samples/cuda.o");
  const auto all = [&](const Words& options) {
    return rows_with(study(options + Words{object}), "application", "[all]");
  };
  // The most is a pointer, the policy's `begin` and one number.
  CHECK(figure(all({}), {{"statistic", "read_bytes"}, {"percentile", "100"}}).at("bytes_max") == "24");
  CHECK(figure(all({}), {{"mechanism", "argument"}}).at("count") == "2");
  CHECK(figure(all({"--size", "read"}), {{"mechanism", "argument"}}).at("count") == "4");
  CHECK(figure(all({"--size", "read"}), {{"statistic", "histogram"}, {"bytes", "16"}}).at("count") == "4");
}

}  // namespace
}  // namespace kstat::test
