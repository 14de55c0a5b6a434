// What release 0.3.0 wrote of format-3/heat.cpp.txt on Kokkos 4.5: a run on Serial, and a scan of nvcc 12.9's object.
// The program printed sizeof.csv, and cuobjdump.csv has that tool's figures for the object.
#include <doctest/doctest.h>

#include <filesystem>
#include <set>

#include "frozen.hpp"
#include "harness/csv.hpp"
#include "harness/files.hpp"

namespace kstat::test {
namespace {

using Names = std::multiset<std::string>;

// A copy of the folder, so the commands find its kstat.toml and kstat.lock.
struct HeatProject : Scratch {
  HeatProject() { std::filesystem::copy(kept("", 3), "."); }

  static std::string sql(const std::string& database, const std::string& query) {
    return must({"sqlite3", "-init", "/dev/null", database, query}).out;
  }

  static std::vector<Row> csv_of(const Words& command) {
    return parse_csv(run(kstat(command + Words{"--format", "csv"})).out);
  }

  static Row named(const std::vector<Row>& rows, const std::string& name) {
    return rows_with(rows, "name", name).at(0);
  }

  // The number of the source's line that has this text.
  static std::string line_with(const std::string& text) {
    return split(must({"grep", "-nF", text, "heat.cpp.txt"}).out, ':').at(0);
  }

  static Names faults_of_check() {
    Names faults;
    for (const Row& row : rows_with(csv_of({"check"}), "fails", "true")) faults.insert(row.at("fault"));
    CHECK(run(kstat({"check"})).status == (faults.empty() ? 0 : 1));
    return faults;
  }

