#include "steps/rank_step.hpp"

#include <algorithm>

#include "steps/instances.hpp"

namespace kstat {
namespace {

constexpr std::size_t fewest_numbered = 3;

double ratio(std::uint64_t part, std::uint64_t whole) { return static_cast<double>(part) / static_cast<double>(whole); }

// The shares that make one line.
struct LineShares {
  StepLine line;
  std::vector<const Share*> shares;
  std::uint64_t in_steps = 0;
  bool is_set_up = false;
};

// Whether some step has it, and the step before has not.
bool ever_resumes(const PerStep& count) {
  const std::vector<EntryCounts::Streak> streaks = count.by_step.streaks();
  const auto is_none = [](const EntryCounts::Streak& streak) { return streak.count == 0; };
  return !std::is_partitioned(streaks.rbegin(), streaks.rend(), is_none);
}

class RankStep {
 public:
  RankStep(const Run& run, const Shares& shares, const RowsById& rows, const StepChoice& choice)
      : run_(run), shares_(shares), rows_(rows), choice_(choice), steps_(shares.steps()) {
    for (const Stretch& stretch : shares.stretches) first_steps_.push_back(first_steps_.back() + stretch.steps);
  }

  Step step() {
    std::vector<LineShares> bundles = bundled({});
    bundles = bundled(numbered_names(bundles));
    Step step;
    step.ranks = 1;
    step.steps = {steps_, steps_};
    for (const Stretch& stretch : shares_.stretches) step.stretches.push_back(stretch.steps);
    step.counts_threads = shares_.counts_threads;
    step.lacks_threads = shares_.lacks_threads;
    step.time = run_.counts_operations() ? shares_.time : StepTime{};
    step.has_set_up = shares_.has_first_entry;
    step.lacks_regions = shares_.lacks_steps || run_.notes.count(note::regions_past_limit) != 0;
    const auto is_of_others = [](const Share& share) { return share.is_of_others; };
    step.has_threads = run_.notes.count(note::working_threads) != 0 ||
                       std::any_of(shares_.shares.begin(), shares_.shares.end(), is_of_others);
    for (const OperationKind kind : operation_kinds) {
      step.totals.of(kind) = total_of(kind, bundles);
      step.totals.of(kind).between =
          shares_.between.of(kind).over(static_cast<double>(steps_ + (step.has_set_up ? 1 : 0)));
    }
    for (std::size_t i = 0; i < run_.counts.size(); ++i)
      add_to_run(step, {OperationKind::launch, i}, run_.counts[i].launches);
    for (std::size_t i = 0; i < run_.operations.size(); ++i)
      add_to_run(step, {run_.operations[i].kind, i}, run_.operations[i].count);
    std::set<std::uint32_t> constant_instances;
    for (LineShares& bundle : bundles) {
      const StepLine& line = step.lines.emplace_back(line_of(bundle, step));
      KindTotal& total = step.totals.of(line.kind);
      total.of_kokkos += line.origin == Author::kokkos ? line.count.mean : 0;
      total.bytes += line.bytes.value_or(0);
      total.in_set_up += line.in_set_up;
      if (line.row != nullptr && line.row->placement.mechanism == Mechanism::constant)
        constant_instances.insert(line.instances.begin(), line.instances.end());
    }
    step.constant_instances = most_on_one_gpu(constant_instances);
    return step;
  }

 private:
  using Names = std::set<std::pair<OperationKind, std::string>>;

  StepLine blank_line(const Share& share) const {
    if (share.kind == OperationKind::launch) {
      const KernelRow& row = *rows_.at(run_.counts[share.item].kernel);
      return {share.kind, row.author, row.name, row.kernel->exec_space, {}, &row};
    }
    const Operation& one = run_.operations[share.item];
    return {one.kind, origin_of(one), name_of(one), one.space, one.source_space};
  }

  void add_to_run(Step& step, const Share& item, std::uint64_t count) const {
    if (count == 0) return;
    StepLine line = blank_line(item);
    step.in_run[{line.kind, line.origin, std::move(line.name)}] += count;
  }

  std::vector<LineShares> bundled(const Names& numbered) const {
    std::vector<LineShares> bundles;
    std::map<StepLine::Key, std::size_t> index;
    for (const Share& share : shares_.shares) {
      StepLine line = blank_line(share);
      if (std::string plain = without_numbers(line.name); numbered.count({line.kind, plain}) != 0) {
        line.name = std::move(plain);
        line.row = nullptr;
      }
      const auto [entry, is_new] = index.try_emplace(line.key(), bundles.size());
      LineShares& bundle = is_new ? bundles.emplace_back(LineShares{std::move(line), {}}) : bundles[entry->second];
      bundle.shares.push_back(&share);
      bundle.in_steps += share.stretch != 0 ? share.count : 0;
    }
    return bundles;
  }

