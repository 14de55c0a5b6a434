#include <doctest/doctest.h>
#include <kstat/record.h>

#include <algorithm>
#include <kstat/detail/asked_shape.hpp>

#include "frozen.hpp"
#include "harness/csv.hpp"
#include "harness/files.hpp"
#include "harness/profiles.hpp"
#include "store/read.hpp"

namespace kstat::test {
namespace {

TEST_CASE_FIXTURE(Scratch, "a database of the first release opens whole, and so does a merge of it") {
  must(kstat({"merge", kept("app.db"), "-o", "merged.db"}));
  const std::string old_csv = read_file(kept("app.csv"));
  for (const std::string& database : {kept("app.db"), std::string("merged.db")}) {
    const Words command{"export", database, "--rules", "kokkos-3.4-cuda"};
    const std::string csv = must(kstat(command)).out;
    CHECK(csv.rfind(old_csv.substr(0, old_csv.find('\r')), 0) == 0);
    check_holds(parse_csv(csv), parse_csv(old_csv));
    for (const char* list : {"runs", "kernels"})
      check_holds(json_rows(command, list), rows_of_json(kept("app.json"), list));
    CHECK(contains(must(kstat({"explain", database, "large"})).out, "char[40000]"));
    CHECK(contains(must(kstat({"report", database, "--by", "region"})).out, "  own"));
    CHECK(contains(must(kstat({"export", database, "--format", "trace"})).out, R"("bytes":800)"));
  }
  const std::string query = "SELECT * FROM kernels ORDER BY kernel_id";
  const auto view = [&](const std::string& file) {
    return parse_csv(must({"sqlite3", "-readonly", "-csv", "-header", "-newline", "\r\n", file, query}).out);
  };
  check_holds(view("merged.db"), view(kept("app.db")));
}

TEST_CASE("the first release's command lines give its columns and values") {
  const Words rules{"--rules", "kokkos-3.4-cuda"};
  const std::string app = kept("app.db");
  for (const Words& command :
       {Words{"check", app, "--max-closure-size", "511"} + rules, Words{"diff", app, app, "--all"} + rules,
        Words{"study", app} + rules, Words{"explain", app, "large"}}) {
    CAPTURE(command);
    const std::string old_csv = read_file(kept(command.front() + ".csv"));
    const std::string csv = run(kstat(command + Words{"--format", "csv"})).out;
    CHECK(csv.rfind(old_csv.substr(0, old_csv.find('\r')), 0) == 0);
    check_holds(parse_csv(csv), parse_csv(old_csv));
  }
}

TEST_CASE_FIXTURE(Scratch, "format 1 merges with format 2, and is a baseline before and after that") {
  // What this release lists of the object that gpu-scan.db is from, had its graph's node grown.
  Site dispatched = read_profile(kept("gpu-scan.db")).sites.begin()->second;
  Site node = dispatched;
  node.source = Source::symbol;
  node.functor_type = "InGraph";
  node.functor_size = node.closure_size = std::nullopt;
  node.mechanism = Mechanism::global;
  node.linkage.route = Route::graph;
  Sample now;
  now.launch("", dispatched, 1).launch("", node, 1).run().program = "small.o";
  now.save("now.db");

  must(kstat({"merge", kept("gpu-scan.db"), "-o", "merged.db"}));
  for (const std::string& baseline : {kept("gpu-scan.db"), std::string("merged.db")}) {
    CHECK(contains(must(kstat({"check", "now.db", "--baseline", baseline})).out,
                   "Not checked: 1 kernel on constant or global memory, whose mechanism the baseline could not"));
    CHECK(contains(must(kstat({"diff", baseline, "now.db"})).out, "1 unchanged, 1 not compared."));
  }
  must(kstat({"merge", kept("app.db"), "now.db", "-o", "both.db"}));
  check_holds(rows_with(exported({"both.db", "--rules", "kokkos-3.4-cuda"}), "program", "observed"),
              parse_csv(read_file(kept("app.csv"))));
  CHECK(rows_with(exported({"both.db"}), "program", "small.o").size() == 2);
  CHECK(must(kstat({"check", kept("app.db"), "--baseline", "both.db"})).status == 0);
}

TEST_CASE_FIXTURE(Scratch, "databases of format 2 open whole, with their resources and reads, merged or not") {
  must(kstat({"merge", kept("app.db", 2), "-o", "app.db"}));
  must(kstat({"merge", kept("gpu-scan.db", 2), "-o", "gpu-scan.db"}));
  for (const std::string& app : {kept("app.db", 2), std::string("app.db")})
    check_holds(exported({app, "--rules", "kokkos-3.4-cuda"}), parse_csv(read_file(kept("app.csv", 2))));
  // That release ruled out `double history[80]` in the two kernels that index the array after it, which no code can
  // show.
  std::vector<Row> kernels = parse_csv(read_file(kept("gpu-scan.csv", 2)));
  for (Row& row : kernels) {
    if (row.at("name") == "Smooth" || row.at("name") == "with_array::lambda#1")
      row.at("read_bytes") = std::to_string(std::stoul(row.at("read_bytes")) + 80 * sizeof(double));
  }
  std::vector<Row> members = parse_csv(read_file(kept("explain.csv", 2)));
  for (Row& row : members) {
    if (row.at("name") == "history") row.at("read") = "maybe";
  }
  for (const std::string& scan : {kept("gpu-scan.db", 2), std::string("gpu-scan.db")}) {
    check_holds(exported({scan}), kernels);
    check_holds(parse_csv(must(kstat({"explain", scan, "with_array::lambda#1", "--format", "csv"})).out), members);
  }
}

TEST_CASE("budget, rule and cost files of the first release keep their meaning") {
  CHECK(contains(must(kstat({"check", kept("app.db"), "--budget", kept("budget.csv")})).out, "Passed: 2 kernels"));
  CHECK(labelled(exported({kept("app.db"), "--rules", kept("rules.csv")}), "large").at("mechanism") == "argument");
  CHECK(labelled(exported({kept("app.db"), "--costs", kept("costs.csv")}), "large").at("cost_ns") == "10000");
}

TEST_CASE_FIXTURE(Scratch, "a binary with a record and the calls of the first release is scanned and recorded") {
  write_file("old.c", R"(#include <dlfcn.h>
#include <stdint.h>
#include <stdlib.h>
__asm__(".section .rodata\n.balign 8\nrecord: .incbin \")" +
                          kept("record.bin") + R"(\"\n.text");
extern const char record[];
int main(void) {
  void* tool = dlopen(getenv("KOKKOS_TOOLS_LIBS"), RTLD_NOW);
#define CALL(result, name, ...) ((result (*)(__VA_ARGS__))dlsym(tool, #name))
  uint64_t id = 0xFFFFFFFF9B4B53E7;
  CALL(void, kokkosp_init_library, int, uint64_t, uint32_t, void*)(0, 20211015, 0, 0);
  CALL(void, kokkosp_begin_parallel_for, const char*, uint32_t, uint64_t*)("hooked", 0, &id);
  CALL(void, kstat_mark_record, uint64_t, const void*, uint64_t)(id, record, 7);
  CALL(void, kokkosp_end_parallel_for, uint64_t)(id);
  for (int request = 1; request <= 2; ++request) {
    CALL(void, kstat_control, int, const char*)(request, "");
    CALL(void, kstat_end_launch, uint64_t)(CALL(uint64_t, kstat_begin_launch, const char*, const void*)("own", record));
  }
})");
  must({"gcc", "old.c", "-o", "old"});
  must(kstat({"run", "-o", "run.db", "--", "./old"}));
  must(kstat({"scan", "old", "-o", "scan.db"}));
  const std::vector<Row> launched = exported({"run.db"});
  CHECK(labelled(launched, "own").at("launches") == "1");
  for (const Row& row : {labelled(launched, "hooked"), labelled(launched, "own"), exported({"scan.db"}).at(0)}) {
    CHECK(row.at("functor_type") + ' ' + row.at("functor_size") + ' ' + row.at("work_tag") + ' ' +
              row.at("launch_bounds") ==
          "Stencil 648 Tag 256,2");
  }
  CHECK(contains(must(kstat({"explain", "scan.db", "Stencil"})).out, "double[80]"));
}

TEST_CASE("no field of the record has moved") {
#define AT(field) offsetof(kstat_record, field)
  const std::vector<std::size_t> offsets{AT(functor_size),    AT(magic),
                                         AT(version),         AT(filled),
                                         AT(digest),          AT(name_hash),
                                         AT(closure_size),    AT(functor_align),
                                         AT(traits),          AT(flags),
                                         AT(kokkos_version),  AT(compiler_version),
                                         AT(max_threads),     AT(min_blocks),
                                         AT(reducer_size),    AT(functor_name_size),
                                         AT(tag_name_size),   AT(pattern),
                                         AT(policy),          AT(rank),
                                         AT(index_size),      AT(hint),
                                         AT(backend),         AT(mechanism),
                                         AT(compiler),        AT(exec_space),
                                         AT(member_count),    AT(member_types_size),
                                         AT(names),           sizeof(kstat_record),
                                         sizeof(kstat_member)};
#undef AT
  CHECK(offsets == std::vector<std::size_t>{0,  8,  16, 20, 24, 32, 40, 48, 52, 56, 60,  64,  68,  72,  76, 80,
                                            84, 88, 89, 90, 91, 92, 93, 94, 95, 96, 128, 132, 192, 512, 32});
  CHECK(KSTAT_RECORD_FOLLOWS == 0xFFFFFFFF9B4B53E7);
}

TEST_CASE("no field of a launch's shape has moved") {
#define AT(field) offsetof(detail::AskedShape, field)
  const std::vector<std::size_t> offsets{AT(tile),           AT(is_default_tile), AT(iterates_right),
                                         AT(team_size),      AT(vector_length),   AT(team_scratch),
                                         AT(thread_scratch), AT(names_space),     sizeof(detail::AskedShape)};
#undef AT
  CHECK(offsets == std::vector<std::size_t>{0, 48, 56, 64, 72, 80, 96, 112, 120});
}

TEST_CASE("the library has the name that programs were linked with") {
  CHECK(contains(must({"readelf", "--dynamic", build_path("lib/libkstat.so")}).out, "soname: [libkstat.so]"));
}

// A symbol may be added to the list, and none taken out.
TEST_CASE("the library exports what exports.txt lists") {
  Words symbols = lines_of(must({"nm", "-D", "--defined-only", "-j", build_path("lib/libkstat.so")}).out);
  std::sort(symbols.begin(), symbols.end());
  CHECK(symbols == lines_of(read_file(source_path("tests/compatibility/exports.txt"))));
}

}  // namespace
}  // namespace kstat::test
