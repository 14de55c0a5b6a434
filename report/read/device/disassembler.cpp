#include "read/device/disassembler.hpp"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <vector>

#include "read/elf/memory_file.hpp"

namespace kstat::device {
namespace {

// Returns an errno.
int start(std::vector<std::string> words, const File& input, const File& output, pid_t& child) {
  words.push_back(binary::path_of_descriptor(STDIN_FILENO));
  std::vector<char*> arguments(words.size() + 1);
  std::transform(words.begin(), words.end(), arguments.begin(), [](std::string& word) { return word.data(); });
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, input.descriptor(), STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, output.descriptor(), STDOUT_FILENO);
  posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
  const int error = posix_spawnp(&child, arguments[0], &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  return error;
}

// Returns -1 if there is no deadline.
int milliseconds_until(Deadline deadline) {
  if (!deadline) return -1;
  const auto left = std::chrono::duration_cast<std::chrono::milliseconds>(*deadline - std::chrono::steady_clock::now());
  return static_cast<int>(std::max<std::int64_t>(left.count(), 0));
}

// Returns false if the time ran out.
bool read_all(const File& from, Deadline deadline, std::string& text) {
  std::array<char, 65536> buffer{};
  for (;;) {
    pollfd waiting{from.descriptor(), POLLIN, 0};
    const int limit = milliseconds_until(deadline);
    if (limit == 0 || poll(&waiting, 1, limit) == 0) return false;
    const ssize_t count = read(from.descriptor(), buffer.data(), buffer.size());
    if (count <= 0) return count == 0;
    text.append(buffer.data(), static_cast<std::size_t>(count));
  }
}

Listing disassemble(const std::vector<std::string>& command, std::string_view image, Deadline deadline) {
  if (milliseconds_until(deadline) == 0) return {};
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) return {Reading::disassembler_failed};
  const File from(ends[0]);
  pid_t child = 0;
  if (const File to(ends[1]); const int error = start(command, binary::in_memory_file(image), to, child)) {
    return {error == ENOENT ? Reading::no_disassembler : Reading::disassembler_failed};
  }
  Listing listing{Reading::done};
  const bool is_whole = read_all(from, deadline, listing.text);
  if (!is_whole) kill(child, SIGKILL);
  int status = 0;
  waitpid(child, &status, 0);
  if (!is_whole) return {};
  if (status != 0) return {Reading::disassembler_failed};
  return listing;
}

}  // namespace

Disassembler disassembler_in_path(Deadline deadline) {
  return [deadline](Backend backend, std::string_view image) {
    if (backend == Backend::hip) return disassemble({"llvm-objdump", "--disassemble"}, image, deadline);
    return disassemble({"nvdisasm", "--print-code"}, image, deadline);
  };
}

Listing list_live_registers(std::string_view cubin, std::uint32_t symbol_index) {
  return disassemble({"nvdisasm", "--print-code", "--print-life-ranges", "--life-range-mode", "count",
                      "--cuda-function-index", std::to_string(symbol_index)},
                     cubin, std::nullopt);
}

}  // namespace kstat::device
