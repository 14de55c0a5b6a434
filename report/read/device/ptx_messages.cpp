#include "read/device/ptx_messages.hpp"

#include <algorithm>
#include <cctype>
#include <cstdint>
#include <map>
#include <vector>

#include "classify/type_text.hpp"
#include "read/device/decode/text.hpp"
#include "read/elf/bytes.hpp"
#include "support/npos.hpp"

namespace kstat::device {
namespace {

bool is_in_name(char c) { return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_' || c == '$'; }

// The name that ends at `end`.
std::string_view name_before(std::string_view text, std::size_t end) {
  std::size_t start = end = std::min(end, text.size());
  while (start > 0 && is_in_name(text[start - 1])) --start;
  return text.substr(start, end - start);
}

bool names(std::string_view body, std::string_view name) {
  for (std::size_t at = 0; !name.empty() && (at = body.find(name, at)) != npos; ++at) {
    const std::size_t end = at + name.size();
    if (end == body.size() || !is_in_name(body[end])) return true;
  }
  return false;
}

struct FunctionText {
  std::string_view name;
  std::string_view body;
  bool is_kernel;
};

// A body's braces stand alone on their lines. The name comes before the parameters, and after any result's.
std::vector<FunctionText> functions_in(std::string_view text) {
  std::vector<FunctionText> functions;
  for (std::size_t at = 0, open = 0; (open = binary::search(text, "\n{\n", at)) != npos;) {
    const std::string_view before = text.substr(at, open - at);
    const std::size_t start = std::max(before.rfind(".entry ") + 1, before.rfind(".func ") + 1);
    std::size_t parameters = before.find('(', start);
    if (name_before(before, parameters).empty() && parameters != npos) parameters = before.find('(', parameters + 1);
    at = std::min(binary::search(text, "\n}\n", open), text.size());
    functions.push_back(
        {name_before(before, parameters), text.substr(open, at - open), start == before.rfind(".entry ") + 1});
  }
  return functions;
}

// Such a text is declared as `.global .align 1 .b8 $str[64] = {75, 111, …};`.
std::vector<std::string_view> texts_with(std::string_view ptx, std::string_view words) {
  std::string numbers;
  for (const char c : words) numbers += (numbers.empty() ? "" : ", ") + std::to_string(c);
  std::vector<std::string_view> found;
  for (std::size_t at = 0; (at = binary::search(ptx, numbers, at)) != npos; at += numbers.size())
    found.push_back(name_before(ptx, ptx.rfind('[', at)));
  return found;
}

// The bytes that a function stores from constants, for each register that holds an address.
class StoredText {
 public:
  explicit StoredText(std::string_view body) {
    while (!body.empty()) {
      std::string_view line = stripped(take_line(body));
      const bool is_move = starts_with(line, "mov.");
      if (!is_move && !starts_with(line, "st.")) continue;
      const std::string_view name = take_word(line);
      split_operands(line.substr(0, line.find(';')), operands_);
      if (operands_.size() != 2) continue;
      if (is_move) {
        constants_[stripped(operands_[0])] = value_of(operands_[1]);
      } else {
        store(leading_number(name.substr(name.find_last_not_of("0123456789") + 1)) / 8, operands_[0], operands_[1]);
      }
    }
  }

  bool says(std::string_view words) const {
    return std::any_of(texts_.begin(), texts_.end(), [&](const auto& text) { return has(text.second, words); });
  }

 private:
  static constexpr std::uint64_t longest = 1U << 16U;

  // Zero for what is no constant.
  std::uint64_t value_of(std::string_view operand) const {
    operand = stripped(operand);
    if (const auto known = constants_.find(operand); known != constants_.end()) return known->second;
    return leading_number(operand);
  }

  // `address` is as `[%rd7+12]`, and `values` as `%rs3` or `{%r1, %r2}`.
  void store(std::uint64_t bytes_each, std::string_view address, std::string_view values) {
    address = stripped(address);
    values = stripped(values);
    if (starts_with(values, "{")) values = values.substr(1, values.size() - 2);
    const std::size_t plus = address.find_first_of("+]");
    if (plus == npos || bytes_each > sizeof(std::uint64_t)) return;
    std::string& text = texts_[address.substr(0, plus)];
    std::uint64_t at = leading_number(address.substr(plus + 1));
    for (const std::string_view operand : split_outside_brackets(values, ',')) {
      std::uint64_t value = value_of(operand);
      for (std::uint64_t byte = 0; byte < bytes_each && at < longest; ++byte, ++at, value >>= 8U) {
        if ((value & 0xFFU) == 0) continue;  // The buffer is also cleared, at any place in the code.
        if (at >= text.size()) text.resize(at + 1);
        text[at] = static_cast<char>(value);
      }
    }
  }

  std::vector<std::string_view> operands_;
  std::map<std::string_view, std::uint64_t> constants_;  // By register.
  std::map<std::string_view, std::string> texts_;
};

// A stack is declared first, as `.local .align 16 .b8 __local_depot3[256];`.
bool may_build_message(std::string_view body) {
  constexpr std::size_t first_lines = 200;
  return has(body.substr(0, first_lines), "__local_depot") && binary::search(body, "call") != npos;
}

}  // namespace

std::set<std::string> ptx_functions_that_say(std::string_view ptx, std::string_view words) {
  std::set<std::string> found;
  if (binary::search(ptx, "__assertfail") == npos) return found;
  const std::vector<FunctionText> functions = functions_in(ptx);
  std::vector<std::string_view> to_follow = texts_with(ptx, words);
  const auto add = [&](const FunctionText& function) {
    if (found.emplace(function.name).second && !function.is_kernel) to_follow.push_back(function.name);
  };
  for (const FunctionText& function : functions) {
    if (may_build_message(function.body) && StoredText(function.body).says(words)) add(function);
  }
  while (!to_follow.empty()) {
    const std::string_view name = to_follow.back();
    to_follow.pop_back();
    for (const FunctionText& function : functions) {
      if (names(function.body, name)) add(function);
    }
  }
  return found;
}

}  // namespace kstat::device
