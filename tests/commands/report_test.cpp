#include <doctest/doctest.h>

#include "harness/csv.hpp"
#include "harness/files.hpp"
#include "harness/profiles.hpp"

namespace kstat::test {
namespace {

// A RangePolicy adds 32 bytes on CUDA, and constant memory begins at 512.
void save_app() {
  Sample sample;
  const RegionIndex step = sample.region("step");
  sample.launch("small", host_site(96, "Small"), 600, step)
      .launch("large", host_site(496, "Large"), 300, sample.region("inner", step))
      .launch("huge", host_site(40'000, "Huge"), 20)
      .launch("unhooked", std::nullopt, 80)
      .save("app.db");
}

std::string report(const Words& options) { return must(kstat(Words{"report", "app.db"} + options)).out; }

Words column(const Words& options, const std::string& name) {
  Words cells;
  for (const Row& row : parse_csv(report(options + Words{"--format", "csv"}))) cells.push_back(row.at(name));
  return cells;
}

// The first line of the table that ends in `last`, with one space between its cells.
std::string line_ending(const std::string& text, const std::string& last) {
  for (const std::string& line : lines_of(text)) {
    if (contains(line, "Next: ")) continue;
    std::string cells;
    for (const std::string& cell : split(line, ' ')) cells += cell.empty() ? "" : ' ' + cell;
    if (cells.size() > last.size() && cells.substr(cells.size() - last.size()) == last) return cells.substr(1);
  }
  return "";
}

TEST_CASE_FIXTURE(Scratch, "a verdict says what it leaves out") {
  Sample().launch("small", host_site(8), 1).launch("blas::dot", std::nullopt, 3).save("app.db");
  CHECK(contains(report({}), "Not checked: the size of 1 kernel compiled without the hook."));
  CHECK(contains(report({}), "1 kernel (75% of launches) had no size information"));
  CHECK_FALSE(contains(report({}), "Nothing to tune"));
  CHECK(contains(report({"--filter", "small"}), "Only the kernels that match --filter small"));

  Sample paused;
  paused.run().notes[note::skipped_launches] = 4;
  paused.save("paused.db");
  CHECK(contains(must(kstat({"report", "paused.db"})).out, "No launch was recorded: all came during a pause"));
}

TEST_CASE("the verdict comes before the table, and a host build's is an estimate") {
  const Scratch scratch;
  save_app();
  const std::string text = report({});
  const Words lines = lines_of(text);
  CHECK(lines.at(2) == "app · Kokkos 4.5.1 Serial · 4 kernels, 1,000 launches · estimate for CUDA");
  CHECK(lines.at(0) == "1 kernel (30% of launches) would launch through constant memory.");
  CHECK(lines.at(1) == "1 kernel (2% of launches) would launch through global memory.");
  CHECK(line_ending(text, " large") == "300 300 µs 496 528 constant -17 large");
  CHECK(line_ending(text, " small") == "600 600 µs 96 128 argument 383 small");
  CHECK(line_ending(text, " unhooked") == "80 80.0 µs unhooked");
  CHECK(line_ending(text, " TOTAL") == "1,000 1.00 ms TOTAL");
  CHECK(contains(text, "1 kernel (8% of launches) had no size information"));
  CHECK_FALSE(contains(text, "\x1b"));
}

TEST_CASE("nothing to tune is a result") {
  const Scratch scratch;
  Sample().launch("small", host_site(96), 5).save("app.db");
  CHECK(contains(lines_of(report({})).at(0), "Nothing to tune"));
}

TEST_CASE("a run with no static info says how to add the hook, in every format") {
  const Scratch scratch;
  Sample().launch("unhooked", std::nullopt, 5).save("app.db");
  CHECK(contains(report({}), "Add $(kstat flags)"));
  CHECK_FALSE(contains(report({}), "Nothing to tune"));
  const Result csv = must(kstat({"export", "app.db"}));
  CHECK(contains(csv.err, "Add $(kstat flags)"));
  CHECK(parse_csv(csv.out).size() == 1);
}

TEST_CASE("rows that --top leaves out still add up") {
  const Scratch scratch;
  save_app();
  const std::string text = report({"--top", "1"});
  CHECK(line_ending(text, " [3 others]") == "700 700 µs [3 others]");
  CHECK(line_ending(text, " TOTAL") == "1,000 1.00 ms TOTAL");
}

TEST_CASE("--sort and --filter choose the order and the kernels") {
  const Scratch scratch;
  save_app();
  CHECK(column({}, "label") == Words{"large", "huge", "small", "unhooked"});
  CHECK(column({"--sort", "launches"}, "label") == Words{"small", "large", "unhooked", "huge"});
  CHECK(column({"--sort", "SIZE"}, "label") == Words{"huge", "large", "small", "unhooked"});
  CHECK(column({"--sort", "name"}, "label") == Words{"huge", "large", "small", "unhooked"});
  CHECK(column({"--filter", "GE"}, "label") == Words{"large", "huge"});
  CHECK(contains(report({"--filter", "none such"}), "No kernel matches."));
}

TEST_CASE("--by sums kernels by size, mechanism and region") {
  const Scratch scratch;
  save_app();
  CHECK(column({"--by", "size"}, "functor_size") == Words{"40000", "496", "96", ""});
  CHECK(column({"--by", "mechanism"}, "mechanism") == Words{"argument", "constant", "global", ""});
  CHECK(column({"--by", "mechanism"}, "launches") == Words{"600", "300", "20", "80"});
  const std::vector<Row> regions = parse_csv(report({"--by", "region", "--format", "csv"}));
  CHECK(rows_with(regions, "region", "step").at(0).at("launches") == "600");
  CHECK(rows_with(regions, "region", "step / inner").at(0).at("affected_launches") == "300");
  CHECK(rows_with(regions, "region", "").at(0).at("launches") == "100");
  for (const char* by : {"size", "mechanism", "region"})
    CHECK(contains(line_ending(report({"--by", by}), " TOTAL"), "1,000"));
}

TEST_CASE("--rules previews another Kokkos or backend") {
  const Scratch scratch;
  save_app();
  const Words by_size{"--sort", "size"};
  CHECK(column(by_size + Words{"--rules", "kokkos-5.2-cuda"}, "mechanism") ==
        Words{"global", "argument", "argument", ""});
  CHECK(column(by_size + Words{"--rules", "hip"}, "rules").at(0) == "kokkos-4.5-hip");
  CHECK(contains(report({"--rules", "kokkos-5.2-cuda"}), "estimate for kokkos-5.2-cuda"));
}

TEST_CASE("a label cannot steer the terminal or break the table") {
  const Scratch scratch;
  Sample().launch("a\x1b[2Jb\nc\xc2\x9b\xff", host_site(600), 5).save("app.db");
  for (const char* bad : {"\x1b", "b\nc", "\xc2\x9b", "\xff"}) CHECK_FALSE(contains(report({}), bad));
}

TEST_CASE("a bad option value is named, and leaves no output file") {
  const Scratch scratch;
  save_app();
  for (const Words& options : {Words{"--by", "colour"}, Words{"--format", "xml"}, Words{"--top", "-1"},
                               Words{"--rules", "metal"}, Words{"--sort", "cost"}, Words{"--costs", "absent.csv"}}) {
    const Result result = run(kstat(Words{"report", "app.db", "-o", "out"} + options));
    CHECK(result.status == 2);
    CHECK(contains(result.err, options.back()));
    CHECK(files_in() == Words{"app.db"});
  }
}

TEST_CASE("-o writes what stdout would have had, but never over a database") {
  const Scratch scratch;
  save_app();
  CHECK(report({"-o", "out.txt"}).empty());
  CHECK(read_file("out.txt") == report({}));
  const std::string before = read_file("app.db");
  for (const char* place : {"app.db", "absent/out.txt", "/dev/full"}) {
    const Result result = run(kstat({"report", "app.db", "-o", place}));
    CHECK(result.status == 2);
    CHECK(contains(result.err, place));
  }
  CHECK((read_file("app.db") == before));
}

}  // namespace
}  // namespace kstat::test
