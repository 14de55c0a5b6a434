#include "read/device/decode/ptx_decoder.hpp"

#include <utility>

#include "classify/type_text.hpp"
#include "read/device/decode/text.hpp"
#include "read/elf/bytes.hpp"
#include "support/npos.hpp"

namespace kstat::device {
namespace {

Kind conversion_kind(std::string_view opcode) {
  if (has(opcode, ".f64.f32") || has(opcode, ".f64.f16")) return Kind::widening;
  return has(opcode, ".f32.f64") || has(opcode, "f16.f64") ? Kind::narrowing : Kind::fp64;
}

// ptxas turns a division by a constant into a product.
Kind ptx_kind(std::string_view name, std::string_view opcode, std::string_view operands) {
  if (name.empty()) return Kind::declaration;
  if ((name == "ld" || name == "st") && has(opcode, ".local")) return Kind::stack_access;
  if (name == "ld" || name == "ldu") {
    if (has(opcode, ".param") || has(opcode, ".const")) return Kind::other;
    return ends_with(opcode, "64") || ends_with(opcode, "128") ? Kind::load : Kind::word_load;
  }
  if (name == "atom") return has(opcode, ".cas") ? Kind::compare_and_swap : Kind::load;
  if (is_one_of(name, {"st", "red", "mov", "selp"})) return Kind::other;
  if (has(opcode, ".f64")) return name == "cvt" ? conversion_kind(opcode) : Kind::fp64;
  const bool divides = (name == "div" || name == "rem") && ends_with(opcode, "64");
  return divides && has(operands.substr(operands.rfind(',') + 1), "%") ? Kind::division_64 : Kind::other;
}

Control ptx_control(std::string_view name) {
  if (name == "bra") return Control::jump;
  if (name == "brx") return Control::jump_anywhere;
  if (name == "call") return Control::call;
  if (name == "ret") return Control::leave;
  return name == "exit" ? Control::exit : Control::none;
}

void classify(Instruction& instruction) {
  std::string_view operands = without_guard(instruction.text);
  const std::string_view opcode = take_word(operands);
  const std::string_view name = opcode.substr(0, opcode.find('.'));
  instruction.kind = ptx_kind(name, opcode, operands);
  instruction.control = ptx_control(name);
  instruction.is_conditional = instruction.text.front() == '@';
}

void add_ptx_registers(std::string_view text, std::vector<Register>& registers) {
  for (std::size_t at = 0; (at = text.find('%', at)) != npos; ++at) {
    const std::string_view name = text.substr(at, text.find_first_of(" \t\n,|+-]})", at) - at);
    registers.push_back(static_cast<Register>(std::hash<std::string_view>()(name)));
  }
}

void ptx_operands(const Routine& /*routine*/, const Instruction& instruction, Operands& found) {
  std::string_view text = without_guard(instruction.text);
  add_ptx_registers(instruction.text.substr(0, instruction.text.size() - text.size()), found.sources);
  take_word(text);
  std::vector<std::string_view> operands;
  split_operands(text, operands);
  for (std::size_t i = 0; i < operands.size(); ++i)
    add_ptx_registers(operands[i], i == 0 && operands[0][0] != '[' ? found.results : found.sources);
}

}  // namespace

std::optional<Routine> PtxDecoder::decode(const PtxFunction& function) {
  constexpr std::size_t usual_count = 1024;
  Routine routine{.instructions = {}, .add_operands = ptx_operands};
  std::vector<Instruction>& instructions = routine.instructions;
  instructions.reserve(usual_count);
  std::unordered_map<std::string_view, std::uint64_t> labels;
  std::uint32_t line = 0;
  PtxStatements statements(function.body);
  for (std::string_view text; !(text = statements.next()).empty();) {
    if (text.back() == ':') {
      if (detail_ == PtxDetail::all) labels.emplace(text.substr(0, text.size() - 1), instructions.size());
    } else if (is_ptx_location(text)) {
      if (detail_ == PtxDetail::all) line = line_of(text).value_or(line);
    } else {
      instructions.push_back({.address = instructions.size(), .target = 0, .text = text, .line = line});
    }
  }
  if (!statements.was_whole()) return std::nullopt;
  if (detail_ == PtxDetail::text) return routine;
  for (Instruction& instruction : instructions) {
    classify(instruction);
    if (instruction.control != Control::jump) continue;
    const std::string_view text = stripped(instruction.text);
    const auto label = labels.find(text.substr(text.find_last_of(" \t") + 1));
    instruction.target = label != labels.end() ? label->second : instructions.size();
  }
  return routine;
}

// `.loc FILE LINE COLUMN`, and for inlined code `, function_name NAME, inlined_at FILE LINE COLUMN`.
std::optional<std::uint32_t> PtxDecoder::line_of(std::string_view directive) {
  constexpr std::string_view inlined_at = "inlined_at ";
  find_files();
  take_word(directive);
  const std::string_view place = stripped(directive.substr(0, directive.find(',')));
  std::string_view numbers = place;
  const auto file = files_->find(take_word(numbers));
  const auto number = static_cast<std::uint64_t>(integer_in(take_word(numbers)).value_or(0));
  if (number == 0) return std::nullopt;
  std::uint32_t line = file != files_->end() ? lines_.index_of(file->second, number) : 0;
  if (const std::size_t at = directive.find(inlined_at); line == 0 && at != npos)
    line = places_[stripped(directive.substr(at + inlined_at.size()))];
  return places_[place] = line;
}

// Each is as `.file 3 "/src/flux.cpp"`.
void PtxDecoder::find_files() {
  if (files_) return;
  files_.emplace();
  for (std::size_t at = 0; (at = binary::search(module_, ".file\t", at)) != npos; ++at) {
    std::string_view rest = module_.substr(at);
    std::string_view line = take_line(rest);
    take_word(line);
    const std::string_view number = take_word(line);
    line.remove_prefix(std::min(line.find('"') + 1, line.size()));
    files_->emplace(number, line.substr(0, line.find('"')));
  }
}

void PtxDecoder::find_functions() {
  if (std::exchange(has_functions_, true)) return;
  constexpr std::string_view directive = ".func";
  for (std::size_t at = 0; (at = binary::search(module_, directive, at)) != npos;) {
    const bool is_external = ends_with(module_.substr(0, at), ".extern ");
    const std::string_view text = module_.substr(at += directive.size());
    if (text.empty() || !is_space(text[0])) continue;
    PtxFunction function = ptx_function(text);
    if (is_external) external_.insert(function.name);
    if (!function.body.empty()) functions_[function.name] = std::move(function);
    at = std::min(module_.find_first_of("{;", at), module_.size());
  }
}

const PtxDecoder::Callee* PtxDecoder::callee(std::string_view name) {
  find_functions();
  if (const auto known = decoded_.find(name); known != decoded_.end()) return &known->second;
  const auto found = functions_.find(name);
  if (found == functions_.end()) return nullptr;
  return &decoded_.emplace(found->first, Callee{found->second, decode(found->second)}).first->second;
}

// `call (RESULTS), FUNCTION, (ARGUMENTS)`, in which either list may be missing.
std::string_view callee_of(const Instruction& call) {
  std::string_view text = without_guard(call.text);
  take_word(text);
  std::vector<std::string_view> operands;
  split_operands(text, operands);
  if (operands.empty()) return {};
  return operands[operands[0][0] == '(' && operands.size() > 1 ? 1 : 0];
}

}  // namespace kstat::device
