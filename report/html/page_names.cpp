#include "html/page_names.hpp"

#include <fmt/format.h>

#include "model/rows/templates.hpp"
#include "profile/ids.hpp"
#include "render/text_table.hpp"
#include "support/parallel.hpp"
#include "support/text.hpp"

namespace kstat::html {
namespace {

Id key_of(const KernelRow& row, const std::string& name) { return Hasher().add(row.program).add(name).id(); }

// Labels tell apart the kernels of one functor, so a label's instantiations are a group of their own.
Template group_of(const KernelRow& row) {
  Template group = template_of(row);
  if (!row.has_own_label) return group;
  const std::string label = row.kernel->label.value_or("");
  return {Hasher().add(group.id).add(label).id(), label};
}

void name_groups(const std::vector<KernelRow>& rows, std::size_t width, std::vector<PageName>& names) {
  std::vector<Template> groups(rows.size());
  in_parallel(rows.size(), [&](std::size_t i) { groups[i] = group_of(rows[i]); });
  IdMap<std::uint64_t> sizes;
  for (const Template& group : groups) ++sizes[group.id];
  IdMap<std::string> titles;
  IdMap<std::uint64_t> namesakes;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (sizes.at(groups[i].id) < 2) continue;
    std::string& title = titles[groups[i].id];
    if (title.empty()) {
      title = render::elided(groups[i].name.empty() ? rows[i].name : groups[i].name, width);
      if (const std::uint64_t number = ++namesakes[key_of(rows[i], title)]; number > 1)
        title += fmt::format(" ({})", number);
    }
    names[i].group = title;
  }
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
