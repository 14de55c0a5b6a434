#include "list/work_tables.hpp"

#include "render/text_table.hpp"

namespace kstat {
namespace {

using render::Value;

constexpr std::size_t longest_work_line = 2000;

}  // namespace

WorkTables::WorkTables(const WorkList& work, const std::vector<KernelRow>& rows) {
  std::uint64_t number = 0;
  const auto add_lines = [&](const char* kind, const std::vector<std::string>& texts) {
    for (const std::string& text : texts)
      lines.add({Value(number), Value::unless_empty(kind), Value(render::elided(text, longest_work_line))});
  };
  const auto add = [&](const char* kind_of_name, const WorkItem& item) {
    ++number;
    add_lines(kind_of_name, {item.name});
    add_lines("figure", item.figures);
    add_lines("reason", item.reasons);
    add_lines("remedy", {item.remedy});
    if (!item.next.empty()) add_lines("next", {item.next});
    for (const KernelRow* row : item.rows)
      kernels.add({Value(number), Value(static_cast<std::uint64_t>(row - rows.data()))});
  };
  add_lines("heading", {work.heading});
  for (const WorkItem& item : work.items) add("piece", item);
  for (const WorkItem& item : work.runners_up) add("runner-up", item);
}

}  // namespace kstat
