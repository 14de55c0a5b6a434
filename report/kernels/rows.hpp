// One row for each kernel of each program, summed over runs and regions.
#pragma once

#include <string_view>
#include <vector>

#include "classify/placement.hpp"

namespace kstat {

// Launches and their time. Both are empty where nothing ran, and the time also where no launch ended.
struct Totals {
  std::optional<std::uint64_t> launches;
  std::optional<std::uint64_t> total_ns;

  void add(const Totals& other);
};

// It points into its profile.
struct KernelRow {
  std::string_view program;
  Id id = 0;
  const Kernel* kernel = nullptr;
  const Site* site = nullptr;  // Null without static info.
  std::string name;            // For people.
  Totals totals;
  std::optional<bool> fenced;  // Empty if its runs disagree.
  Placement placement;
  // Only with measured launch times: one launch, and what all launches take beyond those of the smallest argument.
  std::optional<std::uint64_t> launch_ns;
  std::optional<std::uint64_t> cost_ns;

  bool never_ran() const { return totals.launches == 0U; }
  // Kokkos's own kernels, such as a View's initialisation, never have static info, and do not count.
  bool lacks_hook() const { return site == nullptr && name.rfind("Kokkos::", 0) != 0; }
};

// A scanned site that a run launched is left to the run's rows. One that a run of the same build did not launch has
// zero launches.
std::vector<KernelRow> kernel_rows(const Profile& profile, RulesChoice choice);

// Keeps the rows whose label, name, functor type or work tag holds `text`, in any letter case.
void filter_rows(std::vector<KernelRow>& rows, std::string_view text);

enum class Order : std::uint8_t { mechanism, launches, time, size, closure, headroom, name, cost };

template <>
struct WordsOf<Order> {
  static constexpr std::array all{"mechanism", "launches", "time", "size", "closure", "headroom", "name", "cost"};
};

// The most pressing first. `mechanism` puts affected kernels first, then borderline ones. Ties go by launches.
void sort_rows(std::vector<KernelRow>& rows, Order order);

}  // namespace kstat
