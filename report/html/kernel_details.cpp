#include "html/kernel_details.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "classify/names.hpp"
#include "classify/type_text.hpp"
#include "explain/advice_sentences.hpp"
#include "explain/code_findings.hpp"
#include "explain/code_sentences.hpp"
#include "explain/explanation.hpp"
#include "explain/line_rows.hpp"
#include "html/segments.hpp"
#include "model/columns/kernel_columns.hpp"
#include "model/members/layout_rows.hpp"

namespace kstat::html {
namespace {

using render::Value;

constexpr std::size_t longest_text = 2000;
constexpr std::size_t longest_type = 120;
// Generous, since a kernel's size is judged before it is added.
constexpr std::size_t bytes_for_a_kernel = 50'000;
constexpr std::size_t bytes_for_a_member = 500;
constexpr std::size_t most_code_lines = 20;
constexpr std::size_t bytes_for_a_code_line = 2000;

Value source_of(const Layout* layout) {
  if (layout == nullptr || layout->file.empty()) return {};
  return Value(layout->line ? fmt::format("{}:{}", layout->file, *layout->line) : layout->file);
}

bool has_members(const KernelRow& row) { return row.layout != nullptr && row.site->functor_size; }

// The first letter of each member's Use, or a space.
Value uses_of(const KernelRow& row, const std::optional<Usage>& usage) {
  if (!usage || !has_members(row)) return {};
  std::string letters;
  for (const LayoutRow& member : layout_rows(*row.layout, row.site->functor_size.value_or(0))) {
    const std::string_view use = word(use_of(member, usage));
    letters += use.empty() ? ' ' : use.front();
  }
  return Value(letters);
}

// As "0:8 24:16", each an offset and a size.
Value spans_value(const std::vector<ReadSpan>& spans) {
  std::string text;
  for (const ReadSpan& span : spans) text += fmt::format("{}{}:{}", text.empty() ? "" : " ", span.offset, span.size);
  return Value(text);
}

// The bytes that the closure surely had in the build whose code was read. Other rules may give it more.
std::optional<std::uint64_t> built_size(const Site& site) {
  return site.closure_size ? site.closure_size : site.closure_min ? site.closure_min : site.functor_size;
}

Value cut(Value value, std::size_t width) {
  if (auto* const text = std::get_if<std::string>(&value.content())) *text = render::elided(*text, width);
  return value;
}

std::vector<Value> member_values(std::uint64_t layout, const LayoutRow& row) {
  constexpr std::array kinds{"member", "base", "hole", "padding"};
  static const Member none;
  const Member& member = row.member != nullptr ? *row.member : none;
  const std::string bits = member.bit_size ? fmt::format(":{}", *member.bit_size) : "";
  return {Value(layout),
          Value::unless_empty(kinds.at(static_cast<std::size_t>(row.kind))),
          Value(row.depth),
          Value(row.level),
          cut(Value::unless_empty(member.is_base ? "" : member.name + bits), longest_type),
          cut(Value::unless_empty(short_type(member.type)), longest_type),
          Value(row.offset),
          Value(row.size),
          Value(member.size_is_bound)};
}

std::vector<std::string_view> code_line_columns() {
  std::vector<std::string_view> names{"kernel", "place", "text", "is_marked"};
  for (const LineFigure& figure : line_figures) names.emplace_back(figure.name);
  return names;
}

}  // namespace

KernelDetails::KernelDetails()
    : columns_(kernel_columns(&KernelColumn::in_page_details)),
      details_("details", render::column_names(
                              columns_, {"kernel", "layout", "source", "uses", "loaded", "possible", "built_size"})),
      code_lines_("code_lines", code_line_columns()) {}

bool KernelDetails::add(std::uint64_t kernel, const KernelRow& row, const std::vector<const Finding*>& findings,
                        std::size_t room) {
  const std::size_t pieces = (row.layout != nullptr ? row.layout->members.size() : 0) + findings.size() +
                             row.resources().reads.spans.size() / 10;
  const std::size_t lines = std::min(row.shown_code().lines.size(), most_code_lines);
  if (bytes_for_a_kernel + pieces * bytes_for_a_member + lines * bytes_for_a_code_line > room) return false;

  const std::optional<Usage> usage = Usage::of(row);
  std::vector<Value> values{Value(kernel),
                            Value(add_layout(row)),
                            cut(source_of(row.layout), longest_text),
                            uses_of(row, usage),
                            usage ? spans_value(usage->loaded()) : Value(),
                            usage ? spans_value(usage->possible()) : Value(),
                            usage ? Value(built_size(*row.site)) : Value()};
  for (const auto& column : columns_) values.push_back(cut(column.value(row), longest_text));
  details_.add(values);
  for (const Finding* one : findings) {
    add_line(kernel, "finding", fmt::format("{} {}: {} {}", word(one->severity), one->rule, one->message, one->remedy));
  }
  if (row.site == nullptr) return true;
  for (const Finding& one : code_findings(row, row.shown_code()))
    add_line(kernel, "finding", fmt::format("{} {}", code_finding_line(one), one.remedy));
  add_code_lines(kernel, row);
  for (const std::string& line : explanation_sentences(row)) add_line(kernel, "fact", line);
  if (!row.never_ran()) add_advice(kernel, row);
  return true;
}

std::size_t KernelDetails::bytes() const {
  return details_.bytes() + lines_.bytes() + segments_.bytes() + members_.bytes() + code_lines_.bytes();
}

std::optional<std::uint64_t> KernelDetails::add_layout(const KernelRow& row) {
  if (!has_members(row)) return std::nullopt;
  const std::uint64_t size = row.site->functor_size.value_or(0);
  const auto [entry, is_new] = layouts_.try_emplace({size, row.layout->members}, layouts_.size());
  if (!is_new) return entry->second;
  for (const Segment& segment : segments(*row.layout, size)) {
    segments_.add({Value(entry->second), Value::unless_empty(word(segment.kind)),
                   cut(Value::unless_empty(segment.name), longest_type),
                   cut(Value::unless_empty(segment.type), longest_type), Value(segment.offset), Value(segment.size)});
  }
  for (const LayoutRow& member : layout_rows(*row.layout, size)) members_.add(member_values(entry->second, member));
  return entry->second;
}

void KernelDetails::add_line(std::uint64_t kernel, const char* kind, std::string_view text) {
  lines_.add({Value(kernel), Value::unless_empty(kind), Value(render::elided(text, longest_text))});
}

void KernelDetails::add_code_lines(std::uint64_t kernel, const KernelRow& row) {
  const DeviceCode& code = row.shown_code();
  const LineCounts* const main = main_line(row, code);
  if (main == nullptr || row.is_kokkos_own()) return;
  for (const LineRow& line : line_rows(row, code, most_code_lines, texts_)) {
    std::vector<Value> values{Value(kernel), cut(Value(line.label), longest_type), cut(Value(line.text), longest_type),
                              Value(line.kind == LineRow::Kind::main_line)};
    for (const LineFigure& figure : line_figures) values.emplace_back(figure.of(line));
    code_lines_.add(values);
  }
}

void KernelDetails::add_advice(std::uint64_t kernel, const KernelRow& row) {
  const std::vector<Advice> all = advise(row);
  for (const Advice& advice : all) {
    add_line(kernel, advice.result ? "action" : "warning", advice_action(row, advice));
    const std::vector<std::string> lines = advice_lines(row, {advice});
    // Below the action, source is indented further than the words before it.
    for (std::size_t i = 1; i < lines.size(); ++i) {
      const bool is_source = lines[i].find_first_not_of(' ') > lines[1].find_first_not_of(' ');
      add_line(kernel, is_source ? "source" : "outcome", trimmed(lines[i]));
    }
  }
  if (!all.empty() && all.front().result) add_line(kernel, "caution", advice_caution);
}

}  // namespace kstat::html
