#include <doctest/doctest.h>

#include <map>

#include "expected.hpp"
#include "harness/gaps.hpp"

namespace kstat::test {
namespace {

// As "heat → DualView::sync_host: 1, 8000, transfer\n", for each copy of the step that is marked.
std::string copies_of_step(const std::string& database, const std::string& region) {
  std::string text;
  const Result result = must(kstat({"steps", database, "--region", region, "--format", "csv"}));
  for (const Row& row : rows_with(parse_csv(result.out), "kind", "copy")) {
    if (row.at("on_gpu").empty()) continue;
    text +=
        row.at("name") + ": " + row.at("per_step") + ", " + row.at("bytes_per_step") + ", " + row.at("on_gpu") + '\n';
  }
  return text;
}

// The program prints its Kokkos's version last.
int version_in(const std::string& out) { return std::stoi(out.substr(out.rfind(' '))); }

Words step_check(const std::string& name, const std::string& baseline) {
  return check_step(name + ".db", baseline + ".db");
}

void record_case(const std::string& executable, const std::string& name) {
  must(kstat({"run", "-o", executable + '-' + name + ".db", "--", "./" + executable, name}));
}

void check_hooked_cases(const std::string& database, int version) {
  const std::string mirror = " → create_mirror_view_and_copy";
  std::map<std::string, std::string> expected{
      {"plain", ""},
      {"dual", "heat → DualView::sync_host: 1, 8000, transfer\n"},
      {"both ways", "heat → DualView::sync_device: 1, 8000, transfer\nheat → DualView::sync_host: 1, 8000, transfer\n"},
      {"by space", "heat → DualView::sync: 2, 16000, may transfer\n"},
      {"same side", ""},
      {"same space", ""},
      {"part", "heat → DualView::sync_host: 1, 80, transfer\n"},
      {"other thread", "heat → DualView::sync_device: 1, 8000, transfer\n"},
      {"new each time", ""},
      {"derived", "spare → DualView::sync_host: 1, 80, transfer\n"},
      {"reallocated", ""},
      {"named space", "named → DualView::sync: 1, 8, may transfer\n"},
      {"scalar", "pair → DualView::sync_device: 1, 8, transfer\n"},
      {"mirror", "heat" + mirror + ": 1, 8000, transfer\n"},
      {"constant", "heat" + mirror + ": 1, 8000, transfer\ngrid" + mirror + ": 1, 120, transfer\n"},
      {"upload", "table" + mirror + ": 1, 20, transfer\n"},
      {"host view", "table" + mirror + ", side unknown: 1, 20, may transfer\n"},
      {"empty", ""},
      {"unmanaged", "a View" + mirror + ": 1, 8, transfer\n"},
      {"ranked", "ranked" + mirror + ": 1, 24, transfer\n"}};
  if (version >= 30700)
    expected["later"] = "grid" + mirror + ": 1, 120, transfer\noffset" + mirror + ": 1, 20, transfer\n";
  for (const auto& [region, copies] : expected) {
    INFO(region);
    CHECK(copies_of_step(database, region) == copies);
  }
  // After a resize, some versions make the copy even in a host build. It counts once.
  const Words resized = lines_of(copies_of_step(database, "resized"));
  REQUIRE(resized.size() == 1);
  CHECK(contains(resized.front(), ": 1, "));
}

TEST_CASE_TEMPLATE("a host run counts the transfers that a GPU build would make", Compiler, Gcc, Clang) {
  const Scratch scratch;
  must(with_kokkos(Compiler::command,
                   strict_hook_flags() + Words{"-pthread", program("transfers.cpp"), "-o", "hooked"}));
  must(with_kokkos(Compiler::command, {"-pthread", program("transfers.cpp"), "-o", "bare"}));
  const std::string out = must({"./bare"}).out;
  CHECK(must({"./hooked"}).out == out);
  CHECK(must(kstat({"run", "-o", "all.db", "--", "./hooked"})).out == out);
  check_hooked_cases("all.db", version_in(out));

  for (const char* name : {"plain", "dual", "mirror", "asked"}) {
    record_case("hooked", name);
    record_case("bare", name);
  }
  record_case("hooked", "by space");
  CHECK(run(kstat(step_check("hooked-dual", "hooked-plain"))).status == 1);
  CHECK(run(kstat(step_check("hooked-mirror", "hooked-plain"))).status == 1);
  CHECK(run(kstat(step_check("hooked-dual", "hooked-dual"))).status == 0);
  // Without the hook, only the fence that Kokkos makes in its place shows a mirror.
  CHECK(run(kstat(step_check("bare-mirror", "bare-plain"))).status == (version_in(out) >= 30500 ? 1 : 0));
  CHECK(copies_of_step("bare-mirror.db", "step") ==
        (version_in(out) >= 30500 ? "a View → create_mirror_view_and_copy: 1, , transfer\n" : ""));

  // Some versions make fences for such a sync, and those are a gain. Its copies are not.
  const Words guessed = step_check("hooked-by space", "hooked-plain");
  CHECK(contains(run(kstat(guessed)).out, "2 copies in place of 0 copies"));
  CHECK_FALSE(contains(run(kstat(guessed)).out, "and had 0 copies"));
  CHECK(severity_of_gap(guessed, "step-transfers") == "warning");

  CHECK(severity_of_gap(step_check("hooked-dual", "hooked-dual"), "step-transfers").empty());
  CHECK(severity_of_gap(step_check("hooked-asked", "hooked-asked"), "step-possible-transfers") == "note");
  for (const auto& [name, baseline] : {std::pair{"bare-dual", "bare-plain"}, {"hooked-asked", "hooked-plain"}}) {
    INFO(name, " against ", baseline);
    CHECK(run(kstat(step_check(name, baseline))).status == 0);
    CHECK(severity_of_gap(step_check(name, baseline), "step-transfers") == "warning");
  }
}

TEST_CASE_TEMPLATE("a DualView is watched through a precompiled header, and a separate preprocessor", Compiler, Gcc,
                   Clang) {
  const Scratch scratch;
  write_file("app.cpp", R"(#include <Kokkos_DualView.hpp>
#ifndef UNWATCHED
static_assert(sizeof(Kokkos::DualView<int*>::KstatState) != 0);
#endif
void sync(Kokkos::DualView<int*> view) { view.modify_host(), view.sync_device(); }
)");
  const auto compile = [](const Words& arguments) { must(with_kokkos(Compiler::command, arguments + Words{"-c"})); };
  compile(hook_flags() + Words{"-E", "app.cpp", "-o", "app.ii"});
  compile({"-w", "app.ii"});
  write_file("all.hpp", "#include \"" + hook_flags().back() + "\"\n#include <vector>\n");
  compile({"-x", "c++-header", "all.hpp", "-o", "all.hpp.gch"});
  compile(Words{"-Werror", "-Winvalid-pch", "-include", "all.hpp"} + hook_flags() + Words{"app.cpp"});
  // With no -include of the hook, Clang cannot watch it, and must still compile it.
  compile({"-Werror", "-include", "all.hpp", "-DUNWATCHED", "app.cpp"});
}

}  // namespace
}  // namespace kstat::test
