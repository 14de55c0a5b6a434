#include "read/device/ptx.hpp"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>

#include "classify/type_text.hpp"
#include "profile/limits.hpp"
#include "read/device/counts/counts.hpp"
#include "read/device/ptx_remains.hpp"
#include "read/device/reads/ptx_reads.hpp"
#include "read/elf/bytes.hpp"
#include "support/npos.hpp"
#include "support/text.hpp"

namespace kstat::device {
namespace {

constexpr std::string_view spaces = " \t\r\n";

// Removes the next word from `text`. A word ends at a space or at an opening bracket.
std::string_view take_token(std::string_view& text) {
  text.remove_prefix(std::min(text.find_first_not_of(spaces), text.size()));
  const std::string_view word = text.substr(0, text.find_first_of(" \t\r\n(["));
  text.remove_prefix(word.size());
  return word;
}

std::uint64_t number_in(std::string_view text) {
  const std::uint64_t number = leading_number(text);
  return number < impossible_size ? number : 0;
}

// `.param .align 8 .b8 NAME[24]` is a class, and `.param .f32 NAME` is a number. PTX does not tell a pointer from an
// integer of 64 bits, so neither has a size.
std::optional<std::uint64_t> size_by_value(std::string_view parameter) {
  if (take_token(parameter) != ".param") return std::nullopt;
  std::uint64_t bits = 0;
  bool is_float = false;
  for (std::string_view word; !(word = take_token(parameter)).empty();) {
    if (word.size() < 3 || word[0] != '.' || std::string_view("busf").find(word[1]) == npos || bits != 0) continue;
    bits = number_in(word.substr(2));
    is_float = word[1] == 'f';
  }
  const bool is_array = !parameter.empty() && parameter.front() == '[';
  if (bits > 128 || (bits == 64 && !is_float && !is_array)) return std::nullopt;
  const std::uint64_t size = bits / 8 * (is_array ? number_in(parameter.substr(1)) : 1);
  return size != 0 && size < impossible_size ? std::optional(size) : std::nullopt;
}

// Each parameter lies at a multiple of its `.align`, or else of its own size. After `.ptr`, that is the pointee's.
std::optional<std::uint64_t> size_of_all(std::string_view parameters) {
  std::uint64_t end = 0;
  for (const std::string& text : list_of(parameters, ',')) {
    const std::uint64_t size = size_by_value(text).value_or(8);
    const std::size_t at = text.find('[') != npos ? text.find(".align ") : npos;
    const std::uint64_t align =
        std::max<std::uint64_t>(at != npos ? number_in(std::string_view(text).substr(at + 7)) : size, 1);
    end = (end + align - 1) / align * align + size;
    if (end >= impossible_size) return std::nullopt;
  }
  return end;
}

// `heading` is `NAME(PARAMETERS) DIRECTIVES`, of which only the name has to be there.
DeviceKernel read_heading(std::string_view heading) {
  DeviceKernel kernel{std::string(take_token(heading)), std::nullopt};
  if (const std::size_t open = heading.find('('); open != npos) {
    heading.remove_prefix(open + 1);
    kernel.argument_size = size_by_value(heading.substr(0, heading.find_first_of(",)")));
    kernel.all_arguments_size = size_of_all(heading.substr(0, heading.find(')')));
  }
  return kernel;
}

// A directive that starts a line, or follows the linkage there, is in no comment and no string.
bool starts_declaration(std::string_view before) {
  std::string_view line = before.substr(before.rfind('\n') + 1);
  const std::string_view linkage = take_token(line);
  return (linkage.empty() || linkage == ".visible" || linkage == ".weak") && line.find_first_not_of(spaces) == npos;
}

// The passes over a module's instructions.
class PtxCode {
 public:
  PtxCode(std::string_view module, const ReadRequest& request) : module_(module), request_(request) {}

  // `text` is the module's, from the kernel's name on.
  void add_to(DeviceKernel& kernel, std::string_view text) {
    const Mechanism mechanism = request_.mechanism_of(kernel.name);
    const bool wants_counts = request_.wants_counts(kernel.name);
    if (mechanism == Mechanism::unknown && !wants_counts) return;
    PtxDecoder& decoder = wants_counts ? of_all_ : of_text_;
    const PtxFunction function = ptx_function(text);
    const std::optional<Routine> routine = decoder.decode(function);
    if (!routine) {
      kernel.code.reads = {Reading::damaged};
      return;
    }
    if (mechanism != Mechanism::unknown) {
      kernel.code.reads = ptx_reads(decoder, function, *routine, closure_of(mechanism, kernel.argument_size));
      kernel.code.reads.remains = remains_of(*routine);
    }
    if (wants_counts) count(*routine, kernel.code);
  }

 private:
  void count(const Routine& kernel, DeviceCode& code) {
    bool is_whole = true;
    const std::vector<Reached> reached = reached_from(kernel, [&](const Instruction& call) {
      const PtxDecoder::Callee* const callee = of_all_.callee(callee_of(call));
      is_whole = is_whole && (callee == nullptr || callee->routine);
      return callee != nullptr && callee->routine ? &*callee->routine : nullptr;
    });
    if (is_whole) add_counts(reached, of_all_.lines(), code);
  }

  std::string_view module_;
  const ReadRequest& request_;
  PtxDecoder of_text_{module_, PtxDetail::text};
  PtxDecoder of_all_{module_, PtxDetail::all};
};

}  // namespace

std::vector<DeviceKernel> kernels_in_ptx(std::string_view text, std::string_view arch, const ReadRequest& request) {
  PtxCode code(text, request);
  constexpr std::string_view entry = ".entry ";
  std::vector<DeviceKernel> kernels;
  for (std::size_t at = 0; (at = binary::search(text, entry)) != npos;) {
    const bool is_declaration = starts_declaration(text.substr(0, at));
    text.remove_prefix(at + entry.size());
    if (!is_declaration) continue;
    const std::size_t end = text.find_first_of("{;");
    if (end == npos) break;
    // A heading with no body only declares a kernel that is defined elsewhere.
    DeviceKernel kernel = text[end] == '{' ? read_heading(text.substr(0, end)) : DeviceKernel{};
    kernel.code.arch = arch;
    if (!kernel.name.empty()) {
      code.add_to(kernel, text);
      kernels.push_back(std::move(kernel));
    }
    text.remove_prefix(end);
  }
  return kernels;
}

}  // namespace kstat::device
