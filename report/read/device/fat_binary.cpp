#include "read/device/fat_binary.hpp"

#include <elf.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <tuple>
#include <utility>
#include <vector>

#include "classify/type_text.hpp"
#include "profile/device_code.hpp"
#include "read/device/kernels.hpp"
#include "read/device/unpack.hpp"
#include "read/elf/bytes.hpp"
#include "support/error.hpp"

namespace kstat::binary {
namespace {

using device::Compression;

struct Visit {
  const std::function<void(const Image&)>& take;
  const ImageFilter& filter;

  bool wants(const Image& image) const { return !filter || filter(image); }
};

// Relocatable code comes first, since it has the PTX that the linked code lacks.
constexpr std::array<std::string_view, 3> container_sections{"__nv_relfatbin", ".nv_fatbin", ".hip_fatbin"};

constexpr std::string_view nvcc_magic = "\x50\xED\x55\xBA";
constexpr std::string_view bundle_magic = "__CLANG_OFFLOAD_BUNDLE__";
constexpr std::string_view compressed_bundle_magic = "CCOB";

constexpr std::size_t most_images = 64;  // Of one bundle, whose entries could all claim the same bytes.

struct NvccHeader {
  std::uint32_t magic;
  std::uint16_t version, header_size;
  std::uint64_t size;
};

struct NvccEntry {
  std::uint16_t kind, version;
  std::uint32_t header_size;
  std::uint64_t size;
  std::uint32_t compressed_size, options, code_version, architecture;
  std::uint64_t name, flags, reserved, full_size;
};
constexpr std::uint16_t ptx_kind = 1;
constexpr std::uint16_t elf_kind = 2;
constexpr std::uint64_t lz4_flag = 0x2000;
constexpr std::uint64_t zstd_flag = 0x8000;
constexpr std::uint64_t one_gpu_flag = 0x100000;
constexpr std::uint64_t one_family_flag = 0x200000;

struct BundleEntry {
  std::uint64_t offset, size, name_size;
};

std::string arch_of(const NvccEntry& entry) {
  std::string arch = std::string(entry.kind == elf_kind ? "sm_" : ptx_prefix) + std::to_string(entry.architecture);
  if ((entry.flags & (one_gpu_flag | one_family_flag)) != 0) arch += (entry.flags & one_gpu_flag) != 0 ? 'a' : 'f';
  return arch;
}

void mark_newest(std::vector<Image>& images) {
  const auto is_before = [](const Image& a, const Image& b) { return is_newer_arch(a.arch, b.arch); };
  const auto newest = std::min_element(images.begin(), images.end(), is_before);
  for (Image& image : images) image.is_newest = image.arch == newest->arch;
}

// Each read_ function returns false if it met damage.
bool read_entry(const NvccEntry& entry, Image image, const Visit& visit) {
  const std::string_view content = std::exchange(image.bytes, {});
  if (!visit.wants(image)) return true;
  bool is_whole = false;
  const auto take = [&](std::string_view bytes) {
    is_whole = entry.kind != elf_kind || is_elf(bytes);
    image.bytes = bytes;
    if (is_whole && !bytes.empty()) visit.take(image);
  };
  if ((entry.flags & (lz4_flag | zstd_flag)) == 0) return take(content), is_whole;
  const Compression method = (entry.flags & lz4_flag) != 0 ? Compression::lz4 : Compression::zstd;
  device::unpack(method, content.substr(0, entry.compressed_size), entry.full_size, take);
  return is_whole;
}

bool read_nvcc(std::string_view container, const Visit& visit) {
  const std::string_view bytes = container.substr(read_at<NvccHeader>(container, 0).value_or(NvccHeader{}).header_size);
  std::vector<std::pair<NvccEntry, std::string_view>> entries;
  std::uint64_t at = 0;
  while (const std::optional<NvccEntry> entry = read_at<NvccEntry>(bytes, at)) {
    const std::optional<std::string_view> content = slice(bytes, at + entry->header_size, entry->size);
    if (entry->header_size < sizeof(NvccEntry) || !content) break;
    if (entry->kind == elf_kind || entry->kind == ptx_kind) entries.emplace_back(*entry, *content);
    at += entry->header_size + entry->size;
  }
  const auto is_text = [](const auto& entry) { return entry.first.kind == ptx_kind; };
  const auto texts =
      static_cast<std::size_t>(std::stable_partition(entries.begin(), entries.end(), is_text) - entries.begin());
  std::vector<Image> images;
  images.reserve(entries.size());
  for (const auto& [entry, content] : entries)
    images.push_back({content, arch_of(entry), images.size() == std::min(texts, entries.size() - 1)});
  mark_newest(images);
  bool is_whole = at == bytes.size();
  for (std::size_t i = 0; i < images.size(); ++i) is_whole = read_entry(entries[i].first, images[i], visit) && is_whole;
  return is_whole;
}

struct Bundle {
  std::vector<Image> images;
  std::uint64_t size = 0;  // Zero if it is cut short or damaged.
};

Bundle bundle_at(std::string_view bytes) {
  std::uint64_t at = bundle_magic.size() + sizeof(std::uint64_t);
  Bundle bundle;
  for (auto left = read_at<std::uint64_t>(bytes, bundle_magic.size()).value_or(0); left > 0; --left) {
    const std::optional<BundleEntry> entry = read_at<BundleEntry>(bytes, at);
    if (!entry || entry->name_size > bytes.size() || !slice(bytes, entry->offset, entry->size)) return {};
    if (entry->size != 0 && bundle.images.size() < most_images) {  // The host's entry is empty.
      const std::string_view name = slice(bytes, at + sizeof(BundleEntry), entry->name_size).value_or("");
      bundle.images.push_back({bytes.substr(entry->offset, entry->size), arch_in_target(name), bundle.images.empty()});
    }
    at += sizeof(BundleEntry) + entry->name_size;
    bundle.size = std::max(bundle.size, entry->offset + entry->size);
  }
  return bundle;
}

bool read_bundle(std::string_view bytes, const Visit& visit) {
  Bundle bundle = bundle_at(bytes);
  mark_newest(bundle.images);
  std::stable_partition(bundle.images.begin(), bundle.images.end(), [](const Image& image) { return image.is_newest; });
  for (const Image& image : bundle.images) {
    if (visit.wants(image)) visit.take(image);
  }
  return bundle.size != 0;
}

// After the magic: a version, a method, the bundle's own size, the full size, and a hash. Version 1 lacks its own
// size, and ends where its compressed stream does. Version 3 widened the sizes.
struct CompressedBundle {
  std::optional<Compression> method;
  std::uint64_t header_size = 0;
  std::uint64_t full_size = 0;
  std::optional<std::uint64_t> size;