  // A merge reads every row and writes it again, in the current format.
  static void merge_in_place(const std::string& database) {
    must(kstat({"merge", database, "-o", "merged.db"}));
    const Words tables = lines_of(sql(database, "SELECT name FROM sqlite_master WHERE type = 'table'"));
    CHECK(tables.size() == 22);
    for (const std::string& table : tables) {
      const std::string count = "SELECT count(*) FROM " + table;
      CHECK_MESSAGE(sql("merged.db", count) == sql(database, count), table);
    }
    std::filesystem::rename("merged.db", database);
  }
};

TEST_CASE_FIXTURE(HeatProject, "a run of format 3 opens whole, with its steps, fences and shapes") {
  CHECK(sql("app.db", "PRAGMA user_version") == "3\n");
  SUBCASE("as it was written") {}
  SUBCASE("after a merge") { merge_in_place("app.db"); }
  const Words input{"app.db", "--no-config", "--rules", "kokkos-4.5-cuda"};

  const std::vector<Row> kernels = exported(input);
  check_holds(kernels, parse_csv(read_file("app.csv")));
  for (const Row& row : parse_csv(read_file("sizeof.csv")))
    CHECK(labelled(kernels, row.at("label")).at("functor_size") == row.at("size"));
  CHECK(labelled(kernels, "drag").at("block_threads") == std::to_string(16 * 8));
  CHECK(labelled(kernels, "rows").at("scratch_bytes") == "1024");
  CHECK(sql("app.db", "SELECT launches FROM kernels WHERE label = 'stencil'") == std::to_string(7 * 2) + '\n');

  const std::vector<Row> step = csv_of(Words{"steps"} + input);
  check_holds(step, parse_csv(read_file("steps.csv")));
  CHECK(named(step, "stencil").at("per_step") == "2");
  CHECK(named(step, "halo").at("per_step") == "1");
  CHECK(named(step, "u → old").at("bytes_per_step") == std::to_string(64 * sizeof(double)));
  // Every third step has it, so only the list of steps gives this median.
  CHECK(named(step, "bin").at("usual_per_step") == "0");
}

TEST_CASE_FIXTURE(HeatProject, "a scan of format 3 opens whole, with its code's counts and lines, and lint's facts") {
  CHECK(sql("gpu-scan.db", "PRAGMA user_version") == "3\n");
  SUBCASE("as it was written") {}
  SUBCASE("after a merge") { merge_in_place("gpu-scan.db"); }
  const Words input{"gpu-scan.db", "--no-config"};

  const std::vector<Row> kernels = exported(input);
  check_holds(kernels, parse_csv(read_file("gpu-scan.csv")));
  for (const Row& row : parse_csv(read_file("cuobjdump.csv"))) check_holds({named(kernels, row.at("name"))}, {row});

  const auto line_of = [&](const std::string& kernel, const std::string& count) {
    return rows_with(csv_of(Words{"explain"} + input + Words{kernel, "--lines"}), count, "1").at(0).at("line");
  };
  CHECK(line_of("Drag", "fp64_round_trips") == line_with("// unintended-fp64"));
  CHECK(line_of("Bin", "cas_loops") == line_with("// cas-loop"));
  CHECK(line_of("Bin", "int64_divisions") == line_with("// int64-division"));

  Names findings;
  for (const Row& row : csv_of(Words{"lint"} + input))
    findings.insert(row.at("severity") + ' ' + row.at("rule") + ' ' + row.at("line"));
  CHECK(findings == Names{"error captures-this " + line_with("// captures-this"),
                          "error device-view-on-host " + line_with("return first(u)"),
                          "warning dropped-code " + line_with("// dropped-code")});
}

TEST_CASE_FIXTURE(HeatProject, "a lock of format 1 has its build's kernels and resources") {
  CHECK(lines_of(read_file("kstat.lock")).at(0) == "kstat.lock format 1");
  const std::vector<Row> rows = csv_of({"diff", "kstat.lock", "gpu-scan.db", "--all", "--no-config"});
  CHECK(rows.size() == std::stoul(sql("gpu-scan.db", "SELECT count(*) FROM sites")));
  for (const Row& row : rows) {
    CAPTURE(row.at("name"));
    CHECK(row.at("change") == "same");
    for (const std::string figure : {"functor_size", "closure_size", "mechanism", "arch", "registers", "stack_bytes",
                                     "occupancy", "code_bytes", "fp64_ops", "cas_loops", "int64_divisions"})
      CHECK_MESSAGE(row.at("old_" + figure) == row.at("new_" + figure), figure);
  }
  for (const Row& row : parse_csv(read_file("cuobjdump.csv")))
    CHECK(named(rows, row.at("name")).at("old_registers") == row.at("registers"));
}

TEST_CASE_FIXTURE(HeatProject, "a bare diff takes the project's target, and a diff of two named runs does not") {
  for (const Words& command : {Words{"diff", "--all"}, Words{"diff", "app.db", "app.db", "--all"}}) {
    const std::vector<Row> rows = parse_csv(must(kstat(command)).out);
    CHECK(labelled(rows, "stencil").at("new_evidence") == (command.size() == 2 ? "exact" : "estimate"));
    for (const Row& row : rows)
      CHECK_MESSAGE((row.at("change") == "same" || row.at("change") == "unknown"), row.at("name"));
  }
}

TEST_CASE_FIXTURE(HeatProject, "diff refuses a target for only one of two runs, and leads with a step's gain") {
  CHECK(run(kstat({"diff", "app.db", "app.db", "--target", "gpu-scan.db"})).status == 2);
  sql("app.db", "UPDATE operations SET count = 2 * count WHERE name = 'halo'");
  CHECK(must(kstat({"diff", "--format", "table"})).out.rfind("A step (the region \"step\") has ", 0) == 0);
}

TEST_CASE_FIXTURE(HeatProject, "a lock of format 1 passes its own build, and fails what is worse in each kind") {
  CHECK(faults_of_check() == Names{});
  const std::string drag = "(SELECT id FROM sites WHERE functor_type = 'Drag')";
  Names expected;
  SUBCASE("mechanism") {
    sql("gpu-scan.db", "UPDATE sites SET mechanism = 'constant', closure_size = 600 WHERE id = " + drag);
    expected = {"worse"};
  }
  SUBCASE("resources") {
    sql("gpu-scan.db", "UPDATE device_code SET registers = 128, warps = 16 WHERE site = " + drag);
    expected = {"lower-occupancy"};
  }
  SUBCASE("code") {
    for (const std::string table : {"code_counts", "code_lines"})
      sql("gpu-scan.db", "UPDATE " + table + " SET cas_loops = 1 WHERE fp64_ops > 0 AND site = " + drag);
    expected = {"cas-loop"};
  }
  SUBCASE("steps") {
    sql("app.db", "UPDATE operations SET count = 2 * count WHERE name = 'halo'");
    expected = {"step-gains"};
  }
  SUBCASE("lint, had the lock not accepted its errors") {
    must({"sed", "-i", "-e", "/^host-code/d", "-e", "s/ lint=error:[^ ]*//", "kstat.lock"});
    expected = {"captures-this", "device-view-on-host"};
  }
  CHECK(faults_of_check() == expected);
}

TEST_CASE_FIXTURE(HeatProject, "the first kstat.toml keeps its meaning") {
  CHECK(exported({}).at(0).at("program") == "heat.o");
  CHECK(labelled(parse_csv(must(kstat({"diff", "--all"})).out), "stencil").at("new_launches") == "14");

  sql("gpu-scan.db", "UPDATE sites SET closure_size = 1025 WHERE functor_type = 'Stencil'");
  sql("gpu-scan.db", "UPDATE device_code SET stack_bytes = 8 WHERE registers = 22");
  const std::vector<Row> findings = csv_of({"check"});
  CHECK(labelled(rows_with(findings, "fault", "closure-size"), "stencil").at("max_closure_size") == "1024");
  CHECK(labelled(rows_with(findings, "fault", "stack"), "drag").at("max_stack") == "0");
}

TEST_CASE_FIXTURE(HeatProject, "flags takes the tuning header of 0.3.0, and tune replaces it") {
  const Result flags = must(kstat({"flags", "--tuning", "tuning.hpp"}));
  CHECK(contains(flags.out, path("tuning.hpp")));
  CHECK(flags.err == "");
  must(kstat({"tune", "--no-config", "-o", "tuning.hpp"}));
  CHECK_FALSE(contains(read_file("tuning.hpp"), "Stencil"));
}

}  // namespace
}  // namespace kstat::test
