#include "read/csv/text_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <iconv.h>
#include <sys/stat.h>

#include <array>
#include <cerrno>
#include <cstdint>
#include <memory>

#include "support/error.hpp"
#include "support/file.hpp"

namespace kstat::input {
namespace {

constexpr std::array<std::string_view, 11> quotes{"\"",     "'",      "`",      "\u2018", "\u2019", "\u201A",
                                                  "\u201C", "\u201D", "\u201E", "\u00AB", "\u00BB"};

// Without a mark, the zero half of a first ASCII character gives UTF-16 away.
const char* utf16_kind(std::string_view bytes) {
  if (bytes.size() < 2) return nullptr;
  if (bytes.substr(0, 2) == "\xFF\xFE" || (bytes[0] != 0 && bytes[1] == 0)) return "UTF-16LE";
  if (bytes.substr(0, 2) == "\xFE\xFF" || (bytes[0] == 0 && bytes[1] != 0)) return "UTF-16BE";
  return nullptr;
}

std::string from_utf16(std::string bytes, const char* kind, const std::string& file) {
  iconv_t opened = iconv_open("UTF-8", kind);
  if (reinterpret_cast<std::intptr_t>(opened) == -1)
    throw Error(file + ": cannot convert UTF-16 here; save it as UTF-8");
  const std::unique_ptr<void, int (*)(iconv_t)> converter(opened, iconv_close);
  std::string text(2 * bytes.size(), '\0');
  char* in = bytes.data();
  char* out = text.data();
  std::size_t in_left = bytes.size();
  std::size_t out_left = text.size();
  iconv(converter.get(), &in, &in_left, &out, &out_left);
  if (in_left != 0) throw Error(file + ": starts as UTF-16 text but is cut off or damaged; save it again as UTF-8");
  text.resize(text.size() - out_left);
  return text;
}

}  // namespace

std::string read_bytes(const std::string& path, std::size_t most_mib) {
  const File file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  struct stat status {};
  if (!file || fstat(file.descriptor(), &status) != 0) throw_system_error(path, errno);
  const bool is_file = S_ISREG(status.st_mode);
  const std::size_t limit_mib = is_file ? most_mib : most_typed_mib;
  const std::size_t most = limit_mib << 20U;
  const auto too_large = [&] {
    return Error(fmt::format("{}: larger than {} MiB, which is kstat's limit for {}", path, limit_mib,
                             is_file ? "such a file" : "a pipe or a device"));
  };
  if (is_file && static_cast<std::size_t>(status.st_size) > most) throw too_large();
  std::string bytes;
  bytes.reserve(is_file ? static_cast<std::size_t>(status.st_size) : most);
  std::array<char, 65536> buffer{};
  while (const ssize_t count = read(file.descriptor(), buffer.data(), buffer.size())) {
    if (count < 0 && errno == EINTR) continue;
    if (count < 0) throw_system_error(path, errno);
    if (bytes.size() + static_cast<std::size_t>(count) > most) throw too_large();
    bytes.append(buffer.data(), static_cast<std::size_t>(count));
  }
  return bytes;
}

std::string decoded(std::string_view bytes, const std::string& file) {
  std::string converted;
  if (const char* kind = utf16_kind(bytes)) {
    converted = from_utf16(std::string(bytes), kind, file);
    bytes = converted;
  }
  if (bytes.find('\0') != std::string_view::npos) throw Error(file + ": not a text file; save the table as CSV");

  constexpr std::string_view mark = "\xEF\xBB\xBF";
  std::string text;
  text.reserve(bytes.size());
  while (!bytes.empty()) {
    // Files that were joined by `cat` have a mark at the start of later lines too.
    if ((text.empty() || text.back() == '\n') && bytes.substr(0, mark.size()) == mark) {
      bytes.remove_prefix(mark.size());
      continue;
    }
    if (bytes.substr(0, 2) != "\r\n") text += bytes.front() == '\r' ? '\n' : bytes.front();
    bytes.remove_prefix(1);
  }
  return text;
}

std::string_view trimmed(std::string_view text) {
  for (std::size_t before = text.size() + 1; text.size() != before;) {
    before = text.size();
    for (const std::string_view space : {" ", "\t", "\u00A0", "\u200B", "\u202F", "\u3000"}) {
      if (text.substr(0, space.size()) == space) text.remove_prefix(space.size());
      if (text.size() >= space.size() && text.substr(text.size() - space.size()) == space) {
        text.remove_suffix(space.size());
      }
    }
  }
  return text;
}

std::string_view leading_quote(std::string_view text) {
  for (const std::string_view quote : quotes) {
    if (text.substr(0, quote.size()) == quote) return quote;
  }
  return {};
}

std::string_view trailing_quote(std::string_view text) {
  for (const std::string_view quote : quotes) {
    if (text.size() >= quote.size() && text.substr(text.size() - quote.size()) == quote) return quote;
  }
  return {};
}

std::string_view unquoted(std::string_view text) {
  text.remove_prefix(leading_quote(text).size());
  text.remove_suffix(trailing_quote(text).size());
  return text;
}

}  // namespace kstat::input
