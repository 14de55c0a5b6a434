#include "steps/choice.hpp"

#include <algorithm>
#include <unordered_map>

#include "model/rows/glob.hpp"
#include "support/text.hpp"

namespace kstat {
namespace {

constexpr std::size_t longest_path = 4096;
constexpr std::uint64_t most_in_set_up = 2;  // Launches of a kernel that the time loop has too.
constexpr std::uint64_t most_stages = 4;     // Of a Runge-Kutta method, each of which launches most kernels.

// The regions of one run that differ only in the numbers in their names, with all that is inside them.
struct Loop {
  std::size_t parent = 0;
  std::string pattern;
  std::uint64_t entries = 0;
  std::uint64_t total_ns = 0;
  std::uint64_t launches = 0;
  std::uint64_t operations = 0;
  Period period;
  Period open;
  std::uint64_t threads = 1;             // That entered it. Its time is their sum.
  std::uint64_t launches_of_others = 0;  // Outside it, on other threads, while it was open.
  std::uint64_t operations_of_others = 0;

  std::uint64_t all_launches() const { return launches + launches_of_others; }
  std::uint64_t time() const { return total_ns / threads; }
  bool is_called_step() const {
    const std::string name = folded(pattern);
    return name.find("step") != std::string::npos || name.find("cycle") != std::string::npos;
  }
};

std::string escaped(std::string_view name) {
  std::string text;
  for (const char c : name) text.append(c == '*' || c == '?' || c == '\\' ? "\\" : "") += c;
  return text;
}

// Loop 0 is the outside of all regions, and a parent comes before its children.
class Loops {
 public:
  explicit Loops(const Run& run) : run_(run) {
    std::map<std::pair<std::size_t, std::string>, std::size_t> index;
    for (const Region& region : run.regions) {
      // A number in a name is the step's only if each such region is entered once. "level 2" beside "level 3" is not.
      const std::string key = region.entries == 1 ? without_numbers(escaped(region.name)) : escaped(region.name);
      const auto [entry, is_new] = index.try_emplace({loop_of(region.parent), key}, loops_.size());
      if (is_new) loops_.emplace_back().parent = loop_of(region.parent);
      Loop& loop = loops_[entry->second];
      loop.pattern = is_new || loop.pattern == region.name ? region.name : key;
      loop.entries += region.kind == RegionKind::region ? region.entries : 0;
      loop.total_ns += region.total_ns;
      loop.threads = std::max(loop.threads, region.first_entries);
      if (region.period.last_ns != 0) loop.open.add(region.period);
      of_region_.push_back(entry->second);
    }
    for (const Count& count : run.counts) add(loop_of(count.region), count.launches, count.launches, count.period);
    for (const Operation& one : run.operations) add(loop_of(one.region), 0, one.count, {});
    for (std::size_t i = loops_.size() - 1; i > 0; --i)
      add(loops_[i].parent, loops_[i].launches, loops_[i].operations, loops_[i].period);
    add_work_of_others();
  }

  std::optional<std::string> time_loop() const {
    std::size_t best = busiest(3);
    if (best == 0) best = busiest(2);
    if (best == 0 || !has_most_launches_of_its_period(best)) return std::nullopt;
    // The outermost may be a loop over outputs, around the one that its author calls the step.
    const std::vector<bool> inside = inside_of(best);
    for (std::size_t i = best; i < loops_.size(); ++i) {
      const Loop& loop = loops_[i];
      if (inside[i] && loop.is_called_step() && 4 * loop.all_launches() >= 3 * loops_[best].all_launches() &&
          (i == best || loop.entries > loops_[best].entries))
        return loop.pattern;
    }
    return loops_[best].pattern;
  }

 private:
  std::size_t loop_of(RegionIndex region) const { return region == no_region ? 0 : of_region_[region]; }

  void add(std::size_t index, std::uint64_t launches, std::uint64_t operations, Period period) {
    loops_[index].launches += launches;
    loops_[index].operations += operations;
    if (period.last_ns != 0) loops_[index].period.add(period);
  }

  // Entries that overlap may each have the same work, which counts once here.
  void add_work_of_others() {
    for (const Unevenness& one : run_.unevenness) {
      if (!one.is_of_others() || !one.item) continue;
      const bool is_launch = one.kind == OperationKind::launch;
      const std::uint64_t all = is_launch ? run_.counts[*one.item].launches : run_.operations[*one.item].count;
      std::uint64_t& counted = of_others_[{loop_of(one.region), is_launch, *one.item}];
      const std::uint64_t more = std::min(all - counted, one.in_first + one.in_later);
      counted += more;
      Loop& loop = loops_[loop_of(one.region)];
      loop.operations_of_others += more;
      loop.launches_of_others += is_launch ? more : 0;
      if (loop.open.last_ns != 0) loop.period.add(loop.open);
    }
  }

  // Of two that have the same work, the one that waits for other threads is around the other. A short loop of the
  // set-up can have many operations, so time counts too.
  std::size_t busiest(std::uint64_t least_entries) const {
    std::uint64_t longest = 0;
    for (const Loop& loop : loops_) longest = std::max(longest, loop.entries >= least_entries ? loop.time() : 0);
    const auto weight = [](const Loop& loop) {
      return std::tuple(loop.operations + loop.operations_of_others, loop.operations_of_others, loop.total_ns);
    };
    std::size_t best = 0;
    for (std::size_t i = 1; i < loops_.size(); ++i) {
      if (loops_[i].entries < least_entries || loops_[i].time() < longest / 10) continue;
      if (best == 0 || weight(loops_[i]) > weight(loops_[best])) best = i;
    }
    return best;
  }

