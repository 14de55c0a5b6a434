#include <doctest/doctest.h>

#include "expected.hpp"

namespace kstat::test {
namespace {

void build_app_and_tools() {
  must(with_kokkos("g++", hook_flags() + Words{"-I", build_path("include"),
                                               source_path("tests/control/programs/observed.cpp"), "-o", "app"}));
  must({"gcc", "-shared", "-fPIC", program("logging_tool.c"), "-o", "tool.so"});
  must({"gcc", "-shared", "-fPIC", "-DWANTS_FENCES", program("logging_tool.c"), "-o", "fencing.so"});
}

Words loading(const std::string& tools) { return {"KOKKOS_TOOLS_LIBS=" + tools, "KOKKOS_PROFILE_LIBRARY=" + tools}; }

TEST_CASE_FIXTURE(Scratch, "a chained tool sees what it sees alone, with its own IDs and fences") {
  build_app_and_tools();
  const Words app{"./app", "--kokkos-tools-args=-x"};
  for (const std::string& tool : {path("tool.so"), path("fencing.so")}) {
    const std::string alone = must(app, loading(tool)).out;
    for (const char* event :
         {"\nsize 1", "\ncopy ", "\nnew Host to", "\nstop 1", "\nfenced 1", "\narguments 2 -x", "finalize"}) {
      REQUIRE_MESSAGE(contains(alone, event), event);
    }
    for (const char* mode : {"off", "fast", "full"}) {
      CHECK(must(app, with_library("%p.db") + Words{"KSTAT_CHAIN=" + tool, std::string("KSTAT_MODE=") + mode}).out ==
            alone);
    }
    CHECK(must(kstat({"run", "-o", "app.db", "--"}) + app, loading(tool)).out == alone);
    const Row row = labelled(exported({"app.db"}), "large");
    CHECK(row.at("launches") == "2");
    CHECK(row.at("functor_size") == "40000");
    CHECK(row.at("fenced") == (tool == path("fencing.so") ? "true" : "false"));
  }

  // A tool that loads the next of the list is told its own place in it.
  CHECK(contains(must(kstat({"run", "-o", "list.db", "--", "./app"}), loading(path("tool.so") + ";next.so")).out,
                 "init 1 "));
  for (const std::string& bad : {path("absent.so"), std::string("libm.so.6"), build_path("lib/libkstat.so")}) {
    const Result result = must({"./app"}, with_library("%p.db") + Words{"KSTAT_CHAIN=" + bad});
    CHECK(result.out == "40000 16");
    CHECK(contains(result.err, "going on without the chained tool " + bad));
  }
}

TEST_CASE_FIXTURE(Scratch, "a program can link the library and register it, with no variable") {
  write_file("app.cpp", R"(#include <kstat/event_set.hpp>
#include "tool/event_set.hpp"
using Theirs = Kokkos::Tools::Experimental::EventSet;
static_assert(offsetof(Theirs, request_tool_settings) == offsetof(kstat::tool::EventSet, request_tool_settings));
static_assert(offsetof(Theirs, declare_optimization_goal) == offsetof(kstat::tool::EventSet, declare_optimization_goal));
static_assert(sizeof(Kokkos_Tools_VariableValue) == sizeof(kstat::tool::TuningValue));
static_assert(sizeof(Kokkos_Tools_ToolProgrammingInterface) == sizeof(kstat::tool::ToolActions));
int main(int argc, char** argv) {
  Kokkos::Tools::Experimental::set_callbacks(kstat::event_set());
  const Kokkos::ScopeGuard guard(argc, argv);
  const char bytes[100] = {};
  for (int i = 0; i < 3; ++i) Kokkos::parallel_for("linked", 1, [bytes](int) { (void)bytes; });
})");
  must(with_kokkos(
      "g++", hook_flags() + Words{"-I", build_path("include"), "-I", source_path("registry"), "app.cpp", "-o", "app",
                                  build_path("lib/libkstat.so"), "-Wl,-rpath," + build_path("lib")}));
  must({"sh", "-c", "./app && mv kstat.*.db app.db"});
  const Row row = labelled(exported({"app.db"}), "linked");
  CHECK(row.at("launches") == "3");
  CHECK(row.at("functor_size") == "100");
  CHECK(row.at("fenced") == "false");
}

}  // namespace
}  // namespace kstat::test
