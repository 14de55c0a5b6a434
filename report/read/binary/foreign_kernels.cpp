#include "read/binary/foreign_kernels.hpp"

#include <algorithm>
#include <deque>
#include <unordered_map>
#include <utility>

#include "classify/demangle.hpp"
#include "classify/lambdas.hpp"
#include "classify/type_name.hpp"
#include "classify/type_text.hpp"
#include "model/names/spelling.hpp"
#include "profile/ids.hpp"
#include "read/binary/device_entries.hpp"
#include "read/binary/launch_name.hpp"
#include "read/binary/linking.hpp"
#include "read/device/fat_binary.hpp"
#include "read/dwarf/parameters.hpp"
#include "read/elf/memory_file.hpp"
#include "support/error.hpp"

namespace kstat::binary {
namespace {

// Two files may each have a kernel of one name. They are copies only if their code is alike.
struct ForeignKey {
  std::string name;
  std::uint64_t arguments_size;
  Id figures;

  bool operator<(const ForeignKey& other) const {
    return std::tie(name, arguments_size, figures) < std::tie(other.name, other.arguments_size, other.figures);
  }
};

// Relocatable code changes when it is linked, so there the name has to do.
std::map<ForeignKey, DeviceEntry> foreign_entries(std::vector<std::vector<device::DeviceKernel>> by_file) {
  const auto is_final = [](const std::vector<device::DeviceKernel>& kernels) {
    return kernels.empty() || kernels.front().is_final;
  };
  const bool are_final = std::all_of(by_file.begin(), by_file.end(), is_final);
  std::map<ForeignKey, DeviceEntry> entries;
  for (std::vector<device::DeviceKernel>& kernels : by_file) {
    std::unordered_map<std::string, Hasher> figures;
    for (const device::DeviceKernel& kernel : kernels) {
      const DeviceCode& code = kernel.code;
      const std::uint64_t size = code.code_bytes.value_or(code.counts.value_or(CodeCounts{}).instructions);
      figures[kernel.name].add(size).add(code.registers.value_or(0)).add(code.stack_bytes.value_or(0));
    }
    for (device::DeviceKernel& kernel : std::exchange(kernels, {})) {
      if (!kernel.all_arguments_size) continue;
      DeviceEntry& entry =
          entries[{plain_name(kernel.name), *kernel.all_arguments_size, are_final ? figures[kernel.name].id() : 0}];
      entry.symbol = kernel.name;
      add_code(entry, std::move(kernel));
    }
  }
  return entries;
}

// Without its result and its parameters.
std::string function_of(const std::string& name) {
  const std::string whole = without_file_scopes(demangled(name).value_or(name));
  std::string_view text = whole;
  take_prefix(text, "void ");
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (!is_opening_bracket(text[at])) continue;
    const std::size_t close = closing_bracket(text, at);
    if (close == std::string_view::npos) break;
    if (text[at] == '(' && close + 1 == text.size()) return std::string(text.substr(0, at));
    at = close;
  }
  return std::string(text);
}

// This file's function for each kernel. It has the kernel's name, but for a lambda that nvcc has wrapped for the host.
std::vector<dwarf::KernelFunction> functions_in(const ElfFile& elf, const std::vector<FoundKernel>& kernels) {
  std::map<std::string, std::uint64_t> places;
  std::deque<Site> wrapped;
  std::vector<const Site*> host;
  std::vector<std::uint64_t> host_places;
  for (const Symbol& symbol : elf.symbols) {
    if (symbol.section >= elf.sections.size() || !elf.sections[symbol.section].is_code) continue;
    const std::uint64_t place = elf.place_of(symbol);
    if (symbol.name.find('.') == std::string_view::npos || symbol.name.find(".intern.") != std::string_view::npos)
      places.emplace(plain_name(symbol.name), place);
    if (!mentions_nvcc_wrapper(symbol.name) || symbol.name.find('.') != std::string_view::npos) continue;
    host.push_back(&wrapped.emplace_back());
    wrapped.back().functor_type = function_of(std::string(symbol.name));
    host_places.push_back(place);
  }
  std::vector<dwarf::KernelFunction> functions;
  std::vector<const Site*> device;
  for (const FoundKernel& kernel : kernels) {
    const auto found = places.find(plain_name(kernel.site.linkage.symbol));
    functions.push_back(
        {found != places.end() ? std::optional(found->second) : std::nullopt, kernel.site.functor_size.value_or(0)});
    device.push_back(&kernel.site);
  }
  const std::vector<std::optional<Link>> links = link_sites(host, device);
  for (std::size_t i = 0; i < links.size(); ++i) {
    if (links[i] && links[i]->is_certain) functions[links[i]->device].place = host_places[i];
  }
  return functions;
}

// Adds a layout to each kernel that has none yet.
void add_layouts(const ElfFile& elf, std::string_view bytes, const std::filesystem::path& file,
                 std::vector<FoundKernel>& kernels) {
  if (file.empty() && elf.section(".debug_info") == nullptr) return;
  const File copy = file.empty() ? in_memory_file(bytes) : File();
  std::vector<std::optional<Layout>> layouts =
      dwarf::read_parameters(copy ? path_of_descriptor(copy.descriptor()) : file.string(), functions_in(elf, kernels));
  for (std::size_t i = 0; i < kernels.size(); ++i) {
    if (!kernels[i].layout) kernels[i].layout = std::move(layouts[i]);
  }
}

// Clang describes a kernel's parameters only in the device code.
void add_device_layouts(std::string_view container, std::vector<FoundKernel>& kernels) {
  for_each_image(container, [&](const Image& image) {
    if (!image.is_first || !starts_with(image.arch, "gfx")) return;
    try {
      add_layouts(read_elf(image.bytes), image.bytes, {}, kernels);
    } catch (const Error&) {
      return;  // The scan has told of damaged device code.
    }
  });
}

}  // namespace

void add_foreign_kernels(const ElfFile& elf, const Input& input, ForeignCode compiled, Contents& contents) {
  contents.left_out_kernels = std::move(compiled.left_out);
  std::map<ForeignKey, DeviceEntry> entries = foreign_entries(std::move(compiled.by_file));
  if (entries.empty()) return;
  const bool is_hip = elf.section(".hip_fatbin") != nullptr;
  std::vector<FoundKernel> kernels;
  for (auto& [key, entry] : entries) {
    const auto& [name, size, figures] = key;
    FoundKernel& found = kernels.emplace_back();
    found.site_id = Hasher().add(word(Route::foreign)).add(name).add(size).id();
    found.likeness = Hasher().add(found.site_id).add(figures).id();
    Site& site = found.site;
    site.source = Source::symbol;
    site.functor_type = function_of(name);
    site.backend = is_hip ? Backend::hip : Backend::cuda;
    site.exec_space = is_hip ? "HIP" : "Cuda";
    site.functor_size = site.closure_size = size;
    site.mechanism = Mechanism::argument;
    site.linkage.symbol = std::move(entry.symbol);
    site.linkage.route = Route::foreign;
    found.device_code = std::move(entry.code);
    settle_stack_copies(found.device_code);
  }
  if (!is_hip) {
    add_layouts(elf, input.bytes, input.file, kernels);
  } else {
    for (const std::string_view container : containers_of(elf).all) add_device_layouts(container, kernels);
  }
  std::move(kernels.begin(), kernels.end(), std::back_inserter(contents.kernels));
}

}  // namespace kstat::binary
