#include <csignal>
#include <memory>

#include "jobs.hpp"

namespace kstat::test {
namespace {

// The IDs of the jobs that wait for a signal.
std::vector<pid_t> wait_for_jobs(std::size_t count) {
  std::vector<pid_t> jobs;
  wait_until([&] {
    jobs.clear();
    for (const std::string& name : files_in()) {
      if (name.rfind("ready.", 0) == 0) jobs.push_back(std::stoi(name.substr(6)));
    }
    return jobs.size() == count;
  });
  return jobs;
}

// `leader` is a kstat in a session of its own.
void send(int signal, const std::string& way, pid_t leader) {
  const Words in_session{"pkill", "-" + std::to_string(signal), "-s", std::to_string(leader)};
  if (way == "group" || way == "kstat") kill(way == "group" ? -leader : leader, signal);
  if (way == "each") must(in_session);
  if (way == "by name") must(in_session + Words{"-f", "kstat run"});
}

TEST_CASE("a signal arrives once, whether it is sent to the group, to each process, or to kstat") {
  for (const std::string way : {"group", "each", "kstat", "by name"}) {
    for (const int signal : {SIGTERM, SIGRTMIN + 1}) {
      CAPTURE(way);
      CAPTURE(signal);
      const Scratch scratch;
      std::vector<std::unique_ptr<Child>> runs(4);
      for (auto& one : runs)
        one = std::make_unique<Child>(Words{"setsid"} + kstat({"run", "--"}) + job("count_signals"));
      wait_for_jobs(runs.size());
      for (const auto& one : runs) send(signal, way, one->pid());
      for (const auto& one : runs) CHECK(one->wait().out == "1\n");
    }
  }
}

TEST_CASE_FIXTURE(Scratch, "a signal to the group reaches a command that has left it") {
  Child child(Words{"setsid"} + under_kstat(Words{"setsid"} + job("count_signals")));
  wait_for_jobs(1);
  kill(-child.pid(), SIGRTMIN + 1);
  CHECK(child.wait().out == "1\n");
}

TEST_CASE_FIXTURE(Scratch, "signals to the group and to kstat alone are each counted, however close") {
  Child child(Words{"setsid"} + under_kstat(job("count_signals")));
  wait_for_jobs(1);
  for (const pid_t target : {child.pid(), -child.pid(), child.pid(), child.pid(), -child.pid()})
    kill(target, SIGRTMIN + 1);
  CHECK(child.wait().out == "5\n");
}

TEST_CASE_FIXTURE(Scratch, "a crash's handler that calls exit saves every launch, with threads or without") {
  for (const Words& threads : {Words{}, no_threads()}) {
    CHECK(run(job("crash"), recording(threads)).status == 7);
    CHECK(Recording("app.db").launches() == 3);
  }
}

TEST_CASE("each rank under mpirun gets a signal once") {
  for (int round = 0; round < 4; ++round) {
    const Scratch scratch;
    Child child(Words{"mpirun", "--allow-run-as-root", "--oversubscribe", "--mca", "ess_base_forward_signals",
                      "SIGUSR1", "-n", "4"} +
                under_kstat(job("count_signals")));
    wait_for_jobs(4);
    kill(child.pid(), SIGUSR1);
    CHECK(child.wait().out == "1\n1\n1\n1\n");
  }
}

TEST_CASE("with no threads of kstat's, exit from a signal handler that interrupts malloc ends the job") {
  int saved = 0;
  for (int round = 0; round < 25; ++round) {
    const Scratch scratch;
    const Result result = run(limited(job("wall_limit")), recording(no_threads()));
    REQUIRE(result.status == 7);
    // The heap may be half changed.
    if (contains(result.err, "could not save from a signal handler")) continue;
    CHECK(Recording("app.db").launches("first") == 3);
    CHECK(Recording("app.db").run().ending == Ending::exited);
    ++saved;
  }
  CHECK(saved > 0);
}

TEST_CASE("with threads, such an exit saves every launch before it can hang, and names the setting") {
  for (int round = 0; round < 25; ++round) {
    const Scratch scratch;
    const Child child(job("wall_limit"), recording());
    wait_until([&] { return contains(child.err_so_far(), "KSTAT_FLUSH=0 KSTAT_CONTROL=0"); });
    CHECK(Recording("app.db").launches("first") == 3);
    CHECK(Recording("app.db").run().ending == Ending::exited);
  }
}

TEST_CASE("a signal handler may call exit or fork during kstat_flush") {
  for (const char* name : {"exit_in_flush", "fork_in_flush"}) {
    for (int round = 0; round < 10; ++round) {
      const Scratch scratch;
      REQUIRE(run(limited(job(name)), recording()).status == 7);
      CHECK(Recording("app.db").launches() == 3);
      CHECK(Recording("app.db").run().ending != Ending::running);
    }
  }
}

}  // namespace
}  // namespace kstat::test
