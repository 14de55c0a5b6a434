#include "read/binary/device_entries.hpp"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "classify/type_text.hpp"
#include "profile/ids.hpp"
#include "profile/limits.hpp"
#include "profile/site_flags.hpp"
#include "read/binary/device_units.hpp"
#include "read/binary/launch_name.hpp"
#include "read/device/fat_binary.hpp"
#include "read/device/kernels.hpp"
#include "read/elf/bytes.hpp"

namespace kstat::binary {
namespace {

// The names under which the file registers its kernels with the GPU's runtime. Stripping leaves them.
std::set<std::string_view> registered_symbols(const ElfFile& elf) {
  std::set<std::string_view> symbols;
  if (std::none_of(elf.sections.begin(), elf.sections.end(), is_device_code)) return symbols;
  for (const Section& section : elf.sections) {
    if (!section.is_data || is_device_code(section)) continue;
    for (std::size_t at = 0; (at = search(section.bytes, "_ZN6Kokkos", at)) != std::string_view::npos;) {
      const std::string_view text = text_at(section.bytes, at);
      if (launch_name(text)) symbols.insert(text);
      at += text.size();
    }
  }
  return symbols;
}

class Entries {
 public:
  void add(DeviceUnit& unit) {
    for (device::DeviceKernel& kernel : std::exchange(unit.launches, {})) {
      const std::string name = launch_name(kernel.name).value();
      const std::string_view mark = file_mark(kernel.name);
      const Id file = mark.empty() ? unit.id : Hasher().add(mark).id();
      DeviceEntry& entry = add({kernel.name, name, is_file_local(name) ? file : 0});
      if (unit.access_faults)
        entry.flags |=
            unit.access_faults->count(kernel.name) != 0 ? site_flag::access_fault : site_flag::no_access_fault;
      dwarf::ClosureType& closure = entry.closure;
      if (const auto found = unit.described.find(name); found != unit.described.end()) closure = found->second;
      const std::uint64_t size = kernel.argument_size.value_or(0);
      if (size != 0 && size < impossible_size && launch_mechanism(name) == Mechanism::argument) closure.size = size;
      add_code(entry, std::move(kernel));
    }
  }

  void add_if_unseen(std::string_view symbol) {
    const std::optional<std::string> name = launch_name(symbol);
    if (!name || in_images_.count(Hasher().add(*name).id()) != 0) return;
    add({std::string(symbol), *name, is_file_local(*name) ? Hasher().add(file_mark(symbol)).id() : 0}, false);
  }

  std::vector<DeviceEntry> all() && { return std::move(entries_); }

 private:
  DeviceEntry& add(DeviceEntry entry, bool is_in_image = true) {
    Hasher hasher;
    if (hasher.add(entry.name); is_in_image) in_images_.insert(hasher.id());
    const auto [known, is_new] = index_.try_emplace(hasher.add(entry.file).id(), entries_.size());
    if (is_new) entries_.push_back(std::move(entry));
    return entries_[known->second];
  }

  std::vector<DeviceEntry> entries_;
  std::unordered_map<Id, std::size_t> index_;
  std::unordered_set<Id> in_images_;
};

}  // namespace

void take_worst(DeviceCode& code, const DeviceCode& other) {
  code.registers = std::max(code.registers, other.registers);
  code.least_registers = std::min(code.least_registers, other.least_registers);
  code.bound_threads = std::max(code.bound_threads, other.bound_threads);  // Kokkos takes one that allows the block.
  code.stack_bytes = std::max(code.stack_bytes, other.stack_bytes);
  code.spills = std::max(code.spills, other.spills);
  if (code.warps && other.warps) code.warps = std::min(code.warps, other.warps);
  code.shares.insert(code.shares.end(), other.shares.begin(), other.shares.end());
}

void add_copies(std::vector<DeviceCode>& all, std::vector<DeviceCode> others) {
  DeviceEntry both;
  both.code = std::move(all);
  for (const DeviceCode& code : both.code) both.final_archs.insert(code.arch);
  for (DeviceCode& code : others) add_code(both, {.name = {}, .argument_size = {}, .code = std::move(code)});
  all = std::move(both.code);
}

// Each file that instantiates a template compiles its own kernel. The worst figures of any stand for them all,
// and linked code for its relocatable parts. All have one source, so the reads are taken from the first.
void add_code(DeviceEntry& entry, device::DeviceKernel kernel) {
  const std::string& arch = kernel.code.arch;
  if (arch.empty()) return;
  const bool had_final = entry.final_archs.count(arch) != 0;
  if (kernel.is_final) entry.final_archs.insert(arch);
  const auto is_newer = [](const DeviceCode& a, const DeviceCode& b) {
    return a.arch != b.arch && is_newer_arch(a.arch, b.arch);
  };
  auto place = std::lower_bound(entry.code.begin(), entry.code.end(), kernel.code, is_newer);
  if (place == entry.code.end() || place->arch != arch) {
    entry.code.insert(place, std::move(kernel.code));
    return;
  }
  Reads reads = std::exchange(place->reads, {});
  Reads later = std::exchange(kernel.code.reads, {});
  if (kernel.is_final != had_final ? kernel.is_final : *place < kernel.code) std::swap(*place, kernel.code);
  if (kernel.is_final == had_final) {
    take_worst(*place, kernel.code);
    place->copies = place->copies.value_or(0) + kernel.code.copies.value_or(0);
  }
  place->reads = reads.are_known() || later.reading == Reading::unknown ? std::move(reads) : std::move(later);
}

void settle_stack_copies(std::vector<DeviceCode>& all) {
  for (DeviceCode& code : all) {
    if (code.reads.copies_to_stack == true && code.stack_bytes == 0U) code.reads.copies_to_stack = false;
  }
}

DeviceEntries device_entries(const ElfFile& elf, const Input& input) {
  Entries entries;
  const std::set<std::string_view> registered = registered_symbols(elf);
  const bool has_launches = !registered.empty() || is_bare_device_code(elf);
  DeviceUnits units = has_launches || input.foreign.are_wanted ? device_units(elf, input, has_launches) : DeviceUnits{};
  DeviceEntries found;
  found.is_damaged = !units.are_whole;
  for (DeviceUnit& unit : units.all) {
    entries.add(unit);
    found.foreign.by_file.push_back(std::move(unit.foreign));
    found.foreign.left_out.merge(unit.left_out);
    unit = {};
  }
  for (const std::string_view symbol : registered) entries.add_if_unseen(symbol);
  if (registered.empty()) {
    for (const Symbol& symbol : elf.symbols) entries.add_if_unseen(symbol.name);
  }
  found.entries = std::move(entries).all();
  for (DeviceEntry& entry : found.entries) {
    settle_stack_copies(entry.code);
    for (const DeviceCode& code : entry.code) {
      found.is_damaged = found.is_damaged || code.reads.reading == Reading::damaged;
    }
  }
  return found;
}

}  // namespace kstat::binary
