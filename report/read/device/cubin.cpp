#include "read/device/cubin.hpp"

#include <elf.h>

#include <algorithm>
#include <array>
#include <string>
#include <unordered_map>

#include "classify/gpus.hpp"
#include "read/device/cubin_code.hpp"
#include "read/elf/bytes.hpp"

namespace kstat::device {
namespace {

using binary::read_at;

// The kinds of attribute, with cuobjdump's names for them.
constexpr std::uint8_t max_threads = 0x05;
constexpr std::uint8_t param_cbank = 0x0a;
constexpr std::uint8_t frame_size = 0x11;
constexpr std::uint8_t min_stack_size = 0x12;
constexpr std::uint8_t kparam_info = 0x17;
constexpr std::uint8_t cbank_param_size = 0x19;
constexpr std::uint8_t regcount = 0x2f;
constexpr std::uint8_t cuda_api_version = 0x37;
constexpr std::uint8_t kparam_info_v2 = 0x45;
constexpr std::uint8_t annotations = 0x55;

constexpr std::uint32_t unbounded = 0xFFFFFFFF;
constexpr std::uint32_t first_to_mark_spills = 129;  // The oldest CUDA toolkit that was seen to mark them.
constexpr int deepest_call = 200;

// Calls `visit(kind, value, content)` for each attribute.
template <class Visit>
void for_each_attribute(std::string_view bytes, Visit visit) {
  struct Attribute {
    std::uint8_t format, kind;
    std::uint16_t value;
  };
  constexpr std::uint8_t with_content = 4;  // Then `value` bytes follow.
  for (std::uint64_t at = 0; const auto attribute = read_at<Attribute>(bytes, at);) {
    at += sizeof(Attribute);
    const std::uint64_t size = attribute->format == with_content ? attribute->value : 0;
    visit(attribute->kind, attribute->value, binary::slice(bytes, at, size).value_or(""));
    at += size;
  }
}

struct FunctionCost {
  std::optional<std::uint32_t> registers;
  std::optional<std::uint32_t> stack;
  std::optional<bool> spills;
};

struct CubinFunction : CubinRoutine {
  bool is_kernel = false;
  bool is_defined = false;
  std::uint64_t code_bytes = 0;
  std::uint32_t bound_threads = most_block_threads;
  std::optional<std::uint64_t> parameter_bytes;
  std::optional<std::uint16_t> parameters_at;  // In bank 0.
  std::uint16_t first_parameter_at = 0;        // From there, which is more than zero only for a wide alignment.
  std::optional<std::uint32_t> frame;
  FunctionCost own;  // In a linked cubin, this counts what the function calls.
  std::vector<std::uint32_t> callees;
  bool calls_by_pointer = false;
  bool is_being_followed = false;
  std::optional<FunctionCost> whole;
};

class Cubin {
 public:
  Cubin(const binary::ElfFile& elf, std::string_view image, std::string_view arch, const ReadRequest& request)
      : elf_(elf), arch_(arch), request_(request), code_(elf, image, arch, request) {
    for (const binary::Section& section : elf.sections) sections_.emplace(section.name, &section);
    read_symbols();
    read_shared_attributes();
    read_calls();
  }

  std::vector<DeviceKernel> kernels() {
    std::vector<DeviceKernel> kernels;
    for (CubinFunction& function : functions_) {
      if (!function.is_kernel) continue;
      const FunctionCost usage = elf_.is_linked ? function.own : with_callees(function, 0);
      const binary::Section* const shared = section(".nv.shared." + std::string(function.name));
      DeviceCode code;
      code.arch = arch_;
      code.registers = code.least_registers = usage.registers;
      code.bound_threads = function.bound_threads;
      code.stack_bytes = usage.stack;
      code.spills = usage.stack == 0U && !usage.spills ? false : usage.spills;
      code.shared_bytes = shared != nullptr ? shared->size : 0;
      if (function.code_bytes != 0) code.code_bytes = function.code_bytes;
      add_occupancy(code);
      std::optional<std::uint64_t> size = function.parameter_bytes;
      if (size > function.first_parameter_at) *size -= function.first_parameter_at;
      if (const Mechanism mechanism = request_.mechanism_of(function.name); mechanism != Mechanism::unknown) {
        code.reads = reads_of(function, closure_of(mechanism, size));
      }
      if (request_.wants_counts(function.name)) code_.add_counts(called_from(function), code);
      kernels.push_back({std::string(function.name), size, std::move(code), size.value_or(0), elf_.is_linked});
    }
    return kernels;
  }

