// kstat lint on host builds, where a finding can only be a warning.
#include <doctest/doctest.h>

#include <set>

#include "harness/csv.hpp"
#include "harness/files.hpp"
#include "harness/toolchain.hpp"

namespace kstat::test {
namespace {

using Found = std::set<std::pair<std::string, std::string>>;

std::vector<Row> findings(const Words& arguments) {
  return parse_csv(run(kstat(Words{"lint", "--format", "csv"} + arguments)).out);
}

// Labels and rules.
Found found(const Words& arguments) {
  Found all;
  for (const Row& row : findings(arguments)) all.emplace(row.at("label"), row.at("rule"));
  return all;
}

Found in_each_place(const std::string& kind, const Words& rules) {
  Found all;
  for (const std::string& rule : rules) {
    for (const char* place : {" direct", " helper", " base", " array"}) all.emplace(kind + ' ' + rule + place, rule);
  }
  return all;
}

// A host build cannot know that a mirror is idle, or that a kernel stays on the host.
Found expected(const Words& bad_rules) {
  Found all = in_each_place("bad", bad_rules);
  all.merge(in_each_place("idle", {"host-view"}));
  all.emplace("host kernel", "host-view");
  return all;
}

const Words by_type{"captures-this", "captures-reference", "host-view", "host-container", "virtual-functions"};

void check_options() {
  CHECK(run(kstat({"lint", "run.db"})).status == 0);
  CHECK(run(kstat({"lint", "run.db", "--strict"})).status == 1);
  CHECK(found({"run.db", "--unified-memory"}) == in_each_place("bad", {"virtual-functions"}));

  write_file("exceptions.csv",
             "Label;Rule;Member;Note\r\n\r\nidle*;Host View;;only its extent; really\r\nhost kernel;*\r\n"
             "bad *;*;*rate*\r\nbad*;captures-this;*this\r\n");
  Found rest =
      in_each_place("bad", {"captures-reference", "host-view", "host-container", "host-pointer", "virtual-functions"});
  rest.emplace("", "unused-exception");
  CHECK(found({"run.db", "--exceptions", "exceptions.csv"}) == rest);
  CHECK(contains(must(kstat({"lint", "run.db", "--exceptions", "exceptions.csv"})).out, "exceptions.csv:5: 'bad *'"));
  write_file("typo.csv", "label,rule\n*,host-veiw\n");
  CHECK(contains(run(kstat({"lint", "run.db", "--exceptions", "typo.csv"})).err, "typo.csv:2"));

  // The baseline had no --pointers.
  CHECK(found({"run.db", "--baseline", "plain.db"}) == in_each_place("bad", {"host-pointer"}));
  CHECK(run(kstat({"lint", "run.db", "--baseline", "run.db", "--strict"})).status == 0);
  CHECK(contains(must(kstat({"diff", "plain.db", "run.db"})).out, "warning host-pointer in bad host-pointer base"));
  CHECK_FALSE(contains(must(kstat({"diff", "run.db", "run.db"})).out, "kstat lint"));
  const std::string report = must(kstat({"report", "run.db"})).out;
  CHECK(contains(report, "may fault on a GPU"));
  CHECK_FALSE(contains(report, "Nothing to tune"));
}

TEST_CASE_TEMPLATE("each faulty kernel gets its rule in every place, and no correct twin gets any", Compiler, Gcc,
                   Clang) {
  const Scratch scratch;
  const Words debug = std::is_same_v<Compiler, Clang> ? Words{"-g", "-fstandalone-debug"} : Words{"-g"};
  must(with_kokkos(Compiler::command,
                   hook_flags() + debug + Words{source_path("tests/lint/programs/faults.cpp"), "-o", "app"}));
  must(kstat({"run", "-o", "plain.db", "--", "./app"}));
  must(kstat({"run", "--pointers", "-o", "run.db", "--", "./app"}));
  CHECK(found({"plain.db"}) == expected(by_type));
  CHECK(contains(must(kstat({"lint", "plain.db"})).out, "where the raw pointers of 8 kernels point"));
  CHECK(found({"run.db"}) == expected(by_type + Words{"host-pointer"}));
  const std::vector<Row> rows = findings({"run.db"});
  CHECK(rows_with(rows, "severity", "warning").size() == rows.size());
  CHECK(labelled(rows, "bad host-view array").at("member") == "held[].mirror");
  const Row row = labelled(rows, "bad captures-reference direct");
  CHECK(contains(lines_of(read_file(row.at("file"))).at(std::stoul(row.at("line")) - 1), "struct Direct"));
  CHECK(must({"sqlite3", "plain.db", "SELECT count(*) FROM pointers"}).out == "0\n");
  check_options();

  must({"objcopy", "--strip-debug", "app", "bare"});
  const Result bare = run(kstat({"lint", "bare", "--strict"}));
  CHECK(bare.status == 1);
  CHECK(contains(bare.out, "No kernel's captures could be checked"));
  CHECK(found({"bare"}) == Found{{"", "no-debug-info"}});
}

TEST_CASE_FIXTURE(Scratch,
                  "a launcher's own arguments have a limit and no mechanism, and only pointers' kinds are kept") {
  must({"g++", "-std=c++17", "-g", "-I", build_path("include"), source_path("tests/lint/programs/own_launcher.cpp"),
        "-o", "app"});
  const std::string printed = must(kstat({"run", "--pointers", "-o", "app.db", "--", "./app"})).out;
  CHECK(must({"sqlite3", "app.db",
              "SELECT byte_offset, kind FROM pointers JOIN labels ON id = kernel WHERE label = 'pointers' ORDER BY 1"})
            .out == "0|stack\n8|host\n16|host\n");
  const std::string dump = must({"sqlite3", "app.db", ".dump"}).out;
  CHECK_FALSE(contains(dump, std::to_string(std::stoull(printed, nullptr, 16))));
  CHECK_FALSE(contains(dump, "12345.678"));

  CHECK(found({"app.db"}) ==
        Found{{"pointers", "host-pointer"}, {"near", "argument-limit"}, {"past", "argument-limit"}});
  CHECK(contains(labelled(findings({"app.db"}), "near").at("message"), "within a tenth of the limit of 4,096"));
  CHECK(contains(labelled(findings({"app.db"}), "past").at("message"), "past the limit of 32,764"));
  CHECK(contains(labelled(findings({"app.db", "--rules", "sycl"}), "small").at("message"), "2,048"));
  for (const char* label : {"small", "near", "past"})
    CHECK(labelled(exported({"app.db"}), label).at("mechanism") == "argument");
}

TEST_CASE_FIXTURE(Scratch, "a host run clears nothing that it could not see") {
  write_file("app.cpp", R"(#include <Kokkos_Core.hpp>
struct Bound { union { double* p; long n; }; const double& r; void operator()(int) const {} };
int main() {
  const Kokkos::ScopeGuard guard;
  const Kokkos::View<double*, Kokkos::HostSpace> host("host", 8);
  double local = 0;
  Kokkos::parallel_for("bound", 1, Bound{{&local}, host(0)});
  for (int i = 0; i < 5; ++i) Kokkos::parallel_for("late", 1, [p = i < 4 ? nullptr : &local](int) { (void)p; });
})");
  write_file("other.cpp", "int other() { return 0; }");
  must({"g++", "-c", "other.cpp"});
  must(with_kokkos("g++", hook_flags() + Words{"-g", "app.cpp", "other.o", "-o", "app"}));
  must(kstat({"run", "--pointers", "-o", "run.db", "--", "./app"}));
  CHECK(found({"run.db"}) == Found{{"bound", "captures-reference"}, {"bound", "host-pointer"}});
  CHECK(rows_with(findings({"run.db"}), "rule", "host-pointer").at(0).at("member") == "p");
  CHECK(contains(must(kstat({"lint", "run.db"})).out, "the raw pointers of 1 kernel after the first three launches"));
  CHECK(contains(must(kstat({"lint", "app"})).out, "any kernels in 1 file without the hook (other.cpp)"));
  write_file("twice.csv", "label,rule\n*,*\nbound,host-pointer\n");
  CHECK(found({"run.db", "--exceptions", "twice.csv"}).empty());
}

TEST_CASE_FIXTURE(Scratch, "the examples give no finding") {
  must(with_kokkos("g++", hook_flags() + Words{"-g", "-c", source_path("examples/simulation/hydro.cpp"),
                                               source_path("examples/simulation/particles.cpp")}));
  CHECK(contains(must(kstat({"lint", ".", "--strict"})).out, "No finding in"));
}

}  // namespace
}  // namespace kstat::test
