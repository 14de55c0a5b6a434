#include <doctest/doctest.h>

#include <filesystem>

#include "driving/drive.hpp"
#include "harness/csv.hpp"
#include "harness/toolchain.hpp"

namespace kstat::test {
namespace {

Result ctl(pid_t pid, const char* request) { return run(kstat({"ctl", std::to_string(pid), request})); }
void await(const char* file) {
  wait_until([&] { return std::filesystem::exists(file); });
}

Counts flushed_counts(pid_t pid) {
  const Result result = ctl(pid, "flush");
  REQUIRE_MESSAGE(result.status == 0, result.err);
  return Recording(lines_of(result.out).at(0)).launches_by_region();
}

TEST_CASE_FIXTURE(Scratch, "ctl pauses, resumes and flushes a running program, also through kstat run") {
  const Words program = driver(
      "init; repeat 3 { launch a 24 }; touch 1; await 2; repeat 5 { launch a 24 }; touch 3; await 4; repeat 7 { launch "
      "b }; "
      "touch 5; await 6; finalize");
  for (const Words& command : {program, kstat({"run", "-o", "app.db", "--"}) + program}) {
    const Scratch inner;
    Child child(command, recording({"KSTAT_FLUSH=0"}));
    await("1");
    CHECK(flushed_counts(child.pid()) == Counts{{":a", 3}});
    CHECK(contains(ctl(child.pid(), "pause").err, ": paused"));
    write_file("2", "");
    await("3");
    CHECK(flushed_counts(child.pid()) == Counts{{":a", 3}});
    CHECK(ctl(child.pid(), "resume").status == 0);
    write_file("4", "");
    await("5");
    CHECK(flushed_counts(child.pid()) == Counts{{":a", 3}, {":b", 7}});
    write_file("6", "");
    CHECK(child.wait().status == 0);
    const std::string report = must(kstat({"report", "app.db", "--all-gaps"})).out;
    CHECK(contains(report, "5 launches left out, during a pause"));
    CHECK_FALSE(contains(report, "named no launch"));
  }
}

TEST_CASE_FIXTURE(Scratch, "ctl says why it reaches nobody, and the library opens no network port") {
  Child deaf(driver("init; touch deaf; await stop"), recording({"KSTAT_CONTROL=0"}));
  Child listening(driver("init; touch listening; await stop"), recording());
  await("deaf");
  await("listening");
  CHECK(contains(ctl(deaf.pid(), "pause").err, "KSTAT_CONTROL=0"));
  CHECK(ctl(deaf.pid(), "pause").status == 2);
  CHECK(contains(run(kstat({"ctl", "99999999", "pause"})).err, "no process 99999999"));
  CHECK(contains(run(kstat({"ctl", "12x", "pause"})).err, "'12x' is not a process ID"));

  const std::string folder = "/proc/" + std::to_string(listening.pid());
  int sockets = 0;
  for (const auto& entry : std::filesystem::directory_iterator(folder + "/fd")) {
    std::error_code closed;
    const std::string target = std::filesystem::read_symlink(entry, closed);
    if (target.rfind("socket:[", 0) != 0) continue;
    ++sockets;
    CHECK(contains(must({"cat", folder + "/net/unix"}).out, target.substr(8, target.size() - 9) + " @kstat."));
  }
  CHECK(sockets == 1);
}

TEST_CASE_FIXTURE(Scratch, "ctl still reaches a program that has closed every descriptor") {
  Child child(driver("init; launch a; reuse_descriptors { touch ready; await stop }"), recording({"KSTAT_FLUSH=0"}));
  await("ready");
  CHECK(flushed_counts(child.pid()) == Counts{{":a", 1}});
}

TEST_CASE_FIXTURE(Scratch, "a launch that spans a pause or a resume counts by its begin") {
  const Recording recorded = record("begin 1 a; pause; begin 2 b; mark 1 24; mark 2 24; end 1; resume; end 2");
  CHECK(recorded.launches_by_region() == Counts{{":a", 1}});
  CHECK(recorded.sizes("a") == "1×24");
  CHECK(recorded.run().notes == Counts{{"skipped_launches", 1}});
}

TEST_CASE("a run can start paused, or record only inside named regions") {
  const std::string events = "launch a; push io; launch b; push x; launch c; pop; pop; resume; push solve; own d; pop";
  const auto recorded = [&](const std::string& variable) {
    const Scratch scratch;
    return record(events, {variable}).launches_by_region();
  };
  CHECK(recorded("KSTAT_PAUSED=1") == Counts{{"solve:d", 1}});
  CHECK(recorded("KSTAT_REGIONS=io") == Counts{{"io:b", 1}, {"io/x:c", 1}});
  CHECK(recorded("KSTAT_REGIONS=x, solve") == Counts{{"io/x:c", 1}, {"solve:d", 1}});
}

TEST_CASE_FIXTURE(Scratch, "kstat_flush returns with the snapshot in place") {
  run(driver("init; launch a; flush; launch b; kill 9"), recording({"KSTAT_FLUSH=0"}));
  CHECK(Recording("app.db").launches_by_region() == Counts{{":a", 1}});
}

TEST_CASE_TEMPLATE("kstat.h works from C, does nothing without the library, and compiles away", Compiler, Gcc, Clang) {
  const Scratch scratch;
  write_file("app.c", R"(#include <kstat/kstat.h>
int main(void) { kstat_pause(); kstat_resume(); kstat_range_push("c"); kstat_marker(0); kstat_range_pop(); kstat_flush(); return 0; }
)");
  const Words compile{Compiler::command, "-Wall",   "-Wextra", "-Wpedantic", "-Wshadow",
                      "-Wconversion",    "-Werror", "-O1",     "-I",         build_path("include")};
  must(compile + Words{"-x", "c++", "-std=c++11", "-fsyntax-only", "app.c"});
  must(compile + Words{"-x", "c", "-std=c99", "app.c", "-o", "app"});
  must({"./app"});
  CHECK(files_in() == Words{"app", "app.c"});
  must({"./app"}, recording());
  CHECK(Recording("app.db").region("c").entries == 1);
  const std::string tools = "--kokkos-tools-libs=" + build_path("lib/libkstat.so");
  must({"./app", std::string(5000, 'x'), tools, "last"},
       recording({"KOKKOS_TOOLS_LIBS=", "KOKKOS_PROFILE_LIBRARY=", "KSTAT_DB=option.db"}));
  CHECK(Recording("option.db").region("c").entries == 1);
  must(compile + Words{"-x", "c", "-std=c99", "-DKSTAT_DISABLE", "-c", "app.c"});
  CHECK(must({"nm", "-j", "app.o"}).out == "main\n");
}

}  // namespace
}  // namespace kstat::test
