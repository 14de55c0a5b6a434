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

// A host build cannot tell a View in HostSpace from one in the default space, so host-view is not among them.
const Words by_type{"captures-this", "captures-reference", "host-container", "virtual-functions"};

// Every command that shows findings, and what it says of those in run.db.
void check_silence() {
  write_file("all.csv", "label,rule\n*,*\n");
  const std::vector<std::pair<Words, std::string>> commands{
      {{"report", "run.db"}, "may fault on a GPU"},
      {{"scan", "app"}, "may fault on a GPU"},
      {{"check", "run.db", "--max-closure-size", "9999"}, "may fault on a GPU"},
      {{"explain", "run.db", "bad captures-this direct"}, "warning captures-this"},
      {{"diff", "plain.db", "run.db", "--all-gaps"}, "warning host-pointer"},
      {{"report", "run.db", "--format", "html"}, "pointed at the host"},
      {{"diff", "plain.db", "run.db", "--format", "html"}, "pointed at the host"}};
  write_file("code.csv", "label,rule\n*,virtual-functions\n");
  for (const auto& entry : commands) {
    const Words& command = entry.first;
    INFO(command.front(), ' ', command.back());
    CHECK(contains(must(kstat(command)).out, entry.second));
    CHECK_FALSE(contains(must(kstat(command + Words{"--exceptions", "all.csv"})).out, entry.second));
    CHECK_FALSE(
        contains(must(kstat(command + Words{"--unified-memory", "--exceptions", "code.csv"})).out, entry.second));
    CHECK(contains(must(kstat(command + Words{"--exceptions", "code.csv"})).out, entry.second));
  }
}

void check_options() {
  CHECK(run(kstat({"lint", "run.db"})).status == 0);
  CHECK(run(kstat({"lint", "run.db", "--strict"})).status == 1);
  CHECK(found({"run.db", "--unified-memory"}) == in_each_place("bad", {"virtual-functions"}));

  write_file("exceptions.csv",
             "Label;Rule;Member;Note\r\n\r\nidle*;Host View;;only its extent; really\r\n*array;*\r\n"
             "bad *;*;*rate*\r\nbad*;captures-this;*this\r\n");
  Found rest = in_each_place("bad", {"captures-reference", "host-container", "host-pointer", "virtual-functions"});
  for (auto one = rest.begin(); one != rest.end();) one = contains(one->first, "array") ? rest.erase(one) : ++one;
  rest.emplace("", "unused-exception");
  CHECK(found({"run.db", "--exceptions", "exceptions.csv"}) == rest);
  CHECK(contains(must(kstat({"lint", "run.db", "--exceptions", "exceptions.csv", "--all-gaps"})).out,
                 "exceptions.csv:5: 'bad *'"));
  write_file("typo.csv", "label,rule\n*,host-veiw\n");
  CHECK(contains(run(kstat({"lint", "run.db", "--exceptions", "typo.csv"})).err, "typo.csv:2"));

  // The baseline had no --pointers, so nothing says that those findings are new.
  CHECK(found({"run.db", "--baseline", "plain.db"}) == decltype(rest){{"", "lint-not-compared"}});
  CHECK(run(kstat({"lint", "run.db", "--baseline", "run.db", "--strict"})).status == 0);
  CHECK(contains(must(kstat({"diff", "plain.db", "run.db", "--all-gaps"})).out,
                 "warning host-pointer in bad host-pointer base"));
  CHECK_FALSE(contains(must(kstat({"diff", "run.db", "run.db", "--all-gaps"})).out, "kstat lint"));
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
  CHECK(found({"plain.db"}) == in_each_place("bad", by_type));
  CHECK(contains(must(kstat({"lint", "plain.db"})).out, "where the raw pointers of 8 kernels point"));
  CHECK(contains(must(kstat({"lint", "plain.db", "--all-gaps"})).out, "of 8 kernels point ("));
  CHECK(found({"run.db"}) == in_each_place("bad", by_type + Words{"host-pointer"}));
  const std::vector<Row> rows = findings({"run.db"});
  CHECK(rows_with(rows, "severity", "warning").size() == rows.size());
  CHECK(labelled(rows, "bad host-container array").at("member") == "held[].numbers");
  const Row row = labelled(rows, "bad captures-reference direct");
  CHECK(contains(lines_of(read_file(row.at("file"))).at(std::stoul(row.at("line")) - 1), "struct Direct"));
  CHECK(must({"sqlite3", "plain.db", "SELECT count(*) FROM pointers"}).out == "0\n");
  check_options();
  check_silence();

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
  CHECK(contains(must(kstat({"lint", "app", "--all-gaps"})).out, "any kernels in 1 file without the hook (other.cpp)"));
  write_file("twice.csv", "label,rule\n*,*\nbound,host-pointer\n");
  CHECK(found({"run.db", "--exceptions", "twice.csv"}).empty());
}

TEST_CASE_FIXTURE(Scratch, "a pointer to a class that holds a container is found with no run, and a run can clear it") {
  write_file("app.cpp", R"(#include <Kokkos_Core.hpp>
#include <map>
#include <string_view>
struct Names { std::map<int, int> all[2]; };
struct Mesh : Names { int n = 0; };
struct Node { Node* next; Mesh* owner; Kokkos::View<double*> values; static std::string name; };
struct Opaque;
template <class T> struct Holds { T held; void operator()(int) const {} };
template <class T> void launch(const char* label, T held) { Kokkos::parallel_for(label, 1, Holds<T>{held}); }
int main() {
  const Kokkos::ScopeGuard guard;
  const Kokkos::View<char*> managed("managed", sizeof(Mesh));
  Mesh mesh;
  launch("mesh", &mesh);
  launch("null", static_cast<const Mesh*>(nullptr));
  launch("node", static_cast<Node*>(nullptr));
  launch("opaque", static_cast<Opaque*>(nullptr));
  launch("text", std::string_view("text"));
  launch("text in a View", std::basic_string_view<signed char>(reinterpret_cast<signed char*>(managed.data()), 1));
})");
  must(with_kokkos("g++", hook_flags() + Words{"-g", "app.cpp", "-o", "app"}));
  must(kstat({"run", "-o", "plain.db", "--", "./app"}));
  must(kstat({"run", "--pointers", "-o", "run.db", "--", "./app"}));
  const std::string rule = "host-pointer";
  CHECK(found({"plain.db"}) == Found{{"mesh", rule}, {"null", rule}, {"text", rule}, {"text in a View", rule}});
  CHECK(contains(labelled(findings({"plain.db"}), "mesh").at("message"), "which holds a std::map<"));
  CHECK(found({"run.db"}) == Found{{"mesh", rule}, {"text", rule}});
}

TEST_CASE_FIXTURE(Scratch, "the examples give no finding") {
  must(with_kokkos("g++", hook_flags() + Words{"-g", "-c", source_path("examples/simulation/hydro.cpp"),
                                               source_path("examples/simulation/particles.cpp")}));
  CHECK(contains(must(kstat({"lint", ".", "--strict"})).out, "No finding in"));
}

}  // namespace
}  // namespace kstat::test
