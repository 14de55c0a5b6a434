#include "diff/code_sizes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <map>

#include "list/code_page.hpp"
#include "render/units.hpp"

namespace kstat {
namespace {

void add_sum(std::optional<CodeSum>& sum, const CodeSum& more) {
  if (!sum) sum.emplace();
  sum->add(more);
}

void add_change(SizeChange& sum, const SizeChange& more) {
  if (more.before) add_sum(sum.before, *more.before);
  if (more.after) add_sum(sum.after, *more.after);
}

std::optional<std::uint64_t> bytes_in(const std::optional<CodeSum>& sum) {
  return sum ? std::optional(sum->bytes) : std::nullopt;
}

std::string with_sign(std::int64_t number) { return (number > 0 ? "+" : "") + render::grouped_signed(number); }

std::string relative_growth(std::int64_t growth, std::uint64_t before) {
  if (growth == 0 || before == 0) return {};
  return fmt::format("{:+.1f}%", 100 * static_cast<double>(growth) / static_cast<double>(before));
}

std::vector<std::string> size_cells(const SizeChange& change) {
  const char* const mark = change.before ? "[DEL]" : "[NEW]";
  return {change.before && change.after ? relative_growth(change.growth(), change.before->bytes) : mark,
          with_sign(change.growth()), render::grouped(bytes_in(change.before)), render::grouped(bytes_in(change.after)),
          code_group_text(change.name)};
}

}  // namespace

std::int64_t SizeChange::growth() const {
  return static_cast<std::int64_t>(bytes_in(after).value_or(0) - bytes_in(before).value_or(0));
}

std::string_view SizeChange::change() const {
  if (!before || !after) return after ? "new" : "gone";
  if (growth() == 0) return "same";
  return growth() > 0 ? "grown" : "shrunk";
}

std::vector<SizeChange> size_changes(const std::vector<CodeCopy>& before, const std::vector<CodeCopy>& after,
                                     Grouping by) {
  std::map<std::string, SizeChange> by_name;
  for (const CodeGroup& group : code_groups(before, by)) add_sum(by_name[group.bare_name].before, group);
  for (const CodeGroup& group : code_groups(after, by)) add_sum(by_name[group.bare_name].after, group);
  std::vector<SizeChange> changes;
  changes.reserve(by_name.size());
  for (auto& [name, change] : by_name) changes.push_back({name, std::move(change.before), std::move(change.after)});
  std::stable_sort(changes.begin(), changes.end(), [](const SizeChange& a, const SizeChange& b) {
    return std::abs(a.growth()) > std::abs(b.growth());
  });
  return changes;
}

void count_each_kernel_once(Profile& profile) {
  for (auto& [site, all] : profile.device_code) {
    for (DeviceCode& code : all) {
      code.copies = std::nullopt;
      code.shares.assign(code.code_bytes ? 1 : 0, {"", code.code_bytes.value_or(0)});
    }
  }
}

std::vector<std::string> total_size_lines(const std::vector<CodeCopy>& before, const std::vector<CodeCopy>& after) {
  const std::optional<std::uint64_t> then = bytes_of(before);
  const std::optional<std::uint64_t> now = bytes_of(after);
  if (!then || !now) return {};
  if (then == now) return {"The machine code still has " + render::counted(*now, "byte") + '.'};
  const auto growth = static_cast<std::int64_t>(*now - *then);
  return {fmt::format("The machine code {} by {} ({}), from {} to {}.", growth > 0 ? "grew" : "shrank",
                      render::counted(static_cast<std::uint64_t>(std::abs(growth)), "byte"),
                      relative_growth(growth, *then), render::grouped(then), render::grouped(now))};
}

render::TextTable size_change_table(const std::vector<SizeChange>& changes, Grouping by, std::size_t top) {
  render::TextTable table({{"CHANGE"}, {"BYTES"}, {"OLD"}, {"NEW"}, {code_group_title(by)}});
  SizeChange rest{render::others_row(changes.size() - std::min(top, changes.size()))};
  SizeChange total{"TOTAL"};
  for (std::size_t i = 0; i < changes.size(); ++i) {
    if (i < top) {
      table.add(size_cells(changes[i]));
    } else {
      add_change(rest, changes[i]);
    }
    add_change(total, changes[i]);
  }
  if (changes.size() > top) table.add(size_cells(rest));
  table.add(size_cells(total), render::Tone::strong);
  return table;
}

std::vector<render::Column<SizeChange>> size_change_columns(Grouping by) {
  using render::Value;
  using C = const SizeChange&;
  std::vector<render::Column<SizeChange>> columns{
      {"change", [](C one) { return Value::unless_empty(one.change()); }},
      {std::string(word(by)), [](C one) { return Value::unless_empty(one.name); }},
      {"growth", [](C one) { return Value(one.growth()); }}};
  const auto add_both = [&](const std::string& name, std::uint64_t (*figure)(const CodeSum&)) {
    columns.push_back({"old_" + name, [=](C one) { return one.before ? Value(figure(*one.before)) : Value(); }});
    columns.push_back({"new_" + name, [=](C one) { return one.after ? Value(figure(*one.after)) : Value(); }});
  };
  add_both("bytes", [](const CodeSum& sum) { return sum.bytes; });
  add_both("kernels", [](const CodeSum& sum) { return std::uint64_t{sum.sites.size()}; });
  add_both("copies", [](const CodeSum& sum) { return sum.copies; });
  return columns;
}

}  // namespace kstat
