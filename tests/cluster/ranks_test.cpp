#include <doctest/doctest.h>

#include <algorithm>
#include <numeric>

#include "harness/csv.hpp"
#include "harness/files.hpp"
#include "job.hpp"
#include "profile/merge.hpp"

namespace kstat::test {
namespace {

std::string report(const Words& options) { return must(kstat(Words{"report", ".", "--by", "rank"} + options)).out; }
std::vector<Row> rank_rows(const Words& options = {}) { return parse_csv(report(Words{"--format", "csv"} + options)); }

// Each launch takes a microsecond.
void save_job() {
  for (std::uint32_t rank = 0; rank < 4; ++rank) {
    Sample sample = rank_sample(rank);
    sample.launch("even", host_site(64), 1000).launch("uneven", host_site(64), rank == 1 ? 70 : 10);
    if (rank == 2) sample.launch("rare", host_site(64), 1);
    sample.save(rank_file(rank));
  }
}

TEST_CASE_FIXTURE(Scratch, "files of several jobs are pointed out") {
  const auto save_rank = [](std::uint32_t rank, std::uint64_t start_s, const std::string& file) {
    Sample sample(start_s);
    sample.run().rank = rank;
    sample.run().start_ns = start_s * 1'000'000'000;
    sample.run().duration_ns = 10'000'000'000;
    sample.launch("step", host_site(64), 1).save(file);
  };
  save_rank(0, 100, "a.db");
  save_rank(1, 109, "b.db");
  CHECK_FALSE(contains(report({}), "job"));
  save_rank(2, 50, "c.db");
  CHECK(contains(report({}), "come from several"));
  save_rank(0, 101, "d.db");
  CHECK(contains(report({}), "A rank has several runs"));
}

TEST_CASE("--by rank shows minimum, mean, maximum and imbalance, with the worst kernel first") {
  const Scratch scratch;
  save_job();
  CHECK(contains(report({}),
                 " RANKS  LAUNCHES MIN   MEAN    MAX  TIME MIN     MEAN      MAX  IMBALANCE  SLOWEST  KERNEL\n"
                 "     4            10     25     70   10.0 µs  25.0 µs  70.0 µs       180%        1  uneven\n"
                 "   1/4             0    0.2      1      0 ns   250 ns  1.00 µs       300%        2  rare\n"
                 "     4         1,000  1,000  1,000   1.00 ms  1.00 ms  1.00 ms         0%        0  even\n"
                 "     4         1,010  1,025  1,070   1.01 ms  1.03 ms  1.07 ms         4%        1  TOTAL\n"));
  CHECK(contains(report({"--top", "1"}), "[2 others]\n     4         1,010"));
  CHECK(rank_rows({"--sort", "launches"}).at(1).at("label") == "even");
  CHECK(rank_rows({"--sort", "mechanism"}).at(1).at("label") == "even");
  CHECK(rank_rows({"--filter", "uneven"}).at(0).at("max_launches") == "70");
}

TEST_CASE("--by rank has the same figures in CSV and JSON") {
  const Scratch scratch;
  save_job();
  CHECK(contains(report({"--format", "csv"}), ",rare,4,1,0,0.25,1,3,0,250,1000,3,2,rare\r\n"));
  write_file("out.json", report({"--format", "json"}));
  CHECK(must({"sqlite3", "-init", "/dev/null", ":memory:",
              "SELECT value ->> 'name', value ->> 'mean_launches', value ->> 'time_imbalance' "
              "FROM json_each(CAST(readfile('out.json') AS TEXT), '$.groups')"})
            .out == "TOTAL|1025.25|0.043648\nuneven|25|1.8\nrare|0.25|3\neven|1000|0\n");
}

TEST_CASE("--by rank agrees with a table of every rank's launches, over regions and repeated jobs") {
  const Scratch scratch;
  std::mt19937 random(1);
  for (int round = 0; round < 25; ++round) {
    const auto ranks = static_cast<std::uint32_t>(1 + random() % 6);
    std::map<std::string, std::vector<std::uint64_t>> model;
    Profile profile;
    for (std::uint32_t process = 0; process < 2 * ranks; ++process) {
      Sample sample(process);
      sample.run().rank = process % ranks;
      for (auto left = 1 + random() % 4; left > 0; --left) {
        const std::string label = 'k' + std::to_string(random() % 5);
        const std::uint64_t launches = 1 + random() % 1000;
        sample.launch(label, host_site(8), launches, sample.region("step"));
        for (const char* name : {label.c_str(), "TOTAL"})
          model.try_emplace(name, ranks).first->second[process % ranks] += launches;
      }
      merge(profile, sample.profile);
    }
    save(profile, "app.db");
    const std::vector<Row> rows = rank_rows();
    REQUIRE(rows.size() == model.size());
    for (const Row& row : rows) {
      const std::vector<std::uint64_t>& counts = model.at(row.at("name"));
      const auto most = std::max_element(counts.begin(), counts.end());
      const double mean = std::accumulate(counts.begin(), counts.end(), 0.0) / ranks;
      CHECK(std::stoul(row.at("min_launches")) == *std::min_element(counts.begin(), counts.end()));
      CHECK(std::stoul(row.at("max_ns")) == 1000 * *most);
      CHECK(std::stod(row.at("mean_launches")) == doctest::Approx(mean));
      CHECK(std::stod(row.at("launch_imbalance")) == doctest::Approx(static_cast<double>(*most) / mean - 1));
      CHECK(std::stol(row.at("slowest_rank")) == most - counts.begin());
    }
  }
}

TEST_CASE("--by rank keeps programs apart, counts a process without a rank, and leaves an unknown time empty") {
  const Scratch scratch;
  save_job();
  for (Id id = 1; id <= 2; ++id) {
    Sample tool(id);
    tool.launch("convert", std::nullopt, 10 * id).run().program = "tool";
    if (id == 2) tool.run().counts.front().total_ns.reset();
    tool.save("tool" + std::to_string(id) + ".db");
  }
  const std::vector<Row> rows = rank_rows();
  CHECK(labelled(rows, "even").at("ranks") == "4");
  CHECK(rows_with(rows, "name", "TOTAL").size() == 2);
  const Row convert = labelled(rows, "convert");
  CHECK(convert.at("ranks") == "2");
  CHECK(convert.at("mean_launches") == "15");
  for (const char* column : {"min_ns", "mean_ns", "max_ns", "time_imbalance", "slowest_rank"})
    CHECK(convert.at(column).empty());
}

}  // namespace
}  // namespace kstat::test
