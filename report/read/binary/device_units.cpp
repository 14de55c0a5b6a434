#include "read/binary/device_units.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <mutex>
#include <unordered_map>

#include "classify/type_text.hpp"
#include "model/names/spelling.hpp"
#include "profile/ids.hpp"
#include "read/binary/host_symbols.hpp"
#include "read/binary/launch_name.hpp"
#include "read/device/fat_binary.hpp"
#include "support/parallel.hpp"

namespace kstat::binary {
namespace {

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

// Kokkos has a few kernels of its own, and brings those of its atomics and of the vendors' sorts.
bool is_librarys_kernel(std::string_view symbol) {
  constexpr std::array scopes{"6Kokkos", "5desul", "3cub", "6thrust", "7rocprim", "6hipcub"};
  const std::size_t start = symbol.find("_ZN");
  const std::string_view rest = start != std::string_view::npos ? symbol.substr(start + 3) : "";
  return std::any_of(scopes.begin(), scopes.end(), [&](const char* scope) { return starts_with(rest, scope); }) ||
         symbol.find("query_cuda_kernel_arch") != std::string_view::npos;
}

class UnitReader {
 public:
  UnitReader(std::size_t number, const Input& input, bool has_launches, AlreadyRead& already)
      : number_(number), input_(input), has_launches_(has_launches), already_(already) {}

  // Returns whether all could be read.
  bool read(std::string_view container, const std::string& file, DeviceUnit& unit) {
    // PTX beside machine code serves only to find the reads.
    const auto is_wanted = [&](const Image& image) {
      return has_launches_ || input_.foreign.wants_reads || !is_ptx(image.arch) || image.is_first;
    };
    return for_each_image(
        container, [&](const Image& image) { add(image, file, unit); }, is_wanted);
  }

 private:
  // What an image's symbol stands for.
  struct Subject {
    std::optional<std::string> launch;  // Its name, if it is Kokkos's.
    Id key = 0;                         // The same for a kernel's PTX and for the cubin that was made from it.
    bool is_decoded = false;
  };

  bool shows(const Image& image) const {
    return input_.named_arch.empty() ? image.is_newest : image.arch == input_.named_arch;
  }

  // A disassembler that fails on the newest architecture is older than the compiler. It is not tried on the others,
  // which could take minutes.
  device::Listing disassemble(Backend backend, const Image& image) {
    if (is_too_old_ && !shows(image)) return {Reading::disassembler_failed};
    device::Listing listing = input_.disassembler(backend, image.bytes);
    is_too_old_ = is_too_old_ || (image.is_newest && listing.outcome == Reading::disassembler_failed);
    return listing;
  }

  Subject subject_of(std::string_view symbol, const Image& image) const {
    Subject subject{launch_name(symbol)};
    Hasher hasher;
    hasher.add(std::hash<std::string_view>()(subject.launch ? *subject.launch : symbol));
    if (subject.launch) hasher.add(std::string_view(image.arch).substr(image.arch.find('_') + 1));
    if (subject.launch && is_file_local(*subject.launch))
      file_mark(symbol).empty() ? hasher.add(number_) : hasher.add(file_mark(symbol));
    subject.key = hasher.id();
    // Only AMD's code takes long to decode, since that needs a disassembler.
    const bool is_shown = !input_.foreign.is_only_shown || shows(image);
    subject.is_decoded = subject.launch || (input_.foreign.are_wanted && (is_shown || !starts_with(image.arch, "gfx")));
    return subject;
  }

  // Unknown for a kernel whose reads are not wanted, or have been found.
  Mechanism passing_of(std::string_view symbol, const Subject& subject) const {
    if (!subject.is_decoded || from_ptx_.count(subject.key) != 0) return Mechanism::unknown;
    if (!subject.launch) return input_.foreign.wants_reads ? Mechanism::argument : Mechanism::unknown;
    if (already_.has(subject.key, number_)) return Mechanism::unknown;
    // Before Kokkos 4, HIP's launch of an argument takes `const Driver*`, just as a global launch does.
    if (ends_with(symbol.substr(0, symbol.find('.')), "EvPKT_")) return Mechanism::global;
    return launch_mechanism(*subject.launch);
  }

