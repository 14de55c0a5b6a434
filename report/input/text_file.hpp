// The text of a file that a person typed, whichever editor or spreadsheet saved it.
#pragma once

#include <string>
#include <string_view>

namespace kstat::input {

// All bytes of a file or a pipe.
std::string read_bytes(const std::string& path);

// Turns UTF-16 into UTF-8 and every line end into '\n', and drops a byte order mark. Throws if this is no text.
std::string decoded(std::string_view bytes, const std::string& file);

// Without outer spaces, tabs and no-break spaces.
std::string_view trimmed(std::string_view text);

}  // namespace kstat::input
