#include "render/units.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <cmath>

namespace kstat::render {
namespace {

std::string with_noun(const std::string& number, std::string_view singular) {
  if (number == "1") return fmt::format("1 {}", singular);
  if (singular == "copy" || singular == "shared library")
    return fmt::format("{} {}ies", number, singular.substr(0, singular.size() - 1));
  return fmt::format("{} {}{}", number, singular, singular.back() == 'h' || singular.back() == 's' ? "es" : "s");
}

}  // namespace

std::string grouped(std::optional<std::uint64_t> number) {
  if (!number) return {};
  std::string text = std::to_string(*number);
  for (std::size_t end = text.size(); end > 3; end -= 3) text.insert(end - 3, 1, ',');
  return text;
}

std::string grouped_signed(std::optional<std::int64_t> number) {
  if (!number) return {};
  const auto bits = static_cast<std::uint64_t>(*number);
  return *number < 0 ? '-' + grouped(0 - bits) : grouped(bits);
}

std::string grouped_range(std::uint64_t least, std::optional<std::uint64_t> most) {
  if (!most) return "≥" + grouped(least);
  return grouped(least) + (most != least ? "–" + grouped(most) : "");
}

std::string decimal(double number) {
  std::string text = fmt::format("{:.6f}", number);
  text.erase(text.find_last_not_of('0') + 1);
  if (text.back() == '.') text.pop_back();
  return text;
}

std::string duration(std::optional<std::uint64_t> nanoseconds) {
  if (!nanoseconds) return {};
  if (*nanoseconds < 1000) return fmt::format("{} ns", *nanoseconds);
  auto value = static_cast<double>(*nanoseconds);
  for (const char* unit : std::array{"µs", "ms", "s"}) {
    value /= 1000;
    if (value < 999.5) return fmt::format("{:.{}f} {}", value, (value < 9.995 ? 1 : 0) + (value < 99.95 ? 1 : 0), unit);
  }
  return grouped(static_cast<std::uint64_t>(std::llround(value))) + " s";
}

std::string percent(std::optional<double> number) { return number ? fmt::format("{}%", std::lround(*number)) : ""; }

std::string share(std::uint64_t part, std::uint64_t whole) {
  if (part == 0 || whole == 0) return "0%";
  const long rounded = std::lround(100 * static_cast<double>(part) / static_cast<double>(whole));
  if (rounded == 0) return "<1%";
  if (rounded == 100 && part != whole) return ">99%";
  return fmt::format("{}%", rounded);
}

std::string counted(std::uint64_t count, std::string_view singular) { return with_noun(grouped(count), singular); }

std::string mean_text(double number) {
  if (number >= 1000) return grouped(static_cast<std::uint64_t>(std::llround(std::min(number, 9e18))));
  const double scale = number >= 1 ? 100 : 1000;
  const std::string text = decimal(std::round(number * scale) / scale);
  return text == "0" && number > 0 ? "<0.001" : text;
}

std::string counted_mean(double count, std::string_view singular) { return with_noun(mean_text(count), singular); }

std::string others_row(std::uint64_t count) { return '[' + counted(count, "other") + ']'; }

std::string joined_with_and(const std::vector<std::string>& parts) {
  if (parts.size() < 2) return parts.empty() ? "" : parts.front();
  return fmt::format("{} and {}", fmt::join(parts.begin(), parts.end() - 1, ", "), parts.back());
}

std::string some_names(const std::vector<std::string>& names) {
  constexpr std::size_t most = 8;
  if (names.size() <= most) return fmt::to_string(fmt::join(names, ", "));
  return fmt::format("{} and {}", fmt::join(names.begin(), names.begin() + most, ", "),
                     counted(names.size() - most, "other"));
}

}  // namespace kstat::render
