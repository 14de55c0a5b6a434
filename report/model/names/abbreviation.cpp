#include "model/names/abbreviation.hpp"

#include <algorithm>
#include <array>
#include <set>
#include <unordered_map>
#include <utility>

#include "classify/type_name.hpp"
#include "classify/type_text.hpp"
#include "support/npos.hpp"

namespace kstat {
namespace {

constexpr std::size_t wanted_length = 60;
constexpr std::size_t longest_identifier = 32;
constexpr std::size_t longest_first_words = 12;

std::size_t characters_in(std::string_view text) {
  const auto starts_character = [](char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) != 0x80U; };
  return static_cast<std::size_t>(std::count_if(text.begin(), text.end(), starts_character));
}

std::size_t end_of_identifier(std::string_view name) { return std::min(name.find_first_of("<([ :"), name.size()); }

// `(Side)1` becomes `1`.
std::string without_casts(std::string name) {
  for (std::size_t open = 0; (open = name.find('(', open + 1)) != npos;) {
    const std::size_t close = closing_bracket(name, open);
    if (close != npos && name.find_first_of("-0123456789", close) == close + 1) name.erase(open, close + 1 - open);
  }
  return name;
}

// A lambda keeps its function, and a kernel of Kokkos's keeps the namespace that says so.
std::string without_outermost_scope(std::string name) {
  const std::size_t end = end_of_identifier(name);
  const std::string_view rest = std::string_view(name).substr(end);
  if (starts_with(rest, "::") && !starts_with(rest, "::lambda") && !starts_with(name, "Kokkos::"))
    name.erase(0, end + 2);
  return name;
}

// `InnerHostProlongationLoop<1>` becomes `InnerHost…Loop<1>`.
std::string without_middle_words(std::string name) {
  const std::size_t end = end_of_identifier(name);
  if (end <= longest_identifier || name.find(left_out) < end) return name;
  const auto starts_word = [&](std::size_t i) {
    return name[i] == '_' || (name[i] >= 'A' && name[i] <= 'Z' && name[i - 1] >= 'a' && name[i - 1] <= 'z');
  };
  std::size_t first = longest_first_words;
  while (first > 0 && !starts_word(first)) --first;
  std::size_t last = end - 3;
  while (last > first && !starts_word(last)) --last;
  return first > 0 && last > first + 3 ? name.replace(first, last - first, left_out) : name;
}

std::string without_lambda_number(std::string name) {
  const std::size_t at = name.rfind("lambda#");
  const std::size_t sign = at + sizeof("lambda") - 1;
  return at != npos ? name.erase(sign, end_of_digits(name, sign + 1) - sign) : name;
}

// What a name loses, in this order.
constexpr std::array abbreviations{without_casts, without_outermost_scope, without_middle_words, without_lambda_number};

using Family = std::vector<std::size_t>;

// Shortens each family that has a long name, unless that gives one of its names to another kernel too. Returns whether
// any name changed.
bool shorten(std::string (*abbreviate)(std::string), const std::vector<Family>& families,
             std::vector<std::string>& texts) {
  std::vector<std::string> shorter = texts;
  std::unordered_map<std::string_view, std::set<std::string_view>> meanings;
  for (const Family& family : families) {
    const bool is_long = std::any_of(family.begin(), family.end(),
                                     [&](std::size_t i) { return characters_in(texts[i]) > wanted_length; });
    for (const std::size_t i : family) {
      if (is_long) shorter[i] = abbreviate(texts[i]);
      meanings[shorter[i]].insert(texts[i]);
      meanings[texts[i]].insert(texts[i]);
    }
  }
  std::vector<std::string> result = texts;
  for (const Family& family : families) {
    const auto is_ambiguous = [&](std::size_t i) {
      return shorter[i] != texts[i] && meanings.at(shorter[i]).size() > 1;
    };
    if (std::any_of(family.begin(), family.end(), is_ambiguous)) continue;
    for (const std::size_t i : family) result[i] = shorter[i];
  }
  return std::exchange(texts, result) != result;
}

}  // namespace

std::vector<std::string> abbreviated(const std::vector<LongName>& names) {
  std::vector<std::string> texts;
  std::vector<Family> families;
  std::unordered_map<std::string_view, std::size_t> numbers;
  for (const LongName& name : names) {
    const auto [number, is_new] = numbers.try_emplace(name.family, families.size());
    (is_new ? families.emplace_back() : families[number->second]).push_back(texts.size());
    texts.push_back(name.text);
  }
  for (const auto abbreviate : abbreviations) {
    while (shorten(abbreviate, families, texts)) continue;
  }
  return texts;
}

}  // namespace kstat
