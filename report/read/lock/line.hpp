// One line of a lock: words, of which each is a value, a flag or `key=value`. LineWriter and LineReader have the same
// methods, so that one list of fields serves both.
#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "profile/limits.hpp"
#include "profile/words.hpp"

namespace kstat::lock {

class LineWriter {
 public:
  explicit LineWriter(std::string start) : text_(std::move(start)) {}

  void word(std::string_view text);
  void flag(std::string_view key, bool is_set) { text_ += is_set ? fmt::format(" {}", key) : ""; }
  // It is left out if it has the usual value.
  template <class T>
  void field(std::string_view key, const T& value, const T& usual = {}) {
    if (value != usual) add(key, text_of(value));
  }
  template <class List>
  void list(std::string_view key, const List& values) {
    for (const auto& value : values) add(key, text_of(value));
  }

  const std::string& text() const { return text_; }

 private:
  template <class T>
  static std::string text_of(const T& value) {
    if constexpr (std::is_enum_v<T>) {
      return std::string(kstat::word(value));
    } else {
      return fmt::to_string(value);
    }
  }
  template <class T>
  static std::string text_of(const std::optional<T>& value) {
    return value ? text_of(*value) : "";
  }

  void add(std::string_view key, std::string_view value);

  std::string text_;
};

// Each method throws an Error that names the place and the cause.
class LineReader {
 public:
  // `place` is as "kstat.lock:3".
  LineReader(std::string_view text, std::string place);

  // The next that is no field.
  std::string word();
  void flag(std::string_view key, bool& is_set);
  template <class T>
  void field(std::string_view key, T& value, const T& usual = {}) {
    const std::vector<std::string> texts = take(key);
    if (texts.size() > 1) fail(fmt::format("{} is given twice", key));
    value = usual;
    if (!texts.empty()) parse(key, texts.front(), value);
  }
  template <class List>
  void list(std::string_view key, List& values) {
    for (const std::string& text : take(key)) {
      typename List::value_type value{};
      parse(key, text, value);
      values.insert(values.end(), std::move(value));
    }
  }
  // Throws if a word is left.
  void finish() const;

  [[noreturn]] void fail(const std::string& cause) const;

 private:
  template <class T>
  void parse(std::string_view key, const std::string& text, T& value) const {
    bool is_valid = true;
    if constexpr (std::is_same_v<T, std::string>) {
      value = text;
    } else if constexpr (std::is_same_v<T, bool>) {
      value = text == "true";
      is_valid = value || text == "false";
    } else if constexpr (std::is_enum_v<T>) {
      is_valid = from_word<T>(text).has_value();
      value = from_word<T>(text).value_or(value);
    } else {
      const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
      const auto number = static_cast<double>(value);
      is_valid = error == std::errc() && end == text.data() + text.size() && !std::signbit(number) &&
                 number < static_cast<double>(impossible_size);
    }
    if (!is_valid) fail(fmt::format("'{}' is no value for {}", text.substr(0, 40), key));
  }
  template <class T>
  void parse(std::string_view key, const std::string& text, std::optional<T>& value) const {
    value.reset();
    if (!text.empty() || std::is_same_v<T, std::string>) parse(key, text, value.emplace());
  }

  std::vector<std::string> take(std::string_view key);

  std::string place_;
  std::vector<std::string> words_;  // The last comes first.
  std::multimap<std::string, std::string, std::less<>> fields_;
};

}  // namespace kstat::lock
