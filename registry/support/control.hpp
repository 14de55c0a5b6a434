// How `kstat ctl` reaches a process: a request and a reply of one packet each, over a Unix socket with no file.
#pragma once

#include <sys/socket.h>
#include <sys/un.h>

#include <string>

#include "support/file.hpp"

namespace kstat {

// A reply is one of these, and then a sentence or a path.
inline constexpr char reply_done = '+';
inline constexpr char reply_failed = '-';

// Linux lets one client more than this wait in the socket's queue.
inline constexpr int control_backlog = 8;

// Each is null on failure, with errno set.
File listen_for_control(pid_t pid);
File connect_for_control(pid_t pid);

// The process and user at the other end, as the kernel knows them.
ucred peer_of(const File& socket);

void send_packet(const File& socket, const std::string& text);
// Empty if the other end has closed, or has sent nothing in that time.
std::string receive_packet(const File& socket, int timeout_ms);

}  // namespace kstat
