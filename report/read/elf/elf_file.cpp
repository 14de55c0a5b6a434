#include "read/elf/elf_file.hpp"

#include <ar.h>
#include <gelf.h>

#include <limits>
#include <memory>

#include "read/elf/bytes.hpp"
#include "support/error.hpp"
#include "support/hex.hpp"

namespace kstat::binary {
namespace {

using Handle = std::unique_ptr<Elf, int (*)(Elf*)>;

[[noreturn]] void cut_short() { throw Error("cut short or damaged: its headers point past its end"); }

template <class T>
T* checked(T* result) {
  if (result == nullptr) throw Error(std::string("cut short or damaged: ") + elf_errmsg(-1));
  return result;
}

// libelf writes to the bytes only for a caller that changes the file.
Handle open_bytes(std::string_view bytes) {
  elf_version(EV_CURRENT);
  return {checked(elf_memory(const_cast<char*>(bytes.data()), bytes.size())), elf_end};
}

class ElfReader {
 public:
  explicit ElfReader(std::string_view bytes) : bytes_(bytes), elf_(open_bytes(bytes)) {}

  ElfFile read() && {
    GElf_Ehdr header;
    if (elf_kind(elf_.get()) != ELF_K_ELF) throw Error("cut short or damaged: its ELF header is not whole");
    checked(gelf_getehdr(elf_.get(), &header));
    if (header.e_ident[EI_DATA] != ELFDATA2LSB) throw Error("built for a big-endian machine, which kstat cannot read");
    if (header.e_type == ET_CORE) throw Error("a core dump; scan the program that it came from");
    file_.is_linked = header.e_type != ET_REL;
    file_.machine = header.e_machine;
    file_.flags = header.e_flags;
    file_.abi_version = header.e_ident[EI_ABIVERSION];
    header.e_shoff != 0 ? read_sections() : read_segments(header);
    return std::move(file_);
  }

 private:
  std::string_view part(std::uint64_t offset, std::uint64_t size) const {
    const std::optional<std::string_view> found = size == 0 ? std::string_view() : slice(bytes_, offset, size);
    if (!found) cut_short();
    return *found;
  }

  std::string_view bytes_of(std::size_t section) const {
    return section < file_.sections.size() ? file_.sections[section].bytes : std::string_view();
  }

  void read_sections() {
    std::size_t count = 0;
    std::size_t names = 0;
    // Where the headers do not fit in the file, libelf says that there are none.
    if (elf_getshdrnum(elf_.get(), &count) != 0 || count == 0 || elf_getshdrstrndx(elf_.get(), &names) != 0)
      cut_short();
    std::vector<GElf_Shdr> headers(count);
    std::size_t symbols = 0;
    std::size_t large_indexes = 0;
    for (std::size_t i = 0; i < count; ++i) {
      const GElf_Shdr& header = *checked(gelf_getshdr(elf_getscn(elf_.get(), i), &headers[i]));
      const bool is_empty = header.sh_type == SHT_NOBITS || header.sh_type == SHT_NULL;
      const bool is_loaded = (header.sh_flags & SHF_ALLOC) != 0;
      const bool is_data = is_loaded && header.sh_type == SHT_PROGBITS && (header.sh_flags & SHF_EXECINSTR) == 0;
      file_.sections.push_back({{},
                                header.sh_addr,
                                header.sh_offset,
                                part(header.sh_offset, is_empty ? 0 : header.sh_size),
                                is_loaded,
                                is_data,
                                header.sh_size,
                                (header.sh_flags & SHF_EXECINSTR) != 0,
                                header.sh_type == SHT_RELA,
                                header.sh_link,
                                header.sh_info});
      if (header.sh_type == SHT_NOTE) read_notes(header.sh_offset, header.sh_size, header.sh_addralign);
      if (header.sh_type == SHT_DYNAMIC) file_.is_dynamic = true;
      if (header.sh_type == SHT_SYMTAB_SHNDX) large_indexes = i;
      if (header.sh_type == SHT_SYMTAB) file_.is_stripped = false;
      if (header.sh_type == SHT_SYMTAB || (header.sh_type == SHT_DYNSYM && file_.is_stripped)) symbols = i;
    }
    for (std::size_t i = 0; i < count; ++i) file_.sections[i].name = text_at(bytes_of(names), headers[i].sh_name);
    if (symbols != 0) read_symbols(symbols, large_indexes, bytes_of(headers[symbols].sh_link));
  }

