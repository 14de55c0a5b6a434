#include "analysis/identity.hpp"

#include <algorithm>

#include "analysis/spelling.hpp"
#include "classify/demangle.hpp"
#include "classify/type_text.hpp"
#include "store/ids.hpp"

namespace kstat {
namespace {

// The functor's type and the work tag. Where the hook gave none, a label that Kokkos made up still names them.
std::pair<std::string, std::string> types_of(const KernelRow& row, bool has_label) {
  if (row.site != nullptr && !row.site->functor_type.empty()) return {row.site->functor_type, row.site->work_tag};
  if (has_label || !row.kernel->label) return {};
  const auto readable = [](std::string_view part) {
    return demangled(std::string(part.substr(starts_with(part, "*") ? 1 : 0))).value_or(std::string(part));
  };
  const std::vector<std::string_view> parts = split_outside_brackets(*row.kernel->label, '/');
  return {readable(parts.front()), parts.size() > 1 ? readable(parts.back()) : ""};
}

Shape shape_of(const KernelRow& row, const Site& site, const Layout* layout) {
  Shape shape;
  shape.size = site.functor_size.value_or(site.closure_size.value_or(0));
  Hasher facts;
  facts.add(site.traits.value_or(0)).add(word(site.hint)).add(site.rank.value_or(0)).add(site.index_size.value_or(0));
  shape.facts = facts.add(site.reducer_size.value_or(0)).add(word(row.placement.mechanism)).id();
  if (layout == nullptr) return shape;
  for (const Member& member : layout->members) {
    if (member.depth == 0 && !member.name.empty()) shape.members.push_back(Hasher().add(member.name).id());
  }
  std::sort(shape.members.begin(), shape.members.end());
  return shape;
}

}  // namespace

Identity identity_of(const KernelRow& row, const Profile& profile) {
  static const Site nothing_known;
  const Site& site = row.site != nullptr ? *row.site : nothing_known;
  const Layout* const layout = profile.layout_of(*row.kernel);
  const bool has_label = row.kernel->label == row.name;
  const auto [type, tag] = types_of(row, has_label);
  const Spelling spelling = spelling_of(type);

  Identity identity{&row, {}, shape_of(row, site, layout), {spelling.file, spelling.number, spelling.column}, {}};
  if (layout != nullptr && layout->line) identity.written = {layout->file, *layout->line, spelling.column};

  Identity::Keys& keys = identity.keys;
  if (site.source == Source::record && !site.module.build_id.empty()) {
    keys.build_and_site = Hasher().add(site.module.build_id).add(*row.kernel->site).id();
  }
  if (!type.empty()) {
    Hasher dispatch;
    dispatch.add(word(row.kernel->pattern)).add(word(site.policy)).add(row.kernel->exec_space);
    keys.type = dispatch.add(spelling_of(tag).stable).add(spelling.stable).id();
    keys.outline = Hasher().add(outline_of(type)).add(outline_of(tag)).id();
  }
  if (has_label) {
    keys.label = Hasher().add(row.name).id();
    keys.label_and_type = Hasher().add(keys.label).add(keys.type).id();
  }
  if (layout != nullptr && !layout->file.empty() && !identity.shape.members.empty()) {
    Hasher source;
    source.add(without_folder(layout->file)).add(word(row.kernel->pattern)).add(identity.shape.size);
    for (const std::uint64_t member : identity.shape.members) source.add(member);
    keys.source_and_shape = source.id();
  }
  return identity;
}

}  // namespace kstat
