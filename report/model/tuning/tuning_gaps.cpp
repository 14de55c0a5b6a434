#include "model/tuning/tuning_gaps.hpp"

#include <kstat/record.h>

#include <algorithm>
#include <map>

#include "classify/type_name.hpp"
#include "classify/type_text.hpp"
#include "model/tuning/tuned_kernel.hpp"
#include "model/tuning/tuning_rule.hpp"

namespace kstat {
namespace {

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
std::map<std::string, WrittenRule> written_rules(const std::map<std::string, std::uint64_t>& notes) {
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

void look_for_stores(const KernelRow& row, const std::vector<DeviceCode>& code, TuningFaults& faults) {
  if (row.site->untuned_mechanism != Mechanism::argument && row.site->mechanism != Mechanism::constant) return;
  const std::uint64_t functor_size = row.site->functor_size.value_or(ReadSpan::to_the_end);
  const bool has_members = row.site->has_trait(KSTAT_TRAIT_EMPTY) == false;
  for (const DeviceCode& one : code) {
    if (one.reads.writes == Writing::yes) faults.self_writing.insert(row.name);
    if (has_members && one.reads.are_known() && !one.reads.touch_before(functor_size))
      faults.collapsed.insert(row.name);
  }
}

}  // namespace

TuningFaults faults_of_tuning(const Profile& profile, const std::vector<KernelRow>& rows,
                              const std::map<std::string, std::uint64_t>& notes) {
  TuningFaults faults;
  std::map<std::string, WrittenRule> rules = written_rules(notes);
  const std::vector<DeviceCode> no_code;
  for (const KernelRow& row : rows) {
    if (row.site == nullptr || row.site->untuned_mechanism == Mechanism::unknown) continue;
    if (row.has_partner == false && !row.is_of_target) continue;
    const auto found = row.kernel->site ? profile.device_code.find(*row.kernel->site) : profile.device_code.end();
    const std::vector<DeviceCode>& code = found != profile.device_code.end() ? found->second : no_code;
    look_for_stores(row, code, faults);
    Namesakes* const namesakes = namesakes_of(*row.site, rules);
    if (namesakes == nullptr) continue;
    namesakes->moved.emplace(lambda_numbers(parse_type(row.site->linkage.functor_type)), row.name);
    if (registers_limit_block(*row.site) && has_smaller_block(largest_blocks(code), namesakes->blocks)) {
      faults.with_smaller_block.insert(row.name);
    }
  }
  for (const auto& [text, written] : rules) {
    for (const auto& [hash, namesakes] : written.by_hash) {
      if (namesakes.moved.size() <= namesakes.intended) continue;
      for (const auto& [numbers, name] : namesakes.moved) faults.strangers.insert(name);
    }
  }
  return faults;
}

}  // namespace kstat
