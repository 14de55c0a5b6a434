// The sizes of many applications' kernels, and the mechanisms that they would take under several rules.
#pragma once

#include <cmath>

#include "study/study_rows.hpp"

namespace kstat {

enum class SizeKind : std::uint8_t { closure, functor, read };
enum class Weight : std::uint8_t { kernels, launches };

template <>
struct WordsOf<SizeKind> {
  static constexpr std::array all{"closure", "functor", "read"};
};
template <>
struct WordsOf<Weight> {
  static constexpr std::array all{"kernels", "launches"};
};

inline constexpr std::array weights{Weight::kernels, Weight::launches};
inline constexpr std::array studied_mechanisms{Mechanism::argument, Mechanism::constant, Mechanism::global,
                                               Mechanism::unknown};
inline constexpr std::array<std::uint32_t, 8> studied_percentiles{0, 25, 50, 75, 90, 95, 99, 100};

// Some kernels and their launches. Those of a scan add no launches.
class KernelCount {
 public:
  void add(const KernelRow& row);
  void add(const KernelCount& other);
  std::uint64_t operator[](Weight weight) const;

 private:
  std::uint64_t kernels_ = 0;
  Totals totals_;
};

// A size, or all that is known of one.
struct SizeBounds {
  std::uint64_t least = 0;
  std::optional<std::uint64_t> most;

  bool is_one_size() const { return most == least; }
  bool operator<(const SizeBounds& other) const { return std::tie(least, most) < std::tie(other.least, other.most); }
};

struct Distribution {
  std::map<std::uint64_t, KernelCount> by_size;
  std::map<SizeBounds, KernelCount> by_range;  // The kernels that have no one size.
  KernelCount all;
  bool estimated = false;

  // The smallest size that `percent` of the weight is at or below, with each range at its least and at its most. Empty
  // if there is no weight.
  std::optional<SizeBounds> percentile(std::uint32_t percent, Weight weight) const;
  // The sizes and the ranges that lie wholly there.
  KernelCount between(std::uint64_t from, std::uint64_t below) const;
  // The ranges that are in no one bin. Those that start in one bin and end in one are taken together.
  std::map<SizeBounds, KernelCount> across_bins() const;
  // "range", "estimate" or "exact": the loosest that any size is.
  std::string_view evidence() const;
};

// The mechanisms under one scenario.
struct Split {
  std::map<Mechanism, KernelCount> by_mechanism;  // It has each of `studied_mechanisms`.
  std::map<Mechanism, KernelCount> borderline;    // The part of each that is too near a threshold to call.
  bool estimated = false;
};

// One figure of a kernel's device code.
struct Resource {
  std::string_view name;
  std::string_view title;
  std::optional<std::uint64_t> (*of)(const DeviceCode&);
};

inline constexpr std::array<Resource, 4> studied_resources{
    {{"registers", "registers", [](const DeviceCode& code) -> std::optional<std::uint64_t> { return code.registers; }},
     {"stack_bytes", "stack, in bytes", [](const DeviceCode& code) { return code.stack_bytes; }},
     {"shared_bytes", "shared memory, in bytes", [](const DeviceCode& code) { return code.shared_bytes; }},
     {"occupancy", "occupancy, in per cent", [](const DeviceCode& code) -> std::optional<std::uint64_t> {
        const std::optional<double> percent = code.occupancy();
        return percent ? std::optional(static_cast<std::uint64_t>(std::llround(*percent))) : std::nullopt;
      }}}};

struct Application {
  std::string name;
  KernelCount studied;
  KernelCount left_out;
  KernelCount size_only;            // The part of `studied` of which only the functor's size is known.
  std::set<std::string> rule_sets;  // Under the first scenario.
  Distribution sizes;
  Distribution reads;                                            // Over the kernels whose device code was read.
  std::array<Distribution, studied_resources.size()> resources;  // Over the kernels that have each.
  std::vector<Split> splits;                                     // One for each scenario.
};

struct Scenario {
  std::string name;
  RulesChoice rules;
};

struct Bin {
  std::uint64_t from;
  std::uint64_t below;
};

struct Study {
  SizeKind size = SizeKind::closure;
  std::vector<Scenario> scenarios;
  std::vector<Application> applications = {};  // By name.
  Application all = {};                        // Their kernels together.
  StudyScope scope = {};

  // From one power of two to the next, so far as there are sizes.
  std::vector<Bin> bins() const;
};

// Each program is an application. Closure sizes are those of the first scenario. With `read`,
// the mechanisms are those that the kernels would take if only the bytes that they may read were sent.
Study study(const Profile& profile, std::vector<Scenario> scenarios, SizeKind size, const StudyScope& scope = {});

// It has static info, and is no host kernel of a GPU build.
bool is_studied(const KernelRow& row);

}  // namespace kstat
