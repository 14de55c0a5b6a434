#include "support/control.hpp"

#include <fcntl.h>
#include <poll.h>

#include <cstddef>

namespace kstat {
namespace {

// If the program has closed a standard stream, the socket must not take its number, or it would get that output.
template <class Join>
File socket_for(pid_t pid, Join join) {
  File file(socket(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC | SOCK_NONBLOCK, 0));
  if (file && file.descriptor() <= STDERR_FILENO) file = File(fcntl(file.descriptor(), F_DUPFD_CLOEXEC, 3));
  sockaddr_un address{AF_UNIX, {}};
  const std::size_t size =
      1 + ("kstat." + std::to_string(pid)).copy(address.sun_path + 1, sizeof(address.sun_path) - 1);
  const auto length = static_cast<socklen_t>(offsetof(sockaddr_un, sun_path) + size);
  return file && join(file.descriptor(), reinterpret_cast<sockaddr*>(&address), length) == 0 ? std::move(file) : File();
}

}  // namespace

File listen_for_control(pid_t pid) {
  File file = socket_for(pid, bind);
  return file && listen(file.descriptor(), control_backlog) == 0 ? std::move(file) : File();
}

File connect_for_control(pid_t pid) { return socket_for(pid, connect); }

ucred peer_of(const File& socket) {
  ucred peer{0, static_cast<uid_t>(-1), static_cast<gid_t>(-1)};
  socklen_t size = sizeof(peer);
  getsockopt(socket.descriptor(), SOL_SOCKET, SO_PEERCRED, &peer, &size);
  return peer;
}

void send_packet(const File& socket, const std::string& text) {
  send(socket.descriptor(), text.data(), text.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
}

std::string receive_packet(const File& socket, int timeout_ms) {
  pollfd waiting{socket.descriptor(), POLLIN, 0};
  std::string text(8192, '\0');
  const bool has_come = poll(&waiting, 1, timeout_ms) > 0;
  const ssize_t size = has_come ? recv(socket.descriptor(), text.data(), text.size(), MSG_DONTWAIT) : 0;
  text.resize(size > 0 ? static_cast<std::size_t>(size) : 0);
  return text;
}

}  // namespace kstat
