// The text of a file that a person typed, whichever editor or spreadsheet saved it.
#pragma once

#include <string>
#include <string_view>

namespace kstat::input {

inline constexpr std::size_t most_typed_mib = 64;
// For a table that follows an application's whole output.
inline constexpr std::size_t most_output_mib = 1024;

// All bytes of a file of at most `most_mib`. A pipe or a device must be read to learn its size, so its limit is always
// `most_typed_mib`.
std::string read_bytes(const std::string& path, std::size_t most_mib = most_typed_mib);

// Turns UTF-16 into UTF-8 and every line end into '\n', and drops a byte order mark. Throws if this is no text.
std::string decoded(std::string_view bytes, const std::string& file);

// Without outer spaces, tabs, and the no-break and invisible spaces that come with pasted text.
std::string_view trimmed(std::string_view text);

// The quote of any kind that a text starts or ends with. Empty if there is none.
std::string_view leading_quote(std::string_view text);
std::string_view trailing_quote(std::string_view text);
// Without either.
std::string_view unquoted(std::string_view text);

}  // namespace kstat::input
