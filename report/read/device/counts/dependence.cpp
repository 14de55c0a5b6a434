#include "read/device/counts/dependence.hpp"

#include <algorithm>
#include <unordered_map>

namespace kstat::device {
namespace {

// For each register, the bits of the marked values that its own may be calculated from. The caller goes through the
// instructions in order. What a forward jump skips may or may not have run, and a jump back is not followed.
class Marks {
 public:
  // Returns the marks of its sources.
  unsigned arrive(const Instruction& instruction, const Operands& operands) {
    if (const auto joining = ahead_.extract(instruction.address)) join(marks_, joining.mapped());
    unsigned marks = 0;
    for (const Register name : operands.sources) {
      if (const auto found = marks_.find(name); found != marks_.end()) marks |= found->second;
    }
    return marks;
  }

  void leave(const Instruction& instruction, const Operands& operands, unsigned result) {
    for (const Register name : operands.results) {
      if (!instruction.is_conditional) marks_.erase(name);
      if (result != 0) marks_[name] |= result;
    }
    if (instruction.control == Control::jump && instruction.target > instruction.address)
      join(ahead_[instruction.target], marks_);
  }

 private:
  using ByRegister = std::unordered_map<Register, unsigned>;

  static void join(ByRegister& into, const ByRegister& from) {
    for (const auto& [name, marks] : from) into[name] |= marks;
  }

  ByRegister marks_;
  std::unordered_map<std::uint64_t, ByRegister> ahead_;  // By the address that they are carried to.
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
  Marks marks;
  marks.leave(*swap, routine.operands_of(routine, *swap), 1);
  for (auto next = swap + 1; next <= end; ++next) {
    const Operands operands = routine.operands_of(routine, *next);
    const unsigned sources = marks.arrive(*next, operands);
    const bool leaves = next->control == Control::exit || next->control == Control::leave ||
                        (next->control == Control::jump && next->target > end->address);
    if (sources != 0 && (leaves || next == end)) return true;
    marks.leave(*next, operands, next->kind == Kind::load ? 0 : sources);
  }
  return false;
}

}  // namespace

std::vector<const Instruction*> fp64_round_trips(const Routine& routine) {
  constexpr unsigned from_float = 1;
  constexpr unsigned from_memory = 2;
  std::vector<const Instruction*> found;
  Marks marks;
  for (const Instruction& instruction : routine.instructions) {
    const Operands operands = routine.operands_of(routine, instruction);
    unsigned result = marks.arrive(instruction, operands);
    if (instruction.kind == Kind::narrowing && result == from_float) found.push_back(&instruction);
    if (instruction.kind == Kind::narrowing) result = 0;
    if (instruction.kind == Kind::widening) result = from_float;
    // A double on the stack may have been loaded before.
    const bool is_loaded = instruction.kind == Kind::load || instruction.kind == Kind::compare_and_swap ||
                           instruction.kind == Kind::stack_access || instruction.kind == Kind::spill;
    if (is_loaded) result = from_memory;
    marks.leave(instruction, operands, result);
  }
  return found;
}

std::vector<const Instruction*> cas_loops(const Routine& routine) {
  std::vector<const Instruction*> found;
  for (auto one = routine.instructions.begin(); one != routine.instructions.end(); ++one) {
    if (one->kind == Kind::compare_and_swap && decides_its_loop(routine, one)) found.push_back(&*one);
  }
  return found;
}

}  // namespace kstat::device
