#include "read/device/amd_code_object.hpp"

#include <cstddef>
#include <cstdint>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>

#include "classify/gpus.hpp"
#include "classify/type_text.hpp"
#include "profile/limits.hpp"
#include "read/device/counts/counts.hpp"
#include "read/device/counts/dependence.hpp"
#include "read/device/fat_binary.hpp"
#include "read/device/reads/amd_reads.hpp"
#include "read/elf/bytes.hpp"
#include "read/elf/relocations.hpp"

namespace kstat::device {
namespace {

// Takes the note's values one by one, so that a damaged note which claims a huge array takes no memory. The note is
// {"amdhsa.kernels": [{".args": [{".size": 24, ".value_kind": "by_value"}, …], ".symbol": "NAME.kd"}, …]}.
class NoteReader : public nlohmann::json_sax<nlohmann::json> {
 public:
  std::vector<DeviceKernel> kernels;
  std::string arch;
  std::string target;

  bool key(std::string& name) override {
    levels_.back().key = std::move(name);
    return true;
  }

  bool number_unsigned(std::uint64_t number) override {
    if (is_at_first_argument(".size")) first_argument_size_ = number;
    const auto count = static_cast<std::uint32_t>(std::min<std::uint64_t>(number, UINT32_MAX));
    if (is_at_argument(".size") || is_at_argument(".offset")) argument_end_ += count;
    if (is_at_kernel(".vgpr_count")) code_.registers = code_.least_registers = count;
    if (is_at_kernel(".max_flat_workgroup_size")) code_.bound_threads = std::min(count, most_block_threads);
    if (is_at_kernel(".sgpr_count")) code_.scalar_registers = count;
    if (is_at_kernel(".private_segment_fixed_size")) code_.stack_bytes = count;
    if (is_at_kernel(".group_segment_fixed_size")) code_.shared_bytes = count;
    if (is_at_kernel(".wavefront_size")) wave_size_ = count;
    // Scalar registers spill into vector registers, and not to memory.
    if (is_at_kernel(".vgpr_spill_count")) code_.spills = count != 0;
    return true;
  }

  bool string(std::string& text) override {
    constexpr std::string_view suffix = ".kd";
    if (levels_.size() == 1 && levels_.back().key == "amdhsa.target") target = text;
    if (is_at_first_argument(".value_kind")) is_first_by_value_ = text == "by_value";
    if (is_at_argument(".value_kind")) is_hidden_ = starts_with(text, "hidden_");
    if (is_at_argument(".value_kind") && (text == "hidden_hostcall_buffer" || text == "hidden_heap_v1"))
      code_.has_runtime = true;
    if (is_at_kernel(".symbol") && text.size() > suffix.size() && text.rfind(suffix) == text.size() - suffix.size()) {
      name_ = text.substr(0, text.size() - suffix.size());
    }
    return true;
  }

  bool boolean(bool value) override {
    if (is_at_kernel(".uses_dynamic_stack")) has_dynamic_stack_ = value;
    return true;
  }

  bool start_object(std::size_t /*size*/) override { return enter(); }
  bool start_array(std::size_t /*size*/) override { return enter(); }
  bool end_array() override { return leave(); }

  bool end_object() override {
    if (is_in_kernel() && levels_.size() == kernel_depth) add_kernel();
    if (is_in_kernel() && levels_.size() == kernel_depth + 2) {
      const std::uint64_t end = std::exchange(argument_end_, 0);
      if (!is_hidden_) arguments_size_ = std::max(arguments_size_, end);
    }
    return leave();
  }

  bool null() override { return true; }
  bool number_integer(std::int64_t /*number*/) override { return true; }
  bool number_float(double /*number*/, const std::string& /*text*/) override { return true; }
  bool binary(nlohmann::json::binary_t& /*bytes*/) override { return true; }
  bool parse_error(std::size_t /*at*/, const std::string& /*token*/,
                   const nlohmann::json::exception& /*error*/) override {
    return false;
  }

 private:
  // A map or an array that has not ended yet.
  struct Level {
    std::string key;
    std::size_t finished = 0;  // How many maps and arrays have ended in it.
  };
  static constexpr std::size_t kernel_depth = 3;
  static constexpr std::size_t most_levels = 32;  // The parser recurses, so deeper nesting could overflow the stack.