  // Those that hold the step's number, as "buffer 17": several differ only in that, and none is in most steps.
  Names numbered_names(const std::vector<LineShares>& bundles) const {
    std::map<Names::value_type, std::pair<std::size_t, std::uint64_t>> alike;
    for (const LineShares& bundle : bundles) {
      auto& [names, most] = alike[{bundle.line.kind, without_numbers(bundle.line.name)}];
      names += bundle.in_steps != 0 ? 1 : 0;
      most = std::max(most, bundle.in_steps);
    }
    Names numbered;
    for (const auto& [name, found] : alike) {
      if (found.first >= fewest_numbered && 2 * found.second < steps_) numbered.insert(name);
    }
    return numbered;
  }

  // What only the first few steps do is set-up, unless the fewest in a step show that something else takes its place.
  KindTotal total_of(OperationKind kind, std::vector<LineShares>& bundles) const {
    const auto ends_early = [](const Share* share) { return share->stretch == 0 || share->ends_early; };
    std::vector<const Share*> all;
    std::vector<const Share*> lasting;
    std::vector<LineShares*> early;
    for (LineShares& bundle : bundles) {
      if (bundle.line.kind != kind) continue;
      all.insert(all.end(), bundle.shares.begin(), bundle.shares.end());
      if (std::all_of(bundle.shares.begin(), bundle.shares.end(), ends_early) &&
          !ever_resumes(rate_of(bundle.shares))) {
        early.push_back(&bundle);
      } else {
        lasting.insert(lasting.end(), bundle.shares.begin(), bundle.shares.end());
      }
    }
    KindTotal total{run_.hears(kind), rate_of(all, kind)};
    PerStep rest = rate_of(lasting);
    if (choice_.keeps_early_work || !total.count.range || rest.mean < static_cast<double>(total.count.range->least))
      return total;
    for (LineShares* bundle : early) bundle->is_set_up = true;
    if (!rest.range) rest.range = total.count.range;
    rest.varies = !rest.range->is_even();
    total.count = std::move(rest);
    return total;
  }

  EntryCounts by_step_of(const std::vector<const Share*>& shares) const {
    EntryCounts counts;
    counts.forget_from(steps_);
    for (const Share* share : shares) {
      const Stretch& stretch = shares_.stretches[share->stretch];
      const std::uint64_t first = first_steps_[share->stretch];
      if (stretch.steps == 0) continue;
      if (stretch.has_ranges && share->range.is_even()) {
        counts.add(first, first + stretch.steps, share->range.most);
        continue;
      }
      EntryCounts listed = EntryCounts::parse(share->by_step).value();
      listed.forget_from(stretch.steps);
      counts.add_at(first, listed);
      if (listed.known() < stretch.steps) counts.forget_from(first + listed.known());
    }
    return counts;
  }

  PerStep rate_of(const std::vector<const Share*>& shares, OperationKind kind = OperationKind::unknown) const {
    std::uint64_t count = 0;
    for (const Share* share : shares) count += share->stretch != 0 ? share->count : 0;
    const double mean = ratio(count, steps_);
    PerStep rate{.mean = mean, .lowest_rank = mean, .highest_rank = mean, .by_step = by_step_of(shares)};
    const Streaks listed{rate.by_step.streaks()};
    rate.range = rate.by_step.known() == steps_ ? listed.range() : range_of(shares, kind);
    const bool is_brief = count != 0 && std::all_of(shares.begin(), shares.end(), [](const Share* share) {
                            return share->is_brief || share->stretch == 0;
                          });
    rate.varies = rate.range ? !rate.range->is_even() : is_brief || count % steps_ != 0;
    // The heaviest step bounds how many steps have any.
    const std::uint64_t most =
        std::clamp<std::uint64_t>(rate.range ? rate.range->most : 1, 1, std::max<std::uint64_t>(count, 1));
    const bool is_in_few = is_brief || 2 * (count - most + 1) <= steps_;
    const bool is_in_most = rate.range && 2 * (count / most) > steps_;
    if (!rate.varies) {
      rate.usual = mean;
    } else if (!listed.empty() && (listed.median() != 0 || !is_in_most)) {
      rate.usual = static_cast<double>(listed.median());
    } else if (!is_in_few) {
      rate.usual.reset();
    }
    return rate;
  }

