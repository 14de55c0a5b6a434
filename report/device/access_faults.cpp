#include "device/access_faults.hpp"

#include <algorithm>
#include <cctype>
#include <vector>

#include "classify/type_text.hpp"
#include "elf/bytes.hpp"
#include "profile/site_flags.hpp"
#include "support/npos.hpp"

namespace kstat::device {
namespace {

constexpr std::string_view abort_function = "__assertfail";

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

// The stack is declared as `.local .align 16 .b8 __local_depot3[256];`.
bool builds_message(std::string_view body) {
  const std::size_t depot = body.find("__local_depot");
  const std::size_t open = body.find('[', depot);
  const std::uint64_t bytes = open != npos ? leading_number(body.substr(open + 1)) : 0;
  return bytes >= site_flag::abort_buffer_bytes && names(body, abort_function);
}

}  // namespace

std::set<std::string> access_faults_in(std::string_view ptx) {
  std::set<std::string> found;
  if (binary::search(ptx, abort_function) == npos) return found;
  const std::vector<FunctionText> functions = functions_in(ptx);
  std::vector<std::string_view> to_follow;
  for (const FunctionText& function : functions) {
    if (builds_message(function.body) && found.emplace(function.name).second && !function.is_kernel)
      to_follow.push_back(function.name);
  }
  while (!to_follow.empty()) {
    const std::string_view name = to_follow.back();
    to_follow.pop_back();
    for (const FunctionText& function : functions) {
      if (names(function.body, name) && found.emplace(function.name).second && !function.is_kernel)
        to_follow.push_back(function.name);
    }
  }
  return found;
}

}  // namespace kstat::device
