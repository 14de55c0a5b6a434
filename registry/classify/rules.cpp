#include "classify/rules.hpp"

#include "store/error.hpp"
#include "store/text.hpp"

namespace kstat {
namespace {

constexpr std::uint64_t unlimited = std::numeric_limits<std::int64_t>::max();

constexpr Ladder classic{512, 32768};
constexpr Ladder classic_light{4096, 0};
constexpr Ladder constant_first{0, 32768};
constexpr Ladder wide{32768, 0};
constexpr Ladder always_argument{unlimited, 0};
constexpr Ladder always_global{0, 0};
constexpr Ladder sycl{1800, 0};
constexpr Ladder any_copyable = always_argument;

// clang-format off
//                           for: range  mdrange       team         reduce: range mdrange      team         scan         with total
constexpr Overheads cuda_34{{32, 0, 16}, {32, 32, 8},  {104, 0, 0}, {72, 0, 16}, {72, 32, 8},  {152, 0, 0}, {56, 0, 16}, {64, 0, 16}, 8};
constexpr Overheads cuda_45{{32, 0, 16}, {32, 32, 8},  {152, 0, 0}, {72, 0, 16}, {72, 32, 8},  {200, 0, 0}, {56, 0, 16}, {72, 0, 16}, 0};
constexpr Overheads cuda_50{{32, 0, 16}, {48, 32, 16}, {152, 0, 0}, {72, 0, 16}, {72, 32, 8},  {200, 0, 0}, {56, 0, 16}, {72, 0, 16}, 0};
constexpr Overheads cuda_52{{32, 0, 16}, {48, 56, 16}, {152, 0, 0}, {72, 0, 16}, {88, 32, 16}, {200, 0, 0}, {56, 0, 16}, {72, 0, 16}, 0};
constexpr Overheads hip_34 {{32, 0, 16}, {32, 32, 8},  {120, 0, 0}, {64, 0, 16}, {64, 32, 8},  {160, 0, 0}, {56, 0, 16}, {64, 0, 16}, 8};
constexpr Overheads hip_45 {{32, 0, 16}, {32, 32, 8},  {152, 0, 0}, {64, 0, 16}, {64, 32, 8},  {192, 0, 0}, {72, 0, 16}, {72, 0, 16}, 0};
constexpr Overheads hip_50 {{32, 0, 16}, {48, 32, 16}, {152, 0, 0}, {64, 0, 16}, {64, 32, 8},  {192, 0, 0}, {72, 0, 16}, {72, 0, 16}, 0};
constexpr Overheads hip_52 {{32, 0, 16}, {0, 24, 0},   {152, 0, 0}, {64, 0, 16}, {80, 32, 16}, {192, 0, 0}, {72, 0, 16}, {72, 0, 16}, 0};
constexpr Overheads none{};  // SYCL sends the functor and the reducer alone.

std::vector<RuleSet> make_rule_sets() {
  using B = Backend;
  return {
    // name                     backend  since  measured generic no hint        light            heavy            nontrivial    View lambda
    {"kokkos-5.2-cuda",         B::cuda, 50200, 50200, false, wide,            wide,            constant_first,  false, cuda_52, 16, 8},
    {"kokkos-5.2-cuda-generic", B::cuda, 50200, 50200, true,  classic,         classic_light,   constant_first,  false, cuda_52, 8,  0},
    {"kokkos-5.2-hip",          B::hip,  50200, 50200, false, classic,         classic_light,   constant_first,  false, hip_52,  8,  0},
    {"kokkos-5.2-sycl",         B::sycl, 50200, 50200, false, sycl,            sycl,            sycl,            false, none,    8,  0},
    {"kokkos-5.2-sycl-generic", B::sycl, 50200, 50200, true,  sycl,            sycl,            sycl,            true,  none,    8,  0},
    {"kokkos-5.0-cuda",         B::cuda, 50000, 50000, false, wide,            wide,            wide,            false, cuda_50, 16, 8},
    {"kokkos-5.0-cuda-generic", B::cuda, 50000, 50000, true,  classic,         classic_light,   constant_first,  false, cuda_50, 8,  0},
    {"kokkos-5.0-hip",          B::hip,  50000, 50000, false, classic,         classic_light,   constant_first,  false, hip_50,  8,  0},
    {"kokkos-5.0-sycl",         B::sycl, 50000, 50000, false, sycl,            sycl,            sycl,            false, none,    8,  0},
    {"kokkos-5.0-sycl-generic", B::sycl, 50000, 50000, true,  sycl,            sycl,            sycl,            true,  none,    8,  0},
    {"kokkos-4.5-cuda",         B::cuda, 30500, 40500, false, classic,         classic_light,   constant_first,  false, cuda_45, 0,  8},
    {"kokkos-4.5-hip",          B::hip,  30500, 40500, false, classic,         classic_light,   constant_first,  false, hip_45,  0,  0},
    {"kokkos-4.5-sycl",         B::sycl, 30600, 40500, false, sycl,            sycl,            sycl,            false, none,    0,  0},
    {"kokkos-4.5-sycl-generic", B::sycl, 30600, 40500, true,  sycl,            sycl,            sycl,            true,  none,    0,  0},
    {"kokkos-3.4-cuda",         B::cuda, 0,     30400, false, classic,         classic_light,   constant_first,  false, cuda_34, 0,  8},
    {"kokkos-3.4-hip",          B::hip,  0,     30400, false, always_argument, always_argument, always_argument, false, hip_34,  0,  0},
    {"kokkos-3.4-sycl",         B::sycl, 0,     30400, false, any_copyable,    any_copyable,    any_copyable,    true,  none,    0,  0},
  };
}
// clang-format on

}  // namespace

Mechanism Ladder::mechanism(std::uint64_t closure_size) const {
  if (closure_size < argument_below) return Mechanism::argument;
  return closure_size < constant_below ? Mechanism::constant : Mechanism::global;
}

std::optional<std::int64_t> Ladder::headroom(std::uint64_t closure_size) const {
  const std::uint64_t limit = argument_below != 0 ? argument_below : constant_below;
  if (limit == 0 || limit == unlimited) return std::nullopt;
  return static_cast<std::int64_t>(limit - 1 - closure_size);
}

Ladder RuleSet::ladder(Hint hint) const {
  if (hint == Hint::force_global && backend == Backend::hip && since != 0) return always_global;
  if (hint == Hint::light) return light;
  return hint == Hint::heavy ? heavy : no_hint;
}

const std::vector<RuleSet>& rule_sets() {
  static const std::vector<RuleSet> all = make_rule_sets();
  return all;
}

// A generation with no generic rule set has the same rules for every build.
const RuleSet& rules_for(Backend backend, std::optional<Version> version, bool generic) {
  const RuleSet* best = nullptr;
  for (const RuleSet& rules : rule_sets()) {
    if (rules.backend != backend || (version && *version < rules.since)) continue;
    if (best == nullptr || (rules.since == best->since && rules.generic == generic)) best = &rules;
  }
  if (best == nullptr) throw Error("there are no launch rules for the " + std::string(word(backend)) + " backend");
  return *best;
}

const RuleSet& RulesChoice::in_place_of(const RuleSet& chosen) const {
  return changed != nullptr ? changed->at(static_cast<std::size_t>(&chosen - rule_sets().data())) : chosen;
}

RulesChoice choose_rules(std::string_view name) {
  const std::string wanted = folded(name);
  if (wanted.empty()) return {};
  const Backend backend = from_word<Backend>(wanted).value_or(Backend::host);
  if (backend != Backend::host) return {backend, nullptr};
  std::string names;
  for (const RuleSet& rules : rule_sets()) {
    if (rules.name == wanted) return {rules.backend, &rules};
    names += ", " + rules.name;
  }
  throw Error("--rules " + std::string(name) + ": no such rule set; choose from cuda, hip, sycl" + names);
}

std::string_view backend_title(Backend backend) {
  constexpr std::array titles{"", "host", "CUDA", "HIP", "SYCL"};
  return titles.at(static_cast<std::size_t>(backend));
}

}  // namespace kstat
