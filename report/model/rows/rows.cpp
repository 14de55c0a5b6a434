#include "model/rows/rows.hpp"

#include <algorithm>
#include <set>
#include <tuple>
#include <unordered_set>
#include <utility>

#include "classify/names.hpp"
#include "classify/type_text.hpp"
#include "model/rows/naming.hpp"
#include "profile/limits.hpp"
#include "support/text.hpp"

namespace kstat {
namespace {

void add_to(std::optional<std::uint64_t>& sum, std::optional<std::uint64_t> more) {
  if (more) sum = capped_sum(sum.value_or(0), *more);
}

std::string_view identity(const Module& module) { return module.build_id.empty() ? module.path : module.build_id; }

void take_code(KernelRow& row, const Profile& profile, std::string_view arch, RulesChoice choice) {
  row.code = nullptr;
  row.compiled = {};
  row.named_arch = arch;
  const std::vector<DeviceCode>& all = device_code_of(profile, row.kernel->site);
  if (all.empty()) return;
  CodeRange range{all.data(), all.data() + all.size()};
  if (arch.empty()) {
    // PTX has no resources, and comes last.
    while (range.size() > 1 && is_ptx(range.last[-1].arch)) --range.last;
  } else {
    range.first = std::find_if(range.begin(), range.end(), [&](const DeviceCode& code) { return code.arch == arch; });
    if (range.empty()) return;
    range.last = range.first + 1;
  }
  row.code = range.first;
  const Backend vendor = starts_with(row.code->arch, "gfx") ? Backend::hip : Backend::cuda;
  if (choice.backend == Backend::unknown || choice.backend == vendor) row.compiled = range;
}

class RowMaker {
 public:
  RowMaker(const Profile& profile, RulesChoice choice) : profile_(profile), choice_(choice) {
    rows_.reserve(profile.kernels.size());
  }

  void add_run(const Run& run) {
    modules_run_.insert(identity(run.executable));
    auto& index = indexes_[run.program];
    for (const Count& count : run.counts) {
      const auto [entry, is_new] = index.try_emplace(count.kernel, rows_.size());
      if (is_new) add_row(run, count.kernel);
      KernelRow& row = rows_[entry->second];
      const std::optional<bool> fenced = row.site != nullptr && row.site->is_outside_kokkos() ? false : run.fenced;
      row.fenced = is_new || row.fenced == fenced ? fenced : std::nullopt;
      row.totals.add({count.launches, count.total_ns});
    }
    for (const auto& [kernel, shapes] : run.shapes) {
      if (!index.contains(kernel)) continue;
      for (const Shape& shape : shapes) keep_largest(rows_[index.at(kernel)].shapes, shape);
    }
  }

  // After all runs.
  void add_scan(const Run& scan) {
    for (; rows_noted_ < rows_.size(); ++rows_noted_) {
      const KernelRow& row = rows_[rows_noted_];
      if (row.site == nullptr) continue;
      sites_shown_.insert(*row.kernel->site);
      if (row.totals.launches > 0U) modules_run_.insert(identity(row.site->module));
    }
    for (const Count& count : scan.counts) {
      const std::optional<Id> site = profile_.kernels.at(count.kernel).site;
      if (!site || sites_shown_.count(*site) != 0) continue;
      KernelRow& row = add_row(scan, count.kernel);
      // A run cannot be matched with a launch symbol, so nothing is known of whether that one ran.
      row.is_of_target = scan.notes.count(note::target) != 0;
      // The same holds for a target's kernel, which the run's own build may not have as a kernel at all.
      const bool is_known = row.site->source == Source::record && !row.is_of_target;
      if (is_known && modules_run_.count(identity(row.site->module)) != 0) row.totals.launches = 0;
    }
  }

  std::vector<KernelRow> rows() && { return std::move(rows_); }

 private:
  KernelRow& add_row(const Run& run, Id id) {
    KernelRow& row = rows_.emplace_back();
    row.program = run.program;
    row.id = id;
    row.kernel = &profile_.kernels.at(id);
    row.site = profile_.site_of(*row.kernel);
    row.name = display_name(*row.kernel, row.site);
    row.has_own_label = row.kernel->label == row.name;
    row.author = author_of(*row.kernel, row.site);
    row.layout = profile_.layout_of(*row.kernel);
    take_code(row, profile_, {}, choice_);
    row.run_version = run.kokkos_version;
    row.placement = place(*row.kernel, row.site, row.layout, row.run_version, choice_);
    return row;
  }

