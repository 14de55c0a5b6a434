#include "read/binary/device_entries.hpp"

#include <algorithm>
#include <mutex>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "classify/type_text.hpp"
#include "profile/ids.hpp"
#include "profile/limits.hpp"
#include "profile/site_flags.hpp"
#include "read/binary/debug_sizes.hpp"
#include "read/binary/launch_name.hpp"
#include "read/device/fat_binary.hpp"
#include "read/device/kernels.hpp"
#include "read/elf/bytes.hpp"
#include "support/parallel.hpp"

namespace kstat::binary {
namespace {

// sm_100 is newer than sm_90a, and gfx1100 than gfx942. A generic target is older than the GPUs that it runs on:
// gfx9-4-generic lies between gfx90a and gfx940. PTX comes last.
bool is_newer(const DeviceCode& a, const DeviceCode& b) {
  const auto order = [](std::string_view arch) {
    std::string number(arch);
    if (ends_with(arch, "-generic")) {
      number.erase(number.rfind('-'));
      const std::size_t minor = number.find('-');
      number = minor == std::string::npos ? number + "  " : number.erase(minor, 1) + ' ';
    } else if (!starts_with(arch, "gfx") && (arch.back() == 'a' || arch.back() == 'f')) {
      number.pop_back();
    }
    return std::tuple(!is_ptx(arch), number.size(), number, arch);
  };
  return order(a.arch) > order(b.arch);
}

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

// The device code of one source file.
struct Unit {
  std::vector<device::DeviceKernel> kernels;
  DebugSizes described;
  std::optional<std::set<std::string>> access_faults;  // Unknown if it has only cubins.
  Id id = 0;  // Of its first image, if a kernel needs that to be told from another file's.
  bool is_whole = true;
};

// Which kernels' reads an earlier unit has given, so that no thread looks for them again.
class AlreadyRead {
 public:
  bool has(Id kernel, std::size_t unit) {
    const std::lock_guard lock(mutex_);
    const auto found = first_units_.find(kernel);
    return found != first_units_.end() && found->second < unit;
  }

  void add(Id kernel, std::size_t unit) {
    const std::lock_guard lock(mutex_);
    std::size_t& first = first_units_.try_emplace(kernel, unit).first->second;
    first = std::min(first, unit);
  }

 private:
  std::mutex mutex_;
  std::unordered_map<Id, std::size_t> first_units_;
};

class UnitReader {
 public:
  UnitReader(std::size_t number, const Input& input, AlreadyRead& already)
      : number_(number), input_(input), already_(already) {}

  Unit read(std::string_view container) && {
    unit_.is_whole = for_each_image(container, [&](const Image& image) { add(image); });
    return std::move(unit_);
  }

 private:
  // The same for a kernel's PTX and for the cubin that was made from it.
  Id key_of(std::string_view symbol, const std::string& name, std::string_view arch) const {
    Hasher hasher;
    hasher.add(std::hash<std::string>()(name)).add(arch.substr(arch.find('_') + 1));
    if (!is_file_local(name)) return hasher.id();
    return (file_mark(symbol).empty() ? hasher.add(number_) : hasher.add(file_mark(symbol))).id();
  }

  // Unknown for a kernel whose reads are not wanted, or have been found.
  Mechanism passing_of(std::string_view symbol, std::string_view arch) const {
    const std::optional<std::string> name = launch_name(symbol);
    if (!name) return Mechanism::unknown;
    const Id key = key_of(symbol, *name, arch);
    if (from_ptx_.count(key) != 0 || already_.has(key, number_)) return Mechanism::unknown;
    // Before Kokkos 4, HIP's launch of an argument takes `const Driver*`, just as a global launch does.
    return ends_with(symbol.substr(0, symbol.find('.')), "EvPKT_") ? Mechanism::global : launch_mechanism(*name);
  }

