#include "read/device/reads/ptx_reads.hpp"

#include <algorithm>
#include <array>
#include <deque>
#include <map>
#include <utility>

#include "classify/type_text.hpp"
#include "read/device/decode/ptx_syntax.hpp"
#include "read/device/decode/text.hpp"

namespace kstat::device {
namespace {

// A parameter or a result, on one side of a call.
struct Parameter {
  std::map<std::int64_t, Value> words;  // By their place in units of 8 bytes, which is how an address is aligned.
  bool is_given_away = false;
};

struct Address {
  std::string_view base;
  std::int64_t offset = 0;
};

Address address_in(std::string_view operand) {
  if (starts_with(operand, "[")) operand = operand.substr(1, operand.rfind(']') - 1);
  const auto sign = static_cast<std::size_t>(
      std::find_if(operand.begin(), operand.end(), [](char c) { return c == '+' || c == '-'; }) - operand.begin());
  if (sign == operand.size()) return {stripped(operand)};
  return {
      stripped(operand.substr(0, sign)),
      integer_in(stripped(operand.substr(sign + (operand[sign] == '+' ? 1 : 0)))).value_or(ReadSpan::to_the_end * 2)};
}

// The bytes of one element, by the type at the end of `ld.const.v2.u32`.
std::uint16_t element_size(std::string_view opcode) {
  const std::int64_t bits = integer_in(opcode.substr(std::min(opcode.rfind('.') + 2, opcode.size()))).value_or(0);
  return static_cast<std::uint16_t>(bits >= 8 && bits <= 128 ? bits / 8 : 16);
}

bool is_floating(std::string_view opcode) {
  return ends_with(opcode, "f64") || ends_with(opcode, "f32") || ends_with(opcode, "f16") || ends_with(opcode, "x2");
}

bool is_atomic(std::string_view name) { return name == "atom" || name == "red"; }
bool can_touch_memory(std::string_view name) { return name == "ld" || name == "ldu" || is_atomic(name); }

// A `mov` may also pack several registers into one.
bool moves_one_register(std::string_view name, std::string_view operands) {
  return name == "mov" && operands.back() != '}';
}

// The registers of one function. Most are a prefix and a number, as `%rd12`.
class Registers {
 public:
  Value& operator[](std::string_view name) {
    if (name.size() < 3 || name.size() > longest_numbered || name[0] != '%') return named_[name];
    const bool has_two_letters = !is_digit(name[2]);
    const std::size_t kind = kind_of(name[1], has_two_letters ? name[2] : ' ');
    std::size_t number = 0;
    for (const char digit : name.substr(has_two_letters ? 3 : 2)) {
      if (!is_digit(digit)) return named_[name];
      number = 10 * number + static_cast<std::size_t>(digit - '0');
    }
    if (kind == numbered_.size()) return named_[name];
    if (number >= numbered_[kind].size()) numbered_[kind].resize(2 * number + 256);
    return numbered_[kind][number];
  }

 private:
  static constexpr std::size_t longest_numbered = 8;

  static std::size_t kind_of(char first, char second) {
    if (first == 'r' && (second == ' ' || second == 'd')) return second == ' ' ? 0 : 1;
    if (first == 'f' && (second == ' ' || second == 'd')) return second == ' ' ? 2 : 3;
    return first == 'p' && second == ' ' ? 4 : 5;
  }

  std::array<std::vector<Value>, 5> numbered_;
  std::unordered_map<std::string_view, Value> named_;
};

class PtxTranslator {
 public:
  PtxTranslator(PtxDecoder& module, const Closure& closure) : module_(module), closure_(closure) {}

