// The files that scripts/make-device-samples compiled.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace kstat::test {

std::string sample_path(const std::string& name);
std::string sample(const std::string& name);

std::vector<std::string> images_in(std::string_view fat_binary);

// Each kernel's argument size by its name. Zero stands for none.
using Sizes = std::multimap<std::string, std::uint64_t>;
Sizes sizes_in(std::string_view image);

}  // namespace kstat::test
