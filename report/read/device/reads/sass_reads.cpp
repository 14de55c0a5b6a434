#include "read/device/reads/sass_reads.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "classify/type_text.hpp"
#include "read/device/decode/sass_decoder.hpp"
#include "read/device/decode/sass_syntax.hpp"
#include "read/device/decode/text.hpp"
#include "read/device/reads/machine.hpp"
#include "read/elf/bytes.hpp"

namespace kstat::device {
namespace {

// Where the driver leaves, in bank 0, the addresses by which any load can reach the parameters and bank 3. NVIDIA does
// not document them: they are those that ptxas uses.
struct Windows {
  int first_sm, last_sm;
  std::int64_t parameters;
  bool is_from_bank_start;  // Else the first is the address of the parameters themselves.
  std::int64_t constants;
};

constexpr std::array<Windows, 3> all_windows{{
    {.first_sm = 70, .last_sm = 89, .parameters = 0x40, .is_from_bank_start = true, .constants = 0x50},
    {.first_sm = 90, .last_sm = 90, .parameters = 0x198, .is_from_bank_start = false, .constants = 0xd0},
    {.first_sm = 100, .last_sm = 121, .parameters = 0x348, .is_from_bank_start = false, .constants = 0x120},
}};

const Windows* windows_of(std::string_view arch) {
  const int sm = sass_generation(arch).value_or(0);
  const auto* const found = std::find_if(all_windows.begin(), all_windows.end(),
                                         [&](const Windows& one) { return sm >= one.first_sm && sm <= one.last_sm; });
  return found != all_windows.end() ? found : nullptr;
}

class SassTranslator {
 public:
  SassTranslator(const SassRoutines& routines, const Closure& closure, const Banks& banks, const Windows& windows)
      : routines_(routines), closure_(closure), banks_(banks), windows_(windows) {}

  Reads reads(const Routine& kernel) && {
    ask_for(kernel);
    for (std::size_t next = 0; next < wanted_.size(); ++next) {  // NOLINT(modernize-loop-convert): it grows.
      if (wanted_[next]->instructions.empty()) return {Reading::damaged};
      for (const Instruction& instruction : wanted_[next]->instructions) {
        if (instruction.heading == Heading::function) machine_.begin_function(instruction.address);
        if (instruction.heading == Heading::label) machine_.label(instruction.address);
        const SassInstruction parsed(instruction.text);
        guard_ = guard_of(parsed);
        instruction.control != Control::none ? control(instruction, parsed) : translate(parsed);
      }
    }
    return is_understood_ && machine_.finish() ? reads_of(flow_, closure_) : Reads{Reading::not_understood};
  }

 private:
  void ask_for(const Routine& routine) {
    if (asked_.insert(&routine).second) wanted_.push_back(&routine);
  }

  // A number for the condition under which it runs. A predicate gets a new one whenever an instruction may change it.
  std::uint64_t guard_of(const SassInstruction& instruction) {
    const auto plain = [](std::string_view name) { return starts_with(name, "!") ? name.substr(1) : name; };
    std::uint64_t guard = 0;
    if (!instruction.guard.empty()) {
      const auto known = versions_.try_emplace(plain(instruction.guard), ++last_version_).first;
      guard = 2 * known->second + (instruction.guard[0] == '!' ? 1 : 0);
    }
    for (const std::string_view name : instruction.predicates) versions_.erase(plain(name));
    if (instruction.name == "R2P") versions_.clear();
    return guard;
  }

  void translate(const SassInstruction& instruction) {
    const std::string_view name = instruction.name;
    // A jump that the decoder does not know.
    is_understood_ = is_understood_ && !starts_with(name, "BRX") && !starts_with(name, "JM");
    const bool has_result = instruction.has_result();
    const Register first = has_result ? *sass_register(instruction.operands[0]) : 0;
    std::vector<Value> results;
    if (is_one_of(name, {"LDC", "LDCU", "LDG", "LD"}) && instruction.operands.size() > 1) {
      results = words(instruction.operands[1], instruction.data_size());
      if (name == "LD") expect_high_half(instruction.operands[1]);
    } else if (std::any_of(instruction.operands.begin(), instruction.operands.end(), is_in_memory)) {
      touch_memory(instruction);
    } else {
      results = calculate(instruction);
    }
    results.resize((instruction.result_size() + 3U) / 4, anything);
    for (Register i = 0; has_result && i < results.size(); ++i) machine_.write(first + i, results[i]);
    machine_.end_instruction(guard_);
  }

  void control(const Instruction& instruction, const SassInstruction& parsed) {
    if (instruction.control == Control::call) return call(instruction, parsed);
    if (instruction.control == Control::jump) machine_.jump(instruction.target);
    if (instruction.control == Control::jump_anywhere) machine_.jump_anywhere();
    if (instruction.control == Control::leave) machine_.leave_function();
    // `BRA.DIV` jumps only if the threads have diverged.
    const bool has_condition =
        instruction.control == Control::jump && (parsed.opcode != parsed.name || parsed.operands.size() > 1);
    if (parsed.is_sure() && !has_condition) machine_.stop();
  }

