#include "read/device/cubin_code.hpp"

#include <elf.h>

#include <algorithm>

#include "classify/type_text.hpp"
#include "read/device/decode/text.hpp"
#include "read/elf/bytes.hpp"

namespace kstat::device {
namespace {

constexpr std::uint64_t address_of_section(std::uint64_t index) { return index << 32U; }

// A copy in a kernel's section is as `$__internal_0_$__cuda_sm20_div_s64`.
bool is_divider(std::string_view symbol) {
  return ends_with(symbol, "64") &&
         is_one_of(symbol.substr(symbol.rfind('$') + 1),
                   {"__cuda_sm20_div_s64", "__cuda_sm20_div_u64", "__cuda_sm20_rem_s64", "__cuda_sm20_rem_u64"});
}

// Calls `visit(offset, symbol)` for each relocation of a section. A cubin has tables with addends, and without.
template <class Visit>
void for_each_relocation(const binary::ElfFile& elf, const binary::Section& changed, const Visit& visit) {
  const binary::Section* const symbols = elf.section(".symtab");
  for (const auto& [prefix, size] : {std::pair(".rel", sizeof(Elf64_Rel)), std::pair(".rela", sizeof(Elf64_Rela))}) {
    const binary::Section* const table = symbols != nullptr ? elf.section(prefix + std::string(changed.name)) : nullptr;
    for (std::uint64_t at = 0; table != nullptr && at < table->bytes.size(); at += size) {
      const Elf64_Rel entry = binary::read_at<Elf64_Rel>(table->bytes, at).value_or(Elf64_Rel{});
      const auto symbol = binary::read_at<Elf64_Sym>(symbols->bytes, ELF64_R_SYM(entry.r_info) * sizeof(Elf64_Sym));
      visit(entry.r_offset, symbol.value_or(Elf64_Sym{}));
    }
  }
}

}  // namespace

CubinCode::CubinCode(const binary::ElfFile& elf, std::string_view image, std::string_view arch,
                     const ReadRequest& request)
    : elf_(elf), image_(image), generation_(sass_generation(arch)), request_(request) {
  for (const binary::Symbol& symbol : elf.symbols) {
    if (!is_divider(symbol.name)) continue;
    dividers_.emplace(symbol.section, symbol.value);
    if (symbol.value == 0) divider_sections_.insert(symbol.section);
  }
}

SassSection CubinCode::section_at(std::size_t index) const {
  SassSection section{index < elf_.sections.size() ? elf_.sections[index].bytes : "", address_of_section(index)};
  for (auto [one, end] = dividers_.equal_range(index); one != end; ++one) section.dividers.push_back(one->second);
  if (section.bytes.empty() || divider_sections_.empty()) return section;
  for_each_relocation(elf_, elf_.sections[index], [&](std::uint64_t offset, const Elf64_Sym& symbol) {
    if (symbol.st_shndx != index && divider_sections_.count(symbol.st_shndx) != 0)
      section.calls_of_dividers.push_back(offset);
  });
  return section;
}

void CubinCode::add_counts(const std::vector<const CubinRoutine*>& routines, DeviceCode& code) {
  if (!generation_) return;
  if (!lines_) lines_ = read_lines();
  counted_.resize(std::max(counted_.size(), routines.size()));
  std::vector<Reached> reached;
  for (std::size_t i = 0; i < routines.size(); ++i) {
    SassSection section = section_at(routines[i]->section);
    if (section.bytes.empty()) return;
    section.spills = routines[i]->spills;
    decode_sass(section, *generation_, counted_[i]);
    add_lines(*lines_, counted_[i]);
    reached.push_back({&counted_[i]});
  }
  const CubinRoutine& kernel = *routines.front();
  device::add_counts(
      reached, *lines_, code,
      kernel.name == request_.live_kernel ? live_registers(kernel) : std::map<std::uint64_t, std::uint32_t>());
}

dwarf::LineTable CubinCode::read_lines() const {
  const binary::Section* const lines = elf_.section(".debug_line");
  if (lines == nullptr) return {};
  std::vector<dwarf::LineRun> runs;
  for_each_relocation(elf_, *lines, [&](std::uint64_t offset, const Elf64_Sym& symbol) {
    runs.push_back({lines->file_offset + offset, address_of_section(symbol.st_shndx) + symbol.st_value});
  });
  return dwarf::lines_of_cubin(image_, std::move(runs));
}

// Each instruction is followed by `// |  12  |`, with the count of general registers first.
std::map<std::uint64_t, std::uint32_t> CubinCode::live_registers(const CubinRoutine& kernel) const {
  const Listing listing = list_live_registers(image_, kernel.symbol);
  const std::string heading = "\n.text." + std::string(kernel.name) + ':';
  std::string_view text = listing.text;
  text.remove_prefix(std::min(text.find(heading), text.size()));
  std::map<std::uint64_t, std::uint32_t> counts;
  const auto take = [&](std::uint64_t offset, std::string_view /*instruction*/, std::string_view rest) {
    const std::string_view number = stripped(rest.substr(rest.find('|') + 1));
    counts.emplace(address_of_section(kernel.section) + offset, leading_number(number));
  };
  for_each_sass_line(text.substr(0, text.find(".section")), take, [](Heading /*heading*/) {});
  return counts;
}

const Routine* CubinCode::with_text(std::string_view function) {
  const auto text = texts_.find(function);
  const binary::Section* const section =
      text != texts_.end() ? elf_.section(".text." + std::string(function)) : nullptr;
  if (section == nullptr) return nullptr;
  const auto [entry, is_new] = with_text_.try_emplace(text->first);
  if (!is_new) return &entry->second;
  decode_sass(section_at(static_cast<std::size_t>(section - elf_.sections.data())), *generation_, entry->second);
  if (!add_sass_text(text->second, entry->second)) entry->second.instructions.clear();
  return &entry->second;
}

Reads CubinCode::reads(std::string_view kernel, const Closure& closure, const Banks& banks) {
  if (!generation_) return {Reading::not_understood};
  if (!listing_) texts_ = sass_sections(listing_.emplace(request_.disassembler(Backend::cuda, image_)).text);
  if (listing_->outcome != Reading::done) return {listing_->outcome};
  const Routine* const routine = with_text(kernel);
  if (routine == nullptr) return {Reading::disassembler_failed};
  Reads reads = sass_reads(
      *routine, [&](std::string_view callee) { return with_text(callee); }, closure, banks);
  with_text_.erase(kernel);
  return reads;
}

}  // namespace kstat::device
