// The instructions in a cubin, and the passes over them.
#pragma once

#include <map>
#include <set>
#include <unordered_map>

#include "read/device/counts/counts.hpp"
#include "read/device/decode/sass_decoder.hpp"
#include "read/device/kernels.hpp"
#include "read/device/reads/sass_reads.hpp"
#include "read/elf/elf_file.hpp"

namespace kstat::device {

// A function that has a section of its own.
struct CubinRoutine {
  std::string_view name;
  std::uint32_t symbol = 0;  // These two are indexes.
  std::uint32_t section = 0;
  std::optional<std::vector<std::uint64_t>> spills = std::nullopt;  // Their offsets, if the cubin marks them.
};

class CubinCode {
 public:
  CubinCode(const binary::ElfFile& elf, std::string_view image, std::string_view arch, const ReadRequest& request);

  // `routines` are a kernel and all that it calls.
  void add_counts(const std::vector<const CubinRoutine*>& routines, DeviceCode& code);
  Reads reads(std::string_view kernel, const Closure& closure, const Banks& banks);

 private:
  SassSection section_at(std::size_t index) const;
  const Routine* with_text(std::string_view function);
  dwarf::LineTable read_lines() const;
  std::map<std::uint64_t, std::uint32_t> live_registers(const CubinRoutine& kernel) const;

  const binary::ElfFile& elf_;
  std::string_view image_;
  std::optional<int> generation_;
  const ReadRequest& request_;
  std::multimap<std::size_t, std::uint64_t> dividers_;  // Their offsets, by section.
  std::set<std::size_t> divider_sections_;              // Those that hold nothing else.
  std::optional<dwarf::LineTable> lines_;
  std::vector<Routine> counted_;
  std::optional<Listing> listing_;
  std::unordered_map<std::string_view, std::string_view> texts_;
  std::map<std::string_view, Routine> with_text_;
};

}  // namespace kstat::device