  bool is_in_kernel() const { return levels_.size() >= kernel_depth && levels_.front().key == "amdhsa.kernels"; }

  bool is_at_kernel(std::string_view name) const {
    return levels_.size() == kernel_depth && is_in_kernel() && levels_.back().key == name;
  }

  bool is_at_argument(std::string_view name) const {
    return levels_.size() == kernel_depth + 2 && is_in_kernel() && levels_[kernel_depth - 1].key == ".args" &&
           levels_.back().key == name;
  }

  bool is_at_first_argument(std::string_view name) const {
    return is_at_argument(name) && levels_[kernel_depth].finished == 0;
  }

  bool enter() {
    levels_.emplace_back();
    return levels_.size() <= most_levels;
  }

  bool leave() {
    levels_.pop_back();
    if (!levels_.empty()) ++levels_.back().finished;
    return true;
  }

  void add_kernel() {
    const bool has_size = is_first_by_value_ && first_argument_size_ != 0 && first_argument_size_ < impossible_size;
    code_.arch = arch;
    code_.has_runtime = code_.has_runtime == true;
    if (has_dynamic_stack_) code_.stack_bytes.reset();
    add_occupancy(code_, wave_size_);
    if (!name_.empty())
      kernels.push_back({name_, has_size ? std::optional(first_argument_size_) : std::nullopt, code_, arguments_size_});
    code_ = {};
    has_dynamic_stack_ = false;
    name_.clear();
    first_argument_size_ = arguments_size_ = 0;
    is_first_by_value_ = false;
  }

  std::vector<Level> levels_;
  std::string name_;
  std::uint64_t first_argument_size_ = 0;
  bool is_first_by_value_ = false;
  std::uint64_t argument_end_ = 0;
  bool is_hidden_ = false;  // Whether the runtime adds the current argument itself.
  std::uint64_t arguments_size_ = 0;
  DeviceCode code_;
  std::uint32_t wave_size_ = 64;
  bool has_dynamic_stack_ = false;
};

AmdAddresses addresses_in(const binary::ElfFile& elf) {
  AmdAddresses addresses;
  for (const binary::Symbol& symbol : elf.symbols) {
    if (symbol.section >= elf.sections.size() || symbol.size == 0 || ends_with(symbol.name, ".kd")) continue;
    if (is_constant_buffer(symbol.name)) addresses.buffer = symbol.value;
    (elf.sections[symbol.section].is_code ? addresses.functions : addresses.other_data)
        .emplace(symbol.value, symbol.size);
  }
  for (const binary::Section& section : elf.sections) {
    for (const binary::Relocation& relocation : binary::relocations_in(elf, section)) {
      if (is_constant_buffer(relocation.symbol.name)) addresses.buffer_holders.insert(relocation.offset);
    }
  }
  return addresses;
}

// Where a kernel's code starts, and which scalar register then holds the address of its arguments.
std::optional<AmdEntry> entry_of(const binary::ElfFile& elf, const binary::Symbol& descriptor) {
  constexpr std::uint64_t entry_offset_at = 16;
  constexpr std::uint64_t properties_at = 56;
  if (descriptor.section >= elf.sections.size()) return std::nullopt;
  const binary::Section& section = elf.sections[descriptor.section];
  const std::string_view bytes = binary::slice(section.bytes, descriptor.value - section.address, 64).value_or("");
  const std::optional<unsigned> properties = binary::read_at<std::uint16_t>(bytes, properties_at);
  if (!properties) return std::nullopt;
  // The first registers hold whichever of these the descriptor asks for: the stack's buffer (4 registers), the dispatch
  // packet (2), the queue (2) and the arguments.
  const Register arguments_register =
      4 * (*properties & 1U) + 2 * (*properties >> 1U & 1U) + 2 * (*properties >> 2U & 1U);
  return AmdEntry{descriptor.value + binary::read_at<std::uint64_t>(bytes, entry_offset_at).value_or(0),
                  (*properties >> 3U & 1U) != 0 ? std::optional(arguments_register) : std::nullopt};
}

// The passes over a code object's instructions. It is disassembled when the first of them needs that.
class AmdCode {
 public:
  AmdCode(const binary::ElfFile& elf, std::string_view image, const ReadRequest& request)
      : elf_(elf), image_(image), request_(request) {
    for (const binary::Symbol& symbol : elf.symbols) symbols_.emplace(symbol.name, &symbol);
  }

