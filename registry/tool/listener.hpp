#pragma once

#include <functional>
#include <memory>
#include <string>

namespace kstat::tool {

// A thread that answers `kstat ctl`, for this process's own user alone. It blocks all signals.
class Listener {
 public:
  // `answer` takes a request and returns the reply. If there can be no socket, nothing listens.
  explicit Listener(std::function<std::string(const std::string&)> answer);
  Listener(const Listener&) = delete;
  Listener& operator=(const Listener&) = delete;
  // It does not wait for the thread, which may be out of reach if the program has entered another namespace.
  ~Listener();

 private:
  struct State;
  std::shared_ptr<State> state_;
};

}  // namespace kstat::tool