  Reads reads(const PtxFunction& kernel, const Routine& routine) && {
    if (closure_.mechanism != Mechanism::constant && !kernel.parameters.empty()) own_parameter_ = kernel.parameters[0];
    root_ = flow_.make(FlowOp::closure, zero);
    translate(routine);
    for (std::size_t next = 0; next < callees_.size(); ++next) {  // NOLINT(modernize-loop-convert): it grows.
      parameters_ = callees_[next].parameters;
      const std::optional<Routine>& body = callees_[next].decoded->routine;
      if (!body) return {Reading::damaged};
      translate(*body);
    }
    // Each passing links an argument to a parameter, or a result to the caller's. They form no chains, so one pass will
    // do.
    for (const auto& [from, to] : passings_) {
      for (const auto& [place, value] : from->words) flow_.move(word_of(*to, place * 8), value);
    }
    for (const Parameter& parameter : all_parameters_) {
      for (const auto& [place, value] : parameter.words) {
        if (parameter.is_given_away) flow_.store(value);
      }
    }
    return reads_of(flow_, closure_);
  }

 private:
  using Parameters = std::unordered_map<std::string_view, Parameter*>;
  struct Callee {
    const PtxDecoder::Callee* decoded;
    Parameters parameters;
  };

  // Inlined, each comparison of a name is an instruction or two, and no call.
  [[gnu::flatten]] void translate(const Routine& routine) {
    registers_ = {};
    ++functions_begun_;
    for (const Instruction& instruction : routine.instructions) {
      // This is the loop that a large scan spends its time in.
      std::string_view text = without_guard(instruction.text);
      const auto* const dot = std::find_if(text.begin(), text.end(), [](char c) { return c == '.' || is_space(c); });
      const std::string_view name(text.data(), static_cast<std::size_t>(dot - text.begin()));
      if (name == "setp" || name == "bra" || name == "bar") continue;
      const std::string_view opcode(text.data(),
                                    static_cast<std::size_t>(std::find_if(dot, text.end(), is_space) - text.begin()));
      text = stripped(text.substr(opcode.size()));
      if (opcode == ".param") parameters_[declared_name(text)] = &all_parameters_.emplace_back();
      // No address is kept in a register for floating point.
      if (name.empty() || (starts_with(text, "%f") && !can_touch_memory(name) && !moves_one_register(name, text)))
        continue;
      split_operands(text, operands_);
      if (!operands_.empty()) translate(name, opcode);
    }
  }

  void translate(std::string_view name, std::string_view opcode) {
    if (name == "call") return call();
    if (operands_.size() >= 2 && (name == "ld" || name == "ldu")) return load(opcode);
    if (operands_.size() >= 2 && name == "st") return store(opcode);
    if (is_atomic(name)) write_at(operands_[name == "atom" && operands_.size() > 1 ? 1 : 0]);
    const bool is_plain =
        operands_.size() >= 2 && operands_[0][0] != '{' && operands_[1][0] != '{' && operands_[0][0] != '[';
    if (!is_plain || !calculate(name, opcode)) make_unknown(opcode);
  }

  bool calculate(std::string_view name, std::string_view opcode) {
    const auto source = [&](std::size_t i) { return i < operands_.size() ? value(operands_[i]) : anything; };
    const auto give = [&](FlowOp operation, Value a, Value b) {
      return flow_.add(operation, target(operands_[0]), a, b), true;
    };
    if (const std::optional<std::int64_t> number = name == "mov" ? integer_in(operands_[1]) : std::nullopt) {
      return flow_.add(FlowOp::sum, target(operands_[0]), zero, zero, *number), true;
    }
    if (name == "mov" || name == "cvta") return give(FlowOp::sum, source(1), zero);
    if (name == "selp") return give(FlowOp::sum, source(1), zero) && give(FlowOp::sum, source(2), zero);
    if (is_floating(opcode)) return false;
    if (name == "add") return give(FlowOp::sum, source(1), source(2));
    if (name == "cvt") return give(FlowOp::sum, source(1), zero);
    if (name == "sub") return give(FlowOp::sum, source(1), flow_.negated(source(2)));
    if (name == "neg") return give(FlowOp::sum, flow_.negated(source(1)), zero);
    if (name == "or") return give(FlowOp::bit_or, source(1), source(2));
    if (name == "and") return give(FlowOp::sum, flow_.masked(source(1), source(2)), zero);
    if (const std::int64_t bits = bits_kept(name, opcode); bits > 0 && bits <= few_bits)
      return give(FlowOp::sum, flow_.bits_of(source(1), bits), zero);
    if (name == "shl")
      return give(FlowOp::sum, flow_.shifted(source(1), integer_in(operands_.back()).value_or(-1)), zero);
    if (name == "mul" && !has(opcode, ".hi")) return give(FlowOp::product, source(1), source(2));
    if (name == "mad" && !has(opcode, ".hi")) return give(FlowOp::sum, flow_.product(source(1), source(2)), source(3));
    return false;
  }

