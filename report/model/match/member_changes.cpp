#include "model/match/member_changes.hpp"

#include <algorithm>
#include <map>

#include "classify/type_text.hpp"

namespace kstat {
namespace {

// A base is known by its class, and a member with no name by its type.
std::string key_of(const Part& part) {
  if (part.is_base) return ':' + part.type.substr(0, part.type.find('<'));
  return part.name.find(' ') == std::string::npos ? part.name : ' ' + part.type;
}

std::string path_of(const Part& part) { return part.is_base ? "a base class" : part.path; }

std::optional<std::uint64_t> padding_of(const Part& outer) {
  std::uint64_t used = 0;
  for (const Part& part : outer.parts) used += part.size;
  return used <= outer.size ? std::optional(outer.size - used) : std::nullopt;
}

void compare(const Part& before, const Part& after, std::vector<MemberChange>& changes) {
  std::multimap<std::string, const Part*> left;
  for (const Part& part : before.parts) left.emplace(key_of(part), &part);
  for (const Part& part : after.parts) {
    const auto [found, end] = left.equal_range(key_of(part));
    if (found == end) {
      changes.push_back({path_of(part), part.type, std::nullopt, part.size});
      continue;
    }
    const Part& old = *found->second;
    left.erase(found);
    if (!old.parts.empty() && !part.parts.empty()) {
      compare(old, part, changes);
    } else if (old.size != part.size) {
      changes.push_back({path_of(part), part.type, old.size, part.size});
    }
  }
  for (const auto& [key, part] : left) changes.push_back({path_of(*part), part->type, part->size, std::nullopt});

  const std::optional<std::uint64_t> old_padding = padding_of(before);
  const std::optional<std::uint64_t> new_padding = padding_of(after);
  if (old_padding && new_padding && old_padding != new_padding) {
    changes.push_back({after.path.empty() ? "padding" : "padding in " + after.path, "", old_padding, new_padding});
  }
}

std::uint64_t magnitude(const MemberChange& change) {
  const std::uint64_t before = change.old_size.value_or(0);
  const std::uint64_t after = change.new_size.value_or(0);
  return std::max(before, after) - std::min(before, after);
}

Part with_captures(const std::vector<std::string>& captures) {
  Part lambda;
  for (const std::string& capture : captures) {
    const auto [name, size] = name_and_number(capture);
    Part& part = lambda.parts.emplace_back();
    part.name = part.path = name;
    part.size = leading_number(size);
  }
  return lambda;
}

}  // namespace

std::vector<MemberChange> capture_changes(const std::vector<std::string>& before,
                                          const std::vector<std::string>& after) {
  if (before.empty() || after.empty()) return {};
  return member_changes(with_captures(before), with_captures(after));
}

std::vector<MemberChange> member_changes(const Part& before, const Part& after) {
  std::vector<MemberChange> changes;
  compare(before, after, changes);
  std::stable_sort(changes.begin(), changes.end(),
                   [](const MemberChange& a, const MemberChange& b) { return magnitude(a) > magnitude(b); });
  return changes;
}

}  // namespace kstat
