#include "input/text_file.hpp"

#include <fcntl.h>
#include <iconv.h>

#include <array>
#include <cerrno>
#include <cstdint>
#include <memory>

#include "support/error.hpp"
#include "support/file.hpp"

namespace kstat::input {
namespace {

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

std::string read_bytes(const std::string& path) {
  const File file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (!file) throw_system_error(path, errno);
  constexpr std::size_t most = std::size_t{1} << 30U;
  std::string bytes;
  std::array<char, 65536> buffer{};
  while (bytes.size() <= most) {
    const ssize_t count = read(file.descriptor(), buffer.data(), buffer.size());
    if (count == 0) return bytes;
    if (count > 0) bytes.append(buffer.data(), static_cast<std::size_t>(count));
    if (count < 0 && errno != EINTR) throw_system_error(path, errno);
  }
  throw Error(path + ": larger than 1 GiB, which is too much for a table");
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
    for (const std::string_view space : {" ", "\t", "\u00A0"}) {
      if (text.substr(0, space.size()) == space) text.remove_prefix(space.size());
      if (text.size() >= space.size() && text.substr(text.size() - space.size()) == space) {
        text.remove_suffix(space.size());
      }
    }
  }
  return text;
}

}  // namespace kstat::input