  void call(const Instruction& instruction, const SassInstruction& parsed) {
    constexpr Register first_argument = 4;
    constexpr Register past_arguments = 24;
    // In a call through a register, the name is only the base of an offset, and not the callee.
    const std::string_view callee =
        parsed.operands.size() == 1 && starts_with(parsed.operands[0], "`") ? parsed.target() : "";
    if (starts_with(callee, ".L")) return machine_.jump(instruction.target);
    const Routine* const section = routines_(callee);
    if (section != nullptr) ask_for(*section);
    if (starts_with(callee, "$") || (section != nullptr && !section->instructions.empty())) {
      const Label after = label_after_++;
      if (!parsed.is_sure()) machine_.jump(after);
      machine_.call(section != nullptr ? section->instructions.front().address : instruction.target);
      return machine_.label(after);
    }
    for (Register name = first_argument; name < past_arguments; ++name) {
      flow_.store(machine_.read(name));
      machine_.write(name, flow_.either(machine_.read(name), anything));
    }
    machine_.end_instruction();
  }

  // Where a function returns the address of a parameter that it was given, ptxas 12.9 and 13 leave only its offset.
  void expect_high_half(std::string_view operand) {
    const std::optional<Register> low = sass_register(operand.substr(operand.rfind('[') + 1));
    if (low) flow_.add(FlowOp::expect_nonzero, zero, machine_.read(*low + 1, guard_));
  }

  static bool is_constant(std::string_view operand) { return has(operand, "c[0x"); }
  static bool is_in_memory(std::string_view operand) { return has(operand, "[") && !is_constant(operand); }

  // Data that goes to memory can no longer be followed. Nor can the address of an instruction that may read there.
  void touch_memory(const SassInstruction& instruction) {
    const bool is_store = starts_with(instruction.name, "ST");
    if (is_one_of(instruction.name, {"LDL", "LDS"})) return;
    for (std::size_t i = instruction.has_result() ? 1 : 0; i < instruction.operands.size(); ++i) {
      const std::string_view operand = instruction.operands[i];
      if (is_in_memory(operand)) {
        const auto [base, offset] = address(operand);
        if (is_one_of(instruction.name, {"ST", "STG", "ATOM", "ATOMG", "RED", "REDG"})) flow_.write_at(base, offset);
        if (!is_store) flow_.store(base);
        continue;
      }
      for (const Value value : words(operand, instruction.data_size())) {
        flow_.add(instruction.name == "STL" ? FlowOp::store_on_stack : FlowOp::store, zero, value, anything);
      }
    }
  }

  std::vector<Value> calculate(const SassInstruction& instruction) {
    const std::vector<std::string_view>& operands = instruction.operands;
    const std::string_view name = instruction.name;
    if (const std::optional<std::int64_t> number = number_from_halves(instruction)) return {flow_.number(*number)};
    // Every operand is looked at, since any may be a load from constant memory.
    std::vector<std::vector<Value>> sources;
    for (std::size_t i = instruction.has_result() || (!operands.empty() && operands[0] == "RZ") ? 1 : 0;
         i < operands.size(); ++i) {
      const bool is_wide = instruction.has_modifier("WIDE") && i == 3;
      sources.push_back(words(operands[i], is_wide ? 8 : instruction.data_size()));
    }
    if (instruction.is_floating() || !instruction.has_result() || sources.empty()) return {};
    if (name == "CS2R") return {sources[0][0], sources[0][0]};  // Both halves of SRZ are zero.
    if (is_one_of(name, {"MOV", "R2UR"})) return sources[0];
    if (is_one_of(name, {"SEL", "FSEL"}) && sources.size() == 2) return {flow_.either(sources[0][0], sources[1][0])};
    sources.resize(std::max<std::size_t>(sources.size(), 3), {zero});
    const bool is_low = !instruction.has_modifier("X") && !instruction.has_modifier("HI");
    if (const Value value = is_low ? arithmetic(instruction, sources[0][0], sources[1][0], sources[2][0]) : anything;
        value != anything) {
      return {value};
    }
    Value from = anything;
    for (const std::vector<Value>& source : sources) from = flow_.make(FlowOp::other, from, source[0]);
    return {from};
  }

