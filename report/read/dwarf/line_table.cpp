#include "read/dwarf/line_table.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <filesystem>
#include <memory>
#include <unordered_map>

#include "classify/type_text.hpp"
#include "read/dwarf/die.hpp"

namespace kstat::dwarf {
namespace {

// The debug info of an ELF file in memory, with no relocation applied.
class ImageInfo {
 public:
  // libelf writes to the bytes where it unpacks a compressed section.
  explicit ImageInfo(std::string image)
      : image_(std::move(image)),
        elf_(elf_memory(image_.data(), image_.size()), elf_end),
        info_(elf_ ? dwarf_begin_elf(elf_.get(), DWARF_C_READ, nullptr) : nullptr, dwarf_end) {}

  Dwarf* get() const { return info_.get(); }

 private:
  std::string image_;
  std::unique_ptr<Elf, int (*)(Elf*)> elf_;
  std::unique_ptr<Dwarf, int (*)(Dwarf*)> info_;
};

struct LineRow {
  Dwarf_Line* row;
  Dwarf_Addr address = 0;
  int line = 0;
  bool is_end = false;

  LineRow(Dwarf_Lines* rows, std::size_t index) : row(dwarf_onesrcline(rows, index)) {
    dwarf_lineaddr(row, &address);
    dwarf_lineno(row, &line);
    dwarf_lineendsequence(row, &is_end);
  }

