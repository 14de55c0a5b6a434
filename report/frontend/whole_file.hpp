#pragma once

#include <filesystem>
#include <string_view>

namespace kstat {

// Whatever happens meanwhile, the file has either its old text or all of the new. Throws an Error that names it.
void write_whole_file(const std::filesystem::path& path, std::string_view text);

}  // namespace kstat
