#include "binary/fat_binary.hpp"

#include <lz4.h>
#include <zstd.h>

#include <memory>

#include "binary/bytes.hpp"

namespace kstat::binary {
namespace {

using Visit = std::function<void(std::string_view)>;

constexpr std::string_view nvcc_magic = "\x50\xED\x55\xBA";
constexpr std::string_view bundle_magic = "__CLANG_OFFLOAD_BUNDLE__";
constexpr std::string_view compressed_bundle_magic = "CCOB";
constexpr std::uint64_t largest_image = 1U << 30U;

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

struct BundleEntry {
  std::uint64_t offset, size, name_size;
};

// The buffer is not cleared, so a size that a damaged file claims takes no memory.
void visit_unpacked(std::string_view packed, std::uint64_t size, bool is_lz4, const Visit& visit) {
  if (size > largest_image || packed.size() > largest_image) return;
  const std::unique_ptr<char[]> image(new char[size]);
  const std::size_t unpacked =
      is_lz4 ? static_cast<std::size_t>(LZ4_decompress_safe(packed.data(), image.get(), static_cast<int>(packed.size()),
                                                            static_cast<int>(size)))
             : ZSTD_decompress(image.get(), size, packed.data(), packed.size());
  if (unpacked <= size) visit({image.get(), unpacked});
}

// Each of these reads the container at the start of `bytes`, and returns its size, or zero if it is not whole.
std::uint64_t read_nvcc(std::string_view bytes, const Visit& visit) {
  const NvccHeader header = read_at<NvccHeader>(bytes, 0).value_or(NvccHeader{});
  const std::optional<std::string_view> entries = slice(bytes, header.header_size, header.size);
  if (!entries) return 0;
  NvccEntry best{};
  std::string_view image;
  for (std::uint64_t at = 0; best.kind != elf_kind;) {
    const std::optional<NvccEntry> entry = read_at<NvccEntry>(*entries, at);
    if (!entry || entry->header_size < sizeof(NvccEntry)) break;
    const std::optional<std::string_view> content = slice(*entries, at + entry->header_size, entry->size);
    if (!content) break;
    if (entry->kind == elf_kind || entry->kind == ptx_kind) std::tie(best, image) = std::pair(*entry, *content);
    at += entry->header_size + entry->size;
  }
  if ((best.flags & (lz4_flag | zstd_flag)) != 0) {
    visit_unpacked(image.substr(0, best.compressed_size), best.full_size, (best.flags & lz4_flag) != 0, visit);
  } else {
    visit(image);
  }
  return header.header_size + header.size;
}

std::uint64_t read_bundle(std::string_view bytes, const Visit& visit) {
  std::uint64_t at = bundle_magic.size() + sizeof(std::uint64_t);
  std::uint64_t end = 0;
  std::string_view image;
  for (auto left = read_at<std::uint64_t>(bytes, bundle_magic.size()).value_or(0); left > 0; --left) {
    const std::optional<BundleEntry> entry = read_at<BundleEntry>(bytes, at);
    if (!entry || entry->name_size > bytes.size() || !slice(bytes, entry->offset, entry->size)) return 0;
    if (image.empty()) image = bytes.substr(entry->offset, entry->size);  // The host's entry is empty.
    at += sizeof(BundleEntry) + entry->name_size;
    end = std::max(end, entry->offset + entry->size);
  }
  visit(image);
  return end;
}

// After the magic: a version, a method, the packed and the full size, and a hash. Version 3 widened the sizes.
std::uint64_t read_compressed_bundle(std::string_view bytes, const Visit& visit) {
  const std::uint64_t version = read_at<std::uint16_t>(bytes, 4).value_or(0);
  if (version != 2 && version != 3) return 0;
  const std::uint64_t width = version == 2 ? 4 : 8;
  const auto size_at = [&](std::uint64_t at) -> std::uint64_t {
    return width == 4 ? read_at<std::uint32_t>(bytes, at).value_or(0) : read_at<std::uint64_t>(bytes, at).value_or(0);
  };
  const std::uint64_t header_size = 16 + 2 * width;
  const std::optional<std::string_view> packed = slice(bytes, header_size, size_at(8) - header_size);
  if (!packed) return 0;
  visit_unpacked(*packed, size_at(8 + width), false, [&](std::string_view bundle) { read_bundle(bundle, visit); });
  return size_at(8);
}

}  // namespace

bool is_device_code(const Section& section) {
  return section.name == ".nv_fatbin" || section.name == "__nv_relfatbin" || section.name == ".hip_fatbin";
}

// The linker puts the containers of all objects one after another, with zeros in between.
void for_each_image(std::string_view section, const Visit& visit) {
  for (std::uint64_t size = 1; size != 0; section.remove_prefix(size)) {
    section.remove_prefix(std::min(section.find_first_not_of('\0'), section.size()));
    const auto begins = [&](std::string_view magic) { return section.substr(0, magic.size()) == magic; };
    size = 0;
    if (begins(nvcc_magic)) size = read_nvcc(section, visit);
    if (begins(bundle_magic)) size = read_bundle(section, visit);
    if (begins(compressed_bundle_magic)) size = read_compressed_bundle(section, visit);
  }
}

}  // namespace kstat::binary
