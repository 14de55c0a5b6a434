#include "tool/listener.hpp"

#include <poll.h>
#include <sys/stat.h>

#include <atomic>

#include "support/control.hpp"
#include "tool/say.hpp"

namespace kstat::tool {
namespace {

ino_t inode_of(const File& file) {
  struct stat status {};
  return fstat(file.descriptor(), &status) == 0 && S_ISSOCK(status.st_mode) ? status.st_ino : 0;
}

int events_of(const File& file) {
  pollfd waiting{file.descriptor(), POLLIN, 0};
  return poll(&waiting, 1, 0) > 0 ? waiting.revents : 0;
}

}  // namespace

struct Listener::State {
  using Lock = std::unique_lock<std::recursive_mutex>;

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

  static bool wait_for(const File& file, int timeout_ms, Lock& lock) {
    pollfd waiting{file.descriptor(), POLLIN, 0};
    lock.unlock();
    const bool has_failed = poll(&waiting, 1, timeout_ms) < 0 && errno != EINTR;
    lock.lock();
    return !has_failed;
  }

  void serve(Lock& lock) {
    while (socket && wait_for(socket, -1, lock) && !is_stopping) {
      if (forget_if_closed()) {
        open();
      } else {
        answer_one(1000, lock);
      }
    }
    forget_if_closed();
    socket = File();
  }

  void answer_one(int patience_ms, Lock& lock) const {
    const File client(accept4(socket.descriptor(), nullptr, nullptr, SOCK_CLOEXEC));
    // With no descriptor to spare, the client stays in the queue. Then this only sleeps.
    if (!wait_for(client, client ? patience_ms : patience_ms / 10, lock) || !client) return;
    // A client that gave up has told its user that the request failed.
    if ((events_of(client) & POLLHUP) != 0) return;
    const std::string request = receive_packet(client, 0);
    const bool is_owner = peer_of(client).uid == geteuid();
    send_packet(client, is_owner ? answer(request) : reply_failed + std::string("only its owner may steer it"));
  }
};

Listener::Listener(std::recursive_mutex& working, std::function<std::string(const std::string&)> answer)
    : working_(working), state_(std::make_shared<State>()) {
  state_->answer = std::move(answer);
  state_->open();
}

// The program waits meanwhile, so this takes no more clients than the socket's queue holds, and gives each little time.
void Listener::answer_waiting() {
  State::Lock lock(working_);
  if (state_->forget_if_closed()) state_->open();
  for (int i = 0; i <= control_backlog && events_of(state_->socket) != 0; ++i) state_->answer_one(2, lock);
}

void Listener::start_thread() {
  if (!state_->socket) return;
  thread_ = std::make_unique<OwnThread>("kstat-control", [state = state_, &working = working_] {
    State::Lock lock(working);
    try {
      state->serve(lock);
    } catch (const std::exception& error) {
      say("kstat ctl can no longer reach this process: ", error.what());
    }
  });
}

// A connection wakes the thread, though perhaps not if the program has reused the socket's descriptor. Then the
// thread is left as it is.
Listener::~Listener() {
  if (!thread_) {
    state_->forget_if_closed();
    return;
  }
  state_->is_stopping = true;
  State::Lock lock(working_);
  const bool is_woken = peer_of(connect_for_control(getpid())).pid == getpid();
  const bool will_end = !state_->socket || (is_woken && inode_of(state_->socket) == state_->inode);
  lock.unlock();
  if (!will_end) thread_.release();  // NOLINT(bugprone-unused-return-value)
}

}  // namespace kstat::tool