 private:
  // Only relocatable code calls functions in other sections.
  std::vector<const CubinRoutine*> called_from(const CubinFunction& kernel) {
    std::vector<const CubinRoutine*> all{&kernel};
    for (std::size_t next = 0; next < all.size(); ++next) {
      for (const std::uint32_t index : functions_[all[next]->symbol].callees) {
        const CubinFunction* const callee = function_at(index);
        const auto is_known = [&](const CubinRoutine* one) { return one->section == callee->section; };
        if (callee != nullptr && callee->is_defined && std::none_of(all.begin(), all.end(), is_known))
          all.push_back(callee);
      }
    }
    return all;
  }

  Reads reads_of(const CubinFunction& kernel, const Closure& closure) {
    const bool has_parameter = closure.mechanism != Mechanism::constant;
    if (!elf_.is_linked || (has_parameter && !kernel.parameters_at)) return {Reading::not_understood};
    Banks banks{arch_, kernel.parameters_at.value_or(UINT16_MAX), kernel.first_parameter_at, std::nullopt,
                bytes_of(".nv.constant2." + std::string(kernel.name))};
    for (const binary::Symbol& symbol : elf_.symbols) {
      const bool is_in_bank =
          symbol.section < elf_.sections.size() && elf_.sections[symbol.section].name == ".nv.constant3";
      if (is_in_bank && is_constant_buffer(symbol.name)) banks.buffer = static_cast<std::uint16_t>(symbol.value);
    }
    return code_.reads(kernel.name, closure, banks);
  }

  const binary::Section* section(std::string_view name) const {
    const auto found = sections_.find(name);
    return found != sections_.end() ? found->second : nullptr;
  }

  std::string_view bytes_of(std::string_view name) const {
    return section(name) != nullptr ? section(name)->bytes : "";
  }

  CubinFunction* function_at(std::optional<std::uint32_t> index) {
    return index && *index < functions_.size() ? &functions_[*index] : nullptr;
  }

  void read_symbols() {
    constexpr unsigned is_entry = 0x10;  // In st_other. Only this tells a kernel from a device function.
    const std::string_view symbols = bytes_of(".symtab");
    const std::string_view names = bytes_of(".strtab");
    for (std::uint64_t at = 0; const auto symbol = read_at<Elf64_Sym>(symbols, at); at += sizeof(Elf64_Sym)) {
      CubinFunction& function = functions_.emplace_back();
      if (ELF64_ST_TYPE(symbol->st_info) != STT_FUNC) continue;
      function.name = binary::text_at(names, symbol->st_name);
      function.symbol = static_cast<std::uint32_t>(functions_.size() - 1);
      function.section = symbol->st_shndx;
      function.code_bytes = symbol->st_size;
      function.is_defined = symbol->st_shndx != SHN_UNDEF;
      // The section is removed once used, so that a damaged symbol table cannot list one kernel many times.
      const auto attributes = function.is_defined ? sections_.extract(".nv.info." + std::string(function.name))
                                                  : decltype(sections_)::node_type();
      if (!attributes) continue;
      function.is_kernel = (symbol->st_other & is_entry) != 0;
      read_own_attributes(attributes.mapped()->bytes, function);
    }
  }

  static void read_own_attributes(std::string_view bytes, CubinFunction& function) {
    for_each_attribute(bytes, [&](std::uint8_t kind, std::uint16_t value, std::string_view content) {
      const std::optional<std::uint32_t> first = read_at<std::uint32_t>(content, 0);
      if (kind == cbank_param_size && value != 0) function.parameter_bytes = value;
      // Launch bounds give a block's first dimension, and one for each of the others.
      if (kind == max_threads && first > 0U) function.bound_threads = std::min(*first, most_block_threads);
      if (kind == param_cbank) function.parameters_at = read_at<std::uint16_t>(content, 4);
      if ((kind == kparam_info || kind == kparam_info_v2) && read_at<std::uint16_t>(content, 4) == 0) {
        function.first_parameter_at = read_at<std::uint16_t>(content, 6).value_or(0);
      }
      if (kind == cuda_api_version && first >= first_to_mark_spills && !function.spills) function.spills.emplace();
      if (kind == annotations) read_spills(content, function);
    });
    if (function.spills) function.own.spills = !function.spills->empty();
  }

  // Pairs of a kind and an instruction's offset.
  static void read_spills(std::string_view content, CubinFunction& function) {
    struct Annotation {
      std::uint32_t kind, offset;
    };
    constexpr std::uint32_t spill_or_refill = 1;
    for (std::uint64_t at = 0; const auto one = read_at<Annotation>(content, at); at += sizeof(Annotation)) {
      if (one->kind != spill_or_refill) return;
      (function.spills ? *function.spills : function.spills.emplace()).push_back(one->offset);
    }
  }

