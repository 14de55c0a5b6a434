// A functor's members, as plain data.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace kstat {

struct Member {
  std::uint32_t depth = 0;  // Zero for a member of the functor itself.
  bool is_base = false;
  std::string name;  // A capture's name as in the source. Empty where there is none, or it is not known.
  std::string type;
  std::uint64_t offset = 0;  // From the start of the functor.
  std::uint64_t size = 0;
  std::optional<std::uint64_t> align;
};

struct Layout {
  std::string file;  // Where the functor is written, if that is known.
  std::optional<std::uint32_t> line;
  std::vector<Member> members;  // By offset, each followed by those inside it.
};

}  // namespace kstat
