#include "tune/header.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "classify/type_text.hpp"
#include "render/text_table.hpp"
#include "render/units.hpp"
#include "support/text.hpp"

namespace kstat {
namespace {

constexpr std::string_view definition = "#define KSTAT_TUNING";
constexpr std::string_view trial_mark = "/* This is one trial of kstat tune --build, and not its result. */\n";
constexpr std::string_view opening = "/* Launch mechanisms for Kokkos kernels, from kstat tune.";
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

// KSTAT_TUNING_ENABLED is another macro.
std::size_t find_definition(std::string_view text) {
  std::size_t at = text.find(definition);
  for (; at != std::string_view::npos; at = text.find(definition, at + 1)) {
    const std::string_view next = text.substr(at + definition.size(), 1);
    if (trimmed(next).empty() || next == "\\" || next == "\n" || next == "\r") break;
  }
  return at;
}

}  // namespace

std::string header_text(const Tuning& tuning, HeaderKind kind) {
  std::string text(kind == HeaderKind::trial ? trial_mark : "");
  text += opening;
  text +=
      " To apply them, compile every file with the flags that\n"
      " * kstat flags --tuning THIS_FILE prints. The first rule that fits a kernel counts:\n"
      " * KSTAT_RULE(mechanism, pattern, policy, functor, work tag, size) */\n";
  text += fmt::format("{} \\\n", definition);
  if (tuning.only_safe_moves) {
    text +=
        "  /* An argument, or CUDA's tile or team, moves only by a rule that names it */ \\\n  KSTAT_ONLY_SAFE_MOVES() "
        "\\\n";
  }
  if (tuning.threshold) {
    text +=
        fmt::format("  /* With no rule and no hint, a smaller closure is an argument */ \\\n  KSTAT_THRESHOLD({}) \\\n",
                    *tuning.threshold);
  }
  for (const auto& [rule, names, kernels] : tuning.entries) {
    text += fmt::format("  {} \\\n  KSTAT_RULE({}) \\\n", as_comment(names), rule_text(rule));
    for (const TunedKernel& kernel : kernels)
      text += fmt::format("    KSTAT_FOR(\"{}\") \\\n", tuned_kernel_text(kernel));
  }
  return text + "  /* All other kernels keep Kokkos's choice. */\n";
}

std::optional<HeaderKind> kind_of_header(std::string_view text) {
  if (find_definition(text) == std::string_view::npos) return std::nullopt;
  return starts_with(text, trial_mark) ? HeaderKind::trial : HeaderKind::lasting;
}

bool is_written_by_tune(std::string_view text) {
  if (starts_with(text, trial_mark)) text.remove_prefix(trial_mark.size());
  const std::size_t at = find_definition(text);
  if (!starts_with(text, opening) || at == std::string_view::npos) return false;
  const std::string_view comment = text.substr(0, at);
  if (comment.find("*/") != comment.find_last_not_of(" \r\n") - 1) return false;
  const std::vector<std::string> lines = list_of(text.substr(at), '\n');
  return std::all_of(lines.begin(), lines.end() - 1, [](const std::string& line) { return line.back() == '\\'; });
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
