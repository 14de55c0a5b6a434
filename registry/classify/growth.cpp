#include "classify/growth.hpp"

#include <kstat/record.h>

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "classify/lambdas.hpp"
#include "classify/type_text.hpp"
#include "profile/limits.hpp"
#include "support/npos.hpp"

namespace kstat {
namespace {

using Bytes = std::int64_t;

constexpr Bytes word_bytes = 8;
constexpr Bytes wrapper_bytes = 8;  // nvcc's pointer after a lambda's captures.
constexpr Bytes space_bytes = 16;   // A GPU's execution space.
constexpr std::uint32_t highest_rank = 8;

// Nothing in a build bounds these two, so they are allowances. The first is for the local constants that nvcc captures
// and other compilers fold: six with a word each. The second is for four ScatterViews that lose their duplicates.
constexpr Bytes constants_allowance = 48;
constexpr Bytes duplicates_allowance = 96;

Bytes as_bytes(std::uint64_t size) { return static_cast<Bytes>(std::min(size, impossible_size)); }
Bytes whole_words(Bytes size) { return (size + word_bytes - 1) / word_bytes * word_bytes; }

// By how many bytes something grows. Less than zero if it shrinks.
struct Growth {
  Bytes likely = 0;
  Bytes least = 0;
  Bytes most = 0;

  static Growth exactly(Bytes bytes) { return {bytes, bytes, bytes}; }
  static Growth perhaps(Bytes bytes) { return {0, std::min<Bytes>(bytes, 0), std::max<Bytes>(bytes, 0)}; }

  Growth times(Bytes count) const { return {likely * count, least * count, most * count}; }
  Growth reversed() const { return {-likely, -most, -least}; }
  void operator+=(const Growth& other) {
    const Bytes limit = as_bytes(impossible_size);  // A damaged layout may list any number of members.
    const auto sum = [&](Bytes a, Bytes b) { return std::clamp(a + b, -limit, limit); };
    *this = {sum(likely, other.likely), sum(least, other.least), sum(most, other.most)};
  }
};

// A member as so many things of one type: more than one if it is an array.
struct Elements {
  std::string_view type;
  Bytes size;
  Bytes count = 1;
};

Elements elements_of(const Member& member) {
  Elements elements{member.type, as_bytes(member.size)};
  for (;;) {
    std::string_view& type = elements.type;
    type = unqualified(type);
    std::string_view inner;
    std::string_view bound;
    if (const std::size_t open = type.rfind('['); ends_with(type, "]") && open != npos) {
      inner = trimmed(type.substr(0, open));
      bound = type.substr(open + 1);
    } else if (starts_with(type, "Kokkos::Array<") || starts_with(type, "std::array<")) {
      const TemplateText text = split_template(type).value_or(TemplateText{});
      if (text.arguments.size() < 2) return elements;
      inner = text.arguments[0];
      bound = text.arguments[1].substr(text.arguments[1].rfind(')') + 1);
    }
    const Bytes count = as_bytes(leading_number(bound));
    if (count == 0 || elements.size == 0 || elements.size % count != 0) return elements;
    elements = {inner, elements.size / count, elements.count * count};
  }
}

// A type of Kokkos's that takes a View's template arguments, and holds so many Views of that shape.
struct ViewHolder {
  std::string_view name;
  Bytes views;
  Bytes other_bytes;
  Bytes bytes_per_rank;
};

constexpr std::array view_holders{
    ViewHolder{.name = "Kokkos::View<", .views = 1, .other_bytes = 0, .bytes_per_rank = 0},
    ViewHolder{.name = "Kokkos::DualView<", .views = 2, .other_bytes = 24, .bytes_per_rank = 0},
    ViewHolder{.name = "Kokkos::Experimental::OffsetView<", .views = 1, .other_bytes = 0, .bytes_per_rank = 8},
};

// Works out the growth of one functor.
class Move {
 public:
  Move(const BuildKind& from, const BuildKind& to, const Site& site)
      : from_(from), to_(to), site_(site), is_copyable_(site.has_trait(KSTAT_TRAIT_TRIVIALLY_COPYABLE) == true) {}

