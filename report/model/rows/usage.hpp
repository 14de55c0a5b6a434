// Which bytes of its closure a kernel uses: the reads of its device code, with each run-time index held to the arrays.
#pragma once

#include "model/rows/rows.hpp"

namespace kstat {

enum class Use : std::uint8_t { unknown, no, maybe, yes };

template <>
struct WordsOf<Use> {
  static constexpr std::array all{"", "no", "maybe", "yes"};
};

class Usage {
 public:
  // Empty unless the kernel's device code was read.
  static std::optional<Usage> of(const KernelRow& row);

  // `yes` if any of these bytes is loaded.
  Use use(std::uint64_t offset, std::uint64_t size) const;
  // Whether an index or a lost address can reach any.
  bool is_in_doubt(std::uint64_t offset, std::uint64_t size) const { return count(possible_, offset, size) != 0; }
  // Whether any is part of an address through which the kernel loads, stores or calls. False proves nothing.
  bool is_followed(std::uint64_t offset, std::uint64_t size) const { return count(followed_, offset, size) != 0; }

  // Of the bytes before `end`: those that are loaded, and those that may be read at all.
  std::uint64_t least(std::uint64_t end) const { return count(loaded_, 0, end); }
  std::uint64_t most(std::uint64_t end) const { return count(all_, 0, end); }

  // Sorted. A byte that is loaded may be in both.
  const std::vector<ReadSpan>& loaded() const { return loaded_; }
  const std::vector<ReadSpan>& possible() const { return possible_; }

 private:
  static std::uint64_t count(const std::vector<ReadSpan>& spans, std::uint64_t offset, std::uint64_t size);

  std::vector<ReadSpan> loaded_;
  std::vector<ReadSpan> possible_;
  std::vector<ReadSpan> followed_;
  std::vector<ReadSpan> all_;
};

// The bytes of the closure that the kernel may read. Empty if nothing bounds them.
std::optional<std::uint64_t> read_bytes(const KernelRow& row);

// Why the device code was not read, and what to do, as the end of a sentence. Empty if it was.
std::string why_unread(const DeviceCode& code);

}  // namespace kstat
