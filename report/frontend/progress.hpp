#pragma once

#include <chrono>
#include <cstdint>
#include <string>

namespace kstat {

// A bar on stderr for work that may take long, if stderr is a terminal. It is gone when this is. One exists at a time.
class Progress {
 public:
  // `what` is a verb, such as "reading". `total` is in any unit: files, bytes.
  Progress(std::string what, std::uint64_t total);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress() { erase(); }

  // Cheap enough to call for each item.
  void advance(std::uint64_t amount = 1);

  // Makes room for a message. The bar comes back as the work goes on.
  static void erase();

 private:
  std::string what_;
  std::uint64_t total_;
  std::uint64_t done_ = 0;
  bool wanted_;
  std::chrono::steady_clock::time_point next_drawing_;
};

}  // namespace kstat
