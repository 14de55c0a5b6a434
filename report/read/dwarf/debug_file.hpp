// Finds and opens a binary's debug info. It looks in local files alone, and never asks a debuginfod server.
#pragma once

#include <elfutils/libdwfl.h>

#include <filesystem>
#include <memory>
#include <vector>

#include "read/dwarf/die.hpp"

namespace kstat::dwarf {

// An executable, shared library, object file or separate debug file.
class DebugFile {
 public:
  // Throws an Error that names the file, unless it is ELF.
  explicit DebugFile(const std::filesystem::path& path) : DebugFile(path, path) {}
  // Reads `copy`, as of an archive's member, but goes by `path`.
  DebugFile(const std::filesystem::path& copy, std::filesystem::path path);

  const std::filesystem::path& path() const { return path_; }
  // In hex, or empty.
  std::string build_id() const;
  bool has_debug_info() const;
  // Throws Damage.
  Dwarf& debug_info() const;

  // The bytes from a site's `record_offset` to the end of their section.
  std::string_view bytes_at(std::uint64_t record_offset) const;
  // The address that the debug info has for them.
  std::uint64_t address_of(std::uint64_t record_offset) const;

  // The file that the debug info was moved to: by build ID below `folders` or /usr/lib/debug, or by .gnu_debuglink.
  std::optional<DebugFile> separate_file(std::vector<std::filesystem::path> folders) const;

 private:
  struct SectionOffset {
    Elf_Scn* section;
    std::uint64_t section_address;
    std::uint64_t offset;
  };
  std::optional<SectionOffset> section_of(std::uint64_t record_offset) const;

  std::filesystem::path path_;
  std::unique_ptr<Dwfl, void (*)(Dwfl*)> session_;
  Dwfl_Module* module_ = nullptr;
  Elf* elf_ = nullptr;
};

}  // namespace kstat::dwarf
