#include "read/csv/text_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unicode/ucnv.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <cerrno>
#include <cstdint>

#include "support/error.hpp"
#include "support/file.hpp"
#include "support/npos.hpp"

namespace kstat::input {
namespace {

std::string as_utf8(std::string_view bytes, const std::string& file) {
  const auto size = static_cast<std::int32_t>(bytes.size());
  UErrorCode status = U_ZERO_ERROR;
  const char* const encoding = ucnv_detectUnicodeSignature(bytes.data(), size, nullptr, &status);
  if (encoding == nullptr) return std::string(bytes);
  const icu::LocalUConverterPointer converter(ucnv_open(encoding, &status));
  ucnv_setToUCallBack(converter.getAlias(), UCNV_TO_U_CALLBACK_STOP, nullptr, nullptr, nullptr, &status);
  const std::int32_t most = size + size / 2;  // Two bytes of UTF-16 take up to three.
  std::string text(static_cast<std::size_t>(most), '\0');
  const std::int32_t used =
      ucnv_toAlgorithmic(UCNV_UTF8, converter.getAlias(), text.data(), most, bytes.data(), size, &status);
  if (U_FAILURE(status)) {
    throw Error(fmt::format("{}: starts as {} text but is cut off or damaged; save it again as UTF-8", file, encoding));
  }
  text.resize(static_cast<std::size_t>(used));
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
  std::string text = as_utf8(bytes, file);
  if (text.find('\0') != npos) {
    throw Error(
        file + ": not a text file, or UTF-16 with no byte order mark; save it as UTF-8 text, which for a table is CSV");
  }
  boost::replace_all(text, "\r\n", "\n");
  std::replace(text.begin(), text.end(), '\r', '\n');
  return text;
}

std::string_view trimmed(std::string_view text) {
  for (std::size_t before = text.size() + 1; text.size() != before;) {
    before = text.size();
    for (const std::string_view space : spaces) {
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

}  // namespace kstat::input