  std::vector<bool> inside_of(std::size_t outer) const {
    std::vector<bool> inside(loops_.size());
    for (std::size_t i = outer; i < loops_.size(); ++i) inside[i] = i == outer || inside[loops_[i].parent];
    return inside;
  }

  // If not, the region is only one part of a step that has no region.
  bool has_most_launches_of_its_period(std::size_t index) const {
    const Loop& loop = loops_[index];
    const std::vector<bool> inside = inside_of(index);
    std::uint64_t beside = 0;
    for (std::uint32_t i = 0; i < run_.counts.size(); ++i) {
      const Count& count = run_.counts[i];
      const auto found = of_others_.find({index, true, i});
      const std::uint64_t launches = count.launches - (found != of_others_.end() ? found->second : 0);
      const bool overlaps =
          count.period.first_ns <= loop.period.last_ns && count.period.last_ns >= loop.period.first_ns;
      if (!inside[loop_of(count.region)] && (overlaps || loop.all_launches() == 0) && launches >= loop.entries / 2 &&
          launches > 1)
        beside += launches;
    }
    return loop.all_launches() >= 3 * beside;
  }

  const Run& run_;
  std::vector<Loop> loops_{1};
  std::vector<std::size_t> of_region_;
  // By loop, whether it is a launch, and item.
  std::map<std::tuple<std::size_t, bool, std::uint32_t>, std::uint64_t> of_others_;
};

// Most kernels of a time loop share one count. Where that is a count of stages, some other has the count of steps.
const KernelRow* recurring_kernel(const Run& run, const std::vector<KernelRow>& rows) {
  std::unordered_map<Id, std::uint64_t> launches;
  for (const Count& count : run.counts) launches[count.kernel] += count.launches;
  std::map<std::uint64_t, std::vector<const KernelRow*>> by_count;
  for (const KernelRow& row : rows) {
    const auto found = launches.find(row.id);
    if (found != launches.end() && found->second >= 3 && row.program == run.program && !row.is_kokkos_own())
      by_count[found->second].push_back(&row);
  }
  if (by_count.empty()) return nullptr;
  std::uint64_t usual = 0;
  double most_weight = 0;
  for (const auto& [count, kernels] : by_count) {
    double alike = 0;
    for (auto next = by_count.find(count); next != by_count.end() && next->first <= count + most_in_set_up; ++next)
      alike += static_cast<double>(next->second.size());
    const double weight = static_cast<double>(count) * alike * alike;
    if (weight > most_weight) usual = count, most_weight = weight;
  }
  const auto steps = std::find_if(by_count.begin(), by_count.end(), [&](const auto& entry) {
    return usual % entry.first == 0 && usual / entry.first <= most_stages;
  });
  return *std::min_element(steps->second.begin(), steps->second.end(),
                           [](const KernelRow* a, const KernelRow* b) { return a->name < b->name; });
}

const Run* busiest_run(const Profile& profile) {
  const Run* best = nullptr;
  std::uint64_t most = 0;
  for (const auto& [id, run] : profile.runs) {
    std::uint64_t work = run.regions.size();
    for (const Count& count : run.counts) work += count.launches;
    if (work > most) best = &run, most = work;
  }
  return best;
}

}  // namespace

std::string without_numbers(std::string_view name) {
  const auto is_digit = [&](std::size_t i) { return name[i] >= '0' && name[i] <= '9'; };
  std::string text;
  for (std::size_t i = 0; i < name.size(); ++i) {
    if (!is_digit(i)) text += name[i];
    if (is_digit(i) && (i == 0 || !is_digit(i - 1))) text += '*';
  }
  return text;
}

std::vector<RegionIndex> steps_around(const Run& run, std::string_view pattern) {
  const auto is_exact = [&](const Region& region) { return region.name == pattern; };
  const bool has_exact = std::any_of(run.regions.begin(), run.regions.end(), is_exact);
  const bool is_path = !has_exact && pattern.find(" / ") != std::string_view::npos;
  std::vector<RegionIndex> around;
  std::vector<std::string> paths;
  for (const Region& region : run.regions) {
    const bool is_outermost = region.parent == no_region;
    const bool has_path = is_path && !is_outermost && paths[region.parent].size() < longest_path;
    if (is_path) paths.push_back(has_path ? paths[region.parent] + " / " + region.name : region.name);
    const RegionIndex outer = is_outermost ? no_region : around[region.parent];
    const bool is_step = outer == no_region && region.kind == RegionKind::region &&
                         (has_exact ? is_exact(region) : glob_matches(pattern, is_path ? paths.back() : region.name));
    around.push_back(is_step ? static_cast<RegionIndex>(around.size()) : outer);
  }
  return around;
}

StepChoice carried_over(StepChoice choice, const std::vector<KernelRow>& rows) {
  choice.kernels.clear();
  for (const KernelRow& row : rows) {
    if (!choice.is_region() && row.name == choice.kernel) choice.kernels.insert(row.id);
  }
  return choice;
}

std::optional<StepChoice> pick_step(const Profile& profile, const std::vector<KernelRow>& rows) {
  const Run* const run = busiest_run(profile);
  if (run == nullptr || profile.is_behind_tool()) return std::nullopt;
  if (std::optional<std::string> region = Loops(*run).time_loop())
    return StepChoice{.region = std::move(*region), .was_picked = true};
  const KernelRow* const kernel = recurring_kernel(*run, rows);
  if (kernel == nullptr) return std::nullopt;
  return carried_over({{}, kernel->name, {}, true}, rows);
}

}  // namespace kstat
