#pragma once

#include <fstream>
#include <string>

#include "render/text_table.hpp"

namespace kstat {

// Where a command's data goes: a file, or stdout for an empty path or "-".
class Destination {
 public:
  // Throws Error rather than overwrite a kstat database or a lock.
  explicit Destination(std::string path);

  std::ostream& stream();
  // For a web page. Throws Error rather than fill a terminal with it.
  std::ostream& page_stream();
  const render::Terminal& terminal() const { return terminal_; }
  bool is_terminal() const { return terminal_.width != 0; }

  // Throws Error if not everything was written.
  void close();

 private:
  std::string path_;
  std::ofstream file_;
  render::Terminal terminal_;
};

}  // namespace kstat
