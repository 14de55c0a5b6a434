#pragma once

#include <sys/types.h>

#include <array>
#include <atomic>
#include <string_view>
#include <utility>

namespace kstat::tool {

// Descriptor 2, for as long as it is the program's stderr. If the program was started without one, or closes it, the
// next file that it opens gets that number, and the library must not write there.
class Stderr {
 public:
  // The first call looks at the descriptor.
  static Stderr& get() noexcept;
  // Makes `get` return another's, so that the library and its twin have one between them.
  static void share(Stderr& stream) noexcept;
  // At exit: writes the lines that were held back, if the file has turned out to hold none of the program's data.
  static void write_held_lines() noexcept;

  // The line is held back while that is in doubt. It is dropped if there is no stderr, or if that is full for 2 s.
  void write(std::string_view line) noexcept;
  // In the child of a fork, whose parent may yet write its data.
  void leave_to_parent() noexcept;

 private:
  enum class Trust { none, doubtful, certain };

  Stderr() noexcept;
  void write_now(std::string_view lines) const noexcept;

  std::pair<dev_t, ino_t> file_{};
  Trust trust_ = Trust::none;
  bool is_parents_ = false;
  std::array<char, 8192> held_{};
  std::atomic<std::size_t> held_size_{0};
};

}  // namespace kstat::tool