  Value arithmetic(const SassInstruction& instruction, Value a, Value b, Value c) {
    const std::string_view name = instruction.name;
    const std::vector<std::string_view>& operands = instruction.operands;
    const auto number_at = [&](std::size_t i) {
      return i < operands.size() ? integer_in(operands[i]).value_or(-1) : -1;
    };
    if (is_one_of(name, {"IADD3", "IADD", "VIADD"})) return flow_.sum(flow_.sum(a, b), c);
    if (name == "IMAD" || name == "IMUL") return flow_.sum(flow_.product(a, b), c);
    if (name == "LEA") return flow_.sum(flow_.shifted(a, number_at(3)), b);
    if (name == "SHL" || (name == "SHF" && instruction.has_modifier("L"))) return flow_.shifted(a, number_at(2));
    // The table of truth for a | b, and for a & b.
    if (name == "LOP3" && number_at(4) == 0xfc) return flow_.make(FlowOp::bit_or, a, b);
    return name == "LOP3" && number_at(4) == 0xc0 ? flow_.masked(a, b) : anything;
  }

  // The operand's value, in pieces of 32 bits. Only the first piece of an address is followed.
  std::vector<Value> words(std::string_view operand, std::uint16_t size) {
    std::vector<Value> values((size + 3U) / 4, anything);
    const auto piece = static_cast<std::uint16_t>(std::min<unsigned>(size, 4));
    if (has(operand, "[")) {
      const auto [base, offset] = address(operand);
      for (std::size_t i = 0; i < values.size(); ++i)
        values[i] = load(operand, base, offset + 4 * static_cast<std::int64_t>(i), piece);
    } else if (const std::optional<Register> name = sass_register(operand)) {
      for (Register i = 0; i < values.size(); ++i) values[i] = machine_.read(*name + i, guard_);
    } else if (has(operand, "RZ")) {
      values.assign(values.size(), zero);
    } else if (const std::optional<std::int64_t> number = signed_word_in(operand)) {
      values[0] = flow_.number(*number);
      return values;
    }
    if (operand[0] == '-') values[0] = flow_.negated(values[0]);
    if (operand[0] == '~') values[0] = flow_.make(FlowOp::other, values[0]);
    return values;
  }

  // The base and the offset of the last `[R2.64+UR4+-0x8]` in an operand.
  std::pair<Value, std::int64_t> address(std::string_view operand) {
    is_understood_ = is_understood_ && !has(operand, "cx[") && !has(operand, "`(");
    std::string_view inside = operand.substr(operand.rfind('[') + 1);
    inside = inside.substr(0, inside.find(']'));
    Value base = zero;
    std::int64_t offset = 0;
    for (const std::string_view part : split_outside_brackets(inside, '+')) {
      const std::optional<Register> name = sass_register(part);
      if (name) base = base == zero ? machine_.read(*name, guard_) : flow_.sum(base, machine_.read(*name, guard_));
      offset += signed_word_in(part).value_or(0);
    }
    return {base, offset};
  }

  Value load(std::string_view operand, Value base, std::int64_t offset, std::uint16_t size) {
    const auto from = [&](FlowOp start, std::int64_t place) {
      return flow_.make(FlowOp::load, flow_.sum(flow_.make(start, zero, zero, -place), base), zero, offset, size);
    };
    if (!is_constant(operand)) return flow_.make(FlowOp::load, base, zero, offset, size);
    if (has(operand, "c[0x2]") && base == zero) {
      const auto number = binary::read_at<std::int32_t>(banks_.literals, static_cast<std::uint64_t>(offset));
      return number ? flow_.number(*number) : anything;
    }
    const bool is_in_buffer = closure_.mechanism == Mechanism::constant;
    if (has(operand, "c[0x3]")) return is_in_buffer ? from(FlowOp::closure, *banks_.buffer) : anything;
    if (!has(operand, "c[0x0]")) return anything;
    const FlowOp start = closure_.mechanism == Mechanism::global ? FlowOp::holder : FlowOp::closure;
    const std::int64_t first = banks_.parameters + banks_.first_parameter;
    if (base != zero || offset >= banks_.parameters) return is_in_buffer ? anything : from(start, first);
    if (offset != (is_in_buffer ? windows_.constants : windows_.parameters)) return anything;
    if (is_in_buffer) return flow_.make(start, zero, zero, -*banks_.buffer);
    return flow_.make(start, zero, zero, windows_.is_from_bank_start ? -first : -banks_.first_parameter);
  }

  const SassRoutines& routines_;
  Closure closure_;
  const Banks& banks_;
  const Windows& windows_;
  Flow flow_;
  Machine machine_{flow_};
  std::vector<const Routine*> wanted_;
  std::set<const Routine*> asked_;
  Label label_after_ = Label{1} << 63U;
  std::unordered_map<std::string_view, std::uint64_t> versions_;
  std::uint64_t last_version_ = 0;
  std::uint64_t guard_ = 0;
  bool is_understood_ = true;
};

}  // namespace

Reads sass_reads(const Routine& kernel, const SassRoutines& routines, const Closure& closure, const Banks& banks) {
  const Windows* const windows = windows_of(banks.arch);
  if (windows == nullptr || (closure.mechanism == Mechanism::constant && !banks.buffer))
    return {Reading::not_understood};
  return SassTranslator(routines, closure, banks, *windows).reads(kernel);
}

}  // namespace kstat::device
