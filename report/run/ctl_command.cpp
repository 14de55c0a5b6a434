#include <fmt/format.h>

#include <charconv>
#include <filesystem>
#include <fstream>
#include <map>
#include <memory>

#include "frontend/command.hpp"
#include "frontend/destination.hpp"
#include "support/control.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace kstat {
namespace {

namespace fs = std::filesystem;

constexpr int patience_ms = 120'000;
constexpr const char* no_answer =
    "it did not answer; it may be stopped, or be one that answers only when a launch ends, as before glibc 2.34";

struct CtlOptions {
  std::string pid;
  std::string request;
};

pid_t pid_in(std::string_view text) {
  pid_t pid = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), pid);
  return error == std::errc{} && end == text.data() + text.size() ? pid : 0;
}

// The process and all below it, so that the ID of `kstat run`, mpirun or a job script will do.
std::vector<pid_t> family_of(pid_t root) {
  std::multimap<pid_t, pid_t> children;
  for (const fs::directory_entry& entry : fs::directory_iterator("/proc")) {
    const pid_t pid = pid_in(entry.path().filename().native());
    std::ifstream status(entry.path() / "status");
    for (std::string line; pid > 0 && std::getline(status, line);) {
      if (line.rfind("PPid:\t", 0) == 0) children.emplace(pid_in(line.substr(6)), pid);
    }
  }
  std::vector family{root};
  for (std::size_t i = 0; i < family.size(); ++i) {
    const auto [first, last] = children.equal_range(family[i]);
    for (auto child = first; child != last; ++child) family.push_back(child->second);
  }
  return family;
}

// Empty if the process does not listen. If the program has closed the library's socket, a first try makes a new one.
std::string ask(pid_t pid, const std::string& request) {
  for (bool is_first = true;; is_first = false) {
    const File socket = connect_for_control(pid);
    if (!socket && errno == EAGAIN) return reply_failed + std::string(no_answer);  // Its queue is full.
    // Any process could have taken the name.
    if (!socket || peer_of(socket).pid != pid)
      return is_first ? "" : reply_failed + std::string("it has stopped listening");
    send_packet(socket, request);
    std::string reply = receive_packet(socket, patience_ms);
    if (!reply.empty()) return reply;
    if (!is_first) return reply_failed + std::string(no_answer);
    usleep(100'000);
  }
}

int steer(const CtlOptions& options) {
  const pid_t root = pid_in(options.pid);
  if (root <= 0) throw Error("'" + options.pid + "' is not a process ID");
  if (!fs::exists("/proc/" + std::to_string(root)))
    throw Error(fmt::format("there is no process {} on this machine", root));
  Destination destination("");
  std::map<char, int> replies;
  for (const pid_t pid : family_of(root)) {
    const std::string reply = ask(pid, options.request);
    if (reply.empty()) continue;
    ++replies[reply.front()];
    if (reply.front() == reply_done && options.request == "flush") {
      destination.stream() << printable(reply.substr(1)) << '\n';
    } else {
      notify(fmt::format("process {}: {}", pid, reply.substr(1)));
    }
  }
  destination.close();
  if (replies.empty()) {
    throw Error(
        fmt::format("neither process {} nor one below it is recording with libkstat.so; it may not have reached "
                    "Kokkos::initialize, or have KSTAT_CONTROL=0",
                    root));
  }
  return replies.count(reply_failed) == 0 ? exit_done : exit_bad_input;
}

}  // namespace

Command ctl_command() {
  const auto options = std::make_shared<CtlOptions>();
  return {
      "ctl",
      "Pause, resume or flush the recording of a running job",
      {"kstat ctl 4242 pause", "kstat report $(kstat ctl 4242 flush)"},
      {{"PID", "", "A process on this machine; the request goes to its descendants too", &options->pid},
       {"REQUEST", "", "flush saves a snapshot, and prints its file", &options->request, {"pause", "resume", "flush"}}},
      [=] { return steer(*options); }};
}

}  // namespace kstat