  Growth by_members(const std::vector<Member>& members) const {
    Growth growth;
    bool has_lambda = is_a_lambda();
    for (std::size_t i = 0; i < members.size();) {
      const Member& member = members[i++];
      const Elements elements = elements_of(member);
      const bool is_open = i < members.size() && members[i].depth > member.depth;
      if (is_lambda_type(elements.type)) {
        has_lambda = true;
        growth += inner_lambda(member, elements).times(elements.count);
      } else if (const std::optional<Growth> known = of_known_type(member, elements)) {
        growth += known->times(elements.count);
        while (i < members.size() && members[i].depth > member.depth) ++i;
        continue;
      }
      if (!is_open && !starts_with(elements.type, "Kokkos::complex<"))
        growth += of_hidden_views(elements.size).times(elements.count);
    }
    if (has_lambda) growth += with_nvcc(Growth::perhaps(constants_allowance));
    return growth;
  }

  Growth by_name(Bytes size) const {
    Growth growth = of_hidden_views(size);
    const Bytes named =
        as_bytes(std::max(count_lambdas(site_.functor_type), count_lambdas(site_.linkage.functor_type)));
    const bool may_be_lambda = is_a_lambda() || (!site_.traits && site_.functor_type.empty());
    if (may_be_lambda || named != 0) {
      // A lambda in a name need not be a member, and a lambda can capture one that no name shows.
      const Bytes inner = std::max<Bytes>(named - (is_a_lambda() ? 1 : 0), 0);
      const Bytes unseen = may_be_lambda ? (is_a_lambda() ? 1 : 2) : 0;
      growth +=
          with_nvcc({inner * wrapper_bytes, 0, (inner + unseen) * (wrapper_bytes + word_bytes) + constants_allowance});
    }
    // A token is empty on the host, and is there to index a View. So plain data is taken to hold none.
    const bool may_hold_token = !is_copyable_ || site_.functor_type.find("UniqueToken<") != npos;
    if (from_.is_host && may_hold_token && !site_.is_outside_kokkos()) {
      growth += Growth::perhaps(token_size().most);
      if (from_.has_host_threads)
        growth += Growth::perhaps(-std::min(duplicates_allowance, size * 2 / 3 / word_bytes * word_bytes));
    }
    return growth;
  }

  // The functor's own wrapper, if it is a lambda.
  Growth of_wrapper(Bytes size) const {
    if (!is_a_lambda() || from_.is_nvcc == to_.is_nvcc) return {};
    if (from_.is_nvcc) return Growth::exactly(is_nvcc_wrapper_type(site_.functor_type) ? -wrapper_bytes : 0);
    const Bytes captures = site_.has_trait(KSTAT_TRAIT_EMPTY) == true ? 0 : whole_words(size);
    return Growth::exactly(captures + wrapper_bytes - size);
  }

 private:
  bool is_a_lambda() const {
    return site_.has_trait(KSTAT_TRAIT_LAMBDA).value_or(is_nvcc_wrapper_type(site_.functor_type));
  }

  // `growth` is what comes with nvcc, and so goes without it.
  Growth with_nvcc(const Growth& growth) const {
    if (from_.is_nvcc == to_.is_nvcc) return {};
    return to_.is_nvcc ? growth : growth.reversed();
  }

  // The member becomes `size` bytes, aligned to a word. If it was not aligned, padding comes or goes around it.
  static Growth resized(const Member& member, const Elements& elements, const Growth& size) {
    const bool was_aligned = member.offset % word_bytes == 0 && elements.size % word_bytes == 0;
    const Bytes old = elements.count > 1 ? elements.size : whole_words(elements.size);
    if (was_aligned) return {size.likely - old, size.least - old, size.most - old};
    return {size.likely - old, size.least - old - word_bytes, size.most - old + 2 * word_bytes};
  }