  // Each of these holds a symbol's index and a number.
  void read_shared_attributes() {
    for_each_attribute(bytes_of(".nv.info"), [&](std::uint8_t kind, std::uint16_t /*value*/, std::string_view content) {
      CubinFunction* const function = function_at(read_at<std::uint32_t>(content, 0));
      const std::optional<std::uint32_t> number = read_at<std::uint32_t>(content, sizeof(std::uint32_t));
      if (function == nullptr || number == unbounded) return;
      if (kind == regcount) function->own.registers = number;
      if (kind == frame_size) function->frame = number;
      if (kind == min_stack_size) function->own.stack = number;
    });
  }

  // Pairs of numbers, in lists that each begin with zero and a negative number.
  void read_calls() {
    struct Pair {
      std::uint32_t caller;
      std::int32_t callee;
    };
    constexpr std::int32_t direct_calls = -1;
    constexpr std::int32_t calls_by_pointer = -3;
    const std::string_view bytes = bytes_of(".nv.callgraph");
    std::int32_t list = direct_calls;
    for (std::uint64_t at = 0; const auto pair = read_at<Pair>(bytes, at); at += sizeof(Pair)) {
      CubinFunction* const caller = function_at(pair->caller);
      if (pair->caller == 0) {
        list = pair->callee;
      } else if (caller != nullptr && list == direct_calls) {
        caller->callees.push_back(static_cast<std::uint32_t>(pair->callee));
      } else if (caller != nullptr && list == calls_by_pointer) {
        caller->calls_by_pointer = true;
      }
    }
  }

  // The cost that the linker will arrive at. It is unknown if a call leaves this file, goes through a pointer, or
  // recurs.
  FunctionCost with_callees(CubinFunction& function, int depth) {
    constexpr std::array<std::string_view, 4> of_the_driver{"vprintf", "malloc", "free", "__assertfail"};
    if (!function.is_defined) {
      const bool is_drivers = std::count(of_the_driver.begin(), of_the_driver.end(), function.name) != 0;
      return is_drivers ? FunctionCost{0, 0, false} : FunctionCost{};
    }
    if (function.whole) return *function.whole;
    if (function.calls_by_pointer || function.is_being_followed || depth > deepest_call) return {};
    function.is_being_followed = true;
    FunctionCost usage{function.own.registers, function.frame, function.own.spills};
    for (const std::uint32_t index : function.callees) {
      CubinFunction* const callee = function_at(index);
      const FunctionCost more = callee != nullptr ? with_callees(*callee, depth + 1) : FunctionCost{};
      usage.registers = usage.registers && more.registers ? std::max(usage.registers, more.registers) : std::nullopt;
      usage.stack = usage.stack && more.stack ? std::optional(std::max(*usage.stack, *function.frame + *more.stack))
                                              : std::nullopt;
      if (usage.spills != true && more.spills != false) usage.spills = more.spills;
    }
    return function.whole.emplace(usage);
  }

  const binary::ElfFile& elf_;
  std::string_view arch_;
  const ReadRequest& request_;
  CubinCode code_;
  std::unordered_map<std::string_view, const binary::Section*> sections_;
  std::vector<CubinFunction> functions_;  // One for each symbol.
};

}  // namespace

// The `a` of sm_90a is a flag up to ABI version 7, and then an attribute.
std::string arch_of_cubin(const binary::ElfFile& elf) {
  constexpr std::uint32_t one_gpu_flag = 0x800;
  constexpr std::uint8_t one_gpu_attribute = 0x09;
  const bool is_old = elf.abi_version < 8;
  bool is_for_one_gpu = is_old && (elf.flags & one_gpu_flag) != 0;
  if (const binary::Section* const section = elf.section(".nv.compat")) {
    for_each_attribute(section->bytes, [&](std::uint8_t kind, std::uint16_t value, std::string_view /*content*/) {
      is_for_one_gpu = is_for_one_gpu || (kind == one_gpu_attribute && value == 1);
    });
  }
  return "sm_" + std::to_string((is_old ? elf.flags : elf.flags >> 8U) & 0xFFU) + (is_for_one_gpu ? "a" : "");
}

std::vector<DeviceKernel> kernels_in_cubin(const binary::ElfFile& elf, std::string_view image, std::string_view arch,
                                           const ReadRequest& request) {
  return Cubin(elf, image, arch, request).kernels();
}

}  // namespace kstat::device
