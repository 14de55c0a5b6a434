#include "read/device/counts/dependence.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <unordered_map>

namespace kstat::device {
namespace {

// For each register, the bits of the marked values that its own may be calculated from. The caller goes through the
// instructions in order. What a forward jump skips may or may not have run, and a jump back is not followed.
class Marks {
 public:
  explicit Marks(const Routine& routine) : routine_(routine) {}

  // Returns the marks of its sources.
  unsigned arrive(const Instruction& instruction) {
    while (!ahead_.empty() && ahead_.begin()->first <= instruction.address)
      join(marks_, ahead_.extract(ahead_.begin()).mapped());
    operands_.results.clear();
    operands_.sources.clear();
    routine_.add_operands(routine_, instruction, operands_);
    unsigned marks = 0;
    for (const Register name : operands_.sources) marks |= marks_of(name);
    return marks;
  }

  void leave(const Instruction& instruction, unsigned result) {
    for (const Register name : operands_.results) {
      std::uint8_t& marks = marks_of(name);
      marks = static_cast<std::uint8_t>(instruction.is_conditional ? marks | result : result);
    }
    if (instruction.control == Control::jump && instruction.target > instruction.address)
      join(ahead_[instruction.target], marks_);
  }

 private:
  using ByRegister = std::vector<std::uint8_t>;
  static constexpr Register machine_registers = 1024;  // PTX's have any number.

  std::uint8_t& marks_of(Register name) {
    const std::size_t index =
        name < machine_registers ? name : machine_registers + indexes_.try_emplace(name, indexes_.size()).first->second;
    if (index >= marks_.size()) marks_.resize(index + 1);
    return marks_[index];
  }

  static void join(ByRegister& into, const ByRegister& from) {
    into.resize(std::max(into.size(), from.size()));
    std::transform(from.begin(), from.end(), into.begin(), into.begin(), std::bit_or<>());
  }

  const Routine& routine_;
  Operands operands_;
  ByRegister marks_;
  std::unordered_map<Register, std::size_t> indexes_;
  std::map<std::uint64_t, ByRegister> ahead_;  // By the address that they are carried to.
};

// A retry is a few instructions, or a few hundred where it divides.
constexpr std::ptrdiff_t longest_retry = 2000;

using Position = std::vector<Instruction>::const_iterator;

bool decides_its_loop(const Routine& routine, Position swap) {
  const auto jumps_back = [&](const Instruction& one) {
    return one.control == Control::jump && one.target <= swap->address;
  };
  const auto limit = swap + std::min(longest_retry, routine.instructions.end() - swap);
  const auto end = std::find_if(swap, limit, jumps_back);
  if (end == limit) return false;
  Marks marks(routine);
  marks.arrive(*swap);
  marks.leave(*swap, 1);
  const auto decides = [&](const Instruction& next) {
    const unsigned sources = marks.arrive(next);
    const bool jumps_out = next.control == Control::jump && (next.target > end->address || next.target < end->target);
    const bool leaves = next.control == Control::exit || next.control == Control::leave || jumps_out;
    marks.leave(next, is_load(next.kind) ? 0 : sources);
    return sources != 0 && (leaves || &next == &*end);
  };
  // The test may be at the head of the loop, where the jump back leads.
  auto head = swap;
  while (head != routine.instructions.begin() && head->address > end->target && swap - head < longest_retry) --head;
  return std::any_of(swap + 1, end + 1, decides) || (!end->is_conditional && std::any_of(head, swap, decides));
}

}  // namespace

std::vector<const Instruction*> fp64_round_trips(const Routine& routine) {
  constexpr unsigned from_float = 1;
  constexpr unsigned from_memory = 2;
  std::vector<const Instruction*> found;
  Marks marks(routine);
  for (const Instruction& instruction : routine.instructions) {
    unsigned result = marks.arrive(instruction);
    if (instruction.kind == Kind::narrowing && result == from_float) found.push_back(&instruction);
    if (instruction.kind == Kind::narrowing || instruction.kind == Kind::word_load) result = 0;
    if (instruction.kind == Kind::widening) result = from_float;
    // A double on the stack may have been loaded before.
    const bool is_loaded = instruction.kind == Kind::load || instruction.kind == Kind::compare_and_swap ||
                           instruction.kind == Kind::stack_access || instruction.kind == Kind::spill;
    if (is_loaded) result = from_memory;
    marks.leave(instruction, result);
  }
  return found;
}

void place_hoisted_divisions(Routine& routine) {
  for (auto start = routine.instructions.begin(); start != routine.instructions.end(); ++start) {
    if (start->kind != Kind::division_64 || start->line != 0) continue;
    Marks marks(routine);
    marks.arrive(*start);
    marks.leave(*start, 1);
    for (auto next = start + 1; next != routine.instructions.end() && start->line == 0; ++next) {
      const unsigned sources = marks.arrive(*next);
      // A comparison corrects the quotient, so what follows one uses the division and is no part of it.
      if (sources != 0 && next->text.find("_cmp") != std::string_view::npos) break;
      if (sources != 0) start->line = next->line;
      marks.leave(*next, sources);
    }
  }
}

std::vector<const Instruction*> cas_loops(const Routine& routine) {
  std::vector<const Instruction*> found;
  for (auto one = routine.instructions.begin(); one != routine.instructions.end(); ++one) {
    if (one->kind == Kind::compare_and_swap && decides_its_loop(routine, one)) found.push_back(&*one);
  }
  return found;
}

}  // namespace kstat::device
