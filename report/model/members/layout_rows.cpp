#include "model/members/layout_rows.hpp"

#include <algorithm>

namespace kstat {
namespace {

using Kind = LayoutRow::Kind;

// A class whose members are being listed.
struct OpenClass {
  std::uint64_t used_until;
  std::uint64_t end;
  std::uint32_t level;
};

bool has_members(const std::vector<Member>& members, std::size_t i) {
  return i + 1 < members.size() && members[i + 1].depth > members[i].depth;
}

}  // namespace

std::vector<LayoutRow> layout_rows(const Layout& layout, std::uint64_t functor_size) {
  std::vector<LayoutRow> rows;
  std::vector<OpenClass> open{{0, functor_size, 0}};
  const auto add_gap = [&](Kind kind, std::uint64_t until) {
    const auto& [from, end, level] = open.back();
    if (from < until) rows.push_back({kind, static_cast<std::uint32_t>(open.size() - 1), level, from, until - from});
  };
  // What comes next may lie in a base's tail padding.
  const auto close_down_to = [&](std::size_t depth, std::uint64_t next) {
    for (; open.size() > depth; open.pop_back()) add_gap(Kind::padding, std::min(open.back().end, next));
  };
  for (std::size_t i = 0; i < layout.members.size(); ++i) {
    const Member& member = layout.members[i];
    close_down_to(std::size_t{member.depth} + 1, member.offset);
    add_gap(Kind::hole, member.offset);
    const std::uint32_t level = open.back().level;
    const std::uint64_t end = member.offset + member.size;
    rows.push_back(
        {member.is_base ? Kind::base : Kind::member, member.depth, level, member.offset, member.size, &member});
    open.back().used_until = std::max(open.back().used_until, end);
    if (has_members(layout.members, i)) open.push_back({member.offset, end, level + (member.is_base ? 0U : 1U)});
  }
  close_down_to(0, functor_size);
  return rows;
}

std::uint64_t unused_bytes(const Layout& layout, std::uint64_t functor_size) {
  std::vector<std::pair<std::uint64_t, std::uint64_t>> spans;
  for (std::size_t i = 0; i < layout.members.size(); ++i) {
    const Member& member = layout.members[i];
    if (!has_members(layout.members, i)) spans.emplace_back(member.offset, member.offset + member.size);
  }
  std::sort(spans.begin(), spans.end());
  std::uint64_t unused = 0;
  std::uint64_t used_until = 0;
  for (const auto& [start, end] : spans) {
    unused += start - std::min(start, used_until);
    used_until = std::max(used_until, end);
  }
  return unused + functor_size - std::min(functor_size, used_until);
}

}  // namespace kstat
