#include "explain/advice_sentences.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <kstat/record.h>

#include <algorithm>

#include "classify/lambdas.hpp"
#include "classify/names.hpp"
#include "explain/read_sentences.hpp"
#include "model/columns/row_names.hpp"
#include "model/rows/foreign.hpp"
#include "render/page.hpp"
#include "render/units.hpp"
#include "tune/tunable.hpp"

namespace kstat {
namespace {

using render::counted;

constexpr std::size_t most_subjects = 6;

bool is_lambda(const KernelRow& row) { return row.site->has_trait(KSTAT_TRAIT_LAMBDA) == true; }

// As "a (int[9], 36 bytes) and b (Block, 80 bytes)".
std::string listed(const std::vector<AdvisedMember>& subjects) {
  std::string text;
  for (std::size_t i = 0; i < subjects.size(); ++i) {
    if (i == most_subjects) return fmt::format("{} and {}", text, counted(subjects.size() - i, "other"));
    if (i != 0) text += i + 1 == subjects.size() ? " and " : ", ";
    text +=
        fmt::format("{} ({}, {})", subjects[i].path, short_type(subjects[i].type), counted(subjects[i].size, "byte"));
  }
  return text;
}

std::string capture_action(const KernelRow& row, const Advice& advice) {
  if (advice.rewrite.is_for_class) return "Keep only the members that the kernel reads.";
  if (!advice.budget) return fmt::format("Capture only what the kernel reads, not all of {}.", listed(advice.subjects));
  return fmt::format("{} only the members that the kernel uses, not all of {}.", is_lambda(row) ? "Capture" : "Keep",
                     listed(advice.subjects));
}

std::string reorder_action(const KernelRow& row, const Advice& advice) {
  std::vector<std::string> orders;
  for (const AdvisedMember& subject : advice.subjects) {
    std::string what = "order the members of " + short_type(subject.type);
    if (is_lambda_type(subject.type)) what = "list the captures of " + subject.path;
    if (subject.type.empty()) what = is_lambda(row) ? "list the captures" : "order the functor's members";
    orders.push_back(subject.order.empty() ? what + " by alignment, the largest first"
                                           : fmt::format("{} as {}", what, fmt::join(subject.order, ", ")));
  }
  return fmt::format("Remove padding: {}.", fmt::join(orders, "; "));
}

std::string view_action(const KernelRow& row, const Advice& advice) {
  const char* const where =
      row.site->is_outside_kokkos() ? "device memory, behind a pointer" : "a View of one dimension";
  return fmt::format("Move {} into {}{}.", listed(advice.subjects), where, advice.subjects.size() > 1 ? " each" : "");
}

std::string hint_action(const KernelRow& /*row*/, const Advice& advice) {
  if (advice.hint == Hint::none) return "Take the weight hint off the policy.";
  return "Launch with Kokkos::Experimental::require(policy, Kokkos::Experimental::WorkItemProperty::HintLightWeight).";
}

std::string container_action(const KernelRow& /*row*/, const Advice& advice) {
  return fmt::format("The functor holds {}, which only the host can use.", listed(advice.subjects));
}

// In the order of Remedy.
constexpr std::array actions{capture_action, reorder_action, view_action, hint_action, container_action};
static_assert(actions.size() == WordsOf<Remedy>::all.size());

std::string outcome(const Advice& advice, const Placement& result) {
  std::string saving = "Saves no bytes";
  if (advice.saved) saving = "Saves " + counted(*advice.saved, "byte");
  if (advice.budget) {
    saving = fmt::format("Up to {} of them can stay, which saves {}", counted(*advice.budget, "byte"),
                         counted(advice.saved.value_or(0), "byte"));
  }
  const std::string doubt = result.evidence == Evidence::exact ? "" : fmt::format(" ({})", word(result.evidence));
  const std::string most =
      result.closure_max > result.closure_size ? " (at most " + render::grouped(result.closure_max) + ')' : "";
  return fmt::format("{}: closure {}{}, {} mechanism{}.", saving, render::grouped(result.closure_size), most,
                     word(result.mechanism), doubt);
}

bool changes_block_size(const KernelRow& row, const Advice& advice) {
  return (advice.hint == Hint::light || (advice.hint == Hint::none && row.site->hint == Hint::light)) &&
         row.placement.rules->backend == Backend::hip && row.kernel->pattern == Pattern::reduce;
}

}  // namespace

std::string advice_action(const KernelRow& row, const Advice& advice) {
  return actions.at(static_cast<std::size_t>(advice.remedy))(row, advice);
}

std::vector<std::string> advice_lines(const KernelRow& row, const std::vector<Advice>& advice) {
  std::vector<std::string> lines;
  std::size_t number = 0;
  for (const Advice& piece : advice) {
    if (!piece.result) {
      lines.push_back("  Warning: " + advice_action(row, piece));
      lines.emplace_back("     Each copy of the functor on the host copies it too. Use a View, or leave it out.");
      continue;
    }
    lines.push_back(fmt::format("  {}. {}", ++number, advice_action(row, piece)));
    lines.push_back("     " + outcome(piece, *piece.result));
    for (const std::string& line : change_instructions(piece.rewrite)) lines.push_back("     " + line);
    if (piece.remedy == Remedy::reorder)
      lines.emplace_back("     Put any initialiser that goes by position in the same order.");
    if (piece.remedy == Remedy::hint && takes_tuning(row) && row.placement.evidence == Evidence::exact) {
      lines.push_back(
          fmt::format("     kstat tune --set 'KERNEL={}' does that with no edit.", word(piece.result->mechanism)));
    }
    if (changes_block_size(row, piece)) {
      lines.emplace_back("     On HIP, HintLightWeight also changes a reduction's block size.");
    }
  }
  return lines;
}

void write_ranked_advice(std::ostream& out, const std::vector<KernelAdvice>& ranked, const std::vector<KernelRow>& rows,
                         std::size_t top, const render::Terminal& terminal) {
  std::vector<const KernelRow*> shown;
  for (std::size_t i = 0; i < std::min(top, ranked.size()); ++i) shown.push_back(ranked[i].row);
  const std::vector<std::string> names = distinct_names(shown, rows);
  for (std::size_t i = 0; i < shown.size(); ++i) {
    const KernelRow& row = *ranked[i].row;
    std::string title =
        fmt::format("{}: {}", names[i], row.totals.launches ? counted(*row.totals.launches, "launch") : "not run");
    if (!is_foreign(row))
      title +=
          fmt::format(", closure {}, {}", render::grouped(row.placement.closure_size), word(row.placement.mechanism));
    write_lines(out, {title}, terminal, render::Tone::strong);
    write_lines(out, advice_lines(row, ranked[i].advice), terminal);
    out << '\n';
  }
  if (ranked.size() > top) out << counted(ranked.size() - top, "more kernel") << " with advice: --top 0 shows all.\n";
  const auto is_left = [](const KernelRow& row) { return row.placement.is_affected() && !row.never_ran(); };
  const auto is_helped = [&](const KernelAdvice& one) { return is_left(*one.row) && one.advice.front().result; };
  const auto unhelped =
      std::count_if(rows.begin(), rows.end(), is_left) - std::count_if(ranked.begin(), ranked.end(), is_helped);
  if (unhelped != 0) {
    out << "For " << counted(static_cast<std::uint64_t>(unhelped), "affected kernel")
        << ", no one change gives a better mechanism.\n";
  }
  if (!ranked.empty() && ranked.front().advice.front().result) write_lines(out, {advice_caution}, terminal);
}

void write_advice(std::ostream& out, const KernelRow& row, const render::Terminal& terminal) {
  const std::vector<Advice> advice = advise(row);
  if (advice.empty() && row.layout != nullptr && row.placement.is_affected()) {
    write_lines(out, {"No one change that kstat knows gives a better mechanism. Start with the largest members."},
                terminal);
  }
  if (advice.empty()) return;
  const bool has_experiments = advice.front().result.has_value();
  out << '\n';
  if (has_experiments) out << styled("What to try", render::Tone::strong, terminal) << '\n';
  write_lines(out, advice_lines(row, advice), terminal);
  if (has_experiments) write_lines(out, {advice_caution}, terminal);
}

}  // namespace kstat
