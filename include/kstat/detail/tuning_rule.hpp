// Which rule of a tuning header fits a kernel, and what it chooses. The compiler and the kstat command both ask this.
//
// nvcc compiles a file once for the device and once for the host. If the two chose differently, the host would launch a
// kernel that was never compiled. So a rule rests only on what both see alike. They differ in a lambda's name, in
// default template arguments, in anonymous namespaces, and with Clang for the host in inline namespaces too.
#ifndef KSTAT_DETAIL_TUNING_RULE_HPP
#define KSTAT_DETAIL_TUNING_RULE_HPP

#include "bare_record.hpp"
#include "traits.hpp"
#include "type_name.hpp"

namespace kstat::detail {

// The codes are those of record.h, and zero fits anything.
struct RuleSize {
  uint8_t backend;  // Each backend's compiler gives a lambda another size.
  uint64_t functor;
  uint64_t closure;
};

// What a rule asks for, or what a kernel has. A name of `*` fits any, and an empty work tag only none.
struct KernelKey {
  uint8_t pattern;
  uint8_t policy;
  Text functor;
  Text work_tag;
  RuleSize size;
};

inline constexpr Text any_lambda{"lambda", sizeof("lambda") - 1};

constexpr bool is_in_identifier(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_' || c == '$' ||
         static_cast<unsigned char>(c) > 127;
}

// A class's name without its scopes and template arguments; for a template inside a template, the outer one's. It never
// looks among the arguments, whose brackets need not balance where they name an operator.
constexpr Text own_name(Text type) {
  size_t end = type.size;
  if (end != 0 && type.data[end - 1] == '>') {
    for (end = 1; end < type.size && (type.data[end] != '<' || !is_in_identifier(type.data[end - 1]));) ++end;
  }
  size_t start = end;
  while (start > 0 && is_in_identifier(type.data[start - 1])) --start;
  return {type.data + start, end - start};
}

// Clang's passes may differ in a lambda's last captures, and the closure's padding then hides that.
constexpr uint64_t in_whole_words(uint64_t bytes) { return (bytes + 7) / 8 * 8; }

constexpr bool is_any(Text name) { return name.size == 1 && name.data[0] == '*'; }

constexpr bool name_fits(Text wanted, Text name) {
  if (is_any(wanted)) return true;
  if (wanted.size != name.size) return false;
  for (size_t i = 0; i < name.size; ++i) {
    if (wanted.data[i] != name.data[i]) return false;
  }
  return true;
}

constexpr bool number_fits(uint64_t wanted, uint64_t number) { return wanted == 0 || wanted == number; }

constexpr bool fits(const KernelKey& rule, const KernelKey& kernel) {
  return number_fits(in_whole_words(rule.size.functor), in_whole_words(kernel.size.functor)) &&
         number_fits(rule.size.closure, kernel.size.closure) && number_fits(rule.size.backend, kernel.size.backend) &&
         number_fits(rule.pattern, kernel.pattern) && number_fits(rule.policy, kernel.policy) &&
         name_fits(rule.functor, kernel.functor) && name_fits(rule.work_tag, kernel.work_tag);
}

// What Kokkos chooses and allows for one closure. The codes are those of record.h.
struct Options {
  uint8_t own;
  bool argument, constant, global;
  bool follows_hint;
  bool is_risky_to_move;  // It may write to itself, or outgrow its block.

  constexpr bool allow(uint8_t mechanism) const {
    return mechanism == KSTAT_MECHANISM_ARGUMENT ? argument : mechanism == KSTAT_MECHANISM_CONSTANT ? constant : global;
  }
};

// What a tuning header asks for one closure.
struct Request {
  bool only_safe_moves = false;
  bool has_threshold = false;
  bool is_below_threshold = false;
  bool has_rule = false;
  uint8_t wanted = 0;  // By the first rule that fits. Zero leaves the choice to Kokkos.
  bool names_functor = false;
};

// With only safe moves, a risky one needs a rule that names the functor. A store to constant memory is a trap, so any
// rule that asks for that is risky.
constexpr uint8_t choose(const Request& request, const Options& options) {
  const bool is_kept = request.only_safe_moves && options.is_risky_to_move;
  if (request.has_rule) {
    const bool needs_name = is_kept || (request.only_safe_moves && request.wanted == KSTAT_MECHANISM_CONSTANT);
    if (request.wanted == 0 || (needs_name && !request.names_functor)) return options.own;
    if (options.allow(request.wanted)) return request.wanted;
  }
  if (!request.has_threshold || options.follows_hint || is_kept) return options.own;
  if (request.is_below_threshold && options.argument) return KSTAT_MECHANISM_ARGUMENT;
  if (options.constant) return KSTAT_MECHANISM_CONSTANT;
  return options.global ? uint8_t{KSTAT_MECHANISM_GLOBAL} : options.own;
}

}  // namespace kstat::detail

#endif
