#include "read/device/counts/counts.hpp"

#include <algorithm>
#include <array>

#include "read/device/counts/dependence.hpp"

namespace kstat::device {
namespace {

constexpr std::size_t kinds = static_cast<std::size_t>(Kind::division_64) + 1;

// How many instructions there are of each kind, and of those that only their operands tell apart.
struct Tally {
  std::array<std::uint32_t, kinds> of_kind{};
  std::uint32_t round_trips = 0;
  std::uint32_t cas_loops = 0;
  std::optional<std::uint32_t> live_registers;

  std::uint32_t operator[](Kind kind) const { return of_kind.at(static_cast<std::size_t>(kind)); }

  CodeCounts counts(bool marks_spills) const {
    CodeCounts counts;
    for (const std::uint32_t count : of_kind) counts.instructions += count;
    counts.instructions -= (*this)[Kind::declaration];
    counts.stack_accesses = (*this)[Kind::stack_access] + (*this)[Kind::spill];
    if (marks_spills) counts.spill_accesses = (*this)[Kind::spill];
    counts.fp64_ops = (*this)[Kind::fp64] + (*this)[Kind::widening] + (*this)[Kind::narrowing];
    counts.fp64_round_trips = round_trips;
    counts.cas_loops = cas_loops;
    counts.int64_divisions = (*this)[Kind::division_64];
    return counts;
  }
};

class Tallies {
 public:
  void add(const Reached& reached, const std::map<std::uint64_t, std::uint32_t>& live_registers) {
    const Routine& routine = *reached.routine;
    std::uint32_t line = 0;
    Tally* tally = &by_line_[reached.caller];
    const auto tally_of = [&](const Instruction& instruction) -> Tally& {
      if (instruction.line != line) tally = &by_line_[(line = instruction.line) != 0 ? line : reached.caller];
      return *tally;
    };
    unsigned seen = 0;
    const auto bit = [](Kind kind) { return 1U << static_cast<unsigned>(kind); };
    for (const Instruction& instruction : routine.instructions) {
      ++tally_of(instruction).of_kind[static_cast<std::size_t>(instruction.kind)];
      seen |= bit(instruction.kind);
    }
    if ((seen & bit(Kind::widening)) != 0 && (seen & bit(Kind::narrowing)) != 0) {
      for (const Instruction* narrowing : fp64_round_trips(routine)) ++tally_of(*narrowing).round_trips;
    }
    if ((seen & bit(Kind::compare_and_swap)) != 0) {
      for (const Instruction* swap : cas_loops(routine)) ++tally_of(*swap).cas_loops;
    }
    if (live_registers.empty()) return;
    for (const Instruction& instruction : routine.instructions) {
      const auto live = live_registers.find(instruction.address);
      std::optional<std::uint32_t>& most = tally_of(instruction).live_registers;
      if (live != live_registers.end()) most = std::max(most.value_or(0), live->second);
    }
  }

  const std::map<std::uint32_t, Tally>& by_line() const { return by_line_; }

 private:
  std::map<std::uint32_t, Tally> by_line_;
};

}  // namespace

std::vector<Reached> reached_from(const Routine& kernel,
                                  const std::function<const Routine*(const Instruction&)>& callee_of) {
  std::vector<Reached> all{{&kernel}};
  for (std::size_t next = 0; next < all.size(); ++next) {
    const Reached caller = all[next];
    for (const Instruction& instruction : caller.routine->instructions) {
      const Routine* const callee = instruction.control == Control::call ? callee_of(instruction) : nullptr;
      const auto is_callee = [&](const Reached& known) { return known.routine == callee; };
      if (callee != nullptr && std::none_of(all.begin(), all.end(), is_callee))
        all.push_back({callee, instruction.line != 0 ? instruction.line : caller.caller});
    }
  }
  return all;
}

void add_counts(const std::vector<Reached>& routines, const dwarf::LineTable& lines, DeviceCode& code,
                const std::map<std::uint64_t, std::uint32_t>& live_registers) {
  Tallies tallies;
  bool marks_spills = true;
  for (const Reached& reached : routines) {
    tallies.add(reached, live_registers);
    marks_spills = marks_spills && reached.routine->marks_spills;
  }
  CodeCounts& total = code.counts.emplace();
  code.lines.clear();
  for (const auto& [line, tally] : tallies.by_line()) {
    const CodeCounts counts = tally.counts(marks_spills || code.spills == false);
    total.add(counts);
    if (lines.is_there() && counts.instructions != 0) code.lines.push_back({lines[line], counts, tally.live_registers});
  }
  std::sort(code.lines.begin(), code.lines.end());
}

void add_lines(const dwarf::LineTable& lines, Routine& routine) {
  if (!lines.is_there()) return;
  std::map<std::uint64_t, std::uint32_t> callers;  // By the function's address.
  std::uint32_t caller = 0;
  for (Instruction& instruction : routine.instructions) {
    if (const auto called = callers.find(instruction.address); called != callers.end()) caller = called->second;
    instruction.line = lines.index_at(instruction.address);
    if (instruction.line == 0) instruction.line = caller;
    if (instruction.control == Control::call) callers.emplace(instruction.target, instruction.line);
  }
}

}  // namespace kstat::device
