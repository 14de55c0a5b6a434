#include <doctest/doctest.h>

#include "driving/drive.hpp"
#include "harness/csv.hpp"

using namespace kstat;
using namespace kstat::test;

namespace {

constexpr std::uint64_t nap_ns = 20'000'000;

// A time that the program took from the system's clock. The library's own clock may differ by a hundredth.
double own_time(const std::string& file) { return std::stod(read_file(file)); }
bool is_between(double least, std::uint64_t time_ns, double most) {
  const auto time = static_cast<double>(time_ns);
  return time >= least * 0.99 && time <= most * 1.01;
}

}  // namespace

TEST_CASE_FIXTURE(Scratch, "launches count in their regions, and times agree with the program's own clock") {
  const Recording saved = record_kokkos({"regions"});
  CHECK(saved.launches_by_region() ==
        Counts{{":before", 1}, {"outer/inner:quick", 3}, {"outer:slow", 1}, {"inner:quick", 1}});
  CHECK(saved.region("outer").entries == 1);
  CHECK(saved.region("outer/inner").entries == 3);
  CHECK(is_between(own_time("inside_slow"), saved.time_ns("slow"), own_time("around_slow")));
  CHECK(is_between(own_time("around_slow") + nap_ns, saved.region("outer").total_ns, own_time("around_outer")));
  CHECK(saved.region("outer/inner").total_ns + saved.time_ns("slow") < saved.region("outer").total_ns);
  CHECK(saved.oddities().empty());
}

TEST_CASE_FIXTURE(Scratch, "one label under three patterns is three kernels") {
  std::map<Pattern, std::string> spaces;
  for (const auto& [id, kernel] : record_kokkos({"patterns"}).profile.kernels)
    spaces[kernel.pattern] = kernel.exec_space;
  CHECK(spaces ==
        decltype(spaces){{Pattern::for_each, "Serial"}, {Pattern::reduce, "Serial"}, {Pattern::scan, "Serial"}});
}

TEST_CASE_FIXTURE(Scratch, "a pop with no push is ignored and counted, and other regions keep their times") {
  const Recording saved = record_kokkos({"stray_pops"});
  CHECK(saved.oddities() == Counts{{note::unmatched_pops, 2}});
  CHECK(is_between(nap_ns, saved.region("kept").total_ns, static_cast<double>(saved.run().duration_ns.value_or(0))));
  CHECK(contains(must(kstat::test::kstat({"report", "app.db"})).out, "2 region pops had no push"));
}

TEST_CASE_FIXTURE(Scratch, "a region or section that is open at finalize is closed there, and marked") {
  run_script("init; push closed; pop; push open; create 0 running; start 0; sleep 20; finalize; sleep 300");
  const Recording saved("app.db");
  CHECK_FALSE(saved.region("closed").left_open);
  for (const char* name : {"open", "running"}) {
    CHECK(saved.region(name).left_open);
    CHECK(is_between(nap_ns, saved.region(name).total_ns, static_cast<double>(saved.run().duration_ns.value_or(0))));
  }
}

TEST_CASE_FIXTURE(Scratch, "sections that overlap each have their own time") {
  const Recording saved = record_kokkos({"sections"});
  CHECK(saved.region("A").kind == RegionKind::section);
  CHECK(is_between(2 * nap_ns, saved.region("A").total_ns, own_time("around_A")));
  CHECK(is_between(3 * nap_ns, saved.region("B").total_ns,
                   static_cast<double>(saved.run().duration_ns.value_or(0) - nap_ns)));
}

TEST_CASE_FIXTURE(Scratch, "a section that is misused counts only its real starts") {
  const Recording saved = record(
      "start 5; stop 5; create 0 s; stop 0; start 0; start 0; stop 0; stop 0; start 0; destroy 0; start 0; destroy 0;"
      "create 1 s; start 1; stop 1; create 2 never");
  REQUIRE(saved.run().regions.size() == 1);
  CHECK(saved.region("s").entries == 3);
  CHECK_FALSE(saved.region("s").left_open);
}

