// One row for each kernel of each program, summed over runs and regions.
#pragma once

#include <set>

#include <string_view>
#include <vector>

#include "classify/placement.hpp"
#include "model/gaps/gap.hpp"
#include "model/names/authorship.hpp"
#include "model/rows/lock.hpp"

namespace kstat {

// Launches and their time. Both are empty where nothing ran, and the time also where no launch ended.
struct Totals {
  std::optional<std::uint64_t> launches;
  std::optional<std::uint64_t> total_ns;

  void add(const Totals& other);
};

// Some of one site's device code, the newest architecture first.
struct CodeRange {
  const DeviceCode* first = nullptr;
  const DeviceCode* last = nullptr;  // Past the end.

  const DeviceCode* begin() const { return first; }
  const DeviceCode* end() const { return last; }
  bool empty() const { return first == last; }
  std::size_t size() const { return static_cast<std::size_t>(last - first); }
};

// It points into its profile.
struct KernelRow {
  std::string_view program;
  Id id = 0;
  const Kernel* kernel = nullptr;
  const Site* site = nullptr;            // Null without static info.
  const Layout* layout = nullptr;        // Null unless its members are known.
  const DeviceCode* code = nullptr;      // Null unless its device code was read.
  const LockedKernel* locked = nullptr;  // Only in a lock's rows.
  // The architectures whose registers and stack count. There are none under another vendor's rules, though `code` still
  // says what the kernel reads.
  CodeRange compiled;
  std::string_view named_arch;         // The GPU that the user named.
  std::vector<Shape> shapes;           // The largest of its launches.
  std::optional<Version> run_version;  // Of Kokkos, for a site that does not state its own.
  std::string name;                    // For people.
  std::string long_name;               // What `name` was abbreviated from. Empty if it was not.
  bool has_own_label = false;          // Its author wrote the label, which Kokkos otherwise makes up.
  Author author = Author::application;
  std::optional<bool> has_partner;  // Only with a target: whether both the run and that build have it.
  bool is_of_target = false;        // Only that build has it.
  Totals totals;
  std::optional<bool> fenced;  // Empty if its runs disagree.
  Placement placement;
  // Only with measured launch times: one launch, and what all launches take beyond those of the smallest argument.
  std::optional<std::uint64_t> launch_ns;
  std::optional<std::uint64_t> cost_ns;

  // Its device code, or else one whose facts are all unknown.
  const DeviceCode& resources() const;
  // The first of `compiled`, or else one whose facts are all unknown.
  const DeviceCode& shown_code() const;
  bool never_ran() const { return totals.launches == 0U; }
  bool is_kokkos_own() const { return author == Author::kokkos; }
  // It is the application's, and would have a record if its file had been compiled with the hook.
  bool lacks_hook() const {
    return !is_kokkos_own() && (site == nullptr || (site->source == Source::symbol && !bypasses_hook()));
  }
  bool bypasses_hook() const { return site != nullptr && site->linkage.route > Route::dispatch; }
};

// One input of a command. The rows point into the profile.
struct Side {
  std::string name;  // As the user gave it.
  const Profile& profile;
  std::vector<KernelRow> rows;
  Gaps gaps = {};              // What the input lacks, whichever command reads it.
  const Lock* lock = nullptr;  // If the input is one. Its profile then has only what the rows need.
};

// A scanned site that a run launched gets no row beside the run's. One that a run of the same build did not launch has
// zero launches.
std::vector<KernelRow> kernel_rows(const Profile& profile, RulesChoice choice);

// For each architecture, the newest first. None if it was not read.
const std::vector<DeviceCode>& device_code_of(const Profile& profile, std::optional<Id> site);

// Gives each row its device code for `arch` alone, or all of it if that is empty. The rows point into `arch`. Returns
// the architectures that there are.
std::set<std::string> choose_architecture(std::vector<KernelRow>& rows, const Profile& profile, std::string_view arch,
                                          RulesChoice choice);

Totals totals_of(const std::vector<KernelRow>& rows);
bool has_static_info(const std::vector<KernelRow>& rows);

// Whether some row is of a CUDA, HIP or SYCL build.
bool has_gpu_build(const std::vector<KernelRow>& rows);

// Keeps the rows whose label, name, functor type or work tag holds `text`, in any letter case.
void filter_rows(std::vector<KernelRow>& rows, std::string_view text);

enum class Order : std::uint8_t {
  mechanism,
  launches,
  time,
  size,
  closure,
  headroom,
  name,
  cost,
  registers,
  stack,
  occupancy,
  code
};

template <>
struct WordsOf<Order> {
  static constexpr std::array all{"mechanism", "launches", "time",      "size",  "closure",   "headroom",
                                  "name",      "cost",     "registers", "stack", "occupancy", "code"};
};

// The most pressing first. `mechanism` puts affected kernels first, then borderline ones. Ties go by launches.
void sort_rows(std::vector<KernelRow>& rows, Order order);

}  // namespace kstat
