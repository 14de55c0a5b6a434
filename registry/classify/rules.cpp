#include "classify/rules.hpp"

#include <algorithm>
#include <array>
#include <limits>

#include "classify/launch_limits.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace kstat {
namespace {

constexpr std::uint64_t unlimited = std::numeric_limits<std::int64_t>::max();

struct Ladders {
  Ladder no_hint, light, heavy;
};

constexpr Ladders for_any_hint(Ladder ladder) { return {ladder, ladder, ladder}; }

constexpr Ladders classic{.no_hint = {launch_limits::unhinted_argument, launch_limits::constant_buffer},
                          .light = {launch_limits::classic_arguments, 0},
                          .heavy = {0, launch_limits::constant_buffer}};
constexpr Ladders wide = for_any_hint({launch_limits::constant_buffer, 0});
constexpr Ladders wide_but_heavy{.no_hint = wide.no_hint, .light = wide.light, .heavy = classic.heavy};
constexpr Ladders sycl_ladders = for_any_hint({launch_limits::sycl_argument, 0});
constexpr Ladders always_argument = for_any_hint({unlimited, 0});
constexpr Ladder always_global{0, 0};

// One release of Kokkos. The fields mean what those of RuleSet do.
struct Release {
  std::string_view name;
  Version since;
  Version measured;
  bool has_mdspan_views;
  struct Cuda {
    Ladders ladders;
    std::optional<Ladders> generic;  // Empty if every build has the same rules.
    Overheads overheads;
  } cuda;
  struct Hip {
    Ladders ladders;
    bool can_force_global;
    Overheads overheads;
  } hip;
  // SYCL sends the functor and the reducer alone.
  struct Sycl {
    Ladders ladders;
    bool only_generic_copies;  // Else every build copies a functor that is not trivially copyable.
  } sycl;
};

// The latest first. An overhead is {base, per_rank, wide_index}.
// clang-format off
constexpr std::array releases{
  Release{
    .name = "5.2", .since = 50200, .measured = 50200, .has_mdspan_views = true,
    .cuda = {.ladders = wide_but_heavy, .generic = classic,
             .overheads = {.for_range = {32, 0, 16}, .for_mdrange = {48, 56, 16}, .for_team = {152, 0, 0},
                           .reduce_range = {72, 0, 16}, .reduce_mdrange = {88, 32, 16}, .reduce_team = {200, 0, 0},
                           .scan = {56, 0, 16}, .scan_with_total = {72, 0, 16}, .no_reducer = 0}},
    .hip  = {.ladders = classic, .can_force_global = true,
             .overheads = {.for_range = {32, 0, 16}, .for_mdrange = {0, 24, 0}, .for_team = {152, 0, 0},
                           .reduce_range = {64, 0, 16}, .reduce_mdrange = {80, 32, 16}, .reduce_team = {192, 0, 0},
                           .scan = {72, 0, 16}, .scan_with_total = {72, 0, 16}, .no_reducer = 0}},
    .sycl = {.ladders = sycl_ladders, .only_generic_copies = true}},
  Release{
    .name = "5.0", .since = 50000, .measured = 50000, .has_mdspan_views = true,
    .cuda = {.ladders = wide, .generic = classic,
             .overheads = {.for_range = {32, 0, 16}, .for_mdrange = {48, 32, 16}, .for_team = {152, 0, 0},
                           .reduce_range = {72, 0, 16}, .reduce_mdrange = {72, 32, 8}, .reduce_team = {200, 0, 0},
                           .scan = {56, 0, 16}, .scan_with_total = {72, 0, 16}, .no_reducer = 0}},
    .hip  = {.ladders = classic, .can_force_global = true,
             .overheads = {.for_range = {32, 0, 16}, .for_mdrange = {48, 32, 16}, .for_team = {152, 0, 0},
                           .reduce_range = {64, 0, 16}, .reduce_mdrange = {64, 32, 8}, .reduce_team = {192, 0, 0},
                           .scan = {72, 0, 16}, .scan_with_total = {72, 0, 16}, .no_reducer = 0}},
    .sycl = {.ladders = sycl_ladders, .only_generic_copies = true}},
  Release{
    .name = "4.5", .since = 30700, .measured = 40500, .has_mdspan_views = false,
    .cuda = {.ladders = classic, .generic = std::nullopt,
             .overheads = {.for_range = {32, 0, 16}, .for_mdrange = {32, 32, 8}, .for_team = {152, 0, 0},
                           .reduce_range = {72, 0, 16}, .reduce_mdrange = {72, 32, 8}, .reduce_team = {200, 0, 0},
                           .scan = {56, 0, 16}, .scan_with_total = {72, 0, 16}, .no_reducer = 0}},
    .hip  = {.ladders = classic, .can_force_global = true,
             .overheads = {.for_range = {32, 0, 16}, .for_mdrange = {32, 32, 8}, .for_team = {152, 0, 0},
                           .reduce_range = {64, 0, 16}, .reduce_mdrange = {64, 32, 8}, .reduce_team = {192, 0, 0},
                           .scan = {72, 0, 16}, .scan_with_total = {72, 0, 16}, .no_reducer = 0}},
    .sycl = {.ladders = sycl_ladders, .only_generic_copies = true}},
  Release{
    .name = "3.6", .since = 30600, .measured = 30600, .has_mdspan_views = false,
    .cuda = {.ladders = classic, .generic = std::nullopt,
             .overheads = {.for_range = {32, 0, 16}, .for_mdrange = {32, 32, 8}, .for_team = {120, 0, 0},
                           .reduce_range = {72, 0, 16}, .reduce_mdrange = {72, 32, 8}, .reduce_team = {168, 0, 0},
                           .scan = {56, 0, 16}, .scan_with_total = {64, 0, 16}, .no_reducer = 8}},
    .hip  = {.ladders = classic, .can_force_global = true,
             .overheads = {.for_range = {32, 0, 16}, .for_mdrange = {32, 32, 8}, .for_team = {120, 0, 0},
                           .reduce_range = {72, 0, 16}, .reduce_mdrange = {72, 32, 8}, .reduce_team = {160, 0, 0},
                           .scan = {72, 0, 16}, .scan_with_total = {80, 0, 16}, .no_reducer = 8}},
    .sycl = {.ladders = sycl_ladders, .only_generic_copies = true}},
  Release{
    .name = "3.5", .since = 30500, .measured = 30500, .has_mdspan_views = false,
    .cuda = {.ladders = classic, .generic = std::nullopt,
             .overheads = {.for_range = {32, 0, 16}, .for_mdrange = {32, 32, 8}, .for_team = {112, 0, 0},
                           .reduce_range = {72, 0, 16}, .reduce_mdrange = {72, 32, 8}, .reduce_team = {152, 0, 0},
                           .scan = {56, 0, 16}, .scan_with_total = {64, 0, 16}, .no_reducer = 8}},
    .hip  = {.ladders = classic, .can_force_global = true,
             .overheads = {.for_range = {32, 0, 16}, .for_mdrange = {32, 32, 8}, .for_team = {120, 0, 0},
                           .reduce_range = {80, 0, 16}, .reduce_mdrange = {80, 32, 8}, .reduce_team = {160, 0, 0},
                           .scan = {80, 0, 16}, .scan_with_total = {88, 0, 16}, .no_reducer = 8}},
    .sycl = {.ladders = always_argument, .only_generic_copies = false}},
  Release{
    .name = "3.4", .since = 0, .measured = 30400, .has_mdspan_views = false,
    .cuda = {.ladders = classic, .generic = std::nullopt,
             .overheads = {.for_range = {32, 0, 16}, .for_mdrange = {32, 32, 8}, .for_team = {104, 0, 0},
                           .reduce_range = {72, 0, 16}, .reduce_mdrange = {72, 32, 8}, .reduce_team = {152, 0, 0},
                           .scan = {56, 0, 16}, .scan_with_total = {64, 0, 16}, .no_reducer = 8}},
    .hip  = {.ladders = always_argument, .can_force_global = false,
             .overheads = {.for_range = {32, 0, 16}, .for_mdrange = {32, 32, 8}, .for_team = {120, 0, 0},
                           .reduce_range = {64, 0, 16}, .reduce_mdrange = {64, 32, 8}, .reduce_team = {160, 0, 0},
                           .scan = {56, 0, 16}, .scan_with_total = {64, 0, 16}, .no_reducer = 8}},
    .sycl = {.ladders = always_argument, .only_generic_copies = false}},
};
// clang-format on

RuleSet rule_set(const Release& release, Backend backend, const Ladders& ladders, bool generic) {
  const Overheads gpu = backend == Backend::cuda ? release.cuda.overheads : release.hip.overheads;
  return {
      .name = "kokkos-" + std::string(release.name) + '-' + std::string(word(backend)) + (generic ? "-generic" : ""),
      .backend = backend,
      .since = release.since,
      .measured = release.measured,
      .generic = generic,
      .no_hint = ladders.no_hint,
      .light = ladders.light,
      .heavy = ladders.heavy,
      .copies_nontrivial = backend == Backend::sycl && (generic || !release.sycl.only_generic_copies),
      .overheads = backend == Backend::sycl ? Overheads{} : gpu,
      .can_force_global = backend == Backend::hip && release.hip.can_force_global,
      .has_mdspan_views = release.has_mdspan_views};
}

std::vector<RuleSet> make_rule_sets() {
  std::vector<RuleSet> all;
  for (const Release& release : releases) {
    all.push_back(rule_set(release, Backend::cuda, release.cuda.ladders, false));
    if (const auto& generic = release.cuda.generic) all.push_back(rule_set(release, Backend::cuda, *generic, true));
    all.push_back(rule_set(release, Backend::hip, release.hip.ladders, false));
    all.push_back(rule_set(release, Backend::sycl, release.sycl.ladders, false));
    if (release.sycl.only_generic_copies) all.push_back(rule_set(release, Backend::sycl, release.sycl.ladders, true));
  }
  return all;
}

}  // namespace