  void add(const Image& image, const std::string& file, DeviceUnit& unit) {
    const bool is_kept = !is_ptx(image.arch) || image.is_first;
    std::unordered_map<std::string, Subject> subjects;
    const auto subject = [&](std::string_view symbol) -> const Subject& {
      const auto [entry, is_new] = subjects.try_emplace(std::string(symbol));
      return is_new ? entry->second = subject_of(symbol, image) : entry->second;
    };
    const device::ReadRequest request{
        .mechanism_of = [&](std::string_view symbol) { return passing_of(symbol, subject(symbol)); },
        .disassembler = [&](Backend backend, std::string_view /*bytes*/) { return disassemble(backend, image); },
        .wants_counts = [&](std::string_view symbol) { return is_kept && subject(symbol).is_decoded; }};
    if (has_launches_ && !starts_with(image.arch, "sm_") && !unit.access_faults)
      unit.access_faults = device::access_faults_in(image.bytes);
    if (has_launches_ && image.is_first) unit.described = device_debug_sizes(image.bytes);
    for (device::DeviceKernel& kernel : device::kernels_in(image.bytes, image.arch, request)) {
      const Subject& its = subject(kernel.name);
      if (!its.launch && !input_.foreign.are_wanted) {
        if (!is_librarys_kernel(kernel.name)) unit.left_out.insert(Hasher().add(plain_name(kernel.name)).id());
        continue;
      }
      if (its.launch && image.is_first && unit.id == 0 && is_file_local(*its.launch) && file_mark(kernel.name).empty())
        unit.id = Hasher().add(image.bytes).id();
      settle_reads(its, kernel);
      if (!is_kept) continue;
      kernel.code.copies = 1;
      if (kernel.code.code_bytes) kernel.code.shares.push_back({file, *kernel.code.code_bytes});
      (its.launch ? unit.launches : unit.foreign).push_back(std::move(kernel));
    }
  }

  void settle_reads(const Subject& subject, device::DeviceKernel& kernel) {
    Reads& reads = kernel.code.reads;
    if (!subject.launch && reads.reading == Reading::unknown && !(subject.is_decoded && input_.foreign.wants_reads))
      reads.reading = Reading::not_wanted;
    // Only the first parameter's reads are followed.
    const std::uint64_t followed = kernel.argument_size.value_or(0);
    if (!subject.launch && reads.are_known() && followed < kernel.all_arguments_size) {
      reads.spans.push_back({static_cast<std::int64_t>(followed), ReadSpan::to_the_end, Access::possible});
      reads.spans = joined(std::move(reads.spans));
    }
    if (const auto known = from_ptx_.find(subject.key); known != from_ptx_.end()) reads = known->second;
    if (is_ptx(kernel.code.arch)) {
      from_ptx_[subject.key] = reads;
    } else if (subject.launch && reads.are_known()) {
      already_.add(subject.key, number_);
    }
  }

  std::size_t number_;
  const Input& input_;
  bool has_launches_;
  AlreadyRead& already_;
  bool is_too_old_ = false;
  std::unordered_map<Id, Reads> from_ptx_;
};

// The file that each container was compiled from. nvcc gives a container a local symbol. Clang gives one only to the
// struct that points to it, and the linker keeps both in the order of the objects.
std::vector<std::string> files_of(const ElfFile& elf, const std::vector<std::string_view>& containers) {
  std::map<const char*, std::string_view> by_container;
  std::map<std::uint64_t, std::string_view> by_wrapper;
  std::vector<std::string_view> all_files;
  for (const Symbol& symbol : elf.symbols) {
    if (symbol.is_file) all_files.push_back(symbol.name);
    if (symbol.source_file.empty() || symbol.section >= elf.sections.size()) continue;
    const Section& section = elf.sections[symbol.section];
    const std::uint64_t offset = symbol.value - section.address;
    if (symbol.name == "fatbinData" && offset < section.bytes.size())
      by_container[section.bytes.data() + offset] = symbol.source_file;
    if (symbol.name == "__hip_fatbin_wrapper") by_wrapper[symbol.value] = symbol.source_file;
  }
  std::vector<std::string> files;
  auto wrapper = by_wrapper.size() == containers.size() ? by_wrapper.begin() : by_wrapper.end();
  for (const std::string_view container : containers) {
    std::string_view file = all_files.size() == 1 && !elf.is_linked ? all_files.front() : "";
    if (wrapper != by_wrapper.end()) file = wrapper++->second;
    if (const auto found = by_container.find(container.data()); found != by_container.end()) file = found->second;
    files.push_back(compiled_file_name(file));
  }
  return files;
}

}  // namespace

DeviceUnits device_units(const ElfFile& elf, const Input& input, bool has_launches) {
  const Containers containers = containers_of(elf);
  const std::vector<std::string> files = files_of(elf, containers.all);
  std::vector<DeviceUnit> units(containers.all.size());
  std::atomic<bool> are_whole = containers.are_whole;
  AlreadyRead already;
  in_parallel(units.size(), [&](std::size_t i) {
    if (!UnitReader(i, input, has_launches, already).read(containers.all[i], files[i], units[i])) are_whole = false;
  });
  return {std::move(units), are_whole};
}

}  // namespace kstat::binary
