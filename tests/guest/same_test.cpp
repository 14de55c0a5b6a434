// Each program runs with kstat and without, and must not be able to tell.
#include <algorithm>

#include "jobs.hpp"

namespace kstat::test {
namespace {

namespace fs = std::filesystem;

// All that a job's owner sees of it, but for stderr and kstat's own files.
std::string outcome(const Words& command, const Words& variables = {}) {
  const Scratch scratch;
  const Result result = run(limited(command), variables);
  std::string text = "status " + std::to_string(result.status) + ", signal " + std::to_string(result.signal) + '\n';
  for (const std::string& name : files_in()) {
    if (name.rfind("app.", 0) != 0 || fs::path(name).extension() != ".db") text += name + ": " + read_file(name) + '\n';
  }
  return text + result.out;
}

void check_same(const Words& command, const Words& wrapper = {}) {
  CAPTURE(command.front());
  CAPTURE(command.back());
  const std::string alone = outcome(wrapper + command);
  REQUIRE_FALSE(contains(alone, "status 127"));
  REQUIRE_FALSE(contains(alone, "status 137"));
  CHECK(outcome(wrapper + under_kstat(command)) == alone);
  CHECK(outcome(wrapper + command, with_library("app.db") + Words{"KSTAT_MODE=full", "KSTAT_POINTERS=1"}) == alone);
}

TEST_CASE("each example has the same status, output and files with kstat") {
  const std::string folder = build_path("examples/bin/");
  for (const char* name : {"simulation", "sparse_solver"}) check_same({folder + name});
  check_same({"mpirun", "--allow-run-as-root", "--oversubscribe", "-n", "2", folder + "mpi_heat"});
  // Its last column is a time.
  check_same({"bash", "-c", R"(set -o pipefail; "$0" /dev/stdout | cut -d, -f1-3)", folder + "launch_sweep"});
}

TEST_CASE_FIXTURE(Scratch, "each awkward job has the same status, signal, output and files with kstat") {
  for (const char* name :
       {"exit_in_flush", "fork_in_flush", "workers", "quit", "crash", "small_stack", "early_stream"}) {
    check_same(job(name));
  }
  check_same({build_c("loader.c", "static", {"-static"})});
  check_same({build_c("loader.c", "loader", {}), "kokkosp_request_values"});
  check_same(Words{"sh", "-c", R"("$@"; kill -USR1 $$)", "sh"} + job("late_descriptor"));
  const char* const signalled = R"("$@" & until [ -e ready.$! ]; do sleep 0.01; done; rm ready.*; kill $!; wait $!)";
  check_same(Words{"sh", "-c", signalled, "sh"} + job("count_signals"));
}

TEST_CASE_FIXTURE(Scratch, "a program's thread-local data does not disturb the library's threads") {
  const std::string plugin = build_c("loader.c", "plugin.so", {"-shared", "-fPIC", "-DLOCAL_BYTES=64"});
  const std::string after_thread = build_c("loader.c", "after_thread", {"-pthread", "-DPLUGIN=\"" + plugin + '"'});
  const Result result = must({after_thread}, recording({"LD_PRELOAD=libjemalloc.so.2"}));
  CHECK(result.err.empty());  // The loader would say that it found no jemalloc.
  CHECK(Recording("app.db").launches() == 1);
  must({build_c("loader.c", "large", {"-DLOCAL_BYTES=9437184"})}, recording({"KSTAT_DB=large.db"}));
  CHECK(Recording("large.db").launches() == 1);
}

TEST_CASE("with stderr closed, kstat's messages go nowhere") {
  // The mode gives the library something to say at the start, and the second database at the first launch.
  const Words closing{"env", "KSTAT_FENCE=bad", "sh", "-c", R"(echo >app.db; "$@" 2>&-; s=$?; rm -f app.db.1; exit $s)",
                      "sh"};
  for (const char* name : {"early_stream", "early_descriptor", "early_data", "early_worker", "late_descriptor"})
    check_same(job(name), closing);
}

TEST_CASE_FIXTURE(Scratch, "a file that takes the place of stderr during the run gets no message") {
  write_file("app.db", "earlier");
  must(job("closes_stderr"), recording());
  CHECK(read_file("results").empty());
  CHECK(read_file("app.db.1") == "earlier");
}

TEST_CASE_FIXTURE(Scratch, "a stderr that the shell sends to a file or a pipe gets each message once") {
  for (const char* line : {R"("$@" 2>log; :)", R"(exec "$@" 2>log)", R"(: >log; "$@" 2>>log)", R"("$@" >log 2>&1)",
                           R"("$@" 2>&1 >/dev/null | cat >log)", R"({ echo >&2; "$@"; :; } 2>log)"}) {
    for (const char* name : {"late_descriptor", "prints"}) {
      must(Words{"sh", "-c", line, "sh"} + job(name), recording({"KSTAT_FENCE=bad", "KSTAT_DB=%p.db"}));
      const Words lines = lines_of(read_file("log"));
      const auto is_message = [](const std::string& one) { return contains(one, "kstat: KSTAT_FENCE=bad"); };
      CHECK_MESSAGE(std::count_if(lines.begin(), lines.end(), is_message) == 1, line, " with ", name);
    }
  }
}

// Nothing tells this from a data file that the program opened to append to, with its stderr closed.
TEST_CASE_FIXTURE(Scratch, "a file with earlier contents gets messages only if the program prints there") {
  for (const std::string name : {"late_descriptor", "prints"}) {
    must(Words{"sh", "-c", R"(echo 42 >file; exec "$@" 2>>file)", "sh"} + job(name),
         recording({"KSTAT_FENCE=bad", "KSTAT_DB=%p.db"}));
    CHECK(contains(read_file("file"), "kstat:") == (name == "prints"));
  }
}

TEST_CASE("LLVM's demangler, which can abort, is in the command and not in the library") {
  CHECK(contains(read_file(build_path("bin/kstat")), "itaniumDemangle"));
  CHECK_FALSE(contains(read_file(build_path("lib/libkstat.so")), "itaniumDemangle"));
}

}  // namespace
}  // namespace kstat::test
