#include "explain/source_texts.hpp"

#include <filesystem>
#include <fstream>

#include "frontend/source_file.hpp"

namespace kstat {
namespace {

constexpr std::uintmax_t largest_source = 16U << 20U;
constexpr const char* white_space = " \t\r";

std::vector<std::string> lines_in(const std::filesystem::path& path) {
  std::vector<std::string> lines;
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(path, ignored) || std::filesystem::file_size(path, ignored) > largest_source ||
      !is_source_file(std::filesystem::canonical(path, ignored))) {
    return lines;
  }
  std::ifstream file(path, std::ios::binary);
  for (std::string line; std::getline(file, line);) {
    line.erase(line.find_last_not_of(white_space) + 1);
    lines.push_back(line.erase(0, line.find_first_not_of(white_space)));
  }
  return lines;
}

}  // namespace

std::optional<std::string> SourceTexts::at(const SourceLine& source) {
  if (source.line.value_or(0) == 0) return std::nullopt;
  const auto [entry, is_new] = files_.try_emplace(source.file);
  if (is_new) entry->second = lines_in(source.file);
  if (*source.line > entry->second.size()) return std::nullopt;
  return entry->second[*source.line - 1];
}

}  // namespace kstat
