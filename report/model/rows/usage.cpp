#include "model/rows/usage.hpp"

#include <algorithm>

#include "classify/launch_limits.hpp"
#include "classify/type_text.hpp"
#include "model/names/arrays.hpp"

namespace kstat {
namespace {

// A member with none inside it.
struct Leaf {
  const Member* member;
  std::int64_t start;
  std::int64_t end;
  std::int64_t element;  // The size of an array's outermost ones, or zero.
  std::int64_t innermost;

  // A View tests an index into its extents first, so no constant is folded. One with strides holds a plain array.
  bool is_view() const { return is_view_type(member->type) && member->type.find("LayoutStride") == std::string::npos; }
  // A class that is not opened may have arrays too. A number or a pointer is as large as its alignment.
  bool may_be_array() const {
    return element != 0 || (!is_view() && !member->bit_size && member->size > member->align.value_or(1));
  }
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

// What loads at a run-time distance from constant offsets can reach. `used[k - 5]` and `idle[k]` may compile to the
// very same code, so any of them reaches every array. Where the offset lies can only add to that.
class IndexedLoads {
 public:
  // The loads are in the order of their offsets.
  IndexedLoads(const std::vector<ReadSpan>& loads, std::int64_t functor_size)
      : loads_(loads), functor_size_(functor_size) {}

  std::vector<ReadSpan> reach_in(const std::vector<Leaf>& leaves) const {
    if (walks_over_members(leaves)) return {{0, ReadSpan::to_the_end}};
    std::vector<ReadSpan> reached;
    if (loads_.back().offset >= functor_size_) reached.push_back({functor_size_, ReadSpan::to_the_end});
    for (auto leaf = leaves.begin(); leaf != leaves.end();) {
      // `(&x)[i]`, or a switch, takes the members x, y and z for an array. A View indexes its own extents.
      const auto is_break = [](const Leaf& a, const Leaf& b) {
        return a.member->type != b.member->type || b.start < a.end;
      };
      const auto last = std::adjacent_find(leaf, leaves.end(), is_break);
      const auto past = last != leaves.end() ? std::next(last) : last;
      const std::int64_t end = std::prev(past)->end;
      if (leaf->may_be_array() || count_in(leaf->start, end) != 0) reached.push_back({leaf->start, end - leaf->start});
      leaf = past;
    }
    return reached;
  }

 private:
  using Position = std::vector<ReadSpan>::const_iterator;

  Position first_from(std::int64_t offset) const {
    return std::partition_point(loads_.begin(), loads_.end(),
                                [&](const ReadSpan& load) { return load.offset < offset; });
  }
  std::ptrdiff_t count_in(std::int64_t start, std::int64_t end) const { return first_from(end) - first_from(start); }

  // Code that takes a whole struct as words or bytes, as for a hash, keeps to no array. Its signs are a load that
  // starts well away from every array, and one that takes single bytes of larger numbers.
  bool walks_over_members(const std::vector<Leaf>& leaves) const {
    constexpr std::int64_t usual_shift = 4;  // In elements, as of a stencil or a layer of ghost cells.
    std::vector<ReadSpan> near_arrays;
    for (const Leaf& leaf : leaves) {
      if (!leaf.may_be_array() && !leaf.is_view()) continue;
      const std::int64_t start =
          leaf.start - (leaf.element != 0 ? leaf.element + (usual_shift - 1) * leaf.innermost : 0);
      near_arrays.push_back({start, leaf.end - start});
      const bool has_large_numbers = leaf.element != 0 && leaf.innermost > 1 && leaf.member->align > 1U;
      const auto is_byte = [](const ReadSpan& load) { return load.size == 1; };
      if (has_large_numbers && std::any_of(first_from(leaf.start), first_from(leaf.end), is_byte)) return true;
    }
    std::ptrdiff_t near = 0;
    for (const ReadSpan& span : joined(std::move(near_arrays)))
      near += count_in(std::max<std::int64_t>(span.offset, 0), span.end());
    return near < count_in(0, functor_size_);
  }

  const std::vector<ReadSpan>& loads_;
  std::int64_t functor_size_;
};

}  // namespace

std::optional<Usage> Usage::of(const KernelRow& row) {
  const Reads& reads = row.resources().reads;
  if (!reads.are_known()) return std::nullopt;
  Usage usage;
  std::vector<ReadSpan> indexed;
  for (const ReadSpan& span : joined(reads.spans)) {
    const ReadSpan bytes{span.offset, span.size};
    if (span.access == Access::followed) usage.followed_.push_back(bytes);
    if (span.access == Access::followed || span.access == Access::load) usage.loaded_.push_back(bytes);
    if (span.access == Access::possible || span.access == Access::choice) usage.possible_.push_back(bytes);
    if (span.access == Access::index) indexed.push_back(bytes);
  }
  if (!indexed.empty() && row.layout != nullptr && row.site->functor_size) {
    const IndexedLoads loads(indexed, static_cast<std::int64_t>(*row.site->functor_size));
    for (const ReadSpan& span : loads.reach_in(leaves_of(*row.layout))) usage.possible_.push_back(span);
  } else if (!indexed.empty()) {
    usage.possible_.push_back({0, ReadSpan::to_the_end});
  }
  usage.loaded_ = joined(std::move(usage.loaded_));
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
  const std::optional<Usage> usage = Usage::of(row);
  if (!usage) return std::nullopt;
  // The reads are of the closure as it was built, whatever rules it is shown under.
  std::optional<std::uint64_t> size = row.site->closure_size ? row.site->closure_size : row.site->closure_max;
  if (!size && row.site->mechanism == Mechanism::constant) size = launch_limits::constant_buffer - 1;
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
    case Reading::not_wanted:
      return "this code was not decoded, so give --all-kernels --arch " + code.arch;
    default:
      return {};
  }
}

}  // namespace kstat
