#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace kstat::test {

// Paths in the repository, and in the build folder, which is laid out like a prefix.
std::string source_path(const std::string& relative);
std::string build_path(const std::string& relative);

std::string read_file(const std::string& path);
void write_file(const std::string& path, std::string_view content);

// A new empty folder, which is the current one while this lives.
class Scratch {
 public:
  Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch();

  std::string path(const std::string& name = "") const;

 private:
  std::string before_;
  std::string folder_;
};

// The names in a folder, hidden ones too, sorted.
std::vector<std::string> files_in(const std::string& folder = ".");

bool contains(std::string_view text, std::string_view part);
void replace_all(std::string& text, const std::string& old, const std::string& with);
std::vector<std::string> split(std::string_view text, char separator);
// Without their line ends.
std::vector<std::string> lines_of(std::string_view text);

}  // namespace kstat::test
