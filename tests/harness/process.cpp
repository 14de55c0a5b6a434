#include "harness/process.hpp"

#include <dlfcn.h>
#include <fcntl.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>

#include <algorithm>
#include <csignal>
#include <stdexcept>
#include <system_error>
#include <thread>

#include "harness/files.hpp"

namespace kstat::test {
namespace {

File memory_file(const std::string& content = "") {
  File file(memfd_create("stream", MFD_CLOEXEC));
  if (!file || pwrite(file.descriptor(), content.data(), content.size(), 0) < 0) throw std::runtime_error("no memfd");
  return file;
}

std::string content_of(const File& file) { return read_file("/proc/self/fd/" + std::to_string(file.descriptor())); }

Words environment_with(Words variables) {
  Words hidden{"KSTAT_DB", "KSTAT_MODE", "KSTAT_F", "KOKKOS_", "OMPI_", "PMI", "SLURM_", "NO_COLOR"};
  for (const std::string& variable : variables) hidden.push_back(variable.substr(0, variable.find('=') + 1));
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const auto hides = [&](const std::string& prefix) { return std::string_view(*entry).rfind(prefix, 0) == 0; };
    if (std::none_of(hidden.begin(), hidden.end(), hides)) variables.emplace_back(*entry);
  }
  return variables;
}

std::vector<char*> pointers(Words& words) {
  std::vector<char*> result;
  for (std::string& word : words) result.push_back(word.data());
  result.push_back(nullptr);
  return result;
}

// A libkstat.so that was built with ASan loads only after the sanitizer's runtime, which in turn must find the C++
// runtime at its start. Shells and launchers then run under ASan too, and their leaks are not kstat's.
Words sanitizer_variables() {
  Dl_info runtime{};
  const void* const symbol = dlsym(RTLD_DEFAULT, "__asan_init");
  if (symbol == nullptr || dladdr(symbol, &runtime) == 0 || !contains(runtime.dli_fname, ".so")) return {};
  return {"LD_PRELOAD=" + std::string(runtime.dli_fname) + ":libstdc++.so.6", "ASAN_OPTIONS=detect_leaks=0"};
}

}  // namespace

Words operator+(Words first, const Words& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

Child::Child(const Words& command, const Words& variables, const std::string& input)
    : out_(memory_file()), err_(memory_file()) {
  // Processes that share a stream must not write over each other.
  fcntl(out_.descriptor(), F_SETFL, O_APPEND);
  fcntl(err_.descriptor(), F_SETFL, O_APPEND);
  const File in = memory_file(input);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, in.descriptor(), STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, out_.descriptor(), STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, err_.descriptor(), STDERR_FILENO);
  // A test run in the background would otherwise pass on an ignored SIGINT.
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t all;
  sigfillset(&all);
  posix_spawnattr_setsigdefault(&attributes, &all);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGDEF);

  Words arguments = command;
  Words environment = environment_with(variables);
  const int error = posix_spawnp(&pid_, command.front().c_str(), &actions, &attributes, pointers(arguments).data(),
                                 pointers(environment).data());
  posix_spawn_file_actions_destroy(&actions);
  posix_spawnattr_destroy(&attributes);
  if (error != 0) throw std::system_error(error, std::generic_category(), "cannot run " + command.front());
}

Child::~Child() {
  if (pid_ == 0) return;
  kill(pid_, SIGKILL);
  waitpid(pid_, nullptr, 0);
}

std::string Child::out_so_far() const { return content_of(out_); }
std::string Child::err_so_far() const { return content_of(err_); }

Result Child::wait() {
  int status = 0;
  waitpid(std::exchange(pid_, 0), &status, 0);
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, WIFSIGNALED(status) ? WTERMSIG(status) : 0, content_of(out_),
          content_of(err_)};
}

Result run(const Words& command, const Words& variables) { return Child(command, variables).wait(); }

Result must(const Words& command, const Words& variables) {
  Result result = run(command, variables);
  if (result.status == 0) return result;
  std::string line;
  for (const std::string& word : command) line += word + ' ';
  throw std::runtime_error(line + "gave status " + std::to_string(result.status) + ", signal " +
                           std::to_string(result.signal) + ":\n" + result.out.substr(0, 4000) +
                           result.err.substr(0, 8000));
}

Words kstat(const Words& arguments) {
  const Words command = Words{build_path("bin/kstat")} + arguments;
  const bool loads_library = !arguments.empty() && arguments.front() == "run";
  const Words variables = loads_library ? sanitizer_variables() : Words{};
  return variables.empty() ? command : Words{"/usr/bin/env"} + variables + command;
}

Words with_library(const std::string& database) {
  const std::string library = build_path("lib/libkstat.so");
  return Words{"KOKKOS_TOOLS_LIBS=" + library, "KOKKOS_PROFILE_LIBRARY=" + library, "KSTAT_DB=" + database} +
         sanitizer_variables();
}

void wait_until(const std::function<bool()>& condition) {
  for (int tries = 0; !condition(); ++tries) {
    if (tries == 12'000) throw std::runtime_error("waited in vain");
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }
}

}  // namespace kstat::test
