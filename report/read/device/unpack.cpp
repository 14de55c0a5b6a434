#include "read/device/unpack.hpp"

#include <lz4.h>
#include <zlib.h>
#include <zstd.h>

#include <cstddef>
#include <memory>

namespace kstat::device {
namespace {

constexpr std::uint64_t largest_image = 1U << 30U;

// Both are zero for a damaged stream.
struct Lengths {
  std::size_t read = 0;
  std::size_t written = 0;
};

Lengths from_lz4(std::string_view packed, char* image, std::size_t size) {
  if (packed.size() > largest_image) return {};
  const int written =
      LZ4_decompress_safe(packed.data(), image, static_cast<int>(packed.size()), static_cast<int>(size));
  return written >= 0 ? Lengths{packed.size(), static_cast<std::size_t>(written)} : Lengths{};
}

Lengths from_zlib(std::string_view packed, char* image, std::size_t size) {
  uLong read = packed.size();
  uLongf written = size;
  const int status =
      uncompress2(reinterpret_cast<Bytef*>(image), &written, reinterpret_cast<const Bytef*>(packed.data()), &read);
  return status == Z_OK ? Lengths{read, written} : Lengths{};
}

Lengths from_zstd(std::string_view packed, char* image, std::size_t size) {
  const std::size_t read = ZSTD_findFrameCompressedSize(packed.data(), packed.size());
  if (ZSTD_isError(read) != 0) return {};
  const std::size_t written = ZSTD_decompress(image, size, packed.data(), read);
  return ZSTD_isError(written) == 0 ? Lengths{read, written} : Lengths{};
}

}  // namespace

std::uint64_t unpack(Compression method, std::string_view packed, std::uint64_t size,
                     const std::function<void(std::string_view)>& visit) {
  if (size > largest_image) return 0;
  // It is not cleared, so a size that a damaged file claims takes no memory.
  const std::unique_ptr<char[]> image(new char[size]);
  Lengths lengths;
  if (method == Compression::lz4) lengths = from_lz4(packed, image.get(), size);
  if (method == Compression::zlib) lengths = from_zlib(packed, image.get(), size);
  if (method == Compression::zstd) lengths = from_zstd(packed, image.get(), size);
  if (lengths.read != 0) visit({image.get(), lengths.written});
  return lengths.read;
}

}  // namespace kstat::device
