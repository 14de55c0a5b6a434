#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace kstat {

struct SourceLine {
  std::string file;
  std::optional<std::uint64_t> line;
};

}  // namespace kstat