  // The range of a sum does not follow from its parts' ranges. It is known only for the sum over a whole `kind`, which
  // the run recorded.
  std::optional<CountRange> range_of(const std::vector<const Share*>& shares, OperationKind kind) const {
    struct Sum {
      std::uint64_t count = 0;
      CountRange range;
      int uneven = 0;
    };
    std::map<std::size_t, Sum> sums;
    for (const Share* share : shares) {
      if (share->stretch == 0) continue;
      Sum& sum = sums[share->stretch];
      sum = {sum.count + share->count,
             {sum.range.least + share->range.least, sum.range.most + share->range.most},
             sum.uneven + (share->range.is_even() ? 0 : 1)};
    }
    CountRange all{UINT64_MAX, 0};
    std::uint64_t steps_seen = 0;
    for (auto& [index, sum] : sums) {
      const Stretch& stretch = shares_.stretches[index];
      const bool is_recorded = sum.uneven < 2 || (kind != OperationKind::unknown && stretch.has_totals);
      if (!stretch.has_ranges || !is_recorded) return std::nullopt;
      const std::uint64_t each = sum.count / stretch.steps;
      if (sum.uneven > 1) sum.range = stretch.uneven.of(kind).value_or(CountRange{each, each});
      all = all.widened(sum.range);
      steps_seen += stretch.steps;
    }
    return CountRange{steps_seen == steps_ ? all.least : 0, all.most};
  }

  StepLine line_of(LineShares& bundle, Step& step) const {
    StepLine line = std::move(bundle.line);
    if (!bundle.is_set_up) line.count = rate_of(bundle.shares);
    bool has_iterations = true;
    line.has_others = shares_.has_several_openers;
    for (const Share* share : bundle.shares) {
      line.has_others = line.has_others || share->is_of_others;
      if (bundle.is_set_up || share->stretch == 0) {
        line.in_set_up += static_cast<double>(share->count);
      } else if (share->kind == OperationKind::launch) {
        add_launches(line, *share, ratio(share->count, bundle.in_steps));
        has_iterations = has_iterations && run_.counts[share->item].iterations;
      } else {
        add_operations(line, *share);
        step.longest_run = std::max(step.longest_run, run_.operations[share->item].longest_run);
      }
    }
    if (!has_iterations) line.iterations.reset();
    return line;
  }

  void add_time(StepLine& line, const Share& share, std::optional<std::uint64_t> total_ns, std::uint64_t count) const {
    if (total_ns)
      line.nanoseconds = line.nanoseconds.value_or(0) + ratio(*total_ns, count) * ratio(share.count, steps_);
  }

  void add_launches(StepLine& line, const Share& share, double weight) const {
    const Count& count = run_.counts[share.item];
    add_time(line, share, count.total_ns, count.launches);
    if (count.instance) line.instances.insert(*count.instance);
    if (line.origin == Author::kokkos) line.on_gpu = OnGpu::differs;
    if (!count.iterations) return;
    const CountRange own{count.iterations->least, count.iterations->most};
    line.iterations = own.widened(line.iterations.value_or(own));
    line.mean_iterations += weight * ratio(count.iterations->total, count.launches);
  }

  void add_operations(StepLine& line, const Share& share) const {
    const Operation& one = run_.operations[share.item];
    add_time(line, share, one.total_ns, one.count);
    if (one.instance) line.instances.insert(*one.instance);
    if (one.kind != OperationKind::fence)
      line.bytes = line.bytes.value_or(0) + share.bytes / static_cast<double>(steps_);
    line.idle += ratio(one.when_idle, one.count) * ratio(share.count, steps_);
    line.on_gpu = std::max(line.on_gpu, on_gpu(one));
    line.is_transfer = is_transfer(one);
    line.is_hidden = is_hidden_transfer(one);
    line.is_guess = is_guessed_sync(one);
    line.lacks_bytes = line.lacks_bytes || (line.is_hidden && !one.bytes);
  }

  const Run& run_;
  const Shares& shares_;
  const RowsById& rows_;
  const StepChoice& choice_;
  std::uint64_t steps_;
  std::vector<std::uint64_t> first_steps_{0};  // Of each stretch, in the order of all steps.
};

}  // namespace

Step rank_step(const Run& run, const Shares& shares, const RowsById& rows, const StepChoice& choice) {
  return RankStep(run, shares, rows, choice).step();
}

}  // namespace kstat