  void read_segments(const GElf_Ehdr& file_header) {
    for (int i = 0; i < file_header.e_phnum; ++i) {
      GElf_Phdr header;
      checked(gelf_getphdr(elf_.get(), i, &header));
      if (header.p_type == PT_NOTE) read_notes(header.p_offset, header.p_filesz, header.p_align);
      if (header.p_type == PT_DYNAMIC) file_.is_dynamic = true;
      if (header.p_type != PT_LOAD) continue;
      file_.sections.push_back(
          {{}, header.p_vaddr, header.p_offset, part(header.p_offset, header.p_filesz), true, true});
    }
  }

  void read_notes(std::uint64_t offset, std::uint64_t size, std::uint64_t alignment) {
    const std::string_view notes = part(offset, size);
    if (notes.empty()) return;
    Elf_Data* const data = checked(elf_getdata_rawchunk(elf_.get(), static_cast<std::int64_t>(offset), size,
                                                        alignment == 8 ? ELF_T_NHDR8 : ELF_T_NHDR));
    GElf_Nhdr header;
    std::size_t owner = 0;
    std::size_t content = 0;
    for (std::size_t next = 0; (next = gelf_getnote(data, next, &header, &owner, &content)) != 0;) {
      file_.notes.push_back(
          {text_at(notes.substr(owner, header.n_namesz), 0), header.n_type, notes.substr(content, header.n_descsz)});
    }
  }

  // An object with 65,280 sections or more keeps its symbols' section indexes in a table of their own.
  void read_symbols(std::size_t table, std::size_t large_indexes, std::string_view names) {
    const auto data_of = [&](std::size_t index) {
      return checked(elf_getdata(elf_getscn(elf_.get(), index), nullptr));
    };
    Elf_Data* const symbols = data_of(table);
    Elf_Data* const indexes = large_indexes != 0 ? data_of(large_indexes) : nullptr;
    GElf_Sym symbol;
    Elf32_Word large_index = 0;
    std::string_view source_file;
    for (int i = 0; gelf_getsymshndx(symbols, indexes, i, &symbol, &large_index) != nullptr; ++i) {
      const std::string_view name = text_at(names, symbol.st_name);
      const bool is_file = GELF_ST_TYPE(symbol.st_info) == STT_FILE && symbol.st_shndx != SHN_UNDEF;
      const bool is_local = GELF_ST_BIND(symbol.st_info) == STB_LOCAL;
      if (is_file) source_file = name;
      if (symbol.st_shndx == SHN_UNDEF || name.empty()) continue;
      std::size_t section = symbol.st_shndx;
      if (section >= SHN_LORESERVE) {
        section = section == SHN_XINDEX ? large_index : std::numeric_limits<std::size_t>::max();
      }
      file_.symbols.push_back({name, symbol.st_value, symbol.st_size, section, is_local, is_file,
                               is_local ? source_file : "", GELF_ST_BIND(symbol.st_info) == STB_WEAK});
    }
  }

  std::string_view bytes_;
  Handle elf_;
  ElfFile file_;
};

}  // namespace

const Section* ElfFile::section(std::string_view name) const {
  for (const Section& candidate : sections) {
    if (candidate.name == name) return &candidate;
  }
  return nullptr;
}

std::optional<std::string_view> ElfFile::note(std::string_view owner, std::uint32_t type) const {
  for (const Note& candidate : notes) {
    if (candidate.owner == owner && candidate.type == type) return candidate.content;
  }
  return std::nullopt;
}

std::string ElfFile::build_id() const { return hex(note("GNU", NT_GNU_BUILD_ID).value_or("")); }

bool is_elf(std::string_view bytes) { return bytes.substr(0, SELFMAG) == ELFMAG; }
bool is_archive(std::string_view bytes) { return bytes.substr(0, SARMAG) == ARMAG; }

ElfFile read_elf(std::string_view bytes) { return ElfReader(bytes).read(); }

std::vector<ArchiveMember> read_archive(std::string_view bytes) {
  const Handle archive = open_bytes(bytes);
  std::vector<ArchiveMember> members;
  std::uint64_t end = SARMAG;
  // A member of odd size has one byte after it.
  while (end + end % 2 < bytes.size()) {
    const Handle member(checked(elf_begin(-1, ELF_C_READ_MMAP, archive.get())), elf_end);
    const Elf_Arhdr& header = *checked(elf_getarhdr(member.get()));
    const auto start = static_cast<std::uint64_t>(elf_getbase(member.get()));
    const std::optional<std::string_view> content = slice(bytes, start, static_cast<std::uint64_t>(header.ar_size));
    if (!content || start <= end) cut_short();
    // The index and the table of long names are the archive's own.
    if (header.ar_name[0] != '/') members.push_back({header.ar_name, *content});
    end = start + content->size();
    elf_next(member.get());
  }
  return members;
}

}  // namespace kstat::binary
