// The sizes of unhooked kernels' closures. Device code states that of an argument, and debug info that of any.
#pragma once

#include <filesystem>
#include <unordered_map>

#include "binary/elf_file.hpp"
#include "dwarf/closures.hpp"

namespace kstat::binary {

// By launch_name.
using LaunchSizes = std::unordered_map<std::string, dwarf::Closure>;

// `image` is an ELF file for a GPU, or PTX. Damage only leaves sizes out.
void add_device_sizes(std::string_view image, LaunchSizes& sizes);

// `file` holds `bytes` and nothing else, or is empty if no file does.
void add_debug_sizes(const ElfFile& elf, std::string_view bytes, const std::filesystem::path& file, LaunchSizes& sizes);

}  // namespace kstat::binary
