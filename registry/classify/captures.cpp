#include "classify/captures.hpp"

#include <algorithm>

#include "classify/type_text.hpp"

namespace kstat {
namespace {

using Members = std::vector<const Member*>;

bool is_captured_array(std::string_view type) { return is_nvcc_array_type(type) || ends_with(type, "]"); }

// Another backend changes a View's template arguments and its size, but not its template.
bool may_be(const Member& member, const Member& capture) {
  if (is_captured_array(member.type) || is_captured_array(capture.type))
    return is_captured_array(member.type) && is_captured_array(capture.type);
  if (is_lambda_type(member.type) || is_lambda_type(capture.type)) {
    return is_lambda_type(member.type) && is_lambda_type(capture.type);
  }
  const auto outline = [](std::string_view type) {
    type = without_constness(type);
    return type.substr(0, type.find('<'));
  };
  return outline(member.type) == outline(capture.type);
}

// The place of each capture if it takes the first that is free, from the front or from the back.
std::vector<std::size_t> earliest_places(Members wrapper, Members lambda, bool from_back) {
  if (from_back) {
    std::reverse(wrapper.begin(), wrapper.end());
    std::reverse(lambda.begin(), lambda.end());
  }
  std::vector<std::size_t> places;
  for (std::size_t i = 0; i < wrapper.size() && places.size() < lambda.size(); ++i) {
    if (may_be(*wrapper[i], *lambda[places.size()])) places.push_back(from_back ? wrapper.size() - 1 - i : i);
  }
  if (from_back) std::reverse(places.begin(), places.end());
  return places;
}

// The indexes of the members directly inside `parent`, or inside the functor.
std::vector<std::size_t> children(const Layout& layout, std::optional<std::size_t> parent) {
  const std::uint32_t depth = parent ? layout.members[*parent].depth + 1 : 0;
  std::vector<std::size_t> found;
  for (std::size_t i = parent ? *parent + 1 : 0; i < layout.members.size() && layout.members[i].depth >= depth; ++i) {
    if (layout.members[i].depth == depth) found.push_back(i);
  }
  return found;
}

void lend(const Layout& host, std::optional<std::size_t> lambda, Layout& target, std::optional<std::size_t> wrapper) {
  const std::vector<std::size_t> from = children(host, lambda);
  std::vector<std::size_t> to = children(target, wrapper);
  if (to.empty() || target.members[to.back()].name != nvcc_pointer_name) return;
  to.pop_back();
  const auto members_at = [](const Layout& layout, const std::vector<std::size_t>& indexes) {
    Members members;
    members.reserve(indexes.size());
    for (const std::size_t i : indexes) members.push_back(&layout.members[i]);
    return members;
  };
  const auto captures = captures_of(members_at(target, to), members_at(host, from));
  for (std::size_t i = 0; i < to.size(); ++i) {
    if (!captures[i].index) continue;
    Member& member = target.members[to[i]];
    if (!has_source_name(member)) member.name = captures[i].name;
    if (is_nvcc_wrapper_type(member.type)) lend(host, from[*captures[i].index], target, to[i]);
  }
}

}  // namespace

bool has_source_name(const Member& member) {
  return !member.is_base && !member.name.empty() && member.name.front() != '[';
}

std::vector<Capture> captures_of(const Members& wrapper, const Members& lambda) {
  std::vector<Capture> captures(wrapper.size());
  const std::vector<std::size_t> first = earliest_places(wrapper, lambda, false);
  const std::vector<std::size_t> last = earliest_places(wrapper, lambda, true);
  for (std::size_t i = 0; first.size() == lambda.size() && i < first.size(); ++i) {
    for (std::size_t place = first[i]; place <= last[i]; ++place) {
      if (!may_be(*wrapper[place], *lambda[i])) continue;
      Capture& capture = captures[place];
      capture.name += (capture.name.empty() ? "" : " or ") + lambda[i]->name;
      if (first[i] == last[i]) capture.index = i;
    }
  }
  for (std::size_t place = 0; place < captures.size(); ++place) {
    std::string& name = captures[place].name;
    if (!captures[place].index)
      name = name.empty() ? "[capture " + std::to_string(place + 1) + ']' : "[maybe " + name + ']';
  }
  return captures;
}

void lend_names(const Layout& host, Layout& target) { lend(host, std::nullopt, target, std::nullopt); }

}  // namespace kstat
