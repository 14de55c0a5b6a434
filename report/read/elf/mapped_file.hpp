#pragma once

#include <filesystem>
#include <string_view>

namespace kstat::binary {

// A file's bytes, of which only those that are read take up memory.
class MappedFile {
 public:
  // Throws an Error with the cause alone, since the caller names the file.
  explicit MappedFile(const std::filesystem::path& path);
  MappedFile(const MappedFile&) = delete;
  MappedFile& operator=(const MappedFile&) = delete;
  ~MappedFile();

  std::string_view bytes() const { return {static_cast<const char*>(start_), size_}; }

 private:
  void* start_ = nullptr;
  std::size_t size_ = 0;
};

}  // namespace kstat::binary