  // How many bits an unsigned shift to the right or bit-field keeps. Zero for any other instruction.
  std::int64_t bits_kept(std::string_view name, std::string_view opcode) const {
    if ((name != "shr" && name != "bfe") || !has(opcode, ".u")) return 0;
    const std::int64_t count = integer_in(operands_.back()).value_or(0);
    return name == "bfe" ? count : count > 0 ? 8 * element_size(opcode) - count : 0;
  }

  // Calls `visit` for each name in `{a, b}`, `(a, b)` or `a|b`.
  template <class Visit>
  static void for_each_element(std::string_view operand, Visit visit) {
    const auto is_between = [](char c) { return c <= ' ' || c == ',' || c >= '{' || c == '(' || c == ')'; };
    for (std::size_t start = 0, end = 0; start < operand.size(); start = end + 1) {
      for (end = start; end < operand.size() && !is_between(operand[end]);) ++end;
      if (end != start) visit(operand.substr(start, end - start));
    }
  }

  // An instruction that takes an address may read anything there, and may store its other operands.
  void make_unknown(std::string_view opcode) {
    const bool touches_memory =
        std::any_of(operands_.begin(), operands_.end(), [](auto text) { return text[0] == '['; });
    const bool has_result = operands_[0][0] != '[';
    Value from = anything;
    for (std::size_t i = has_result ? 1 : 0; i < operands_.size(); ++i) {
      if (!touches_memory && is_floating(opcode)) break;
      for_each_element(operands_[i][0] == '[' ? address_in(operands_[i]).base : operands_[i],
                       [&](std::string_view name) {
                         if (is_digit(name[0]) || name[0] == '-') return;
                         if (touches_memory) return flow_.store(value(name));
                         from = from == anything ? value(name) : flow_.make(FlowOp::other, from, value(name));
                       });
    }
    if (has_result)
      for_each_element(operands_[0], [&](std::string_view name) { flow_.add(FlowOp::other, target(name), from); });
  }

  void load(std::string_view opcode) {
    Address address = address_in(operands_[1]);
    const std::uint16_t size = element_size(opcode);
    Parameter* const parameter = parameter_named(address.base);
    const bool loads_address = closure_.mechanism == Mechanism::global && address.base == own_parameter_;
    const Value base = parameter == nullptr ? value(address.base) : zero;
    for_each_element(operands_[0], [&](std::string_view name) {
      if (loads_address || parameter != nullptr) {
        flow_.move(target(name), loads_address ? root_ : word_of(*parameter, address.offset));
      } else {
        flow_.add(FlowOp::load, target(name), base, zero, address.offset, size);
      }
      address.offset = std::min(address.offset, ReadSpan::to_the_end * 2) + size;
    });
  }

  void store(std::string_view opcode) {
    Address address = address_in(operands_[0]);
    Parameter* const parameter = parameter_named(address.base);
    const FlowOp operation = has(opcode, ".local") ? FlowOp::store_on_stack : FlowOp::store;
    const Value base = parameter == nullptr ? write_at(operands_[0]) : zero;
    for_each_element(operands_[1], [&](std::string_view name) {
      if (parameter == nullptr) {
        flow_.add(operation, zero, value(name), base, address.offset);
      } else {
        flow_.move(word_of(*parameter, address.offset), value(name));
      }
      address.offset = std::min(address.offset, ReadSpan::to_the_end) + element_size(opcode);
    });
  }

  // Returns the address's base.
  Value write_at(std::string_view operand) {
    const Address address = address_in(operand);
    const Value base = value(address.base);
    flow_.write_at(base, address.offset);
    return base;
  }

