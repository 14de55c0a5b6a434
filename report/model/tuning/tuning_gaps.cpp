#include "model/tuning/tuning_gaps.hpp"

#include <kstat/record.h>

#include <algorithm>
#include <map>
#include <set>

#include "classify/type_name.hpp"
#include "classify/type_text.hpp"
#include "model/gaps/kinds.hpp"
#include "model/tuning/tuned_kernel.hpp"
#include "model/tuning/tuning_rule.hpp"

namespace kstat {
namespace {

using Notes = std::map<std::string, std::uint64_t>;  // The greatest value of each in any run.

// The kernels of one name that a rule was written for, and those that it now moves. Lambdas of one function differ only
// in their numbers, so they are counted.
struct Namesakes {
  std::uint64_t intended = 0;
  Blocks blocks = {};  // The least among them.
  std::map<std::vector<std::uint64_t>, std::string> moved = {};
};

struct WrittenRule {
  TuningRule rule;
  std::map<std::string, Namesakes> by_hash = {};
};

// By their text. A rule that names no kernels, as one written by hand, is not among them.
std::map<std::string, WrittenRule> written_rules(const Notes& notes) {
  const std::string_view prefix = note::tuned_kernel;
  std::map<std::string, WrittenRule> rules;
  for (const auto& [name, count] : notes) {
    if (!starts_with(name, prefix)) continue;
    const std::size_t comma = name.find(',');
    const std::string text = name.substr(comma + 1);
    const std::optional<TuningRule> rule = parse_rule(text);
    if (!rule) continue;
    const TunedKernel kernel = parse_tuned_kernel(std::string_view(name).substr(prefix.size(), comma - prefix.size()));
    Namesakes& namesakes = rules.try_emplace(text, WrittenRule{*rule}).first->second.by_hash[kernel.name_hash];
    namesakes.intended += count;
    for (const auto& [arch, threads] : kernel.blocks) {
      std::uint64_t& least = namesakes.blocks.try_emplace(arch, threads).first->second;
      least = std::min(least, threads);
    }
  }
  return rules;
}

// Null if no such rule moved it. Of several that fit, one that was written for it counts.
Namesakes* namesakes_of(const Site& site, std::map<std::string, WrittenRule>& rules) {
  if (rules.empty()) return nullptr;
  const std::optional<KernelKey> key = key_of(site);
  const std::string hash = name_hash_of(site);
  if (!key || hash.empty()) return nullptr;
  Namesakes* found = nullptr;
  for (auto& [text, written] : rules) {
    if (written.rule.mechanism != site.mechanism || !written.rule.key.fits(*key)) continue;
    if (found == nullptr || found->intended == 0) found = &written.by_hash[hash];
  }
  return found;
}

void look_for_stores(const KernelRow& row, const std::vector<DeviceCode>& code, Gaps& gaps) {
  if (row.site->untuned_mechanism != Mechanism::argument && row.site->mechanism != Mechanism::constant) return;
  const std::uint64_t functor_size = row.site->functor_size.value_or(ReadSpan::to_the_end);
  const bool has_members = row.site->has_trait(KSTAT_TRAIT_EMPTY) == false;
  for (const DeviceCode& one : code) {
    if (one.reads.writes == Writing::yes) gaps.add(gap::tuned_self_writer, row.name);
    if (has_members && one.reads.are_known() && !one.reads.touch_before(functor_size))
      gaps.add(gap::tuned_collapsed, row.name);
  }
}

// With --target, a kernel of the run that found no partner says nothing of the target's build.
bool is_of_build(const KernelRow& row) { return row.site != nullptr && (row.has_partner != false || row.is_of_target); }

// Kernels that the header moved and should not have.
void add_bad_moves(const Side& side, const Notes& notes, Gaps& gaps) {
  std::map<std::string, WrittenRule> rules = written_rules(notes);
  for (const KernelRow& row : side.rows) {
    if (!is_of_build(row) || row.site->untuned_mechanism == Mechanism::unknown) continue;
    const std::vector<DeviceCode>& code = device_code_of(side.profile, row.kernel->site);
    look_for_stores(row, code, gaps);
    Namesakes* const namesakes = namesakes_of(*row.site, rules);
    if (namesakes == nullptr) continue;
    namesakes->moved.emplace(lambda_numbers(parse_type(row.site->linkage.functor_type)), row.name);
    if (registers_limit_block(*row.site) && has_smaller_block(*row.site, largest_blocks(code), namesakes->blocks)) {
      gaps.add(gap::tuned_smaller_block, row.name);
    }
  }
  std::set<std::string> strangers;
  for (const auto& [text, written] : rules) {
    for (const auto& [hash, namesakes] : written.by_hash) {
      if (namesakes.moved.size() <= namesakes.intended) continue;
      for (const auto& [numbers, name] : namesakes.moved) strangers.insert(name);
    }
  }
  gaps.add({.kind = &gap::tuned_stranger, .names = {strangers.begin(), strangers.end()}});
}

}  // namespace

Gaps tuning_gaps(const Side& side) {
  Notes notes;
  for (const auto& [id, run] : side.profile.runs) {
    for (const auto& [name, value] : run.notes) notes[name] = std::max(notes[name], value);
  }
  Gaps gaps;
  add_bad_moves(side, notes, gaps);
  gaps.add(gap::mixed_tuning, side.profile.greatest_note(note::differently_tuned_files));
  gaps.add(gap::split_tuning, side.profile.greatest_note(note::split_kernels));
  for (const auto& [name, fate] : notes) {
    const std::string_view prefix = note::tuning_rule;
    if (!starts_with(name, prefix)) continue;
    const std::string rule = "KSTAT_RULE(" + name.substr(prefix.size()) + ')';
    if (fate == static_cast<std::uint64_t>(RuleFate::fits_nothing)) gaps.add(gap::unused_tuning_rule, rule);
    if (fate == static_cast<std::uint64_t>(RuleFate::ignored)) gaps.add(gap::ignored_tuning_rule, rule);
  }
  for (const KernelRow& row : side.rows) {
    if (!is_of_build(row)) continue;
    if (row.site->has_flag(KSTAT_FLAG_TUNING_IDLE)) gaps.add(gap::idle_tuning);
    if (row.site->has_flag(KSTAT_FLAG_TUNING) && notes.count(note::tuned_files) == 0) gaps.add(gap::unread_tuning);
  }
  return gaps;
}

}  // namespace kstat