  explicit CompressedBundle(std::string_view bytes) {
    const std::uint16_t version = read_at<std::uint16_t>(bytes, 4).value_or(0);
    const std::uint16_t code = read_at<std::uint16_t>(bytes, 6).value_or(0);
    if (version < 1 || version > 3) return;
    if (code <= 1) method = code == 0 ? Compression::zlib : Compression::zstd;
    const std::uint64_t width = version == 3 ? 8 : 4;
    const auto size_at = [&](std::uint64_t at) -> std::uint64_t {
      return width == 4 ? read_at<std::uint32_t>(bytes, at).value_or(0) : read_at<std::uint64_t>(bytes, at).value_or(0);
    };
    const std::uint64_t full_size_at = version == 1 ? 8 : 8 + width;
    header_size = full_size_at + width + sizeof(std::uint64_t);
    full_size = size_at(full_size_at);
    if (version != 1) size = size_at(8);
  }

  // Returns where its stream ends, or zero.
  std::uint64_t unpack(std::string_view bytes, const std::function<void(std::string_view)>& visit) const {
    if (!method || header_size > bytes.size()) return 0;
    const std::uint64_t used = device::unpack(*method, bytes.substr(header_size), full_size, visit);
    return used != 0 ? header_size + used : 0;
  }
};

// Zero unless `bytes` start with a whole container.
std::uint64_t container_size(std::string_view bytes) {
  if (is_elf(bytes)) return bytes.size();
  if (starts_with(bytes, bundle_magic)) return bundle_at(bytes).size;
  std::uint64_t size = 0;
  if (starts_with(bytes, nvcc_magic)) {
    const NvccHeader header = read_at<NvccHeader>(bytes, 0).value_or(NvccHeader{});
    size = header.header_size >= sizeof(header) && header.size <= bytes.size() ? header.header_size + header.size : 0;
  } else if (starts_with(bytes, compressed_bundle_magic)) {
    const CompressedBundle bundle(bytes);
    size = bundle.size ? *bundle.size : bundle.unpack(bytes, [](std::string_view /*content*/) {});
  }
  return size <= bytes.size() ? size : 0;
}

bool read_code_object(std::string_view bytes, const Visit& visit) {
  Image image{bytes, {}};
  try {
    image.arch = device::arch_of_code_object(read_elf(bytes));
  } catch (const Error&) {
    return false;
  }
  if (!image.arch.empty() && visit.wants(image)) visit.take(image);
  return !image.arch.empty();
}

bool read_container(std::string_view bytes, const Visit& visit) {
  if (is_elf(bytes)) return read_code_object(bytes, visit);
  if (starts_with(bytes, nvcc_magic)) return read_nvcc(bytes, visit);
  if (starts_with(bytes, bundle_magic)) return read_bundle(bytes, visit);
  bool is_whole = false;
  CompressedBundle(bytes).unpack(bytes, [&](std::string_view bundle) { is_whole = read_bundle(bundle, visit); });
  return is_whole;
}

// The linker puts the containers of all objects one after another, with zeros in between.
void add_containers(std::string_view section, Containers& containers) {
  for (std::uint64_t size = 0;; section.remove_prefix(size)) {
    section.remove_prefix(std::min(section.find_first_not_of('\0'), section.size()));
    size = container_size(section);
    if (size == 0) break;
    containers.all.push_back(section.substr(0, size));
  }
  if (!section.empty()) containers.are_whole = false;
}

}  // namespace

bool is_device_code(const Section& section) {
  constexpr std::string_view hip_bitcode = "__CLANG_OFFLOAD_BUNDLE__hip";  // The rest of the name is the GPU's.
  return std::count(container_sections.begin(), container_sections.end(), section.name) != 0 ||
         starts_with(section.name, hip_bitcode);
}

Containers containers_of(const ElfFile& elf) {
  Containers containers;
  for (const std::string_view name : container_sections) {
    for (const Section& section : elf.sections) {
      if (section.name == name) add_containers(section.bytes, containers);
    }
  }
  return containers;
}

bool is_container(std::string_view bytes) {
  return starts_with(bytes, nvcc_magic) || starts_with(bytes, bundle_magic) ||
         starts_with(bytes, compressed_bundle_magic);
}

ElfFile read_host_file(std::string_view bytes) {
  ElfFile elf = is_container(bytes) ? ElfFile{} : read_elf(bytes);
  if (is_elf(bytes) && elf.machine != EM_CUDA && elf.machine != EM_AMDGPU) return elf;
  const bool is_cuda = elf.machine == EM_CUDA || starts_with(bytes, nvcc_magic);
  ElfFile host;
  host.sections.push_back({.name = is_cuda ? ".nv_fatbin" : ".hip_fatbin", .bytes = bytes});
  return host;
}

bool is_bare_device_code(const ElfFile& elf) { return elf.machine == EM_NONE && elf.sections.size() == 1; }

// sm_100 is newer than sm_90a, and gfx1100 than gfx942. A generic target is older than the GPUs that it runs on:
// gfx9-4-generic lies between gfx90a and gfx940.
bool is_newer_arch(std::string_view a, std::string_view b) {
  const auto order = [](std::string_view arch) {
    std::string number(arch);
    if (ends_with(arch, "-generic")) {
      number.erase(number.rfind('-'));
      const std::size_t minor = number.find('-');
      number = minor == std::string::npos ? number + "  " : number.erase(minor, 1) + ' ';
    } else if (!arch.empty() && !starts_with(arch, "gfx") && (arch.back() == 'a' || arch.back() == 'f')) {
      number.pop_back();
    }
    return std::tuple(!is_ptx(arch), number.size(), number, arch);
  };
  return order(a) > order(b);
}

std::string arch_in_target(std::string_view name) {
  name.remove_prefix(std::min(name.find("gfx"), name.size()));
  return std::string(name.substr(0, name.find(':')));
}

bool for_each_image(std::string_view section, const std::function<void(const Image&)>& take,
                    const ImageFilter& is_wanted) {
  const Visit visit{take, is_wanted};
  Containers containers;
  add_containers(section, containers);
  bool is_whole = containers.are_whole;
  for (const std::string_view container : containers.all) is_whole = read_container(container, visit) && is_whole;
  return is_whole;
}

}  // namespace kstat::binary
