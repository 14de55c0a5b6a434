#include "tune/search.hpp"

#include <algorithm>

#include "model/match/matching.hpp"

namespace kstat {
namespace {

using Twins = std::vector<Searched*>;

std::map<KernelKey, Twins> twins_of(std::vector<Searched>& kernels) {
  std::map<KernelKey, Twins> groups;
  for (Searched& searched : kernels) groups[searched.kernel->rule_key()].push_back(&searched);
  return groups;
}

// Kokkos's own kernels are left to Kokkos, and a lambda needs a size for its rule.
bool may_move(const KernelKey& key, const Twins& twins) {
  const auto is_own = [](const Searched* one) { return one->kernel->row->is_kokkos_own(); };
  return !std::all_of(twins.begin(), twins.end(), is_own) && (key.has_size() || !key.is_lambda());
}

struct Judgement {
  bool is_acceptable;
  bool gains;
  Ground ground;
};

constexpr Judgement bad(Ground ground) { return {false, false, ground}; }

// Constant memory costs a copy at each launch, so it may take more registers as long as the occupancy holds.
Judgement judge(const DeviceCode& before, const DeviceCode& after, Mechanism wanted) {
  const auto is_known = [](const DeviceCode& code) { return code.registers && code.stack_bytes && code.occupancy(); };
  if (!is_known(before) || !is_known(after) || before.arch != after.arch) return bad(Ground::not_compared);
  if (after.occupancy() < before.occupancy()) return bad(Ground::costs_occupancy);
  if (after.stack_bytes > before.stack_bytes || (after.spills == true && before.spills != true)) {
    return bad(Ground::costs_stack);
  }
  if (wanted == Mechanism::argument) {
    return after.registers > before.registers ? bad(Ground::costs_registers) : Judgement{true, true, Ground::no_cost};
  }
  if (after.occupancy() > before.occupancy()) return {true, true, Ground::occupancy_with_hazard};
  const bool drops_copy = before.reads.copies_to_stack == true && after.stack_bytes < before.stack_bytes &&
                          after.reads.copies_to_stack != true;
  return {true, drops_copy, drops_copy ? Ground::no_copy_with_hazard : Ground::no_gain};
}

Judgement judge(const Searched& searched, Mechanism wanted) {
  if (wanted == Mechanism::argument && searched.kernel->row->site->hint == Hint::heavy) return bad(Ground::is_hinted);
  const auto before = searched.under.find(searched.kernel->own());
  const auto after = searched.under.find(wanted);
  if (before == searched.under.end() || after == searched.under.end() || before->second.code.empty() ||
      before->second.code.size() != after->second.code.size()) {
    return bad(Ground::not_compared);
  }
  Judgement all{true, false, Ground::no_gain};
  for (std::size_t i = 0; i < before->second.code.size(); ++i) {
    const Judgement one = judge(before->second.code[i], after->second.code[i], wanted);
    if (!one.is_acceptable) return one;
    if (one.gains) all = one;
  }
  return all;
}

void try_as_arguments(const Twins& twins) {
  std::vector<std::pair<Searched*, Judgement>> moving;
  for (Searched* one : twins) {
    if (!one->kernel->is_moved_by(Mechanism::argument)) continue;
    one->harm = one->harm_under(Mechanism::argument);
    moving.emplace_back(one, one->harm != Harm::none ? bad(Ground::unsafe) : judge(*one, Mechanism::argument));
  }
  const bool moves =
      std::all_of(moving.begin(), moving.end(), [](const auto& one) { return one.second.is_acceptable; });
  for (const auto& [one, judgement] : moving) {
    if (moves) one->chosen = Mechanism::argument;
    one->ground = judgement.is_acceptable && !moves ? Ground::held_by_twin : judgement.ground;
  }
}

// The search never takes constant memory, which has a hazard. It only says what --set would gain there, or break.
void weigh_constant_memory(Searched& one) {
  if (one.ground != Ground::no_gain || !one.kernel->is_moved_by(Mechanism::constant)) return;
  const Judgement judgement = judge(one, Mechanism::constant);
  const Harm harm = one.harm_under(Mechanism::constant);
  if (harm == Harm::writes_itself || harm == Harm::collapses || (harm != Harm::none && judgement.gains)) {
    one.ground = Ground::unsafe;
    one.harm = harm;
  } else if (judgement.gains || judgement.ground == Ground::not_compared) {
    one.ground = judgement.ground;
  }
}

// Whether a rule for `wanted` neither harms any of them nor adds a hazard. It marks those that it would harm.
bool is_safe_for_all(const Twins& twins, Mechanism wanted) {
  const auto has_hazard = [&](const Searched* one) {
    return one->kernel->is_moved_by(wanted) && hazards_of(*one->kernel, wanted).any();
  };
  if (std::any_of(twins.begin(), twins.end(), has_hazard)) return false;
  bool is_safe = true;
  for (Searched* one : twins) {
    const Harm harm = one->kernel->is_moved_by(wanted) ? one->harm_under(wanted) : Harm::none;
    if (harm == Harm::none) continue;
    one->harm = harm;
    is_safe = false;
  }
  return is_safe;
}

Ground ground_for_staying(const Searched& one, const Twins& twins) {
  if (one.harm != Harm::none) return Ground::unsafe;
  const auto is_open = [&](Mechanism wanted) { return moves_without_hazard(*one.kernel, wanted); };
  if (std::none_of(gpu_mechanisms.begin(), gpu_mechanisms.end(), is_open)) return Ground::hazard;
  const auto is_harmed = [](const Searched* twin) { return twin->harm != Harm::none; };
  if (std::any_of(twins.begin(), twins.end(), is_harmed)) return Ground::held_by_twin;
  const auto own = one.under.find(one.kernel->own());
  return own != one.under.end() && !own->second.times.empty() ? Ground::no_gain : Ground::not_run;
}

// Of the twins that ran, with a rule for `wanted`. Empty if one of them was not timed that way.
Times total_times(const Twins& twins, Mechanism wanted) {
  Times total;
  for (const Searched* one : twins) {
    const auto ran = [](const auto& trial) { return !trial.second.times.empty(); };
    if (std::none_of(one->under.begin(), one->under.end(), ran)) continue;
    const auto trial = one->under.find(one->kernel->is_moved_by(wanted) ? wanted : one->kernel->own());
    if (trial == one->under.end() || !ran(*trial)) return {};
    const Times& times = trial->second.times;
    total.resize(times.size());
    std::transform(times.begin(), times.end(), total.begin(), total.begin(), std::plus<>());
  }
  return total;
}

void mark_those_without_choice(std::vector<Searched>& kernels) {
  for (Searched& one : kernels) {
    const auto moves = [&](Mechanism wanted) { return one.kernel->is_moved_by(wanted); };
    if (std::none_of(gpu_mechanisms.begin(), gpu_mechanisms.end(), moves)) one.ground = Ground::no_choice;
  }
}

void fill(Trial& trial, const KernelRow& row, const TrialBuild& build, bool one_arch) {
  trial.row = &row;
  trial.code.clear();
  trial.uncounted_code.clear();
  for (const DeviceCode& code : device_code_of(build.side->profile, row.kernel->site)) {
    // PTX beside machine code has no resources.
    const bool counts = code.shared_bytes && (!one_arch || &code == row.code);
    (counts ? trial.code : trial.uncounted_code).push_back(code);
  }
  if (const auto times = build.times.find(*row.kernel->site); times != build.times.end()) trial.times = times->second;
}

}  // namespace

std::vector<DeviceCode> Trial::all_code() const {
  std::vector<DeviceCode> all = code;
  all.insert(all.end(), uncounted_code.begin(), uncounted_code.end());
  return all;
}

Harm Searched::harm_under(Mechanism wanted) const {
  CodeUnder all;
  for (const auto& [mechanism, trial] : under) all[mechanism] = trial.all_code();
  return harm_in_trials(*kernel, all, wanted);
}

std::vector<Searched> gather_trials(const std::vector<Tunable>& kernels, const std::vector<TrialBuild>& builds,
                                    bool one_arch) {
  std::vector<Searched> all;
  std::map<const KernelRow*, std::size_t> places;
  for (const Tunable& kernel : kernels) {
    places.emplace(kernel.row, all.size());
    all.push_back({&kernel});
  }
  for (const TrialBuild& build : builds) {
    const auto add = [&](const KernelRow* first, const KernelRow& row) {
      const auto place = places.find(first);
      if (place == places.end() || row.placement.evidence != Evidence::exact) return;
      // A kernel that could not follow this build has its own mechanism here, as in the build for that one.
      const Mechanism mechanism = row.placement.mechanism;
      if (mechanism != build.mechanism && build.mechanism != Mechanism::unknown) return;
      fill(all[place->second].under[mechanism], row, build, one_arch);
    };
    if (&build == &builds.front()) {
      for (const KernelRow& row : build.side->rows) add(&row, row);
      continue;
    }
    for (const auto& [before, after, is_doubtful, is_renamed] :
         match_kernels(*builds.front().side, *build.side, Sources::same)) {
      if (before != nullptr && after != nullptr && !is_doubtful) add(before, *after);
    }
  }
  return all;
}

void choose_by_resources(std::vector<Searched>& kernels) {
  for (const auto& [key, twins] : twins_of(kernels)) {
    if (!may_move(key, twins)) continue;
    try_as_arguments(twins);
    for (Searched* one : twins) weigh_constant_memory(*one);
  }
  mark_those_without_choice(kernels);
}

void choose_by_times(std::vector<Searched>& kernels) {
  for (const auto& [key, twins] : twins_of(kernels)) {
    const Times own = total_times(twins, Mechanism::unknown);
    std::map<Mechanism, Times> others;
    for (const Mechanism mechanism : gpu_mechanisms) {
      if (is_safe_for_all(twins, mechanism)) others[mechanism] = total_times(twins, mechanism);
    }
    const Mechanism best = may_move(key, twins) ? choose_by_time(own, others) : Mechanism::unknown;
    for (Searched* one : twins) {
      one->ground = ground_for_staying(*one, twins);
      if (best == Mechanism::unknown || !one->kernel->is_moved_by(best)) continue;
      one->chosen = best;
      const bool gains = is_faster(total_times({one}, best), total_times({one}, Mechanism::unknown));
      one->ground = gains ? Ground::faster : Ground::with_twin;
    }
  }
  mark_those_without_choice(kernels);
}

Tuning safe_trial(std::vector<Searched> kernels, Mechanism wanted, const std::vector<Tunable>& all) {
  std::vector<Wish> wishes;
  for (const auto& [key, twins] : twins_of(kernels)) {
    if (!may_move(key, twins) || !is_safe_for_all(twins, wanted)) continue;
    for (const Searched* one : twins) {
      if (one->kernel->is_moved_by(wanted)) wishes.push_back({one->kernel, wanted});
    }
  }
  return tuning_for(wishes, all);
}

void keep_evidence(const std::vector<Searched>& searched, std::vector<Tunable>& kernels) {
  for (std::size_t i = 0; i < kernels.size(); ++i) {
    Tunable& kernel = kernels[i];
    for (const Mechanism wanted : gpu_mechanisms) {
      if (kernel.is_moved_by(wanted)) kernel.tried[wanted] = searched[i].harm_under(wanted);
    }
    const auto own = searched[i].under.find(kernel.own());
    if (own != searched[i].under.end() && registers_limit_block(*kernel.row->site))
      kernel.blocks = largest_blocks(own->second.all_code());
  }
}

std::vector<Wish> wishes_of(const std::vector<Searched>& kernels) {
  std::vector<Wish> wishes;
  for (const Searched& one : kernels) {
    if (one.chosen != Mechanism::unknown) wishes.push_back({one.kernel, one.chosen});
  }
  return wishes;
}

}  // namespace kstat
