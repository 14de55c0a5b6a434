// Numbers for people. None of these depends on the locale.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace kstat::render {

// As "52,310". Empty for an unknown.
std::string grouped(std::optional<std::uint64_t> number);
std::string grouped_signed(std::optional<std::int64_t> number);

// As "488–520", "≥32,768", or one number where both are that.
std::string grouped_range(std::uint64_t least, std::optional<std::uint64_t> most);

// For data, as "0.25" or "1200": at most six decimals, and no exponent.
std::string decimal(double number);

// Three digits and a unit, as "1.92 s". Empty for an unknown.
std::string duration(std::optional<std::uint64_t> nanoseconds);

// As "31%". Only none is "0%", and only all is "100%".
std::string share(std::uint64_t part, std::uint64_t whole);

// As "63%" for 62.5, which is how the pages round too. Empty for an unknown.
std::string percent(std::optional<double> number);

// As "1 launch" or "2 launches".
std::string counted(std::uint64_t count, std::string_view singular);

// As "1,024", "2.5" or "0.004": three digits after the point at most, and only for a small number.
std::string mean_text(double number);

// As "1 copy" or "2.5 copies".
std::string counted_mean(double count, std::string_view singular);

// As "[7 others]", for the rows that a table leaves out.
std::string others_row(std::uint64_t count);

// As "a, b and c".
std::string joined_with_and(const std::vector<std::string>& parts);

// As "a, b, c and 7 others".
std::string some_names(const std::vector<std::string>& names);

}  // namespace kstat::render
