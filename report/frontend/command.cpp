#include "frontend/command.hpp"

#include <iostream>

#include "frontend/progress.hpp"
#include "support/text.hpp"

namespace kstat {

void notify(const std::string& message) {
  Progress::erase();
  std::cerr << "kstat: " + printable(message) + '\n';
}

void notify_all(const std::vector<std::string>& messages) {
  for (const std::string& message : messages) notify(message);
}

}  // namespace kstat
