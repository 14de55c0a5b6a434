#include "read/device/reads/machine.hpp"

namespace kstat::device {
namespace {

// A kernel that needs more counts as not understood. No real kernel was seen to need a hundredth of it.
constexpr std::size_t most_relations = 20'000'000;

}  // namespace

Value Machine::read(Register name, std::uint64_t guard) {
  const RegisterState& now = contents(blocks_.size() - 1, name);
  return guard != 0 && now.guard == guard ? now.under_guard : now.value;
}

void Machine::end_instruction(std::uint64_t guard) {
  for (const auto& [name, value] : written_) {
    blocks_.back().at_end[name] =
        guard == 0 ? RegisterState{value} : RegisterState{flow_.either(read(name), value), guard, value};
  }
  written_.clear();
}

void Machine::begin_function(Label name) {
  begin_block(blocks_.size() == 1);
  blocks_.back().function = name;
  labels_[name] = blocks_.size() - 1;
}

void Machine::label(Label name) {
  begin_block(true);
  labels_[name] = blocks_.size() - 1;
}

void Machine::jump(Label target) { jumps_.emplace_back(begin_block(true), target); }
void Machine::jump_anywhere() { wild_jumps_[blocks_.back().function].push_back(begin_block(true)); }
void Machine::leave_function() { exits_[blocks_.back().function].push_back(begin_block(true)); }

void Machine::call(Label function) {
  jumps_.emplace_back(begin_block(false), function);
  returns_to_.emplace_back(blocks_.size() - 1, function);
}

// Returns the block that it ends.
std::size_t Machine::begin_block(bool falls_through) {
  const std::size_t ended = blocks_.size() - 1;
  Block& block = blocks_.emplace_back();
  block.function = blocks_[ended].function;
  if (falls_through) block.before.push_back(ended);
  return ended;
}

Machine::RegisterState& Machine::contents(std::size_t block, Register name) {
  const auto [known, is_new] = blocks_[block].at_end.try_emplace(name, RegisterState{zero});
  if (is_new) inherited_.push_back({block, name, known->second.value = flow_.fresh()});
  return known->second;
}

bool Machine::link_blocks() {
  for (const auto& [from, target] : jumps_) {
    const auto found = labels_.find(target);
    if (found == labels_.end()) return false;
    blocks_[found->second].before.push_back(from);
  }
  std::size_t links = 0;
  const auto link = [&](Block& block, const std::vector<std::size_t>& from) {
    if ((links += from.size()) < most_relations) block.before.insert(block.before.end(), from.begin(), from.end());
  };
  for (const auto& [block, function] : returns_to_) link(blocks_[block], exits_[function]);
  // A jump through a table may reach any label of its function, and any block that has no other way in.
  for (const auto& [name, block] : labels_) link(blocks_[block], wild_jumps_[blocks_[block].function]);
  for (Block& block : blocks_) {
    if (block.before.empty() && &block != blocks_.data()) link(block, wild_jumps_[block.function]);
  }
  return links < most_relations;
}

bool Machine::finish() {
  if (!link_blocks()) return false;
  // Unreachable blocks are left out, since they would bring unknown values to the code after them.
  std::vector<std::vector<std::size_t>> after(blocks_.size());
  for (std::size_t i = 0; i < blocks_.size(); ++i) {
    for (const std::size_t before : blocks_[i].before) after[before].push_back(i);
  }
  std::vector<bool> is_reached(blocks_.size());
  for (std::vector<std::size_t> pending{0}; !pending.empty();) {
    const std::size_t block = pending.back();
    pending.pop_back();
    if (is_reached[block]) continue;
    is_reached[block] = true;
    pending.insert(pending.end(), after[block].begin(), after[block].end());
  }
  while (!inherited_.empty() && flow_.relations().size() < most_relations) {
    const Inherited next = inherited_.back();
    inherited_.pop_back();
    for (const std::size_t before : blocks_[next.block].before) {
      if (is_reached[before]) flow_.move(next.value, contents(before, next.name).value);
    }
  }
  return inherited_.empty();
}

}  // namespace kstat::device