  // `folder` is where the compiler ran.
  std::uint32_t index_in(LineTable& table, const std::filesystem::path& folder) const {
    const char* const file = dwarf_linesrc(row, nullptr, nullptr);
    if (file == nullptr || line <= 0) return 0;
    return table.index_of(file[0] == '/' ? file : (folder / file).native(), static_cast<std::uint64_t>(line));
  }
};

// A function's first line stands for its code that has no line, as where the compiler has merged two lines' code.
std::uint32_t index_of_function(Die function, LineTable& table) {
  for (int depth = 0; depth < deepest && !function.has(DW_AT_decl_line); ++depth) {
    std::optional<Die> origin = function.reference(DW_AT_abstract_origin);
    if (!origin) origin = function.reference(DW_AT_specification);
    if (!origin) break;
    function = *origin;
  }
  const Die declared =
      function.has(DW_AT_decl_file) ? function : function.reference(DW_AT_specification).value_or(function);
  return table.index_of(declared.file(), function.number(DW_AT_decl_line).value_or(0));
}

// An inner call comes later, and so replaces the one around it.
void cover_inlined_calls(const Die& scope, int depth, LineTable& table) {
  for (const Die entry : scope) {
    const int tag = entry.tag();
    const bool is_function = tag == DW_TAG_inlined_subroutine || tag == DW_TAG_subprogram;
    if (is_function && (entry.has(DW_AT_low_pc) || entry.has(DW_AT_ranges))) {
      const SourceLine call = entry.call_line();
      std::uint32_t index = table.index_of(call.file, call.line.value_or(0));
      if (index == 0) index = index_of_function(entry, table);
      for (const auto& [start, end] : entry.code_ranges()) {
        if (index != 0) table.cover(start, end, index);
      }
    }
    const bool may_hold_code = is_function || tag == DW_TAG_lexical_block || tag == DW_TAG_namespace;
    if (may_hold_code && depth < deepest) cover_inlined_calls(entry, depth + 1, table);
  }
}

void cover_unit(Dwarf_Die unit, LineTable& table) {
  cover_inlined_calls(Die(unit), 0, table);
  Dwarf_Lines* rows = nullptr;
  std::size_t count = 0;
  if (dwarf_getsrclines(&unit, &rows, &count) != 0) return;
  Dwarf_Attribute attribute;
  const char* const folder = dwarf_formstring(dwarf_attr(&unit, DW_AT_comp_dir, &attribute));
  for (std::size_t i = 0; i + 1 < count; ++i) {
    const LineRow row(rows, i);
    const std::uint32_t index = row.is_end ? 0 : row.index_in(table, folder != nullptr ? folder : "");
    if (index != 0) table.cover(row.address, LineRow(rows, i + 1).address, index);
  }
}

constexpr unsigned run_shift = 32;

// NVIDIA gives an inlined row the number of the row that called it, counted from the start of its run. libdw counts
// that number from the start of the table.
void cover_runs(Dwarf_Lines* rows, std::size_t count, const std::vector<LineRun>& runs, LineTable& table) {
  std::unordered_map<const Dwarf_Line*, std::size_t> numbers;
  std::vector<std::uint32_t> indexes;  // Of the rows of this run.
  for (std::size_t i = 0; i + 1 < count; ++i) {
    const LineRow row(rows, i);
    numbers.emplace(row.row, i);
    const std::uint64_t run = row.address >> run_shift;
    if (row.is_end || run >= runs.size()) {
      indexes.clear();
      continue;
    }
    std::uint32_t index = row.index_in(table, {});
    const auto caller = numbers.find(dwarf_linecontext(rows, row.row));
    if (index == 0 && caller != numbers.end() && caller->second < indexes.size()) index = indexes[caller->second];
    indexes.push_back(index);
    const std::uint64_t start = runs[run].address + static_cast<std::uint32_t>(row.address);
    table.cover(start, start + static_cast<std::uint32_t>(LineRow(rows, i + 1).address - row.address), index);
  }
}

// Whether it is a header of Kokkos, the standard library, the compiler or the GPU's vendor.
bool is_library_file(std::string_view path) {
  // nvcc finds its own headers from its `bin`.
  constexpr std::array<std::string_view, 12> folders{
      "/usr/include/", "/include/c++/",   "/lib/gcc/", "/lib/clang/", "/bin/../",         "-linux/include/",
      "/include/hip/", "/include/kstat/", "/desul/",   "/mdspan/",    "/experimental/__", "/device-libs/"};
  const auto is_in = [&](std::string_view folder) { return path.find(folder) != std::string_view::npos; };
  const std::string_view name = without_folder(path);
  const bool is_kokkos = starts_with(name, "Kokkos") && name.find('_') != std::string_view::npos;
  return is_kokkos || name.empty() || name.front() == '<' || std::any_of(folders.begin(), folders.end(), is_in);
}

}  // namespace

std::uint32_t LineTable::index_of(std::string_view file, std::uint64_t line) {
  auto known = files_.find(file);
  if (known == files_.end()) {
    const FileLines lines{is_library_file(file), std::filesystem::path(file).lexically_normal(), {}};
    known = files_.emplace(file, lines).first;
  }
  if (known->second.is_library || line == 0) return 0;
  if (known->second.plain_path != file) return index_of(known->second.plain_path, line);
  const auto [entry, is_new] = known->second.indexes.try_emplace(line, static_cast<std::uint32_t>(lines_.size()));
  if (is_new) lines_.push_back({std::string(file), line});
  return entry->second;
}

void LineTable::cover(std::uint64_t start, std::uint64_t end, std::uint32_t index) {
  if (start >= end) return;
  const auto after = steps_.try_emplace(end, index_at(end)).first;
  steps_.erase(steps_.lower_bound(start), after);
  steps_.emplace_hint(after, start, index);
}

std::uint32_t LineTable::index_at(std::uint64_t address) const {
  const auto after = steps_.upper_bound(address);
  return after != steps_.begin() ? std::prev(after)->second : 0;
}

LineTable lines_of_code_object(std::string_view image) {
  const ImageInfo info{std::string(image)};
  LineTable table;
  Dwarf_CU* unit = nullptr;
  Dwarf_Die root;
  try {
    while (info.get() != nullptr && dwarf_get_units(info.get(), unit, &unit, nullptr, nullptr, &root, nullptr) == 0)
      cover_unit(root, table);
  } catch (const Damage&) {
    return {};
  }
  return table;
}

LineTable lines_of_cubin(std::string_view image, std::vector<LineRun> runs) {
  // libdw sorts the rows by address, so each run gets a start that keeps it in its place.
  std::sort(runs.begin(), runs.end(), [](const LineRun& a, const LineRun& b) { return a.file_offset < b.file_offset; });
  std::string copy(image);
  for (std::uint64_t i = 0; i < runs.size(); ++i) {
    const std::uint64_t start = i << run_shift;
    if (runs[i].file_offset > copy.size() || copy.size() - runs[i].file_offset < sizeof(start)) return {};
    std::memcpy(copy.data() + runs[i].file_offset, &start, sizeof(start));
  }
  const ImageInfo info(std::move(copy));
  LineTable table;
  Dwarf_CU* unit = nullptr;
  Dwarf_Lines* rows = nullptr;
  std::size_t count = 0;
  for (Dwarf_Off at = 0;
       info.get() != nullptr && dwarf_next_lines(info.get(), at, &at, &unit, nullptr, nullptr, &rows, &count) == 0;) {
    cover_runs(rows, count, runs, table);
  }
  return table;
}

}  // namespace kstat::dwarf