Mechanism Ladder::mechanism(std::uint64_t closure_size) const {
  if (closure_size < argument_below) return Mechanism::argument;
  return closure_size < constant_below ? Mechanism::constant : Mechanism::global;
}

std::optional<SizeBound> Ladder::sizes_of(Mechanism wanted) const {
  std::uint64_t least = 1;
  std::uint64_t end = argument_below;
  if (wanted == Mechanism::constant) {
    least = std::max(least, argument_below);
    end = constant_below;
  } else if (wanted == Mechanism::global) {
    least = std::max({least, argument_below, constant_below});
    end = unlimited;
  } else if (wanted != Mechanism::argument) {
    return std::nullopt;
  }
  if (least >= end) return std::nullopt;
  return SizeBound{least, end != unlimited ? std::optional(end - 1) : std::nullopt};
}

std::optional<std::int64_t> Ladder::headroom(std::uint64_t closure_size) const {
  const std::uint64_t limit = argument_below != 0 ? argument_below : constant_below;
  if (limit == 0 || limit == unlimited) return std::nullopt;
  return static_cast<std::int64_t>(limit - 1 - closure_size);
}

Ladder RuleSet::ladder(Hint hint, Route route) const {
  if (hint == Hint::force_global && can_force_global) return always_global;
  Ladder chosen = no_hint;
  if (hint == Hint::light) chosen = light;
  if (hint == Hint::heavy) chosen = heavy;
  if (route == Route::graph) chosen.constant_below = 0;
  return chosen;
}

// The light hint gives the largest argument that Kokkos can pass, and the heavy one all of constant memory.
std::optional<SizeBound> RuleSet::valid_sizes(Mechanism mechanism) const {
  if (mechanism == Mechanism::global) return always_global.sizes_of(mechanism);
  return (mechanism == Mechanism::argument ? light : heavy).sizes_of(mechanism);
}

std::string known_kokkos_versions() {
  return std::string(releases.back().name) + " to " + std::string(releases.front().name);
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
