// The sizes of many applications' kernels, and the mechanisms that they would take under several rules.
#pragma once

#include "analysis/rows.hpp"

namespace kstat {

enum class SizeKind : std::uint8_t { closure, functor };
enum class Weight : std::uint8_t { kernels, launches };

template <>
struct WordsOf<SizeKind> {
  static constexpr std::array all{"closure", "functor"};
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
class Tally {
 public:
  void add(const KernelRow& row);
  void add(const Tally& other);
  std::uint64_t operator[](Weight weight) const;

 private:
  std::uint64_t kernels_ = 0;
  Totals totals_;
};

struct Distribution {
  std::map<std::uint64_t, Tally> by_size;
  Tally all;
  bool estimated = false;

  // The smallest size that `percent` of the weight is at or below. Empty if there is no weight.
  std::optional<std::uint64_t> percentile(std::uint32_t percent, Weight weight) const;
  Tally between(std::uint64_t from, std::uint64_t below) const;
};

// The mechanisms under one scenario.
struct Split {
  std::map<Mechanism, Tally> by_mechanism;  // It has each of `studied_mechanisms`.
  std::map<Mechanism, Tally> borderline;    // The part of each that is too near a threshold to call.
  bool estimated = false;
};

struct Application {
  std::string name;
  Tally studied;
  Tally left_out;
  Tally size_only;                     // The part of `studied` of which only the functor's size is known.
  std::vector<std::string> rule_sets;  // Under the first scenario.
  Distribution sizes;
  std::vector<Split> splits;  // One for each scenario.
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
  std::vector<Application> applications;  // By name.
  Application all;                        // Their kernels together.

  // From one power of two to the next, so far as there are sizes.
  std::vector<Bin> bins() const;
};

// Each program is an application. Closure sizes are those of the first scenario.
Study study(const Profile& profile, std::vector<Scenario> scenarios, SizeKind size);

// It has static info, and is no host kernel of a GPU build.
bool is_studied(const KernelRow& row);

}  // namespace kstat
