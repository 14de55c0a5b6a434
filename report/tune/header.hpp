// The text of a tuning header. Users commit these, so every later release has to compile them.
#pragma once

#include "tune/tuning.hpp"

namespace kstat {

enum class HeaderKind : std::uint8_t { lasting, trial };

std::string header_text(const Tuning& tuning, HeaderKind kind = HeaderKind::lasting);

// Empty for a text that is no tuning header.
std::optional<HeaderKind> kind_of_header(std::string_view text);

// Whether kstat tune wrote it, and it has since gained nothing but rules. So a new header loses no other work.
bool is_written_by_tune(std::string_view text);

// Whether the binaries of a scan were all built with just this tuning.
bool was_built_with(const Profile& profile, const Tuning& tuning);

}  // namespace kstat
