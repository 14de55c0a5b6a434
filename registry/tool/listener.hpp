#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <string>

#include "tool/saving/own_thread.hpp"

namespace kstat::tool {

// Answers `kstat ctl`, for this process's own user alone.
class Listener {
 public:
  // `answer` takes a request and returns the reply. The thread holds `working` except while it waits. If there can be
  // no socket, nothing listens.
  Listener(std::recursive_mutex& working, std::function<std::string(const std::string&)> answer);
  Listener(const Listener&) = delete;
  Listener& operator=(const Listener&) = delete;
  // It waits for the thread, unless that is out of reach, as when the program has entered another namespace.
  ~Listener();

  void start_thread();
  // Until there is a thread, this answers the requests that have come. The caller holds `working`.
  void answer_waiting();

 private:
  struct State;
  std::recursive_mutex& working_;
  std::shared_ptr<State> state_;
  std::unique_ptr<OwnThread> thread_;
};

}  // namespace kstat::tool