  const Profile& profile_;
  RulesChoice choice_;
  std::vector<KernelRow> rows_;
  std::map<std::string_view, IdMap<std::size_t>> indexes_;
  std::size_t rows_noted_ = 0;
  std::unordered_set<Id> sites_shown_;
  std::set<std::string_view> modules_run_;
};

// Greater comes first, and an unknown last.
std::optional<std::int64_t> weight(const KernelRow& row, Order order) {
  const auto as_signed = [](std::optional<std::uint64_t> value) {
    return value ? std::optional(static_cast<std::int64_t>(*value)) : std::nullopt;
  };
  const Placement& placement = row.placement;
  switch (order) {
    case Order::mechanism:
      if (row.never_ran()) return -1;
      return (placement.is_affected() ? 2 : 0) + (placement.evidence == Evidence::borderline ? 1 : 0);
    case Order::time:
      return as_signed(row.totals.total_ns);
    case Order::cost:
      return as_signed(row.cost_ns);
    case Order::size:
      return as_signed(row.site != nullptr ? row.site->functor_size : std::nullopt);
    case Order::closure:
      return as_signed(placement.closure_size ? placement.closure_size : placement.closure_min);
    case Order::registers:
      return as_signed(row.shown_code().registers);
    case Order::stack:
      return as_signed(row.shown_code().stack_bytes);
    case Order::code:
      return as_signed(row.shown_code().code_bytes);
    case Order::occupancy: {
      const std::optional<double> percent = row.shown_code().occupancy();
      return percent ? std::optional(static_cast<std::int64_t>(-100 * *percent)) : std::nullopt;
    }
    case Order::headroom:
      return placement.headroom ? std::optional(~*placement.headroom) : std::nullopt;
    default:
      return 0;
  }
}

}  // namespace

void Totals::add(const Totals& other) {
  add_to(launches, other.launches);
  add_to(total_ns, other.total_ns);
}

std::vector<KernelRow> kernel_rows(const Profile& profile, RulesChoice choice) {
  RowMaker maker(profile, choice);
  for (const auto& [id, run] : profile.runs) {
    if (!run.is_scan()) maker.add_run(run);
  }
  for (const auto& [id, run] : profile.runs) {
    if (run.is_scan()) maker.add_scan(run);
  }
  std::vector<KernelRow> rows = std::move(maker).rows();
  name_rows(rows);
  return rows;
}

const DeviceCode& KernelRow::resources() const {
  static const DeviceCode nothing_known;
  return code != nullptr ? *code : nothing_known;
}

const DeviceCode& KernelRow::shown_code() const {
  static const DeviceCode nothing_known;
  return compiled.empty() ? nothing_known : *compiled.first;
}

const std::vector<DeviceCode>& device_code_of(const Profile& profile, std::optional<Id> site) {
  static const std::vector<DeviceCode> none;
  const auto found = site ? profile.device_code.find(*site) : profile.device_code.end();
  return found != profile.device_code.end() ? found->second : none;
}

std::set<std::string> choose_architecture(std::vector<KernelRow>& rows, const Profile& profile, std::string_view arch,
                                          RulesChoice choice) {
  std::set<std::string> all;
  for (KernelRow& row : rows) {
    take_code(row, profile, arch, choice);
    for (const DeviceCode& code : device_code_of(profile, row.kernel->site)) all.insert(code.arch);
  }
  return all;
}

bool has_gpu_build(const std::vector<KernelRow>& rows) {
  const auto is_for_gpu = [](const KernelRow& row) { return row.site != nullptr && row.site->backend > Backend::host; };
  return std::any_of(rows.begin(), rows.end(), is_for_gpu);
}

bool has_static_info(const std::vector<KernelRow>& rows) {
  return std::any_of(rows.begin(), rows.end(), [](const KernelRow& row) { return row.site != nullptr; });
}

Totals totals_of(const std::vector<KernelRow>& rows) {
  Totals totals;
  for (const KernelRow& row : rows) totals.add(row.totals);
  return totals;
}

void filter_rows(std::vector<KernelRow>& rows, std::string_view text) {
  const std::string wanted = folded(text);
  if (wanted.empty()) return;
  const auto holds = [&](std::string_view where) { return folded(where).find(wanted) != std::string::npos; };
  const auto differs = [&](const KernelRow& row) {
    return !holds(row.name) && !holds(row.kernel->label.value_or("")) &&
           (row.site == nullptr || (!holds(row.site->functor_type) && !holds(row.site->work_tag)));
  };
  rows.erase(std::remove_if(rows.begin(), rows.end(), differs), rows.end());
}

// Rows are large, so their keys are sorted and each row is then moved once.
void sort_rows(std::vector<KernelRow>& rows, Order order) {
  struct Key {
    std::optional<std::int64_t> weight;
    std::uint64_t launches;
    std::uint64_t closure_size;
    KernelRow* row;
  };
  std::vector<Key> keys;
  keys.reserve(rows.size());
  const std::uint64_t counts = order == Order::name ? 0 : 1;
  for (KernelRow& row : rows) {
    keys.push_back({weight(row, order), counts * row.totals.launches.value_or(0),
                    counts * row.placement.closure_size.value_or(row.placement.closure_min.value_or(0)), &row});
  }
  std::sort(keys.begin(), keys.end(), [](const Key& a, const Key& b) {
    return std::tie(b.weight, b.launches, b.closure_size, a.row->name, a.row->program, a.row->id) <
           std::tie(a.weight, a.launches, a.closure_size, b.row->name, b.row->program, b.row->id);
  });
  std::vector<KernelRow> sorted;
  sorted.reserve(rows.size());
  for (const Key& key : keys) sorted.push_back(std::move(*key.row));
  rows = std::move(sorted);
}

}  // namespace kstat
