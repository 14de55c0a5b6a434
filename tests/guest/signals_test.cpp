#include <csignal>
#include <memory>

#include "jobs.hpp"
#include "support/control.hpp"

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

// The signal may come after a launch began, and before its kernel ran.
void check_every_launch_saved() {
  std::uint64_t ran = 0;
  read_file("ran").copy(reinterpret_cast<char*>(&ran), sizeof(ran));
  const Recording saved("app.db");
  CHECK(saved.run().ending == Ending::exited);
  CHECK(saved.launches("first") == 3);
  CHECK(saved.launches("pack") >= ran);
  CHECK(saved.launches("pack") <= ran + 1);
}

void check_wall_limit(const Words& command, const Words& variables, int rounds) {
  CAPTURE(command.back());
  for (int round = 0; round < rounds; ++round) {
    const Scratch scratch;
    REQUIRE(run(limited(command), recording(variables)).status == 7);
    check_every_launch_saved();
  }
}

TEST_CASE("exit or fork from a signal handler that interrupts malloc ends the job, with every launch saved") {
  for (const char* name : {"wall_limit", "wall_limit_fork"}) {
    check_wall_limit(job(name), {}, 15);
    check_wall_limit(job(name), no_threads(), 10);
    check_wall_limit(job(name), {"KSTAT_FLUSH=0.001"}, 5);
    check_wall_limit(job(name), {"KSTAT_MODE=full"}, 20);
    check_wall_limit(under_kstat(job(name)), {}, 2);
  }
}

TEST_CASE("exit from a signal handler that interrupts the library ends the job, with every launch saved") {
  check_wall_limit(job("wall_limit_in_launch"), {}, 40);
  check_wall_limit(job("wall_limit_in_tool"), {}, 20);
  check_wall_limit(job("wall_limit_in_tool"), {"KSTAT_MODE=full", "KSTAT_POINTERS=1"}, 30);
}

std::string without_twin() { return "LD_PRELOAD=" + build_c("no_namespaces.c", "full.so", {"-shared", "-fPIC"}); }

TEST_CASE_FIXTURE(Scratch, "with no twin, exit or fork from a signal handler ends the job, with every launch saved") {
  const std::string no_twin = without_twin();
  for (const char* name : {"wall_limit", "wall_limit_fork", "wall_limit_in_launch"})
    check_wall_limit(job(name), {no_twin}, 20);
  CHECK(run(job("crash"), recording({no_twin})).status == 7);
  CHECK(Recording("app.db").launches() == 3);
}

TEST_CASE_FIXTURE(Scratch, "with no twin, a job has snapshots and answers ctl, and has threads only after its own") {
  const std::string no_twin = without_twin();
  for (const bool is_asked : {false, true}) {
    const Scratch scratch;
    const Child child(job("endless"), recording({no_twin, is_asked ? "KSTAT_FLUSH=0" : "KSTAT_FLUSH=0.02"}));
    const std::string pid = std::to_string(child.pid());
    const auto threads = [&] { return files_in("/proc/" + pid + "/task").size(); };
    const auto launches = [&] {
      if (is_asked) must(kstat({"ctl", pid, "flush"}));
      return Recording("app.db").launches();
    };
    const auto steer = [&] {
      must(kstat({"ctl", pid, "pause"}));
      must(kstat({"ctl", pid, "flush"}));
      const auto paused_at = Recording("app.db").launches();
      must(kstat({"ctl", pid, "resume"}));
      wait_until([&] { return launches() > paused_at + 1; });
    };
    wait_until([] { return std::filesystem::exists("app.db"); });
    steer();
    CHECK(threads() == 1);
    write_file("thread", "");
    wait_until([&] { return threads() == 4; });
    steer();
  }
}

TEST_CASE_FIXTURE(Scratch, "a request is dropped if its client has given up") {
  const Child child(job("endless"), recording({without_twin(), "KSTAT_FLUSH=0"}));
  const Words flush = kstat({"ctl", std::to_string(child.pid()), "flush"});
  wait_until([] { return std::filesystem::exists("app.db"); });
  kill(child.pid(), SIGSTOP);
  wait_until([&] { return contains(read_file("/proc/" + std::to_string(child.pid()) + "/status"), "(stopped)"); });
  while (const File socket = connect_for_control(child.pid())) send_packet(socket, "pause");
  CHECK(contains(run(flush).err, "it did not answer"));
  kill(child.pid(), SIGCONT);
  wait_until([&] { return run(flush).status == 0; });
  const auto so_far = Recording("app.db").launches();
  must(flush);
  CHECK(Recording("app.db").launches() > so_far);
}

TEST_CASE("a job with threads of its own saves every launch before its exit can hang") {
  for (int round = 0; round < 15; ++round) {
    const Scratch scratch;
    const Child child(job("wall_limit_with_thread"), recording());
    wait_until([] { return std::filesystem::exists("app.db") && Recording("app.db").run().ending != Ending::running; });
    check_every_launch_saved();
  }
}

TEST_CASE_FIXTURE(Scratch, "a job that is inside one long kernel has snapshots, answers ctl, and survives SIGKILL") {
  for (const bool is_asked : {false, true}) {
    Child child(job("long_kernel"), recording({is_asked ? "KSTAT_FLUSH=0" : "KSTAT_FLUSH=0.02"}));
    wait_until([] { return std::filesystem::exists("ran") && contains(read_file("ran"), "\1"); });
    if (is_asked) must(kstat({"ctl", std::to_string(child.pid()), "flush"}));
    wait_for_launches("app.db", 4);
    kill(child.pid(), SIGKILL);
    child.wait();
    CHECK(Recording("app.db").launches("long") == 1);
    for (const char* name : {"ran", "app.db"}) std::filesystem::remove(name);
  }
}

TEST_CASE_FIXTURE(Scratch, "the library's threads never call the program's malloc, even when a save fails") {
  const std::string watch = build_c("one_thread.c", "watch.so", {"-shared", "-fPIC"});
  write_file("app.db", "no database");
  Child child(driver("init; push r; launch a 24; fork { launch b }; await app.db.1; refuse space; touch 1; await 2; "
                     "finalize; init; finalize"),
              recording({"LD_PRELOAD=" + watch, "KSTAT_FLUSH=0.002", "KSTAT_MODE=full"}));
  wait_until([] { return std::filesystem::exists("1"); });
  CHECK(contains(run(kstat({"ctl", std::to_string(child.pid()), "flush"})).err, "could not save"));
  must(kstat({"ctl", std::to_string(child.pid()), "pause"}));
  write_file("2", "");
  CHECK(child.wait().status == 0);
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
