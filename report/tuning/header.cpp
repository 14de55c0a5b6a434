#include "tuning/header.hpp"

#include <fmt/format.h>

#include "classify/type_text.hpp"
#include "render/text_table.hpp"
#include "render/units.hpp"
#include "support/text.hpp"

namespace kstat {
namespace {

constexpr std::string_view definition = "#define KSTAT_TUNING";
constexpr std::string_view trial_mark = "/* This is one trial of kstat tune --build, and not its result. */\n";
constexpr std::size_t longest_comment = 108;

// A label may hold anything. Nothing in it may end the comment, open another, or make a trigraph.
std::string as_comment(const std::vector<std::string>& names) {
  std::string safe;
  for (const char c : render::elided(printable(render::some_names(names)), longest_comment)) {
    const char last = safe.empty() ? ' ' : safe.back();
    if ((last == '*' && c == '/') || (last == '/' && c == '*') || (last == '?' && c == '?')) safe += ' ';
    safe += c;
  }
  return "/* " + safe + " */";
}

}  // namespace

std::string header_text(const Tuning& tuning, HeaderKind kind) {
  std::string text(kind == HeaderKind::trial ? trial_mark : "");
  text +=
      "/* Launch mechanisms for Kokkos kernels, from kstat tune. To apply them, compile every file with the flags "
      "that\n"
      " * kstat flags --tuning THIS_FILE prints. The first rule that fits a kernel counts:\n"
      " * KSTAT_RULE(mechanism, pattern, policy, functor, work tag, size) */\n";
  text += fmt::format("{} \\\n", definition);
  if (tuning.threshold) {
    text +=
        fmt::format("  /* With no rule and no hint, a smaller closure is an argument */ \\\n  KSTAT_THRESHOLD({}) \\\n",
                    *tuning.threshold);
  }
  for (const auto& [rule, names] : tuning.entries) {
    text += fmt::format("  {} \\\n  KSTAT_RULE({}) \\\n", as_comment(names), rule_text(rule));
  }
  return text + "  /* All other kernels keep Kokkos's choice. */\n";
}

std::optional<HeaderKind> kind_of_header(std::string_view text) {
  if (text.find(definition) == std::string_view::npos) return std::nullopt;
  return starts_with(text, trial_mark) ? HeaderKind::trial : HeaderKind::lasting;
}

bool was_built_with(const Profile& profile, const Tuning& tuning) {
  std::set<std::string> wanted{note::tuned_files};
  for (const Tuning::Entry& entry : tuning.entries) wanted.insert(note::tuning_rule + rule_text(entry.rule));
  if (tuning.threshold) wanted.insert(note::tuning_threshold);
  std::set<std::string> found;
  for (const auto& [id, run] : profile.runs) {
    for (const auto& [name, value] : run.notes) {
      if (name == note::tuned_files || name == note::tuning_threshold || starts_with(name, note::tuning_rule)) {
        found.insert(name);
      }
    }
  }
  return found == wanted;
}

}  // namespace kstat
