#include "list/ranks.hpp"

#include <algorithm>
#include <unordered_map>
#include <utility>

namespace kstat {
namespace {

// The runs of one program, by rank. A run's ID tells apart those that have no number.
using Ranks = std::map<std::pair<std::optional<std::uint32_t>, Id>, std::vector<const Run*>>;

// Takes the ranks one at a time, so that memory grows with kernels alone.
class RankSums {
 public:
  // Whether this is the first in the current rank.
  bool add(const Count& count) {
    const bool is_first = !current_.launches;
    current_.add({count.launches, count.total_ns});
    return is_first;
  }

  void end_rank(std::optional<std::uint32_t> rank) {
    const Totals totals = std::exchange(current_, {});
    if (totals.launches.value_or(0) == 0) return;
    const std::uint64_t time = totals.total_ns.value_or(0);
    if (launching_++ == 0 || time > time_.most) slowest_ = rank;
    is_timed_ = is_timed_ && totals.total_ns;
    launches_.add(*totals.launches);
    time_.add(time);
  }

  RankGroup group(std::string_view program, const KernelRow* row, std::uint64_t ranks) const {
    const auto spread = [&](const Range& range) {
      return Spread{launching_ < ranks ? 0 : range.least, range.sum / static_cast<double>(ranks), range.most};
    };
    if (!is_timed_) return {program, row, ranks, launching_, spread(launches_), std::nullopt, std::nullopt};
    return {program, row, ranks, launching_, spread(launches_), spread(time_), slowest_};
  }

  bool ran() const { return launching_ != 0; }

 private:
  struct Range {
    std::uint64_t least = std::numeric_limits<std::uint64_t>::max();
    std::uint64_t most = 0;
    double sum = 0;

    void add(std::uint64_t value) {
      least = std::min(least, value);
      most = std::max(most, value);
      sum += static_cast<double>(value);
    }
  };

  Totals current_;
  std::uint64_t launching_ = 0;
  Range launches_;
  Range time_;
  bool is_timed_ = true;
  std::optional<std::uint32_t> slowest_;
};

struct Program {
  Ranks ranks;
  std::unordered_map<Id, RankSums> kernels;
  RankSums total;

  void add_rank(std::optional<std::uint32_t> rank, const std::vector<const Run*>& runs) {
    std::vector<RankSums*> touched{&total};
    for (const Run* run : runs) {
      for (const Count& count : run->counts) {
        const auto kernel = kernels.find(count.kernel);
        if (kernel == kernels.end()) continue;
        if (kernel->second.add(count)) touched.push_back(&kernel->second);
        total.add(count);
      }
    }
    for (RankSums* sums : touched) sums->end_rank(rank);
  }
};

}  // namespace

std::optional<double> Spread::imbalance() const {
  if (mean <= 0) return std::nullopt;
  return std::max(static_cast<double>(most) / mean - 1, 0.0);
}

std::vector<RankGroup> by_rank(const Profile& profile, const std::vector<KernelRow>& rows) {
  std::map<std::string_view, Program> programs;
  for (const KernelRow& row : rows) programs[row.program].kernels[row.id];
  for (const auto& [id, run] : profile.runs) {
    if (!run.is_scan()) programs[run.program].ranks[{run.rank, run.rank ? 0 : id}].push_back(&run);
  }

  std::vector<RankGroup> groups;
  for (auto& [name, program] : programs) {
    for (const auto& [key, runs] : program.ranks) program.add_rank(key.first, runs);
    if (program.total.ran()) groups.push_back(program.total.group(name, nullptr, program.ranks.size()));
  }
  for (const KernelRow& row : rows) {
    const Program& program = programs.at(row.program);
    const RankSums& sums = program.kernels.at(row.id);
    if (sums.ran()) groups.push_back(sums.group(row.program, &row, program.ranks.size()));
  }
  return groups;
}

void sort_by_excess(std::vector<RankGroup>& groups) {
  const auto excess = [](const RankGroup& group) {
    if (group.row == nullptr) return std::numeric_limits<double>::infinity();
    return group.time ? static_cast<double>(group.time->most) - group.time->mean : -1.0;
  };
  std::stable_sort(groups.begin(), groups.end(),
                   [&](const RankGroup& a, const RankGroup& b) { return excess(a) > excess(b); });
}

}  // namespace kstat
