#include "kernels/usage.hpp"

#include <algorithm>

#include "classify/type_text.hpp"
#include "kernels/arrays.hpp"

namespace kstat {
namespace {

constexpr std::int64_t most_shift = 4;  // In elements, as of a stencil or a layer of ghost cells.

// A member with none inside it.
struct Leaf {
  const Member* member;
  std::int64_t start;
  std::int64_t end;
  std::int64_t element;  // The size of an array's outermost ones, or zero.
  std::int64_t innermost;

  bool holds(std::int64_t offset) const { return offset >= start && offset < end; }
  // A class that is not opened may have arrays too.
  bool may_be_indexed() const { return element != 0 || end - start > 16; }
};

std::vector<Leaf> leaves_of(const Layout& layout) {
  std::vector<Leaf> leaves;
  const std::vector<Member>& members = layout.members;
  for (std::size_t i = 0; i < members.size(); ++i) {
    const Member& member = members[i];
    if (member.size == 0 || (i + 1 < members.size() && members[i + 1].depth > member.depth)) continue;
    const std::vector<std::uint64_t> extents = extents_of(member.type);
    const auto size = static_cast<std::int64_t>(member.size);
    Leaf leaf{&member, static_cast<std::int64_t>(member.offset), static_cast<std::int64_t>(member.offset) + size, 0,
              size};
    for (const std::uint64_t extent : extents) {
      leaf.innermost =
          std::max<std::int64_t>(leaf.innermost / std::max(static_cast<std::int64_t>(extent), std::int64_t{1}), 1);
      if (leaf.element == 0) leaf.element = leaf.innermost;
    }
    leaves.push_back(leaf);
  }
  return leaves;
}

// An indexed load has a constant part. That is the start of its array, unless the compiler has folded a part of the
// index into it, as of `a[i - 1]`. So a load is held to an array only if it starts there, or goes on from one that
// does.
class Indexes {
 public:
  Indexes(const Layout& layout, std::int64_t functor_size, std::vector<ReadSpan>& reached)
      : leaves_(leaves_of(layout)), functor_size_(functor_size), reached_(reached) {}

  // They are in the order of their offsets.
  void add(const std::vector<ReadSpan>& loads) {
    std::vector<bool> is_held(loads.size());
    for (const Leaf& leaf : leaves_) {
      if (leaf.element == 0) continue;
      const auto [first, last] = loads_of(leaf, loads);
      if (first != last) reach(leaf);
      for (std::size_t i = first; i < last; ++i) is_held[i] = true;
    }
    for (std::size_t i = 0; i < loads.size(); ++i) add(loads[i], is_held[i]);
  }

 private:
  // An unrolled loop has a load for each of several elements in a row.
  static std::pair<std::size_t, std::size_t> loads_of(const Leaf& array, const std::vector<ReadSpan>& loads) {
    const auto count_before = [&](std::int64_t offset) {
      const auto is_before = [&](const ReadSpan& load) { return load.offset < offset; };
      return static_cast<std::size_t>(std::partition_point(loads.begin(), loads.end(), is_before) - loads.begin());
    };
    const auto follows = [&](std::size_t i) { return loads[i].offset - loads[i - 1].offset <= array.element; };
    std::size_t first = count_before(array.start - array.element - (most_shift - 1) * array.innermost);
    std::size_t last = count_before(std::min(array.start + 2 * array.element, array.end));
    if (first == last) return {};
    while (first > 0 && follows(first)) --first;
    while (last < loads.size() && follows(last)) ++last;
    return {first, last};
  }

  void add(const ReadSpan& load, bool is_held) {
    bool is_in_array = load.offset >= functor_size_;  // Kokkos indexes its own.
    if (is_in_array) reached_.push_back({functor_size_, ReadSpan::to_the_end});
    for (std::size_t i = 0; i < leaves_.size(); ++i) {
      const Leaf& leaf = leaves_[i];
      if (!leaf.holds(load.offset)) continue;
      reach_with_like_neighbours(i);
      is_in_array = is_in_array || leaf.may_be_indexed();
      // Code that takes an array of numbers byte by byte may be going through all that holds it.
      if (load.size == 1 && leaf.element != 0 && leaf.innermost > 1 && leaf.member->align > 1U)
        reached_.push_back({leaf.start, ReadSpan::to_the_end});
    }
    if (is_held) return;
    if (!is_in_array) reached_.push_back({0, ReadSpan::to_the_end});
    for (const Leaf& leaf : leaves_) {
      if (leaf.may_be_indexed() && !is_view_type(leaf.member->type)) reach(leaf);
    }
  }

