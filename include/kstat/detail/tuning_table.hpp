// Expands a tuning header's one macro, KSTAT_TUNING: into constants for the compiler, and into a note for kstat.
#ifndef KSTAT_DETAIL_TUNING_TABLE_HPP
#define KSTAT_DETAIL_TUNING_TABLE_HPP

#include "kokkos_config.hpp"
#include "tuning_rule.hpp"

namespace kstat::detail::tuning {

// The words of a rule, each pasted onto its prefix.
inline constexpr uint8_t mechanism_kokkos = 0, mechanism_argument = KSTAT_MECHANISM_ARGUMENT,
                         mechanism_constant = KSTAT_MECHANISM_CONSTANT, mechanism_global = KSTAT_MECHANISM_GLOBAL;
inline constexpr uint8_t pattern_any = 0, pattern_for = KSTAT_PATTERN_FOR, pattern_reduce = KSTAT_PATTERN_REDUCE,
                         pattern_scan = KSTAT_PATTERN_SCAN;
inline constexpr uint8_t policy_any = 0, policy_range = KSTAT_POLICY_RANGE, policy_mdrange = KSTAT_POLICY_MDRANGE,
                         policy_team = KSTAT_POLICY_TEAM, policy_other = KSTAT_POLICY_OTHER;
inline constexpr RuleSize size_any{0, 0, 0};
constexpr RuleSize size_cuda_functor(uint64_t bytes) { return {KSTAT_BACKEND_CUDA, bytes, 0}; }
constexpr RuleSize size_cuda_closure(uint64_t bytes) { return {KSTAT_BACKEND_CUDA, 0, bytes}; }
constexpr RuleSize size_hip_functor(uint64_t bytes) { return {KSTAT_BACKEND_HIP, bytes, 0}; }
constexpr RuleSize size_hip_closure(uint64_t bytes) { return {KSTAT_BACKEND_HIP, 0, bytes}; }

struct Rule {
  uint8_t mechanism;
  KernelKey key;
};

// The last entry only keeps the array from being empty. Files of one program may have different tunings, hence static.
#define KSTAT_FOR(kernel)
#define KSTAT_ONLY_SAFE_MOVES()
#define KSTAT_THRESHOLD(bytes)
#define KSTAT_RULE(mechanism, pattern, policy, functor, tag, size) \
  {mechanism_##mechanism,                                          \
   {pattern_##pattern, policy_##policy, {functor, sizeof(functor) - 1}, {tag, sizeof(tag) - 1}, size_##size}},
static constexpr Rule rules[]{KSTAT_TUNING Rule{0, {0, 0, {"", 0}, {"", 0}, size_any}}};
static constexpr size_t rule_count = sizeof(rules) / sizeof(Rule) - 1;
#undef KSTAT_THRESHOLD
#undef KSTAT_RULE

#define KSTAT_THRESHOLD(bytes) static_cast<int64_t>(bytes),
#define KSTAT_RULE(...)
static constexpr int64_t thresholds[]{KSTAT_TUNING int64_t{-1}};
static constexpr int64_t threshold = thresholds[0];  // Negative if there is none.
#undef KSTAT_THRESHOLD
#undef KSTAT_ONLY_SAFE_MOVES

#define KSTAT_THRESHOLD(bytes)
#define KSTAT_ONLY_SAFE_MOVES() true,
static constexpr bool guards[]{KSTAT_TUNING false};
static constexpr bool is_guarded = guards[0];
#undef KSTAT_FOR
#undef KSTAT_ONLY_SAFE_MOVES
#undef KSTAT_THRESHOLD
#undef KSTAT_RULE

#if !defined(__CUDA_ARCH__) && !defined(__HIP_DEVICE_COMPILE__) && !defined(__SYCL_DEVICE_ONLY__)
template <size_t TextSize>
struct Note {
  uint32_t owner_size, content_size, type;
  char owner[8];
  kstat_tuning head;
  char text[(TextSize + 3) / 4 * 4];
};
#define KSTAT_FOR(kernel) "for " kernel "\n"
#define KSTAT_ONLY_SAFE_MOVES() "only safe moves\n"
#define KSTAT_THRESHOLD(bytes) "threshold " #bytes "\n"
#define KSTAT_RULE(mechanism, pattern, policy, functor, tag, size) \
#mechanism ", " #pattern ", " #policy ", " #functor ", " #tag ", " #size "\n"
KSTAT_DETAIL_NOTE static constexpr Note<sizeof("" KSTAT_TUNING)> note{
    sizeof("kstat"), sizeof(kstat_tuning) + sizeof("" KSTAT_TUNING),     KSTAT_NOTE_TUNING,
    "kstat",         {kokkos_version, kokkos_build_flags | tuning_flag}, "" KSTAT_TUNING};
#undef KSTAT_FOR
#undef KSTAT_ONLY_SAFE_MOVES
#undef KSTAT_THRESHOLD
#undef KSTAT_RULE
#endif

}  // namespace kstat::detail::tuning

#endif
