#include "html/page_names.hpp"

#include <fmt/format.h>

#include <unordered_map>

#include "model/rows/templates.hpp"
#include "profile/ids.hpp"
#include "render/text_table.hpp"
#include "support/parallel.hpp"
#include "support/text.hpp"

namespace kstat::html {
namespace {

Id key_of(const KernelRow& row, const std::string& name) { return Hasher().add(row.program).add(name).id(); }

struct NamedGroup {
  std::size_t row = 0;  // The index of one of its rows.
  std::uint64_t size = 0;
  std::string functor;
  std::string title;
};

// Each group whose title another of its program has too gets `ending(group, which of them, how many)`.
template <class Ending>
void extend_namesakes(const std::vector<KernelRow>& rows, const std::vector<NamedGroup*>& groups, Ending ending) {
  IdMap<std::uint64_t> counts;
  for (const NamedGroup* group : groups) ++counts[key_of(rows[group->row], group->title)];
  IdMap<std::uint64_t> seen;
  for (NamedGroup* group : groups) {
    const Id key = key_of(rows[group->row], group->title);
    if (counts.at(key) > 1) group->title += ending(*group, ++seen[key], counts.at(key));
  }
}

void name_groups(const std::vector<KernelRow>& rows, std::size_t width, std::vector<PageName>& names) {
  std::vector<Template> templates(rows.size());
  in_parallel(rows.size(), [&](std::size_t i) { templates[i] = template_of(rows[i]); });
  std::unordered_map<Id, NamedGroup> groups;
  std::vector<NamedGroup*> of_row;
  std::vector<NamedGroup*> titled;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    // Labels tell apart the kernels of one functor, so a label's instantiations are a group of their own.
    const std::string label = rows[i].has_own_label ? rows[i].kernel->label.value_or("") : "";
    NamedGroup& group = *of_row.emplace_back(&groups[Hasher().add(templates[i].id).add(label).id()]);
    if (++group.size != 2) continue;
    group.row = i;
    group.functor =
        render::elided(templates[i].name.empty() ? rows[i].name : templates[i].name + templates[i].place, width);
    group.title = label.empty() ? group.functor : render::elided(label, width);
    titled.push_back(&group);
  }
  extend_namesakes(rows, titled, [](const NamedGroup& group, std::uint64_t, std::uint64_t) {
    return group.title == group.functor ? "" : " (" + group.functor + ')';
  });
  extend_namesakes(rows, titled, [](const NamedGroup&, std::uint64_t which, std::uint64_t count) {
    return fmt::format(" ({} of {} with this name)", which, count);
  });
  for (std::size_t i = 0; i < rows.size(); ++i) names[i].group = of_row[i]->title;
}

}  // namespace

std::vector<PageName> page_names(const std::vector<KernelRow>& rows, std::size_t width) {
  std::vector<PageName> names(rows.size());
  IdMap<std::uint64_t> namesakes;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    names[i].name = render::elided(rows[i].name, width);
    names[i].is_cut = names[i].name != valid_utf8(rows[i].name);
    ++namesakes[key_of(rows[i], names[i].name)];
  }
  for (std::size_t i = 0; i < rows.size(); ++i) {
    // Among many namesakes, two would share the first six digits of their IDs.
    const std::uint64_t count = namesakes.at(key_of(rows[i], names[i].name));
    if (count > 1) names[i].name += " #" + id_text(rows[i].id).substr(0, count > 20 ? 12 : 6);
  }
  name_groups(rows, width, names);
  return names;
}

}  // namespace kstat::html
