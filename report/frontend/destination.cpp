#include "frontend/destination.hpp"

#include <sys/ioctl.h>
#include <unistd.h>

#include <iostream>

#include "read/lock/lock_file.hpp"
#include "store/read.hpp"
#include "support/error.hpp"
#include "support/process.hpp"

namespace kstat {
namespace {

render::Terminal describe_stdout() {
  if (isatty(STDOUT_FILENO) == 0) return {};
  winsize size{};
  const bool has_size = ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col != 0;
  return {environment("NO_COLOR").empty() && environment("TERM") != "dumb", has_size ? size.ws_col : 120U};
}

}  // namespace

Destination::Destination(std::string path) : path_(std::move(path)) {
  if (path_.empty() || path_ == "-") {
    path_ = "standard output";
    terminal_ = describe_stdout();
    return;
  }
  std::error_code ignored;
  if (std::filesystem::is_regular_file(path_, ignored)) {
    if (looks_like_profile(path_))
      throw Error(path_ + ": a kstat database, which -o would overwrite; choose another name");
    if (lock::is_lock(path_)) throw Error(path_ + ": a lock, which -o would overwrite; choose another name");
  }
  file_.open(path_, std::ios::binary);
  if (!file_) throw_system_error("cannot write " + path_, errno);
}

std::ostream& Destination::stream() { return file_.is_open() ? file_ : std::cout; }

std::ostream& Destination::page_stream() {
  if (is_terminal()) throw Error("--format html writes a web page; give -o FILE.html, and open that in a browser");
  return stream();
}

void Destination::close() {
  std::ostream& out = stream();
  out.flush();
  if (file_.is_open()) file_.close();
  // A reader such as `head` has seen enough. Usually SIGPIPE has ended this process by now.
  if (!out && errno != EPIPE) throw_system_error("cannot write " + path_, errno);
}

}  // namespace kstat
