#include "read/dwarf/debug_file.hpp"

#include <elfutils/libdwelf.h>
#include <zlib.h>

#include "support/hex.hpp"

namespace kstat::dwarf {
namespace {

namespace fs = std::filesystem;

// libdwfl's own search would go on to the servers in $DEBUGINFOD_URLS.
int find_nothing(Dwfl_Module* /*module*/, void** /*data*/, const char* /*name*/, Dwarf_Addr /*base*/,
                 const char* /*file*/, const char* /*link*/, GElf_Word /*checksum*/, char** /*found*/) {
  return -1;
}

const Dwfl_Callbacks callbacks{nullptr, find_nothing, dwfl_offline_section_address, nullptr};

// The CRC-32 that .gnu_debuglink states.
std::uint32_t checksum(Elf* elf) {
  std::size_t size = 0;
  const char* const bytes = elf_rawfile(elf, &size);
  return static_cast<std::uint32_t>(crc32_z(0, reinterpret_cast<const Bytef*>(bytes), size));
}

}  // namespace

DebugFile::DebugFile(const fs::path& copy, fs::path path)
    : path_(std::move(path)), session_(dwfl_begin(&callbacks), dwfl_end) {
  std::error_code error;
  const fs::file_status status = fs::status(copy, error);
  if (error) throw_system_error(path_, error.value());
  if (!fs::is_regular_file(status)) throw Error(path_.string() + ": not a regular file");
  module_ = dwfl_report_offline(session_.get(), "", copy.c_str(), -1);
  Dwarf_Addr bias = 0;
  if (module_ != nullptr && dwfl_report_end(session_.get(), nullptr, nullptr) == 0) {
    elf_ = dwfl_module_getelf(module_, &bias);
  }
  if (elf_ == nullptr) throw Error(path_.string() + ": " + dwfl_errmsg(-1));
}

std::string DebugFile::build_id() const {
  const void* bytes = nullptr;
  const ssize_t size = dwelf_elf_gnu_build_id(elf_, &bytes);
  return size > 0 ? hex({static_cast<const char*>(bytes), static_cast<std::size_t>(size)}) : "";
}

bool DebugFile::has_debug_info() const {
  std::size_t names = 0;
  if (elf_getshdrstrndx(elf_, &names) != 0) return false;
  for (Elf_Scn* section = nullptr; (section = elf_nextscn(elf_, section)) != nullptr;) {
    GElf_Shdr header;
    if (gelf_getshdr(section, &header) == nullptr || header.sh_type == SHT_NOBITS) continue;
    const char* const found = elf_strptr(elf_, names, header.sh_name);
    const std::string_view name = found != nullptr ? found : "";
    if (name == ".debug_info" || name == ".zdebug_info") return true;
  }
  return false;
}

Dwarf& DebugFile::debug_info() const {
  Dwarf_Addr bias = 0;
  Dwarf* const info = dwfl_module_getdwarf(module_, &bias);
  if (info == nullptr) throw Damage(dwfl_errmsg(-1));
  return *info;
}

// An object file has no addresses, so there a record's offset is in the file.
std::optional<DebugFile::SectionOffset> DebugFile::section_of(std::uint64_t record_offset) const {
  GElf_Ehdr file;
  if (gelf_getehdr(elf_, &file) == nullptr) return std::nullopt;
  for (Elf_Scn* section = nullptr; (section = elf_nextscn(elf_, section)) != nullptr;) {
    GElf_Shdr header;
    if (gelf_getshdr(section, &header) == nullptr || header.sh_type != SHT_PROGBITS) continue;
    const std::uint64_t offset = record_offset - (file.e_type == ET_REL ? header.sh_offset : header.sh_addr);
    if ((header.sh_flags & SHF_ALLOC) != 0 && offset < header.sh_size)
      return SectionOffset{section, header.sh_addr, offset};
  }
  return std::nullopt;
}

std::string_view DebugFile::bytes_at(std::uint64_t record_offset) const {
  const std::optional<SectionOffset> found = section_of(record_offset);
  const Elf_Data* const data = found ? elf_getdata(found->section, nullptr) : nullptr;
  if (data == nullptr || found->offset >= data->d_size) return {};
  return std::string_view(static_cast<const char*>(data->d_buf), data->d_size).substr(found->offset);
}

std::uint64_t DebugFile::address_of(std::uint64_t record_offset) const {
  const std::optional<SectionOffset> found = section_of(record_offset);
  return found ? found->section_address + found->offset : record_offset;
}

std::optional<DebugFile> DebugFile::separate_file(std::vector<fs::path> folders) const {
  if (has_debug_info()) return std::nullopt;
  folders.emplace_back("/usr/lib/debug");
  const std::string id = build_id();
  std::vector<fs::path> candidates;
  for (const fs::path& folder : folders) {
    if (id.size() > 2) candidates.push_back(folder / ".build-id" / id.substr(0, 2) / (id.substr(2) + ".debug"));
  }
  GElf_Word stated_checksum = 0;
  if (const char* const link = dwelf_elf_gnu_debuglink(elf_, &stated_checksum)) {
    std::error_code ignored;
    const fs::path beside = fs::canonical(path_, ignored).parent_path();
    candidates.insert(candidates.end(), {beside / link, beside / ".debug" / link});
    for (const fs::path& folder : folders) {
      candidates.insert(candidates.end(), {folder / beside.relative_path() / link, folder / link});
    }
  }
  for (const fs::path& candidate : candidates) {
    try {
      DebugFile file(candidate);
      const bool belongs = id.empty() ? checksum(file.elf_) == stated_checksum : file.build_id() == id;
      if (belongs && file.has_debug_info()) return file;
    } catch (const Error&) {
      continue;
    }
  }
  return std::nullopt;
}

}  // namespace kstat::dwarf
