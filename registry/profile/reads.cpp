#include "profile/reads.hpp"

#include <algorithm>

namespace kstat {

std::vector<ReadSpan> joined(std::vector<ReadSpan> spans) {
  std::sort(spans.begin(), spans.end());
  std::vector<ReadSpan> kept;
  for (const ReadSpan& span : spans) {
    ReadSpan* const last = !kept.empty() && kept.back().access == span.access ? &kept.back() : nullptr;
    if (last != nullptr && span.access != Access::index && span.offset <= last->end()) {
      last->size = std::min(std::max(last->end(), span.end()) - last->offset, ReadSpan::to_the_end);
    } else if (last == nullptr || !(*last == span)) {
      kept.push_back(span);
    }
  }
  return kept;
}

bool Reads::touch_before(std::uint64_t end) const {
  return std::any_of(spans.begin(), spans.end(), [&](const ReadSpan& span) {
    return span.access == Access::index || span.offset < static_cast<std::int64_t>(end);
  });
}

Reads joined(Reads a, const Reads& b) {
  if (!a.are_known() || !b.are_known()) return a.are_known() ? b : a;
  a.spans.insert(a.spans.end(), b.spans.begin(), b.spans.end());
  return {Reading::done, joined(std::move(a.spans)), std::max(a.copies_to_stack, b.copies_to_stack),
          std::max(a.writes, b.writes), std::max(a.remains, b.remains)};
}

}  // namespace kstat
