#include "frontend/progress.hpp"

#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <iostream>
#include <utility>

#include "render/units.hpp"
#include "support/process.hpp"

namespace kstat {
namespace {

constexpr std::size_t bar_width = 30;
constexpr std::chrono::milliseconds pause(100);
constexpr const char* clear_line = "\r\x1b[K";

bool on_screen = false;

// A job in the background must not draw over the prompt.
bool has_the_terminal() {
  const pid_t foreground = tcgetpgrp(STDERR_FILENO);
  return foreground <= 0 || foreground == getpgrp();
}

// A line that wrapped could not be erased.
std::size_t usable_width() {
  winsize size{};
  return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col != 0 ? size.ws_col - 1U : 79U;
}

}  // namespace

Progress::Progress(std::string what, std::uint64_t total)
    : what_(std::move(what)),
      total_(total),
      wanted_(total > 1 && isatty(STDERR_FILENO) != 0 && environment("TERM") != "dumb") {}

void Progress::advance(std::uint64_t amount) {
  if (!wanted_) return;
  done_ += std::min(amount, total_ - done_);
  const auto now = std::chrono::steady_clock::now();
  if (now < next_drawing_) return;
  next_drawing_ = now + pause;
  if (!has_the_terminal()) return;
  std::string bar(static_cast<std::size_t>(static_cast<double>(done_) / static_cast<double>(total_) * bar_width), '#');
  bar.resize(bar_width, '.');
  const std::string line = "kstat: " + what_ + " [" + bar + "] " + render::share(done_, total_);
  std::cerr << clear_line + line.substr(0, usable_width());
  on_screen = true;
}

void Progress::erase() {
  if (std::exchange(on_screen, false)) std::cerr << clear_line;
}

}  // namespace kstat
