// A count for each entry of a region, in order. Its size grows with the number of changes, not of entries.
#pragma once

#include <cstdint>
#include <limits>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace kstat {

// A new one has zero for every entry, however many there are.
class EntryCounts {
 public:
  // Entries in a row with one count.
  struct Streak {
    std::uint64_t count = 0;
    std::uint64_t entries = 0;
  };

  // Adds `count` to each entry from `first` up to, but not including, `end`.
  void add(std::uint64_t first, std::uint64_t end, std::uint64_t count);
  // Entry by entry. A sum is known only where both parts are.
  void add(const EntryCounts& other);
  // Adds the known entries of `other`, with its first at `first`.
  void add_at(std::uint64_t first, const EntryCounts& other);
  void forget_from(std::uint64_t entry);

  // How many entries are known, from the first.
  std::uint64_t known() const { return known_; }
  // Of the known entries from `first` up to `end`.
  std::vector<Streak> streaks(std::uint64_t first = 0, std::uint64_t end = unlimited) const;

  // As "16x3 144 16x5": three entries with 16, one with 144, and five with 16.
  std::string text() const;
  // Empty if it is no such text.
  static std::optional<EntryCounts> parse(std::string_view text);

 private:
  static constexpr std::uint64_t unlimited = std::numeric_limits<std::uint64_t>::max();

  // By entry, its count less the count before it. A fall wraps around.
  std::map<std::uint64_t, std::uint64_t> rises_;
  std::uint64_t known_ = unlimited;
};

}  // namespace kstat
