// The user's line for each address of device code: the innermost one, of those that the code was inlined through, that
// is not in a library's header.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "profile/source_line.hpp"

namespace kstat::dwarf {

// Each line has an index. Zero stands for no line of the user's.
class LineTable {
 public:
  // Zero for a library's file, and for line zero.
  std::uint32_t index_of(std::string_view file, std::uint64_t line);
  const SourceLine& operator[](std::uint32_t index) const { return lines_.at(index); }
  // Whether the code has lines at all, be they only a library's.
  bool is_there() const { return !files_.empty(); }

  // It replaces whatever these addresses had.
  void cover(std::uint64_t start, std::uint64_t end, std::uint32_t index);
  std::uint32_t index_at(std::uint64_t address) const;

 private:
  struct FileLines {
    bool is_library = false;
    std::string plain_path;  // Without `.` and `..`, under which the file has its indexes.
    std::map<std::uint64_t, std::uint32_t> indexes;
  };

  std::vector<SourceLine> lines_{1};
  std::map<std::string, FileLines, std::less<>> files_;
  std::map<std::uint64_t, std::uint32_t> steps_;  // Each holds up to the next.
};

// Missing or damaged debug info gives a table that is not there.
LineTable lines_of_code_object(std::string_view image);

// A cubin's sections all start at zero, and a relocation says which one each run of its lines is for.
struct LineRun {
  std::uint64_t file_offset;  // Of the address that is to be relocated.
  std::uint64_t address;
};
LineTable lines_of_cubin(std::string_view image, std::vector<LineRun> runs);

}  // namespace kstat::dwarf
