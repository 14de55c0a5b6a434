#include "tool/listener.hpp"

#include <poll.h>
#include <sys/stat.h>

#include <atomic>
#include <thread>

#include "support/control.hpp"
#include "tool/say.hpp"

namespace kstat::tool {
namespace {

ino_t inode_of(const File& file) {
  struct stat status {};
  return fstat(file.descriptor(), &status) == 0 && S_ISSOCK(status.st_mode) ? status.st_ino : 0;
}

}  // namespace

struct Listener::State {
  std::function<std::string(const std::string&)> answer;
  std::atomic<bool> is_stopping{false};
  File socket;
  ino_t inode = 0;

  void open() {
    socket = listen_for_control(getpid());
    inode = inode_of(socket);
  }

  // The program may have closed the descriptor, and given its number to a socket of its own.
  bool forget_if_closed() {
    if (inode_of(socket) == inode) return false;
    socket.forget();
    return true;
  }

  void serve() {
    while (socket) {
      pollfd waiting{socket.descriptor(), POLLIN, 0};
      if (poll(&waiting, 1, -1) < 0 && errno != EINTR) break;
      if (is_stopping) break;
      if (forget_if_closed()) {
        open();
      } else {
        answer_one();
      }
    }
    forget_if_closed();
    socket = File();
  }

  void answer_one() const {
    const File client(accept4(socket.descriptor(), nullptr, nullptr, SOCK_CLOEXEC));
    // With no descriptor to spare, the client stays in the queue and poll would return at once.
    if (!client) return std::this_thread::sleep_for(std::chrono::milliseconds(100));
    const std::string request = receive_packet(client, 1000);
    const bool is_owner = peer_of(client).uid == geteuid();
    send_packet(client, is_owner ? answer(request) : reply_failed + std::string("only its owner may steer it"));
  }
};

Listener::Listener(std::function<std::string(const std::string&)> answer) : state_(std::make_shared<State>()) {
  state_->answer = std::move(answer);
  state_->open();
  if (!state_->socket) return;
  const AllSignalsBlocked blocked;
  std::thread([state = state_] {
    pthread_setname_np(pthread_self(), "kstat-control");
    try {
      state->serve();
    } catch (const std::exception& error) {
      say("kstat ctl can no longer reach this process: ", error.what());
    }
  }).detach();
}

// A connection wakes the thread, even if the program has closed the socket's descriptor.
Listener::~Listener() {
  state_->is_stopping = true;
  connect_for_control(getpid());
}

}  // namespace kstat::tool
