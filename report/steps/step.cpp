#include "steps/step.hpp"

#include <algorithm>

#include "steps/locked_step.hpp"
#include "steps/rank_step.hpp"

namespace kstat {
namespace {

void add_to(std::optional<double>& sum, std::optional<double> more) {
  if (more) sum = sum.value_or(0) + *more;
}

// The three `add` functions leave sums over the ranks in place of means.
void add(PerStep& sum, const PerStep& more) {
  sum.mean += more.mean;
  sum.range = sum.range && more.range ? std::optional(sum.range->widened(*more.range)) : std::nullopt;
  sum.varies = sum.varies || more.varies;
  sum.lowest_rank = std::min(sum.lowest_rank, more.lowest_rank);
  sum.highest_rank = std::max(sum.highest_rank, more.highest_rank);
  sum.usual = sum.usual && more.usual ? std::optional(*sum.usual + *more.usual) : std::nullopt;
  sum.by_step.add(more.by_step);
}

void add(StepLine& sum, const StepLine& more) {
  const double launches = sum.count.mean + more.count.mean;
  if (more.count.mean != 0) {
    sum.mean_iterations = (sum.mean_iterations * sum.count.mean + more.mean_iterations * more.count.mean) / launches;
    const bool is_known = sum.iterations && more.iterations;
    sum.iterations = sum.count.mean == 0 ? more.iterations
                     : is_known          ? std::optional(sum.iterations->widened(*more.iterations))
                                         : std::nullopt;
  }
  add(sum.count, more.count);
  add_to(sum.bytes, more.bytes);
  add_to(sum.nanoseconds, more.nanoseconds);
  sum.idle += more.idle;
  sum.in_set_up += more.in_set_up;
  if (more.instances.size() > sum.instances.size()) sum.instances = more.instances;
  sum.on_gpu = std::max(sum.on_gpu, more.on_gpu);
  sum.is_transfer = sum.is_transfer || more.is_transfer;
  sum.lacks_bytes = sum.lacks_bytes || more.lacks_bytes;
  sum.has_others = sum.has_others || more.has_others;
}

void add(Step& sum, const Step& more) {
  sum.ranks += more.ranks;
  sum.steps = sum.steps.widened(more.steps);
  sum.has_set_up = sum.has_set_up || more.has_set_up;
  sum.has_threads = sum.has_threads || more.has_threads;
  sum.counts_threads = sum.counts_threads && more.counts_threads;
  sum.lacks_threads = sum.lacks_threads || more.lacks_threads;
  sum.lacks_regions = sum.lacks_regions || more.lacks_regions;
  sum.time.add(more.time);
  for (const auto& [name, count] : more.in_run) sum.in_run[name] += count;
  sum.longest_run = std::max(sum.longest_run, more.longest_run);
  sum.constant_instances = std::max(sum.constant_instances, more.constant_instances);
  for (const OperationKind kind : operation_kinds) {
    KindTotal& total = sum.totals.of(kind);
    total.is_counted = total.is_counted && more.total(kind).is_counted;
    add(total.count, more.total(kind).count);
    total.of_kokkos += more.total(kind).of_kokkos;
    total.bytes += more.total(kind).bytes;
    total.between.add(more.total(kind).between);
    total.in_set_up += more.total(kind).in_set_up;
  }
}

class Ranks {
 public:
  void add_rank(Step rank) {
    for (const StepLine& line : rank.lines) {
      auto& [sum, ranks_with_it] = lines_.try_emplace(line.key(), line, 0).first->second;
      if (++ranks_with_it > 1) add(sum, line);
    }
    rank.lines.clear();
    if (sum_.ranks != 0) return add(sum_, rank);
    sum_ = std::move(rank);
  }

  Step mean() && {
    const auto ranks = static_cast<double>(sum_.ranks);
    for (KindTotal& total : sum_.totals) {
      for (double* value : {&total.count.mean, &total.of_kokkos, &total.bytes, &total.in_set_up}) *value /= ranks;
      total.between = total.between.over(ranks);
      if (total.count.usual) *total.count.usual /= ranks;
    }
    for (auto& [key, found] : lines_) {
      auto& [line, ranks_with_it] = found;
      if (ranks_with_it < sum_.ranks) add(line.count, {0, CountRange{}});
      if (line.lacks_bytes) {
        line.bytes.reset();
        sum_.totals.of(line.kind).lacks_bytes = true;
      }
      for (double* value : {&line.count.mean, &line.idle, &line.in_set_up}) *value /= ranks;
      for (std::optional<double>* value : {&line.bytes, &line.nanoseconds, &line.count.usual}) {
        if (*value) **value /= ranks;
      }
      line.count.by_step.forget_from(sum_.steps.least);
      (line.count.mean != 0 ? sum_.lines : sum_.set_up).push_back(std::move(line));
    }
    const auto order = [](const StepLine& line) {
      return std::tuple(line.kind, line.origin, -line.count.mean, -line.bytes.value_or(0), std::string_view(line.name),
                        line.row != nullptr ? line.row->id : 0);
    };
    for (std::vector<StepLine>* lines : {&sum_.lines, &sum_.set_up})
      std::stable_sort(lines->begin(), lines->end(),
                       [&](const StepLine& a, const StepLine& b) { return order(a) < order(b); });
    return std::move(sum_);
  }

 private:
  Step sum_;
  std::map<StepLine::Key, std::pair<StepLine, std::uint64_t>> lines_;
};

// Returns whether a step had any.
bool remove_hidden_transfers(Shares& shares, const Run& run) {
  const auto is_kept = [&](const Share& share) {
    return share.kind != OperationKind::copy || !is_hidden_transfer(run.operations[share.item]);
  };
  const auto hidden = std::stable_partition(shares.shares.begin(), shares.shares.end(), is_kept);
  const bool had_any = std::any_of(hidden, shares.shares.end(), [](const Share& share) { return share.stretch != 0; });
  shares.shares.erase(hidden, shares.shares.end());
  for (Stretch& stretch : shares.stretches) stretch.has_totals = stretch.has_totals && !had_any;
  return had_any;
}

}  // namespace

std::optional<Step> step_in(const Side& side, const StepChoice& choice) {
  if (side.lock != nullptr) return step_in_lock(*side.lock, choice);
  std::map<std::string_view, RowsById> rows;
  bool is_on_host = true;
  for (const KernelRow& row : side.rows) {
    if (!row.totals.launches || row.never_ran()) continue;
    rows[row.program][row.id] = &row;
    is_on_host = is_on_host && backend_of_space(row.kernel->exec_space) <= Backend::host;
  }
  Ranks ranks;
  std::uint64_t with = 0;
  std::uint64_t without = 0;
  bool ignored_transfers = false;
  for (const auto& [id, run] : side.profile.runs) {
    if (run.is_scan()) continue;
    Shares shares = shares_of(run, choice);
    if (choice.ignores_hidden_transfers && remove_hidden_transfers(shares, run)) ignored_transfers = true;
    ++(shares.steps() != 0 ? with : without);
    if (shares.steps() != 0) ranks.add_rank(rank_step(run, shares, rows[run.program], choice));
  }
  if (with == 0) return std::nullopt;
  Step step = std::move(ranks).mean();
  step.choice = choice;
  step.ranks_without = without;
  step.is_on_host = is_on_host;
  if (is_on_host) step.sight = transfer_sight(side.profile);
  step.ignored_transfers = ignored_transfers;
  step.has_graphs = side.profile.has_graphs();
  for (StepLine& line : step.lines) line.on_gpu = is_on_host ? line.on_gpu : OnGpu::same;
  return step;
}

}  // namespace kstat