  Growth inner_lambda(const Member& member, const Elements& elements) const {
    if (from_.is_nvcc) {
      const bool is_unwrapped = !to_.is_nvcc && is_nvcc_wrapper_type(elements.type);
      return is_unwrapped ? Growth{-wrapper_bytes, -wrapper_bytes - 2 * word_bytes, 0} : Growth{};
    }
    return with_nvcc(resized(member, elements, Growth::exactly(whole_words(elements.size) + wrapper_bytes)));
  }

  Growth token_size() const {
    const Bytes view = as_bytes(view_size({}, to_.views));
    return to_.has_old_tokens ? Growth{40, 16, 40} : Growth::exactly(view);
  }

  std::optional<Growth> of_known_type(const Member& member, const Elements& elements) const {
    const std::string_view type = elements.type;
    if (type == "Kokkos::Serial" || type == "Kokkos::OpenMP" || type == "Kokkos::Threads") {
      return from_.is_host ? resized(member, elements, Growth::exactly(space_bytes)) : Growth{};
    }
    const std::optional<ViewShape> shape = starts_with(type, "Kokkos::") ? view_shape(type) : std::nullopt;
    if (!shape) return std::nullopt;
    if (starts_with(type, "Kokkos::Experimental::UniqueToken<")) return resized(member, elements, token_size());
    const Bytes before = as_bytes(view_size(*shape, from_.views));
    const Bytes after = as_bytes(view_size(*shape, to_.views));
    // On a GPU it is one View, with no duplicates for the host's threads.
    if (starts_with(type, "Kokkos::Experimental::ScatterView<")) return Growth::exactly(after - elements.size);
    for (const ViewHolder& holder : view_holders) {
      // Another size means that it is not what its name suggests.
      const Bytes expected = holder.views * before + holder.other_bytes + holder.bytes_per_rank * shape->rank;
      if (starts_with(type, holder.name) && elements.size == expected)
        return Growth::exactly(holder.views * (after - before));
    }
    return std::nullopt;
  }

  // Bytes whose members are not known may be all Views, of the shape that changes most. Of Views, only an unmanaged
  // one on mdspan is trivially copyable.
  Growth of_hidden_views(Bytes size) const {
    Growth growth;
    if (from_.views == to_.views || (is_copyable_ && from_.views == ViewLayout::legacy)) return growth;
    for (std::uint32_t rank = 0; rank <= highest_rank; ++rank) {
      for (const bool is_unmanaged : {false, true}) {
        const ViewShape shape{rank, rank, false, is_unmanaged};
        const Bytes before = as_bytes(view_size(shape, from_.views));
        if (size < before) continue;
        const Bytes change = size * (as_bytes(view_size(shape, to_.views)) - before) / before / word_bytes * word_bytes;
        growth = {0, std::min(growth.least, change), std::max(growth.most, change)};
      }
    }
    return growth;
  }

  BuildKind from_;
  BuildKind to_;
  const Site& site_;
  bool is_copyable_;
};

}  // namespace

SizeRange functor_size_in(const BuildKind& to, const BuildKind& from, const Site& site, std::uint64_t size,
                          const Layout* layout) {
  const Move move(from, to, site);
  const Bytes before = as_bytes(size);
  const bool has_members = layout != nullptr && (!layout->members.empty() || layout->from_debug_info);
  Growth growth = has_members ? move.by_members(layout->members) : move.by_name(before);
  // A member that is aligned to more than a word can swallow a change before it, or round it up.
  if (const Bytes spare = as_bytes(site.functor_align.value_or(1)) - word_bytes;
      spare > 0 && (growth.least != 0 || growth.most != 0)) {
    growth += {0, -spare, spare};
  }
  growth += move.of_wrapper(before);
  const auto after = [&](Bytes change) { return static_cast<std::uint64_t>(std::max<Bytes>(before + change, 1)); };
  return {after(growth.likely), after(growth.least), after(growth.most)};
}

}  // namespace kstat
