#include <doctest/doctest.h>

#include <csignal>
#include <filesystem>

#include "harness/csv.hpp"
#include "harness/files.hpp"
#include "harness/privileges.hpp"
#include "store/read.hpp"

namespace kstat::test {
namespace {

namespace fs = std::filesystem;

std::string launcher() { return build_path("tests/cluster/cluster_launcher"); }
Words under_kstat(const Words& command) { return kstat(Words{"run", "-o", "app.db", "--"} + command); }

// In the script, $0 is the launcher.
Words script(const std::string& text) { return under_kstat({"sh", "-c", text, launcher()}); }

std::string launches(const std::string& path, const std::string& label) {
  return labelled(exported({path}), label).at("launches");
}

// Returns the folder, once a snapshot in it has a kernel.
std::string wait_for_snapshot() {
  std::string folder;
  wait_until([&] {
    for (const std::string& name : files_in()) {
      if (contains(name, ".parts-")) folder = name;
    }
    return !folder.empty() && contains(run(kstat({"export", folder})).out, "flux");
  });
  return folder;
}

TEST_CASE("run records a program in one file, and says how to read it") {
  const Scratch scratch;
  const Result result = must(under_kstat({launcher(), "flux", "7"}));
  CHECK(result.out.empty());
  CHECK(result.err == "kstat: saved 1 kernel; next: kstat report app.db\n");
  CHECK(files_in() == Words{"app.db"});
  CHECK(launches("app.db", "flux") == "7");
}

TEST_CASE("run names its file by -o, else by KSTAT_DB, else by the program") {
  const Scratch scratch;
  fs::create_directory("a %p?#é");
  fs::current_path("a %p?#é");
  must(kstat({"run", launcher(), "flux", "1"}));
  REQUIRE(files_in().size() == 1);
  CHECK(files_in().front().rfind("kstat.cluster_launcher.", 0) == 0);
  must(kstat({"run", launcher(), "flux", "2"}), {"KSTAT_DB=%e.db"});
  CHECK(launches("cluster_launcher.db", "flux") == "2");
  const std::string longest(255, 'n');
  must(kstat({"run", "-o", longest, launcher(), "flux", "3"}), {"KSTAT_DB=unused.db"});
  CHECK(launches(longest, "flux") == "3");
  CHECK(files_in().size() == 3);
}

TEST_CASE("run passes on the arguments, the streams and the exit status") {
  const Scratch scratch;
  const Words arguments{"-o", "--", "", "[a,b]", "a b", "--help", "$HOME"};
  const std::string text = R"("$0" flux 1; cat; printf '<%s>' "$@"; echo trouble >&2; exit 42)";
  const Result result = Child(script(text) + arguments, {}, "input\n").wait();
  CHECK(result.status == 42);
  CHECK(result.out == "input\n<-o><--><><[a,b]><a b><--help><$HOME>");
  CHECK(lines_of(result.err).at(0) == "trouble");
  CHECK(launches("app.db", "flux") == "1");
}

TEST_CASE("run gives a shell's status for a command that cannot be started, and leaves nothing") {
  const Scratch scratch;
  const Result missing = run(under_kstat({"./no-such-program"}));
  CHECK(missing.status == 127);
  CHECK(missing.err == "kstat: cannot run ./no-such-program: No such file or directory\n");
  write_file("data", "");
  const Result forbidden = run(under_kstat({"./data"}));
  CHECK(forbidden.status == 126);
  CHECK(forbidden.err == "kstat: cannot run ./data: Permission denied\n");
  CHECK(run(under_kstat({})).status == 2);
  CHECK(files_in() == Words{"data"});
}

TEST_CASE("a run that wrote nothing says why that may be, and leaves a file that is no database alone") {
  const Scratch scratch;
  write_file("app.db", "earlier");
  const std::string silent = must(under_kstat({"true"})).err;
  CHECK(contains(silent, "nothing was recorded"));
  CHECK(contains(silent, "Kokkos::initialize"));
  CHECK(!contains(silent, "first launch"));
  CHECK(contains(run(under_kstat({"false"})).err, "first launch"));
  CHECK(must(under_kstat({launcher(), "flux", "1"}), {"KSTAT_MODE=Off"}).err ==
        "kstat: nothing was recorded, since KSTAT_MODE is off\n");
  CHECK(files_in() == Words{"app.db"});
  CHECK(read_file("app.db") == "earlier");
}

TEST_CASE("run keeps each earlier file under another name") {
  const Scratch scratch;
  must(under_kstat({launcher(), "flux", "1"}));
  CHECK(contains(must(under_kstat({launcher(), "flux", "2"})).err, "app.db as app.db.1"));
  must(under_kstat({launcher(), "flux", "3"}));
  CHECK(launches("app.db.1", "flux") == "1");
  CHECK(launches("app.db.2", "flux") == "2");
  CHECK(launches("app.db", "flux") == "3");
}

TEST_CASE("run gathers every process below it") {
  const Scratch scratch;
  const std::string inner = build_path("bin/kstat") + " run ";
  const Result result = must(script(R"("$0" a 1 & "$0" a 2 & (cd / && "$0" b 4); wait; )" + inner + R"("$0" a 8)"));
  CHECK(contains(result.err, "saved 2 kernels from 4 processes"));
  CHECK(launches("app.db", "a") == "11");
  CHECK(launches("app.db", "b") == "4");
  CHECK(files_in() == Words{"app.db"});
}

TEST_CASE("run gathers both of two processes that had one ID") {
  const Scratch scratch;
  must(script(R"(export KSTAT_DB="${KSTAT_DB%/*}/node.7.db"; "$0" flux 1; "$0" flux 2)"));
  CHECK(launches("app.db", "flux") == "3");
  CHECK(files_in() == Words{"app.db"});
}

TEST_CASE("run keeps and names a process's file that it cannot read") {
  const Scratch scratch;
  const Result result = must(script(R"("$0" flux 1; echo rubbish > "${KSTAT_DB%/*}/bad.db")"));
  CHECK(contains(result.err, "/bad.db: not an SQLite database; left where it is"));
  CHECK(launches("app.db", "flux") == "1");
  CHECK(files_in(files_in().at(1)) == Words{"bad.db"});
}

TEST_CASE("run records a whole CTest suite, whose failure stays a failure") {
  const Scratch scratch;
  std::string suite = "add_test(fails false)\n";
  for (int i = 1; i <= 12; ++i) {
    const std::string number = std::to_string(i);
    suite.append("add_test(t")
        .append(number)
        .append(" \"")
        .append(launcher())
        .append("\" flux ")
        .append(number)
        .append(")\n");
  }
  write_file("CTestTestfile.cmake", suite);
  const Result result = run(under_kstat({"ctest", "-j", "3"}));
  CHECK(result.status == 8);
  CHECK(contains(result.out, "1 tests failed out of 13"));
  CHECK(read_profile("app.db").runs.size() == 12);
  CHECK(launches("app.db", "flux") == "78");
}

TEST_CASE("with an output folder that is missing or read-only, run says so first and saves elsewhere") {
  const Scratch scratch;
  fs::create_directory("spare");
  SUBCASE("missing") {}
  SUBCASE("read-only") {
    fs::create_directory("out");
    fs::permissions("out", fs::perms::owner_read | fs::perms::owner_exec);
  }
  fs::permissions(".", fs::perms::owner_read | fs::perms::owner_exec);
  const Words command = kstat({"run", "-o", "out/app.db", "sh", "-c", R"(echo started >&2; "$0" flux 5)", launcher()});
  const Words lines = lines_of(must(without_privileges(command), {"TMPDIR=spare"}).err);
  fs::permissions(".", fs::perms::owner_all);
  CHECK(contains(lines.at(0), "cannot write in " + scratch.path("out")));
  CHECK(contains(lines.at(0), "saving to " + scratch.path("spare/" + files_in("spare").at(0))));
  CHECK(lines.at(1) == "started");
  CHECK(launches("spare", "flux") == "5");
}

TEST_CASE("a signal to run ends the program, the last snapshot is saved, and run ends by that signal") {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGUSR1, SIGRTMIN + 2}) {
    CAPTURE(signal);
    const Scratch scratch;
    Child child(under_kstat({launcher(), "flux", "1", "wait"}), {"KSTAT_FLUSH=0.05"});
    wait_for_snapshot();
    kill(child.pid(), signal);
    CHECK(child.wait().signal == signal);
    CHECK(files_in() == Words{"app.db"});
    CHECK(contains(must(kstat({"report", "app.db", "--all-gaps"})).out, "Incomplete: 1 process"));
  }
}

TEST_CASE("a program that handles a signal under run chooses its own exit status") {
  const Scratch scratch;
  Child child(script(R"(trap '"$0" flux 3; exit 9' TERM; echo ready; while :; do sleep 0.05; done)"));
  wait_until([&] { return !child.out_so_far().empty(); });
  kill(child.pid(), SIGTERM);
  CHECK(child.wait().status == 9);
  CHECK(launches("app.db", "flux") == "3");
}

TEST_CASE("SIGKILL to run ends the program too, and report says where the snapshots are") {
  const Scratch scratch;
  Child child(under_kstat({launcher(), "flux", "1", "wait"}), {"KSTAT_FLUSH=0.05"});
  const std::string folder = wait_for_snapshot();
  const std::uint32_t program = read_profile(folder + '/' + files_in(folder).back()).runs.begin()->second.pid.value();
  kill(child.pid(), SIGKILL);
  wait_until([&] { return !fs::exists("/proc/" + std::to_string(program) + "/exe"); });
  CHECK(contains(run(kstat({"report", "app.db"})).err, "has its snapshots in " + folder));
  CHECK(launches(folder, "flux") == "1");
}

TEST_CASE("run keeps the exit status and saves when nobody reads its messages") {
  const Scratch scratch;
  // The script goes on only when the pipe's reader has gone.
  const Words command = script(R"(trap '' PIPE; while echo >&2; do sleep 0.01; done; "$0" flux 1; exit 5)");
  CHECK(run(Words{"bash", "-c", R"(set -o pipefail; "$@" 2>&1 | true)", "bash"} + command).status == 5);
  CHECK(files_in() == Words{"app.db"});
}

}  // namespace
}  // namespace kstat::test