  // `call (RESULTS), FUNCTION, (ARGUMENTS)`, in which either list may be missing.
  void call() {
    const std::size_t name = operands_[0][0] == '(' && operands_.size() > 1 ? 1 : 0;
    const Callee* const callee = callee_named(operands_[name]);
    if (operands_[name][0] == '%') flow_.call_at(value(operands_[name]));
    if (name == 1) pass(operands_[0], callee, true);
    if (name + 1 < operands_.size() && operands_[name + 1][0] == '(') pass(operands_[name + 1], callee, false);
  }

  // `callee` is null if its body is not here.
  void pass(std::string_view list, const Callee* callee, bool is_result) {
    std::vector<std::string_view> theirs;
    if (callee != nullptr)
      theirs = is_result ? callee->decoded->function.results : callee->decoded->function.parameters;
    std::size_t position = 0;
    for_each_element(list, [&](std::string_view text) {
      Parameter* const own = parameter_named(text);
      if (own == nullptr) {
        flow_.reach_everything();  // No compiler was seen to pass a register.
      } else if (position >= theirs.size()) {
        own->is_given_away = !is_result;
      } else {
        Parameter* const other = callee->parameters.at(theirs[position]);
        passings_.emplace_back(is_result ? other : own, is_result ? own : other);
      }
      ++position;
    });
  }

  const Callee* callee_named(std::string_view name) {
    const auto [known, is_new] = callees_by_name_.try_emplace(name, nullptr);
    const PtxDecoder::Callee* const decoded = is_new ? module_.callee(name) : nullptr;
    if (decoded == nullptr) {
      // A function that is neither defined nor declared here was misread, so any byte may be read.
      if (is_new && name[0] != '%' && !module_.is_external(name)) flow_.reach_everything();
      return known->second;
    }
    Callee& callee = callees_.emplace_back(Callee{decoded, {}});
    for (const auto* names : {&decoded->function.results, &decoded->function.parameters}) {
      for (const std::string_view own : *names) callee.parameters[own] = &all_parameters_.emplace_back();
    }
    return known->second = &callee;
  }

  Parameter* parameter_named(std::string_view name) {
    if (parameters_.empty() || starts_with(name, "%")) return nullptr;
    const auto found = parameters_.find(name);
    return found != parameters_.end() ? found->second : nullptr;
  }

  Value word_of(Parameter& parameter, std::int64_t offset) {
    Value& word = parameter.words[offset / 8];
    return word != zero ? word : word = flow_.fresh();
  }

  Value target(std::string_view name) {
    Value& value = registers_[name];
    return value != zero ? value : value = flow_.fresh();
  }

  Value value(std::string_view operand) {
    if (operand.empty()) return anything;
    if (operand[0] == '%') return target(operand);
    if (is_digit(operand[0]) || operand[0] == '-') {
      const std::optional<std::int64_t> number = integer_in(operand);
      return number ? flow_.number(*number) : anything;
    }
    const Address address = address_in(operand);
    const bool is_closure =
        closure_.mechanism == Mechanism::constant ? is_constant_buffer(address.base) : address.base == own_parameter_;
    if (is_closure) {
      return flow_.make(closure_.mechanism == Mechanism::global ? FlowOp::holder : FlowOp::closure, zero, zero,
                        address.offset);
    }
    // Each function's stack gets a place of its own, far from any other number.
    if (starts_with(operand, "__local_depot")) return flow_.number(static_cast<std::int64_t>(functions_begun_) << 40U);
    if (Parameter* const parameter = parameter_named(address.base)) parameter->is_given_away = true;
    return target(operand);
  }

  PtxDecoder& module_;
  Closure closure_;
  Flow flow_;
  Value root_ = zero;
  std::string_view own_parameter_ = " ";
  std::uint32_t functions_begun_ = 0;
  Registers registers_;
  Parameters parameters_;
  std::deque<Parameter> all_parameters_;
  std::vector<std::pair<Parameter*, Parameter*>> passings_;
  std::deque<Callee> callees_;
  std::unordered_map<std::string_view, const Callee*> callees_by_name_;
  std::vector<std::string_view> operands_;
};

}  // namespace

Reads ptx_reads(PtxDecoder& module, const PtxFunction& kernel, const Routine& routine, const Closure& closure) {
  return PtxTranslator(module, closure).reads(kernel, routine);
}

}  // namespace kstat::device
