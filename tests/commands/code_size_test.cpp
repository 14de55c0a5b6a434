#include <doctest/doctest.h>

#include "harness/csv.hpp"
#include "harness/files.hpp"
#include "harness/gpu_sample.hpp"

namespace kstat::test {
namespace {

DeviceCode in_files(const std::string& arch, std::uint64_t bytes, const Words& files) {
  DeviceCode code = plain_code(arch, bytes);
  code.copies = files.size();
  code.shares.clear();
  for (const std::string& file : files) code.shares.push_back({file, bytes});
  return code;
}

// 3,000 bytes in 7 copies of 3 kernels. Two labels launch Pack<1>.
void save_sized_app(const std::string& path) {
  const std::vector<DeviceCode> first{in_files("sm_90", 500, {"a.cpp", "b.cpp"}),
                                      in_files("sm_80", 400, {"a.cpp", "b.cpp"})};
  GpuSample sample;
  sample.kernel("Pack<1>", first, 1, 96, "left").kernel("Pack<1>", first, 1, 96, "right");
  sample.kernel("Pack<2>", {in_files("sm_90", 700, {"a.cpp"})}, 1);
  sample.kernel("Flux", {in_files("sm_90", 300, {""}), in_files("sm_80", 200, {""})}, 1);
  sample.save(path);
}

// The table's rows, with one space between cells.
Words table_rows(const Words& arguments) {
  Words rows;
  bool is_in_table = false;
  for (const std::string& line : lines_of(must(kstat(arguments)).out)) {
    if (is_in_table && line.empty()) break;
    std::string cells;
    for (const std::string& cell : split(line, ' ')) cells += cell.empty() ? "" : ' ' + cell;
    if (is_in_table) rows.push_back(cells.substr(1));
    is_in_table = is_in_table || contains(line, "  BYTES  ");
  }
  return rows;
}

TEST_CASE_FIXTURE(Scratch, "templates, files and architectures add up to one total, in which a site counts once") {
  save_sized_app("app.db");
  const auto by = [](const Words& options) { return table_rows(Words{"report", "app.db", "--by"} + options); };
  const std::string total = "100% 3,000 3 7 TOTAL";
  CHECK(by({"template"}) == Words{"83% 2,500 2 5 Pack<…>", "17% 500 1 2 Flux", total});
  CHECK(by({"file"}) == Words{"53% 1,600 2 3 a.cpp", "30% 900 1 2 b.cpp", "17% 500 1 2 [unknown]", total});
  CHECK(by({"arch"}) == Words{"67% 2,000 3 4 sm_90", "33% 1,000 2 3 sm_80", total});
  CHECK(by({"file", "--top", "1"}) == Words{"53% 1,600 2 3 a.cpp", "47% 1,400 2 4 [2 others]", total});
  CHECK(by({"template", "--arch", "sm_80"}) ==
        Words{"80% 800 1 2 Pack<…>", "20% 200 1 1 Flux", "100% 1,000 2 3 TOTAL"});
  CHECK(by({"arch", "--filter", "flux"}).back() == "100% 500 1 2 TOTAL");
}

TEST_CASE_FIXTURE(Scratch, "sizes are in CSV and JSON, where an unknown file is empty") {
  save_sized_app("app.db");
  const Words command{"report", "app.db", "--by", "file"};
  const std::vector<Row> rows = parse_csv(must(kstat(command + Words{"--format", "csv"})).out);
  CHECK(rows == json_rows(command, "groups"));
  CHECK(rows.at(1) ==
        Row{{"file", "b.cpp"}, {"kernels", "1"}, {"copies", "2"}, {"bytes", "900"}, {"repeated_bytes", "450"}});
  CHECK(rows.at(2).at("file").empty());
  Words sizes;
  for (const Row& row : json_rows({"report", "app.db", "--sort", "code"}, "kernels"))
    sizes.push_back(row.at("code_bytes"));
  CHECK(sizes == Words{"700", "500", "500", "300"});
}

TEST_CASE_FIXTURE(Scratch, "advice on size names only the causes that a binary has") {
  save_sized_app("app.db");
  GpuSample().kernel("Flux", {plain_code()}).save("plain.db");
  const std::string text = must(kstat({"report", "app.db", "--by", "template"})).out;
  CHECK(contains(text, "Pack<…> has 2 instantiations, which are 83% of the code."));
  CHECK(contains(text, "900 bytes (30%) repeat kernels"));
  CHECK(contains(text, "The largest alone, sm_90, has 2,000 bytes (67%)."));
  CHECK(contains(lines_of(must(kstat({"report", "plain.db", "--by", "template"})).out).back(), "TOTAL"));
}

TEST_CASE_FIXTURE(Scratch, "an unknown size is never taken for zero") {
  DeviceCode unsized = plain_code();
  unsized.shares.clear();
  GpuSample(1).kernel("Flux", {plain_code()}).kernel("Other", {unsized}).save("some.db");
  GpuSample(2).kernel("Flux", {unsized}).save("none.db");
  CHECK(contains(must(kstat({"report", "some.db", "--by", "arch"})).out, "Not in the total: 1 kernel"));
  for (const Words& command : {Words{"report", "none.db"}, Words{"diff", "none.db", "some.db"}}) {
    CHECK_FALSE(contains(must(kstat(command)).out, "machine code"));
    const Result result = run(kstat(command + Words{"--by", "file", "-o", "out"}));
    CHECK(result.status == 2);
    CHECK(contains(result.err, "none.db: no kernel has a known size"));
    CHECK(files_in() == Words{"none.db", "some.db"});
  }
}

TEST_CASE_FIXTURE(Scratch, "a diff gives the change in size, and marks the groups that are new or gone") {
  const auto sized = [](std::uint64_t bytes) { return std::vector{plain_code("sm_90", bytes)}; };
  GpuSample(1).kernel("Pack<1>", sized(400)).kernel("Old", sized(100)).kernel("Same", sized(500)).save("old.db");
  GpuSample after(2);
  after.run().program = "renamed";
  after.kernel("Pack<1>", sized(400))
      .kernel("Pack<2>", sized(600))
      .kernel("New", sized(250))
      .kernel("Same", sized(500));
  after.save("new.db");
  CHECK(contains(must(kstat({"diff", "old.db", "new.db"})).out,
                 "The machine code grew by 750 bytes (+75.0%), from 1,000 to 1,750.\n"));
  CHECK(contains(must(kstat({"diff", "old.db", "old.db"})).out, "The machine code still has 1,000 bytes.\n"));
  const Words command{"diff", "old.db", "new.db", "--by", "template"};
  CHECK(table_rows(command) == Words{"+150.0% +600 400 1,000 Pack<…>", "[NEW] +250 250 New", "[DEL] -100 100 Old",
                                     "0 500 500 [1 other]", "+75.0% +750 1,000 1,750 TOTAL"});
  const std::vector<Row> rows = json_rows(command, "groups");
  REQUIRE(rows.size() == 3);
  CHECK(rows[2].at("change") + ' ' + rows[2].at("growth") + ' ' + rows[2].at("new_bytes") == "gone -100 ");
  CHECK(json_rows(command + Words{"--all"}, "groups").at(3).at("change") == "same");
  CHECK(run(kstat(command + Words{"--format", "html"})).status == 2);
}

TEST_CASE_FIXTURE(Scratch, "a diff lists a kernel whose only change is in its operations, on any architecture") {
  const auto diff_of = [](const DeviceCode& before, const DeviceCode& after) {
    GpuSample(1).kernel("Flux", {plain_code(), before}).save("old.db");
    GpuSample(2).kernel("Flux", {plain_code(), after}).save("new.db");
    return must(kstat({"diff", "old.db", "new.db"})).out;
  };
  const DeviceCode plain = plain_code("sm_80");
  DeviceCode unknown = plain;
  unknown.counts = std::nullopt;
  unknown.code_bytes = std::nullopt;
  const std::string gained = "1 kernel gained FP64, a compare-and-swap loop or a 64-bit division.";
  for (const auto& [count, words] : {std::pair{&CodeCounts::fp64_ops, "FP64 operations"},
                                     {&CodeCounts::cas_loops, "compare-and-swap loops"},
                                     {&CodeCounts::int64_divisions, "64-bit divisions"}}) {
    const DeviceCode slow = with_count(count, 2, plain);
    const std::string worse = diff_of(plain, slow);
    CHECK(contains(worse, gained));
    CHECK(contains(worse, words + std::string(" on sm_80: 0 → 2\n")));
    const std::string better = diff_of(slow, plain);
    CHECK_FALSE(contains(better, gained));
    CHECK(contains(better, words + std::string(" on sm_80: 2 → 0\n")));
    CHECK(contains(diff_of(unknown, slow), "\n1 unchanged.\n"));
    CHECK(contains(diff_of(slow, unknown), "\n1 unchanged.\n"));
  }
  CHECK_FALSE(contains(
      diff_of(with_count(&CodeCounts::fp64_ops, 40, plain), with_count(&CodeCounts::fp64_ops, 44, plain)), gained));
  CHECK(contains(diff_of(plain, plain_code("sm_80", 160)), "100 → 160  Flux"));
}

}  // namespace
}  // namespace kstat::test