  void reach(const Leaf& leaf) { reached_.push_back({leaf.start, leaf.end - leaf.start}); }

  // For `(&x)[i]`, which takes the members x, y and z for an array.
  void reach_with_like_neighbours(std::size_t first) {
    const auto is_alike = [&](std::size_t i) {
      return i < leaves_.size() && !leaves_[i].may_be_indexed() &&
             leaves_[i].member->type == leaves_[first].member->type;
    };
    reach(leaves_[first]);
    for (std::size_t i = first + 1; is_alike(i); ++i) reach(leaves_[i]);
    for (std::size_t i = first - 1; is_alike(i); --i) reach(leaves_[i]);
  }

  std::vector<Leaf> leaves_;
  std::int64_t functor_size_;
  std::vector<ReadSpan>& reached_;
};

}  // namespace

std::optional<Usage> Usage::of(const KernelRow& row, const Layout* layout) {
  const Reads& reads = row.resources().reads;
  if (!reads.are_known()) return std::nullopt;
  Usage usage;
  std::vector<ReadSpan> indexed;
  for (const ReadSpan& span : joined(reads.spans)) {
    (span.access == Access::load    ? usage.loaded_
     : span.access == Access::index ? indexed
                                    : usage.possible_)
        .push_back({span.offset, span.size});
  }
  if (!indexed.empty() && layout != nullptr && row.site->functor_size) {
    Indexes(*layout, static_cast<std::int64_t>(*row.site->functor_size), usage.possible_).add(indexed);
  } else if (!indexed.empty()) {
    usage.possible_.push_back({0, ReadSpan::to_the_end});
  }
  usage.possible_ = joined(std::move(usage.possible_));
  usage.all_ = usage.loaded_;
  usage.all_.insert(usage.all_.end(), usage.possible_.begin(), usage.possible_.end());
  usage.all_ = joined(std::move(usage.all_));
  return usage;
}

Use Usage::use(std::uint64_t offset, std::uint64_t size) const {
  if (count(loaded_, offset, size) != 0) return Use::yes;
  return is_in_doubt(offset, size) ? Use::maybe : Use::no;
}

std::uint64_t Usage::count(const std::vector<ReadSpan>& spans, std::uint64_t offset, std::uint64_t size) {
  const auto start = static_cast<std::int64_t>(offset);
  const auto end = static_cast<std::int64_t>(offset + size);
  std::int64_t bytes = 0;
  auto span = std::partition_point(spans.begin(), spans.end(), [&](const ReadSpan& one) { return one.end() <= start; });
  for (; span != spans.end() && span->offset < end; ++span)
    bytes += std::min(span->end(), end) - std::max(span->offset, start);
  return static_cast<std::uint64_t>(bytes);
}

std::optional<std::uint64_t> read_bytes(const KernelRow& row) {
  const std::optional<Usage> usage = Usage::of(row, row.layout);
  if (!usage) return std::nullopt;
  // The reads are of the closure as it was built, whatever rules it is shown under.
  std::optional<std::uint64_t> size = row.site->closure_size ? row.site->closure_size : row.site->closure_max;
  if (!size && row.site->mechanism == Mechanism::constant) size = 32767;
  if (size) return usage->most(*size);
  constexpr std::uint64_t far = ReadSpan::to_the_end - 1;
  return usage->is_in_doubt(far, 1) ? std::nullopt : std::optional(usage->most(far));
}

std::string why_unread(const DeviceCode& code) {
  const bool is_amd = starts_with(code.arch, "gfx");
  switch (code.reads.reading) {
    case Reading::no_disassembler:
      return is_amd ? "AMD's code needs llvm-objdump in PATH, as from ROCm's llvm/bin"
                    : "the build has no PTX for " + code.arch + ", and its machine code needs nvdisasm in PATH";
    case Reading::disassembler_failed:
      return std::string(is_amd ? "the llvm-objdump" : "the nvdisasm") + " in PATH could not read code for " +
             code.arch + "; it may be too old, or the code damaged";
    case Reading::not_understood:
      return "kstat cannot follow this code for " + code.arch;
    case Reading::damaged:
      return "the device code is damaged";
    case Reading::unknown:
      return "the run had no time to read the device code, so give the binary";
    default:
      return {};
  }
}

}  // namespace kstat
