// ELF files and archives as plain data, through libelf. Every view points into the bytes that were given.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace kstat::binary {

// A file that has lost its section headers gets a nameless section for each of its segments.
struct Section {
  std::string_view name;
  std::uint64_t address = 0;
  std::uint64_t file_offset = 0;
  std::string_view bytes;
  bool is_loaded = false;
  bool is_data = false;    // Loaded, and what a compiler puts constants in.
  std::uint64_t size = 0;  // In memory, which for zeros is more than `bytes`.
  bool is_code = false;
  bool has_relocations = false;
  // The indexes of two other sections. Relocations take symbols from the first, and change the second.
  std::uint32_t link = 0;
  std::uint32_t info = 0;
};

struct Symbol {
  std::string_view name;
  std::uint64_t value = 0;
  std::uint64_t size = 0;
  std::size_t section = 0;  // An index into ElfFile::sections, or past their end for an absolute symbol.
  bool is_local = false;
  bool is_file = false;          // It names the source file of the local symbols after it.
  std::string_view source_file;  // Of a local symbol, if that is stated.
  bool is_weak = false;          // As inline functions and templates are.
};

struct Note {
  std::string_view owner;
  std::uint32_t type = 0;
  std::string_view content;
};

struct ElfFile {
  bool is_linked = false;
  bool is_stripped = true;
  bool is_dynamic = false;  // It may need shared libraries.
  std::uint16_t machine = 0;
  std::uint32_t flags = 0;  // What these mean depends on the machine, and on the next.
  std::uint8_t abi_version = 0;
  std::vector<Section> sections;
  std::vector<Symbol> symbols;  // Those that it defines; the dynamic ones if it is stripped.
  std::vector<Note> notes;

  const Section* section(std::string_view name) const;
  std::optional<std::string_view> note(std::string_view owner, std::uint32_t type) const;
  std::string build_id() const;  // In hex, or empty.

  // A place is an address in a linked file, and an offset in an object. The symbol must lie in a section.
  std::uint64_t place_of(const Section& part) const { return is_linked ? part.address : part.file_offset; }
  std::uint64_t place_of(const Symbol& symbol) const {
    return symbol.value + (is_linked ? 0 : sections[symbol.section].file_offset);
  }
};

struct ArchiveMember {
  std::string name;
  std::string_view bytes;
};

bool is_elf(std::string_view bytes);
bool is_archive(std::string_view bytes);

// These throw an Error with the cause alone, since the caller names the file.
ElfFile read_elf(std::string_view bytes);
std::vector<ArchiveMember> read_archive(std::string_view bytes);

}  // namespace kstat::binary