  void add_to(DeviceKernel& kernel) {
    if (const auto symbol = symbols_.find(kernel.name); symbol != symbols_.end() && symbol->second->size != 0)
      kernel.code.code_bytes = symbol->second->size;
    const Mechanism mechanism = request_.mechanism_of(kernel.name);
    const bool wants_counts = request_.wants_counts(kernel.name);
    if (mechanism == Mechanism::unknown && !wants_counts) return;
    const auto descriptor = symbols_.find(kernel.name + ".kd");
    const auto entry = descriptor != symbols_.end() ? entry_of(elf_, *descriptor->second) : std::nullopt;
    if (!decoder_) {
      listing_ = request_.disassembler(Backend::hip, image_);
      addresses_ = addresses_in(elf_);
      decoder_.emplace(listing_.text, addresses_.functions);
    }
    // Why there are no counts is told as why there are no reads.
    if (!entry || listing_.outcome != Reading::done) {
      kernel.code.reads = {entry ? listing_.outcome : Reading::damaged};
      return;
    }
    if (wants_counts && !count(entry->address, kernel.code)) kernel.code.reads = {Reading::disassembler_failed};
    if (mechanism != Mechanism::unknown)
      kernel.code.reads = amd_reads(*decoder_, addresses_, *entry, closure_of(mechanism, kernel.argument_size));
    decoder_->forget(entry->address);
  }

 private:
  // Returns false if the listing lacks some of its code.
  bool count(std::uint64_t address, DeviceCode& code) {
    if (!lines_)
      lines_ = elf_.section(".debug_line") != nullptr ? dwarf::lines_of_code_object(image_) : dwarf::LineTable();
    bool is_whole = true;
    const auto routine_at = [&](std::uint64_t start) -> const Routine* {
      AmdDecoder::Function* const function = decoder_->function_at(start);
      if (function == nullptr) return nullptr;
      is_whole = is_whole && !function->routine.instructions.empty();
      if (lines_->is_there() && !std::exchange(function->has_lines, true)) {
        add_lines(*lines_, function->routine);
        place_hoisted_divisions(function->routine);
      }
      return &function->routine;
    };
    const Routine* const kernel = routine_at(address);
    if (kernel == nullptr) return false;
    const auto reached = reached_from(*kernel, [&](const Instruction& call) { return routine_at(call.target); });
    if (is_whole) add_counts(reached, *lines_, code);
    return is_whole;
  }

  const binary::ElfFile& elf_;
  std::string_view image_;
  const ReadRequest& request_;
  std::unordered_map<std::string_view, const binary::Symbol*> symbols_;
  Listing listing_;
  AmdAddresses addresses_;
  std::optional<AmdDecoder> decoder_;
  std::optional<dwarf::LineTable> lines_;
};

bool is_metadata(const binary::Note& note) { return note.owner == "AMDGPU" && note.type == 32; }

}  // namespace

// The note's `amdhsa.target` is as `amdgcn-amd-amdhsa--gfx90a:xnack-`.
std::string arch_of_amd_code_object(const binary::ElfFile& elf) {
  for (const binary::Note& note : elf.notes) {
    NoteReader reader;
    if (is_metadata(note)) nlohmann::json::sax_parse(note.content, &reader, nlohmann::json::input_format_t::msgpack);
    if (!reader.target.empty()) return binary::arch_in_target(reader.target);
  }
  return {};
}

// A code object that was linked from several has a note for each.
std::vector<DeviceKernel> kernels_in_amd_code_object(const binary::ElfFile& elf, std::string_view image,
                                                     std::string_view arch, const ReadRequest& request) {
  std::vector<DeviceKernel> kernels;
  for (const binary::Note& note : elf.notes) {
    if (!is_metadata(note)) continue;
    NoteReader reader;
    reader.arch = arch;
    nlohmann::json::sax_parse(note.content, &reader, nlohmann::json::input_format_t::msgpack);
    kernels.insert(kernels.end(), reader.kernels.begin(), reader.kernels.end());
  }
  AmdCode code(elf, image, request);
  for (DeviceKernel& kernel : kernels) code.add_to(kernel);
  return kernels;
}

}  // namespace kstat::device
