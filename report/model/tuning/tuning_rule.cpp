#include "model/tuning/tuning_rule.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <kstat/detail/tuning_rule.hpp>

#include "classify/placement.hpp"
#include "classify/type_text.hpp"
#include "model/names/authorship.hpp"
#include "support/text.hpp"

namespace kstat {
namespace {

constexpr std::string_view any_lambda_name{detail::any_lambda.data, detail::any_lambda.size};

detail::Text text_of(std::string_view text) { return {text.data(), text.size()}; }

detail::KernelKey as_compiled(const KernelKey& key) {
  return {static_cast<std::uint8_t>(key.pattern),
          static_cast<std::uint8_t>(key.policy),
          text_of(key.functor),
          text_of(key.work_tag),
          {static_cast<std::uint8_t>(key.backend), key.functor_size, key.closure_size}};
}

std::string name_of(std::string_view type) {
  const detail::Text name =
      detail::names_a_lambda(text_of(type)) ? detail::any_lambda : detail::own_name(text_of(type));
  return {name.data, name.size};
}

// The demangler has its own way with lambdas, qualifiers and ABI tags.
std::string name_of_demangled(std::string type) {
  if (parse_type(type).is_lambda()) return std::string(any_lambda_name);
  for (std::size_t at = 0; (at = type.find("[abi:", at)) != std::string::npos;)
    type.erase(at, type.find(']', at) - at + 1);
  if (ends_with(type, " const")) type.resize(type.rfind(' '));
  return name_of(type);
}

template <class Enum>
std::string_view word_or(Enum value, std::string_view otherwise) {
  return value != Enum::unknown ? word(value) : otherwise;
}

template <class Enum>
bool read_word(std::string_view text, std::string_view for_unknown, Enum& value) {
  value = from_word<Enum>(text).value_or(Enum::unknown);
  return value != Enum::unknown || text == for_unknown;
}

bool read_name(std::string_view text, std::string& name) {
  if (text.size() < 2 || text.front() != '"' || text.back() != '"') return false;
  name = text.substr(1, text.size() - 2);
  return true;
}

// As `any`, or `cuda_functor(696)`.
bool read_size(std::string text, KernelKey& key) {
  text.erase(std::remove(text.begin(), text.end(), ' '), text.end());
  for (const Backend backend : {Backend::cuda, Backend::hip}) {
    for (const auto& [kind, size] : {std::pair("_functor(", &key.functor_size), {"_closure(", &key.closure_size}}) {
      const std::string start = std::string(word(backend)) + kind;
      if (!starts_with(text, start)) continue;
      key.backend = backend;
      const char* const end = std::from_chars(text.c_str() + start.size(), text.c_str() + text.size(), *size).ptr;
      return std::string_view(end) == ")" && *size != 0;
    }
  }
  return text == "any";
}

}  // namespace

bool KernelKey::is_lambda() const { return functor == any_lambda_name; }

bool KernelKey::fits(const KernelKey& kernel) const { return detail::fits(as_compiled(*this), as_compiled(kernel)); }

std::optional<KernelKey> key_of(const Site& site) {
  if (site.functor_type.empty() || site.pattern == Pattern::unknown || site.is_outside_kokkos()) return std::nullopt;
  // A record has the very spelling that the compiler holds a rule against.
  const bool is_spelled = site.source == Source::record && !site.has_flag(KSTAT_FLAG_NAME_CUT);
  KernelKey key{site.pattern, site.policy,
                is_spelled ? name_of(site.functor_type) : name_of_demangled(std::string(fullest_functor_type(site))),
                is_spelled ? name_of(site.work_tag) : name_of_demangled(std::string(fullest_work_tag(site)))};
  const Backend space = backend_of_space(site.exec_space);
  if (space == Backend::cuda || space == Backend::hip) {
    key.backend = space;
    key.functor_size = detail::in_whole_words(site.functor_size.value_or(0));
    key.closure_size = site.closure_size.value_or(0);
  } else if (site.backend != Backend::host) {
    return std::nullopt;
  }
  return key;
}

std::string rule_text(const TuningRule& rule) {
  const KernelKey& key = rule.key;
  std::string size = "any";
  if (key.closure_size != 0) size = fmt::format("{}_closure({})", word(key.backend), key.closure_size);
  if (key.functor_size != 0) size = fmt::format("{}_functor({})", word(key.backend), key.functor_size);
  return fmt::format(R"({}, {}, {}, "{}", "{}", {})", word_or(rule.mechanism, "kokkos"), word_or(key.pattern, "any"),
                     word_or(key.policy, "any"), key.functor, key.work_tag, size);
}

std::optional<TuningRule> parse_rule(std::string_view text) {
  const std::vector<std::string> parts = list_of(text, ',');
  TuningRule rule;
  KernelKey& key = rule.key;
  const bool is_whole = parts.size() == 6 && read_word(parts[0], "kokkos", rule.mechanism) &&
                        read_word(parts[1], "any", key.pattern) && read_word(parts[2], "any", key.policy) &&
                        read_name(parts[3], key.functor) && read_name(parts[4], key.work_tag) &&
                        read_size(parts[5], key);
  return is_whole ? std::optional(rule) : std::nullopt;
}

}  // namespace kstat
