#include <doctest/doctest.h>

#include "harness/csv.hpp"
#include "harness/files.hpp"
#include "harness/profiles.hpp"
#include "harness/toolchain.hpp"

namespace kstat::test {
namespace {

// No lambda has a label. The second is 8 bytes short of the threshold: 16 with nvcc's wrapper.
std::string program(const std::string& inserted, const std::string& second_body) {
  return R"(#include <Kokkos_Core.hpp>
int main(int argc, char** argv) {
  const Kokkos::ScopeGuard guard(argc, argv);
  const Kokkos::View<double*> a("a", 1), b("b", 1), extra("extra", 1);
  const char table[464 - sizeof(a)]{};
  Kokkos::parallel_for(1, [=](int i) { a(i) = 1; });
)" + inserted +
         "  Kokkos::parallel_for(1, [=](int i) { " + second_body + R"( });
  Kokkos::parallel_for(1, [=](int i) { a(i) = b(i); });
  Kokkos::parallel_for(1, [=](int i) { b(i) = 2; });
  printf("%zu", sizeof(extra));
})";
}

std::string record(const std::string& compiler, const std::string& debug, const std::string& name,
                   const std::string& text) {
  write_file("app.cpp", text);
  must(with_kokkos(compiler, hook_flags() + Words{debug, "app.cpp", "-o", "app"}));
  must(kstat({"scan", "app", "-o", name + "-scan.db"}));
  return must(kstat({"run", "-o", name + "-run.db", "--", "./app"})).out;
}

TEST_CASE_TEMPLATE("one more View in a lambda and a new lambda above it are one grown and one new kernel", Compiler,
                   Gcc, Clang) {
  for (const std::string debug : {"-g", "-g0"}) {
    const Scratch scratch;
    record(Compiler::command, debug, "old", program("", "a(i) = table[i];"));
    const std::string view_size =
        record(Compiler::command, debug, "new",
               program("\n  Kokkos::parallel_for(1, [=](int i) { b(i) = argc; });\n", "a(i) = table[i] + extra(i);"));
    for (const Words& inputs :
         {Words{"old-run.db", "new-run.db"}, {"old-scan.db", "new-scan.db"}, {"old-scan.db", "app"}}) {
      INFO(debug, ' ', inputs[1]);
      const std::vector<Row> changes = parse_csv(must(kstat(Words{"diff", "--format", "csv"} + inputs)).out);
      REQUIRE(changes.size() == 2);
      CHECK(changes[0].at("change") == "grown");
      CHECK(changes[0].at("growth") == view_size);
      CHECK(changes[0].at("old_mechanism") == "argument");
      CHECK(changes[0].at("new_mechanism") == "constant");
      CHECK(changes[1].at("change") == "new");

      const std::string text = must(kstat(Words{"diff"} + inputs)).out;
      CHECK(contains(text, "\nOld: " + inputs[0]));
      CHECK(contains(text, "New: " + inputs[1]));
      CHECK(lines_of(text).front() == "1 kernel is on a worse mechanism.");
      CHECK(contains(text,
                     debug == "-g" ? "+ extra (const Kokkos::View<double" : "Build both with $(kstat flags --debug)"));

      CHECK(run(kstat({"check", inputs[1], "--baseline", inputs[0]})).status == 1);
      CHECK(run(kstat({"check", inputs[0], "--baseline", inputs[1]})).status == 0);
      CHECK(run(kstat({"check", inputs[1], "--baseline", inputs[1]})).status == 0);
    }
    CHECK(contains(must(kstat({"diff", "new-scan.db", "new-run.db"})).out, "Only one input is a scan"));
    CHECK(parse_csv(must(kstat({"diff", "new-scan.db", "new-run.db", "--format", "csv"})).out).empty());
  }
}

TEST_CASE_FIXTURE(Scratch, "kernels that are gone, shrunk or on another mechanism at the same size are each told") {
  Site hinted = host_site(1000, "C");
  Sample()
      .launch("a", host_site(24, "A"), 1)
      .launch("b", host_site(600, "B"), 1)
      .launch("c", hinted, 1)
      .launch("d", host_site(8, "D"), 1)
      .save("old.db");
  hinted.hint = Hint::light;
  Sample after(2);
  after.launch("b", host_site(64, "B"), 1).launch("c", hinted, 1).launch("d", host_site(8, "D"), 1).run().fenced = true;
  after.save("new.db");
  const std::vector<Row> changes = json_rows({"diff", "old.db", "new.db"}, "changes");
  CHECK(changes.size() == 3);
  CHECK(labelled(changes, "a").at("change") == "gone");
  CHECK(labelled(changes, "a").at("new_closure_size").empty());
  CHECK(labelled(changes, "b").at("change") == "shrunk");
  CHECK(labelled(changes, "b").at("growth") == "-536");
  CHECK(labelled(changes, "c").at("change") == "mechanism");
  CHECK(labelled(json_rows({"diff", "old.db", "new.db", "--all"}, "changes"), "d").at("change") == "same");
  const std::string text = must(kstat({"diff", "old.db", "new.db"})).out;
  CHECK(contains(text, "2 kernels are on a better mechanism."));
  CHECK(contains(text, "differ in KSTAT_FENCE"));
}

TEST_CASE_FIXTURE(Scratch, "a diff against a run with no static info says that it compared nothing") {
  Sample().launch("a", std::nullopt, 1).save("old.db");
  Sample(2).launch("a", host_site(600), 1).save("new.db");
  const std::string text = must(kstat({"diff", "old.db", "new.db"})).out;
  CHECK(contains(text, "old.db has no size information"));
  CHECK_FALSE(contains(text, "No kernel changed"));
}

}  // namespace
}  // namespace kstat::test