TEST_CASE_FIXTURE(Scratch, "600 nested regions are all kept, and the report stays readable") {
  const Recording saved = record("repeat 600 { push level_#; launch work 24 }; repeat 600 { pop }");
  REQUIRE(saved.run().regions.size() == 600);
  CHECK(split(saved.path(599), '/').size() == 600);
  CHECK(saved.launches_by_region().size() == 600);
  CHECK(saved.oddities().empty());
  const Words report = lines_of(must(kstat::test::kstat({"report", "app.db", "--by", "region"})).out);
  CHECK(report.size() < 100);
  for (const std::string& line : report) CHECK(line.size() < 200);
}

TEST_CASE_FIXTURE(Scratch, "a kernel that begins inside another has its own record") {
  const Recording saved = record_kokkos({"nested"});
  CHECK(saved.sizes("outer") == "1×24");
  CHECK(saved.sizes("inner") == "2×600");
  CHECK(saved.time_ns("outer") > saved.time_ns("inner"));
}

TEST_CASE_FIXTURE(Scratch, "an unhooked launch straight after a hooked one has no static info") {
  SUBCASE("a View's initialisation") {
    const Recording saved = record_kokkos({"view"});
    CHECK(saved.sizes("hooked") == "1×24");
    CHECK(saved.sizes("Kokkos::View::initialization [data]") == "1×?");
  }
  SUBCASE("under the same label") {
    CHECK(record("repeat 3 { launch a 24; launch a; launch a 600 }").sizes("a") == "3×24 3×600 3×?");
  }
}

TEST_CASE_FIXTURE(Scratch, "a kernel that throws is counted, but not timed") {
  const Recording saved = record_kokkos({"throwing"});
  CHECK(saved.sizes("throws") == "1×24");
  CHECK(saved.sizes("after") == "1×600");
  CHECK(saved.oddities() == Counts{{note::untimed_launches, 1}});
  CHECK(labelled(exported({"app.db"}), "throws").at("total_ns").empty());
}

TEST_CASE_FIXTURE(Scratch, "an end or static info with an unknown ID is ignored") {
  const Recording saved = record(
      "end =0; end =1; end =18446744073709551615; begin 0 a; mark =0 600; size =12345 64; end =0; mark 0 24; end 0;"
      "begin 1 b; end 0; mark 0 600; end 1");
  CHECK(saved.sizes("a") == "1×24");
  CHECK(saved.sizes("b") == "1×?");
  CHECK(saved.oddities() == Counts{{note::unknown_ids, 8}});
}

TEST_CASE_FIXTURE(Scratch, "events before init and after finalize are ignored") {
  const std::string events = "push r; launch stray 24; size =0 8; pop; pop; create 0 s; start 0; stop 0; destroy 0;";
  CHECK(run_script("finalize;" + events + "init; launch kept; finalize;" + events + "finalize").empty());
  const Recording saved("app.db");
  CHECK(saved.launches_by_region() == Counts{{":kept", 1}});
  CHECK(saved.run().regions.empty());
  CHECK(saved.oddities().empty());
}

TEST_CASE_FIXTURE(Scratch, "launches outside Kokkos count before init and after finalize too") {
  CHECK(run_script("own mine; init; own mine; finalize; own mine").empty());
  CHECK(Recording("app.db").sizes("mine") == "3×24");
  CHECK(files_in() == Words{"app.db"});
}

TEST_CASE_FIXTURE(Scratch, "each text in a reused buffer is its own kernel") {
  const Recording saved = record("repeat 4 { launch ab 24; launch a 24; launch abc 24; launch ab 24; launch ac 24 }");
  CHECK(saved.launches_by_region() == Counts{{":a", 4}, {":ab", 8}, {":abc", 4}, {":ac", 4}});
}

