#pragma once

#include <chrono>
#include <optional>
#include <string>

#include "store/output.hpp"

namespace kstat::tool {

enum class Mode { off, fast, full };

struct Settings {
  std::string output = default_output;
  Mode mode = Mode::fast;
  bool fence = false;
  std::optional<std::chrono::milliseconds> flush;  // Zero for no snapshots; empty for the growing default.
  bool notes_pointers = false;
  bool starts_paused = false;
  bool takes_control = true;
  std::vector<std::string> regions;  // If there are any, only what happens inside them is recorded.
  std::vector<std::string> bridges;
};

// Reads the environment. A value that is not valid is reported, and the default is used.
Settings read_settings(const Notify& notify);

}  // namespace kstat::tool
