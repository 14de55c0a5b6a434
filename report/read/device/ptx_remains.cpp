#include "read/device/ptx_remains.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "classify/type_text.hpp"
#include "read/device/decode/ptx_syntax.hpp"
#include "read/device/decode/text.hpp"
#include "read/elf/bytes.hpp"
#include "support/npos.hpp"

namespace kstat::device {
namespace {

// The quiet NaN of a double and of a float, each as an integer and as PTX writes it.
constexpr std::array<std::string_view, 4> nans{"9221120237041090560", "0d7FF8000000000000", "2143289344", "0f7FC00000"};

// An empty team's kernel has a quarter of this.
constexpr std::size_t little_bytes = 16384;

// An abort's message and a call's arguments do not count as stores.
bool stores_only_nan(const Routine& kernel) {
  std::set<std::string_view> holders(nans.begin(), nans.end());
  std::vector<std::string_view> operands;
  bool has_store = false;
  for (const Instruction& instruction : kernel.instructions) {
    std::string_view text = without_guard(instruction.text);
    const std::string_view name = take_word(text);
    if (starts_with(name, "atom.") || starts_with(name, "red.")) return false;
    const bool is_store = starts_with(name, "st.") && !has(name, ".local") && !has(name, ".param");
    if (!is_store && !starts_with(name, "mov.")) continue;
    split_operands(text, operands);
    const bool is_nan = operands.size() == 2 && holders.count(stripped(operands[1])) != 0;
    if (is_store && !is_nan) return false;
    has_store = has_store || is_store;
    if (!is_store && is_nan) holders.insert(stripped(operands[0]));
    if (!is_store && !is_nan && !operands.empty()) holders.erase(stripped(operands[0]));
  }
  return has_store;
}

}  // namespace

Remains remains_of(const Routine& kernel) {
  if (kernel.instructions.empty()) return Remains::little;
  const char* const start = kernel.instructions.front().text.begin();
  const std::string_view body(start, static_cast<std::size_t>(kernel.instructions.back().text.end() - start));
  const auto is_in_body = [&](std::string_view text) { return binary::search(body, text) != npos; };
  if (std::any_of(nans.begin(), nans.end(), is_in_body))
    return stores_only_nan(kernel) ? Remains::only_nan : Remains::some_nan;
  if (body.size() > little_bytes) return Remains::more;
  for (const Instruction& instruction : kernel.instructions) {
    const std::string_view text = without_guard(instruction.text);
    if (starts_with(text, "call") || starts_with(text, "trap")) return Remains::more;
  }
  return Remains::little;
}

}  // namespace kstat::device
