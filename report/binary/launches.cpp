#include "binary/launches.hpp"

#include <algorithm>
#include <set>
#include <unordered_set>

#include "binary/bytes.hpp"
#include "binary/fat_binary.hpp"
#include "binary/launch_name.hpp"
#include "binary/launch_sizes.hpp"
#include "classify/type_text.hpp"
#include "store/ids.hpp"

namespace kstat::binary {
namespace {

using Names = std::set<std::string>;

void add_name(std::string_view text, Names& names) {
  if (std::optional<std::string> name = launch_name(text)) names.insert(std::move(*name));
}

Names symbol_names(const ElfFile& elf) {
  Names names;
  for (const Symbol& symbol : elf.symbols) add_name(symbol.name, names);
  return names;
}

// The names under which the file registers its kernels with the GPU's runtime. Stripping leaves them.
Names registered_names(const ElfFile& elf) {
  Names names;
  if (std::none_of(elf.sections.begin(), elf.sections.end(), is_device_code)) return names;
  for (const Section& section : elf.sections) {
    if (!section.is_data || is_device_code(section)) continue;
    for (std::size_t at = 0; (at = search(section.bytes, "_ZN6Kokkos", at)) != std::string_view::npos;) {
      const std::string_view text = text_at(section.bytes, at);
      add_name(text, names);
      at += text.size();
    }
  }
  return names;
}

// nvcc gives a lambda one name on the host and another on the device. So the names come from the side that has the
// sizes: the host if its debug info describes every kernel.
Names read_names_and_sizes(const ElfFile& elf, const Input& input, LaunchSizes& sizes) {
  Names on_host = symbol_names(elf);
  if (!on_host.empty()) add_debug_sizes(elf, input.bytes, input.file, sizes);
  if (!on_host.empty() && sizes.size() == on_host.size()) return on_host;
  Names on_device = registered_names(elf);
  if (on_device.empty()) return on_host;
  for (const Section& section : elf.sections) {
    if (is_device_code(section)) for_each_image(section.bytes, [&](auto image) { add_device_sizes(image, sizes); });
  }
  return on_device;
}

bool runs_on_gpu(const Found& found) { return found.site.exec_space == "Cuda" || found.site.exec_space == "HIP"; }

// Kokkos's own kernels are left out, since many of them never pass the hook.
std::ptrdiff_t count_users(const std::vector<Found>& kernels) {
  return std::count_if(kernels.begin(), kernels.end(), [](const Found& found) {
    return runs_on_gpu(found) && !starts_with(found.site.functor_type, "Kokkos::");
  });
}

}  // namespace

void add_launches(const ElfFile& elf, const Input& input, Contents& contents) {
  const bool is_hooked = std::any_of(contents.kernels.begin(), contents.kernels.end(), runs_on_gpu);
  LaunchSizes sizes;
  const Names names = is_hooked ? registered_names(elf) : read_names_and_sizes(elf, input, sizes);
  std::vector<Found> kernels;
  std::unordered_set<Id> dispatches;
  for (const std::string& name : names) {
    auto [site, dispatch] = describe_launch(name);
    if (!dispatches.insert(Hasher().add(dispatch).add(word(site.mechanism)).id()).second) continue;
    const dwarf::Closure& closure = sizes[name];
    site.closure_size = closure.size;
    site.functor_size = closure.functor_size;
    site.functor_align = closure.functor_align;
    const Id likeness = Hasher().add(name).id();
    const Id id = Hasher().add(likeness).add(closure.size.value_or(0)).add(closure.functor_size.value_or(0)).id();
    kernels.push_back({id, likeness, std::move(site), std::nullopt});
  }
  if (!is_hooked) {
    std::move(kernels.begin(), kernels.end(), std::back_inserter(contents.kernels));
  } else if (const std::ptrdiff_t more = count_users(kernels) - count_users(contents.kernels); more > 0) {
    contents.notices.push_back("GPU kernels that are not listed, since they have no record: at least " +
                               std::to_string(more) + "; compile every file with the hook, or scan the objects");
  }
}

}  // namespace kstat::binary
