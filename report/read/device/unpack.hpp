// The ways in which GPU compilers compress device code.
#pragma once

#include <cstdint>
#include <functional>
#include <string_view>

namespace kstat::device {

enum class Compression { lz4, zlib, zstd };

// Calls `visit` with what the stream at the start of `packed` holds, which is at most `size` bytes. Returns the
// stream's length; or zero, with no call, if it is damaged. An lz4 stream has no end mark, so it is all of `packed`.
std::uint64_t unpack(Compression method, std::string_view packed, std::uint64_t size,
                     const std::function<void(std::string_view)>& visit);

}  // namespace kstat::device
