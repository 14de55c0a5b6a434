// A gap is something that kstat could not see. Loading an input produces gaps, a command adds its own, and its result
// names them all. kinds.hpp has the table.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "profile/words.hpp"

namespace kstat {

// An error fails, a warning fails with --strict, and a note never does.
enum class Severity : std::uint8_t { error, warning, note };

template <>
struct WordsOf<Severity> {
  static constexpr std::array all{"error", "warning", "note"};
};

inline bool fails_at(Severity severity, bool strict) {
  return severity == Severity::error || (strict && severity == Severity::warning);
}

struct GapKind {
  std::string_view name;  // Users' programs read it, as `fault`.
  Severity severity;
  // Other gaps come with every result of a project, and must not crowd such a one out of a brief line.
  bool is_lost_input = false;
  std::string_view noun = {};
  // What follows "Not checked:". With a noun it may use {count} as in "2", {counted} as in "2 kernels", {total} as in
  // "9 kernels", and {names}.
  std::string_view text;
  std::string_view remedy = {};
  std::string_view meaning;  // For the reference: what was not checked, when, and the limits of that.
};

struct Gap {
  const GapKind* kind;
  std::uint64_t count = 0;  // If zero, it is the number of names.
  std::uint64_t total = 0;
  std::vector<std::string> names = {};
  std::vector<std::string> details = {};  // Whole sentences, with the causes or the figures.

  std::uint64_t size() const { return count != 0 ? count : names.size(); }
  std::string text() const;
  // Without its names, if those are long.
  std::string short_text() const;
};

// At most one of each kind, the gravest first.
class Gaps {
 public:
  // It is added to any of its kind. One that counts and names nothing is no gap.
  void add(const Gap& gap);
  void add(const GapKind& kind, std::uint64_t count = 1) { add({.kind = &kind, .count = count}); }
  void add(const GapKind& kind, std::string name) { add({.kind = &kind, .names = {std::move(name)}}); }
  void add(const Gaps& others);
  void remove(const GapKind& kind);

  Gaps only(std::initializer_list<const GapKind*> kinds) const;
  std::uint64_t count(const GapKind& kind) const;
  bool fail(bool strict) const { return !gaps_.empty() && fails_at(gaps_.front().kind->severity, strict); }
  bool empty() const { return gaps_.empty(); }
  const std::vector<Gap>& all() const { return gaps_; }

 private:
  std::vector<Gap> gaps_;
  std::map<const GapKind*, std::set<std::string>> names_;  // Those in `gaps_`, where a gap may have very many.
};

}  // namespace kstat