  void add(const Image& image) {
    const auto mechanism_of = [&](std::string_view symbol) { return passing_of(symbol, image.arch); };
    const bool is_cubin = starts_with(image.arch, "sm_");
    if (!is_cubin && !unit_.access_faults) unit_.access_faults = device::access_faults_in(image.bytes);
    if (image.is_first) unit_.described = device_debug_sizes(image.bytes);
    for (device::DeviceKernel& kernel :
         device::kernels_in(image.bytes, image.arch, {mechanism_of, input_.disassembler})) {
      const std::optional<std::string> name = launch_name(kernel.name);
      if (!name) continue;
      if (image.is_first && unit_.id == 0 && is_file_local(*name) && file_mark(kernel.name).empty()) {
        unit_.id = Hasher().add(image.bytes).id();
      }
      const Id key = key_of(kernel.name, *name, image.arch);
      if (const auto known = from_ptx_.find(key); known != from_ptx_.end()) kernel.code.reads = known->second;
      if (is_ptx(image.arch)) from_ptx_[key] = kernel.code.reads;
      if (is_ptx(image.arch) && !image.is_first) continue;
      if (kernel.code.reads.are_known() && !is_ptx(image.arch)) already_.add(key, number_);
      unit_.kernels.push_back(std::move(kernel));
    }
  }

  std::size_t number_;
  const Input& input_;
  AlreadyRead& already_;
  Unit unit_;
  std::unordered_map<Id, Reads> from_ptx_;
};

class Entries {
 public:
  void add(Unit unit) {
    for (device::DeviceKernel& kernel : unit.kernels) {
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

// Returns whether all could be read.
bool add_device_code(const ElfFile& elf, const Input& input, Entries& entries) {
  const Containers found = containers_of(elf);
  const std::vector<std::string_view>& containers = found.all;
  bool is_whole = found.are_whole;
  std::vector<Unit> units(containers.size());
  AlreadyRead already;
  in_parallel(units.size(), [&](std::size_t i) { units[i] = UnitReader(i, input, already).read(containers[i]); });
  for (Unit& unit : units) {
    is_whole = is_whole && unit.is_whole;
    entries.add(std::move(unit));
  }
  return is_whole;
}

}  // namespace

void take_worst(DeviceCode& code, const DeviceCode& other) {
  code.registers = std::max(code.registers, other.registers);
  code.least_registers = std::min(code.least_registers, other.least_registers);
  code.bound_threads = std::max(code.bound_threads, other.bound_threads);  // Kokkos takes one that allows the block.
  code.stack_bytes = std::max(code.stack_bytes, other.stack_bytes);
  code.spills = std::max(code.spills, other.spills);
  if (code.warps && other.warps) code.warps = std::min(code.warps, other.warps);
}

// Each file that instantiates a template compiles its own kernel. The worst figures of any stand for them all,
// and linked code for its relocatable parts. All have one source, so the reads are taken from the first.
void add_code(DeviceEntry& entry, device::DeviceKernel kernel) {
  const std::string& arch = kernel.code.arch;
  if (arch.empty()) return;
  const bool had_final = entry.final_archs.count(arch) != 0;
  if (kernel.is_final) entry.final_archs.insert(arch);
  auto place = std::lower_bound(entry.code.begin(), entry.code.end(), kernel.code, is_newer);
  if (place == entry.code.end() || place->arch != arch) {
    entry.code.insert(place, std::move(kernel.code));
    return;
  }
  Reads reads = std::exchange(place->reads, {});
  Reads later = std::exchange(kernel.code.reads, {});
  if (kernel.is_final != had_final ? kernel.is_final : *place < kernel.code) std::swap(*place, kernel.code);
  if (kernel.is_final == had_final) take_worst(*place, kernel.code);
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
  if (registered.empty()) {
    for (const Symbol& symbol : elf.symbols) entries.add_if_unseen(symbol.name);
    return {std::move(entries).all()};
  }
  const bool is_damaged = !add_device_code(elf, input, entries);
  for (const std::string_view symbol : registered) entries.add_if_unseen(symbol);
  DeviceEntries found{std::move(entries).all(), is_damaged};
  for (DeviceEntry& entry : found.entries) {
    settle_stack_copies(entry.code);
    for (const DeviceCode& code : entry.code) {
      found.is_damaged = found.is_damaged || code.reads.reading == Reading::damaged;
    }
  }
  return found;
}

}  // namespace kstat::binary