TEST_CASE_FIXTURE(Scratch, "a kernel with no label is shown by its functor's type") {
  SUBCASE("Kokkos makes one up") {
    CHECK(record_kokkos({"unlabelled"}).launches() == 2);
    const std::string report = must(kstat::test::kstat({"report", "app.db"})).out;
    CHECK(contains(report, " Sized<24>\n"));
    CHECK(contains(report, " Sized<600>\n"));
  }
  SUBCASE("it is null or empty") {
    CHECK(record("push NULL; launch NULL 600; launch EMPTY 600; launch NULL; pop; nulls").sizes("") == "2×600 1×?");
    CHECK(contains(must(kstat::test::kstat({"report", "app.db"})).out, "Functor<600>\n"));
  }
}

TEST_CASE_FIXTURE(Scratch, "awkward labels are stored whole, and stay text in every format") {
  const Recording saved = record(
      "push %1b[2J; launch a,%22b%22%0d%0ac 24; launch =1+1 24; launch <script> 24; launch %1b[31mred 24;"
      "launch %ff%c0 24; launch '%3b--DROP 24; launch 600000*long 24; pop");
  for (const std::string& label : Words{"a,\"b\"\r\nc", "=1+1", "<script>", "\x1b[31mred", "\xff\xc0", "';--DROP",
                                        "long" + std::string(599'996, 'x')}) {
    CHECK(saved.launches(label) == 1);
  }
  CHECK(saved.region("\x1b[2J").entries == 1);
  const std::vector<Row> rows = exported({"app.db"});
  CHECK(rows.size() == 7);
  CHECK(labelled(rows, "a,\"b\"\r\nc").at("launches") == "1");
  CHECK(labelled(rows, "'=1+1").at("launches") == "1");
  for (const Words& options : {Words{}, Words{"--by", "region"}, Words{"--format", "json"}}) {
    const std::string text = must(kstat::test::kstat(Words{"report", "app.db"} + options)).out;
    CHECK(text.find_first_of("\x1b\r\xff") == std::string::npos);
  }
}

TEST_CASE_FIXTURE(Scratch, "an older or newer tool interface works, with no fence function") {
  for (const auto& [version, fenced] : {std::pair{"20150628", true}, {"20210225", false}, {"20990101", false}}) {
    const std::string database = version;
    CAPTURE(database);
    CHECK(run_script("init " + database + "; launch a 24; finalize", {"KSTAT_DB=" + database}).empty());
    CHECK(Recording(database).sizes("a") == "1×24");
    CHECK(Recording(database).run().fenced == fenced);
  }
}

TEST_CASE_FIXTURE(Scratch, "the execution space of an unhooked launch comes from its device ID") {
  record("begin 0 cuda 33554433; end 0; begin 0 next 150994945; end 0; begin 0 future 4278190080; end 0");
  CHECK(labelled(exported({"app.db"}), "next").at("exec_space") == "NextSilicon");
  CHECK(labelled(exported({"app.db"}), "cuda").at("exec_space") == "Cuda");
  CHECK(labelled(exported({"app.db"}), "future").at("exec_space").empty());
}

TEST_CASE_FIXTURE(Scratch, "only the first eight bytes of PR 6844's static info are trusted") {
  const Recording saved = record("repeat 2 { begin 0 a; size 0 72; end 0 }; begin 0 a; size 0 4100; end 0");
  CHECK(saved.sizes("a") == "2×72 1×4100");
  for (const auto& [id, site] : saved.profile.sites) {
    CHECK(site.source == Source::functor_size);
    CHECK(site.functor_type.empty());
    CHECK_FALSE(site.functor_align);
  }
}

TEST_CASE_FIXTURE(Scratch, "a record outranks PR 6844's size, and impossible static info is none") {
  const Recording saved = record(
      "begin 0 both; size 0 72; mark 0 24; end 0; begin 0 both; mark 0 24; size 0 72; end 0;"
      "begin 0 bad; size 0 0; end 0; begin 0 bad; size 0 18446744073709551615; end 0; launch bad zeros");
  CHECK(saved.sizes("both") == "2×24");
  CHECK(saved.sizes("bad") == "3×?");
}
