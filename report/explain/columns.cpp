#include "explain/columns.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "explain/advice_sentences.hpp"
#include "explain/read_sentences.hpp"
#include "model/columns/cells.hpp"
#include "profile/ids.hpp"

namespace kstat {
namespace {

using render::Value;

template <auto Field>
Value of_member(const LayoutRow& row) {
  return row.member != nullptr ? Value(row.member->*Field) : Value();
}

template <auto Field>
Value text_of_member(const LayoutRow& row) {
  return row.member != nullptr ? Value::unless_empty(row.member->*Field) : Value();
}

template <auto Field>
Value word_of_result(const AdviceRow& row) {
  return row.advice.result ? word_value(*row.advice.result.*Field) : Value();
}

}  // namespace

std::vector<render::Column<LayoutRow>> member_columns(const std::optional<Usage>& usage) {
  static constexpr std::array kind_words{"member", "base", "hole", "padding"};
  return {{"kind",
           [](const LayoutRow& row) { return Value::unless_empty(kind_words.at(static_cast<std::size_t>(row.kind))); }},
          {"depth", [](const LayoutRow& row) { return Value(row.depth); }},
          {"offset", [](const LayoutRow& row) { return Value(row.offset); }},
          {"size", [](const LayoutRow& row) { return Value(row.size); }},
          {"name", text_of_member<&Member::name>},
          {"type", text_of_member<&Member::type>},
          {"align", of_member<&Member::align>},
          {"bit_offset", of_member<&Member::bit_offset>},
          {"bit_size", of_member<&Member::bit_size>},
          {"size_is_bound", of_member<&Member::size_is_bound>},
          {"read", [usage](const LayoutRow& row) { return word_value(use_of(row, usage)); }}};
}

std::vector<render::Column<const Layout*>> layout_columns() {
  using Known = const Layout*;
  return {{"file", [](const Known& layout) { return Value::unless_empty(layout->file); }},
          {"line", [](const Known& layout) { return Value(layout->line); }},
          {"from_debug_info", [](const Known& layout) { return Value(layout->from_debug_info); }}};
}

std::vector<render::Column<LineRow>> line_columns(const DeviceCode& code) {
  std::vector<render::Column<LineRow>> columns{
      {"file", [](const LineRow& row) { return Value::unless_empty(row.source.file); }},
      {"line", [](const LineRow& row) { return Value(row.source.line); }}};
  for (const LineFigure& figure : line_figures)
    columns.push_back({figure.name, [&figure](const LineRow& row) { return Value(figure.of(row)); }});
  columns.push_back({"text", [](const LineRow& row) { return Value(row.text); }});
  columns.push_back({"arch", [&code](const LineRow& /*row*/) { return Value::unless_empty(code.arch); }});
  return columns;
}

std::vector<render::Column<AdviceRow>> advice_columns() {
  return {{"remedy", [](const AdviceRow& row) { return word_value(row.advice.remedy); }},
          {"action", [](const AdviceRow& row) { return Value(advice_action(*row.row, row.advice)); }},
          {"saved", [](const AdviceRow& row) { return Value(row.advice.saved); }},
          {"closure_size",
           [](const AdviceRow& row) { return row.advice.result ? Value(row.advice.result->closure_size) : Value(); }},
          {"mechanism", word_of_result<&Placement::mechanism>},
          {"evidence", word_of_result<&Placement::evidence>},
          {"kernel_id", [](const AdviceRow& row) { return Value(id_text(row.row->id)); }},
          {"name", [](const AdviceRow& row) { return Value(row.row->name); }},
          {"launches", [](const AdviceRow& row) { return Value(row.row->totals.launches); }},
          {"change", [](const AdviceRow& row) {
             return Value::unless_empty(fmt::to_string(fmt::join(change_lines(row.advice.rewrite), "\n")));
           }}};
}

}  // namespace kstat
