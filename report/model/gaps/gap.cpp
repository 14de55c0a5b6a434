#include "model/gaps/gap.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "render/units.hpp"

namespace kstat {

std::string Gap::text() const {
  if (kind->noun.empty()) return std::string(kind->text);
  return fmt::format(fmt::runtime(kind->text), fmt::arg("count", render::grouped(size())),
                     fmt::arg("counted", render::counted(size(), kind->noun)),
                     fmt::arg("total", render::counted(total, kind->noun)),
                     fmt::arg("names", render::some_names(names)));
}

std::string Gap::short_text() const {
  constexpr std::size_t longest_names = 50;
  const std::string listed = " (" + render::some_names(names) + ')';
  std::string whole = text();
  const std::size_t start = whole.rfind(listed);
  if (listed.size() > longest_names && start != std::string::npos) whole.erase(start, listed.size());
  return whole;
}

void Gaps::add(const Gap& gap) {
  if (gap.size() == 0) return;
  auto own = std::find_if(gaps_.begin(), gaps_.end(), [&](const Gap& one) {
    return one.kind == gap.kind || one.kind->severity > gap.kind->severity;
  });
  if (own == gaps_.end() || own->kind != gap.kind) own = gaps_.insert(own, {.kind = gap.kind});
  own->count += gap.count;
  own->total += gap.total;
  for (const std::string& name : gap.names) {
    if (names_[gap.kind].insert(name).second) own->names.push_back(name);
  }
  for (const std::string& detail : gap.details) {
    if (std::find(own->details.begin(), own->details.end(), detail) == own->details.end())
      own->details.push_back(detail);
  }
}

void Gaps::add(const Gaps& others) {
  for (const Gap& gap : others.gaps_) add(gap);
}

void Gaps::remove(const GapKind& kind) {
  names_.erase(&kind);
  gaps_.erase(std::remove_if(gaps_.begin(), gaps_.end(), [&](const Gap& gap) { return gap.kind == &kind; }),
              gaps_.end());
}

Gaps Gaps::only(std::initializer_list<const GapKind*> kinds) const {
  Gaps chosen;
  for (const Gap& gap : gaps_) {
    if (std::find(kinds.begin(), kinds.end(), gap.kind) != kinds.end()) chosen.add(gap);
  }
  return chosen;
}

std::uint64_t Gaps::count(const GapKind& kind) const {
  const auto found = std::find_if(gaps_.begin(), gaps_.end(), [&](const Gap& gap) { return gap.kind == &kind; });
  return found != gaps_.end() ? found->size() : 0;
}

}  // namespace kstat
