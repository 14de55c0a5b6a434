// The text of a file that a person typed, whichever editor or spreadsheet saved it.
#pragma once

#include <array>
#include <string>
#include <string_view>

namespace kstat::input {

inline constexpr std::size_t most_typed_mib = 64;
// For a table that follows an application's whole output.
inline constexpr std::size_t most_output_mib = 1024;

// With the no-break and invisible spaces of pasted text. The last is a byte order mark, which `cat` can put on any
// line.
inline constexpr std::array<std::string_view, 7> spaces{" ", "\t", "\u00A0", "\u200B", "\u202F", "\u3000", "\uFEFF"};
inline constexpr std::array<std::string_view, 11> quotes{"\"", "'", "`", "‘", "’", "‚", "“", "”", "„", "«", "»"};

// All bytes of a file of at most `most_mib`. A pipe or a device must be read to learn its size, so its limit is always
// `most_typed_mib`.
std::string read_bytes(const std::string& path, std::size_t most_mib = most_typed_mib);

// As UTF-8, with '\n' for every line end. A byte order mark names the encoding. With no mark the bytes are not checked,
// since a note or an application's output may be in any encoding. Throws if this is no text.
std::string decoded(std::string_view bytes, const std::string& file);

// Without outer `spaces`.
std::string_view trimmed(std::string_view text);

// The one of `quotes` that a text starts or ends with. Empty if there is none.
std::string_view leading_quote(std::string_view text);
std::string_view trailing_quote(std::string_view text);

}  // namespace kstat::input
