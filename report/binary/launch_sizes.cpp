#include "binary/launch_sizes.hpp"

#include <sys/mman.h>

#include <charconv>

#include "binary/bytes.hpp"
#include "binary/launch_name.hpp"
#include "classify/type_text.hpp"
#include "store/error.hpp"
#include "store/file.hpp"
#include "store/limits.hpp"

namespace kstat::binary {
namespace {

constexpr std::size_t npos = std::string_view::npos;

void add_argument(std::string_view symbol, std::uint64_t size, LaunchSizes& sizes) {
  if (size == 0 || size >= impossible_size || symbol.find("_launch_local_memory") == npos) return;
  if (std::optional<std::string> name = launch_name(symbol)) sizes[std::move(*name)].size = size;
}

// `.entry NAME(` and, on the next line, `.param .align 8 .b8 NAME_param_0[SIZE]`.
void read_ptx(std::string_view text, LaunchSizes& sizes) {
  constexpr std::string_view marker = "_param_0[";
  for (std::size_t from = 0, at = 0; (at = search(text, marker, from)) != npos; from = at + marker.size()) {
    const std::string_view before = text.substr(from, at - from);
    std::uint64_t size = 0;
    std::from_chars(text.data() + at + marker.size(), text.data() + text.size(), size);
    add_argument(before.substr(before.rfind(' ') + 1), size, sizes);
  }
}

// Each kernel has a section of attributes. One of them is the size of all of its parameters.
void read_cubin(const ElfFile& elf, LaunchSizes& sizes) {
  struct Attribute {
    std::uint8_t format, kind;
    std::uint16_t value;
  };
  constexpr std::uint8_t with_content = 4;  // Then `value` bytes follow.
  constexpr std::uint8_t parameter_size = 0x19;
  constexpr std::string_view prefix = ".nv.info.";
  for (const Section& section : elf.sections) {
    if (!starts_with(section.name, prefix)) continue;
    for (std::uint64_t at = 0; const auto attribute = read_at<Attribute>(section.bytes, at);) {
      if (attribute->kind == parameter_size) add_argument(section.name.substr(prefix.size()), attribute->value, sizes);
      at += sizeof(Attribute) + (attribute->format == with_content ? attribute->value : 0);
    }
  }
}

// What follows the first `key` in MessagePack.
std::string_view value_of(std::string_view bytes, std::string_view key) {
  const std::size_t at = search(bytes, static_cast<char>(0xA0 + key.size()) + std::string(key));
  return at != npos ? bytes.substr(at + 1 + key.size()) : std::string_view();
}

// A number is one byte below 128, or else a byte that gives its width and then its bytes from the highest.
std::uint64_t packed_number(std::string_view bytes) {
  const std::uint64_t first = read_at<std::uint8_t>(bytes, 0).value_or(0);
  if (first < 0xCC || first > 0xCE) return first < 0x80 ? first : 0;
  std::uint64_t number = 0;
  for (const char byte : bytes.substr(1, 1U << (first - 0xCC))) number = number << 8U | static_cast<std::uint8_t>(byte);
  return number;
}

// LLVM sorts a kernel's keys, so its `.args` come before its `.symbol`, which is its name and ".kd".
void read_amdgpu_metadata(std::string_view bytes, LaunchSizes& sizes) {
  for (std::string_view symbol; !(symbol = value_of(bytes, ".symbol")).empty(); bytes = symbol) {
    const std::string_view arguments = value_of(bytes.substr(0, bytes.size() - symbol.size()), ".args");
    if (!starts_with(value_of(arguments, ".value_kind"),
                     "\xA8"
                     "by_value"))
      continue;
    const std::string_view name = symbol.substr(0, symbol.find(".kd"));
    add_argument(name.substr(std::min(name.find("_ZN"), name.size())), packed_number(value_of(arguments, ".size")),
                 sizes);
    symbol.remove_prefix(name.size());
  }
}

// elfutils applies an object's relocations only to a file.
File in_memory_file(std::string_view bytes) {
  File file(memfd_create("kstat", MFD_CLOEXEC));
  for (ssize_t written = 0; !bytes.empty(); bytes.remove_prefix(static_cast<std::size_t>(written))) {
    written = write(file.descriptor(), bytes.data(), bytes.size());
    if (written <= 0) throw_system_error("cannot copy it", errno);
  }
  return file;
}

}  // namespace

void add_device_sizes(std::string_view image, LaunchSizes& sizes) {
  if (!is_elf(image)) return read_ptx(image, sizes);
  try {
    const ElfFile elf = read_elf(image);
    constexpr std::uint32_t amdgpu_metadata = 32;
    const std::optional<std::string_view> metadata = elf.note("AMDGPU", amdgpu_metadata);
    if (!metadata) return read_cubin(elf, sizes);
    read_amdgpu_metadata(*metadata, sizes);
    add_debug_sizes(elf, image, {}, sizes);  // Clang describes a kernel there, and not on the host.
  } catch (const Error&) {
    return;
  }
}

void add_debug_sizes(const ElfFile& elf, std::string_view bytes, const std::filesystem::path& file,
                     LaunchSizes& sizes) {
  if (file.empty() && elf.section(".debug_info") == nullptr) return;
  std::map<std::uint64_t, std::string> names;
  for (const Symbol& symbol : elf.symbols) {
    std::optional<std::string> name = launch_name(symbol.name);
    if (name && symbol.section < elf.sections.size()) {
      names.emplace(elf.is_linked ? symbol.value : elf.sections[symbol.section].file_offset + symbol.value,
                    std::move(*name));
    }
  }
  std::vector<std::uint64_t> places;
  places.reserve(names.size());
  for (const auto& [place, name] : names) places.push_back(place);
  const File copy = file.empty() ? in_memory_file(bytes) : File();
  const std::filesystem::path path = copy ? "/proc/self/fd/" + std::to_string(copy.descriptor()) : file.string();
  for (const auto& [place, closure] : dwarf::read_closures(path, places)) sizes[names.at(place)] = closure;
}

}  // namespace kstat::binary
