#include "findings/suspects.hpp"

#include <kstat/record.h>

#include <algorithm>

#include "analysis/parts.hpp"
#include "classify/type_text.hpp"
#include "classify/view_size.hpp"
#include "kernels/arrays.hpp"
#include "kernels/usage.hpp"
#include "profile/captures.hpp"
#include "profile/site_flags.hpp"

namespace kstat {
namespace {

using Offsets = std::vector<std::uint64_t>;

constexpr std::uint64_t word_bytes = 8;
constexpr std::size_t most_elements = 8192;

int badness(PointerKind kind) {
  return kind == PointerKind::stack ? 3 : kind == PointerKind::host ? 2 : kind == PointerKind::allocation ? 1 : 0;
}

std::string_view without_const(std::string_view type) {
  for (const std::string_view suffix : {"__restrict__", "__restrict", "restrict", "const"}) {
    if (ends_with(type, suffix)) type = trimmed(type.substr(0, type.size() - suffix.size()));
  }
  return type;
}

// A pointer to an array or a function has its star in brackets.
bool is_declared_with(std::string_view type, char sign) {
  type = without_const(type);
  if (type.empty() || type.back() == sign) return !type.empty();
  const std::size_t inner = type.rfind(std::string("(") + sign);
  return (type.back() == ')' || type.back() == ']') && inner != std::string_view::npos &&
         type.find('>', inner) == std::string_view::npos;
}

bool is_host_execution_space(std::string_view type) {
  return type == "Kokkos::Serial" || type == "Kokkos::OpenMP" || type == "Kokkos::Threads" ||
         type == "Kokkos::Experimental::HPX";
}

// In a host build the default space is the host's too. There a View counts only if it names HostSpace itself, or has a
// mirror's type; a subview of any View has that device too, and then memory traits.
bool is_host_view(std::string_view type, bool is_gpu_build) {
  const std::optional<TemplateText> view = split_template(without_const(unqualified(type)));
  constexpr std::array kinds{"Kokkos::View", "Kokkos::DynRankView", "Kokkos::Experimental::OffsetView"};
  if (!view || std::find(kinds.begin(), kinds.end(), view->name) == kinds.end()) return false;
  const std::vector<std::string_view>& all = view->arguments;
  const bool has_traits = std::any_of(all.begin(), all.end(),
                                      [](std::string_view one) { return starts_with(one, "Kokkos::MemoryTraits"); });
  return std::any_of(all.begin() + 1, all.end(), [&](std::string_view argument) {
    const std::optional<TemplateText> device = split_template(argument);
    if (device && device->name == "Kokkos::Device") {
      return device->arguments.back() == "Kokkos::HostSpace" && (is_gpu_build || !has_traits);
    }
    return argument == "Kokkos::HostSpace" || (is_gpu_build && is_host_execution_space(argument));
  });
}

// The members of the libraries' types are not known, but their template arguments are.
bool holds_host_view(std::string_view type, int depth = 0) {
  constexpr int deepest = 8;
  const std::optional<TemplateText> outer = split_template(without_const(unqualified(type)));
  if (!outer || depth == deepest) return false;
  if (outer->name == "Kokkos::DualView" || is_host_view(type, true)) return true;
  constexpr std::array holders{"Kokkos::pair", "Kokkos::Array", "std::pair",   "std::tuple",
                               "std::array",   "std::optional", "std::variant"};
  return std::find(holders.begin(), holders.end(), outer->name) != holders.end() &&
         std::any_of(outer->arguments.begin(), outer->arguments.end(),
                     [&](std::string_view argument) { return holds_host_view(argument, depth + 1); });
}

class Finder {
 public:
  Finder(const KernelRow& row, const PointerFacts& pointers)
      : row_(row), pointers_(pointers), usage_(Usage::of(row, row.layout)) {}

  std::vector<Suspect> suspects(const Part& functor) && {
    search(functor, {"", {0}, row_.site->has_trait(KSTAT_TRAIT_LAMBDA) == true});
    return std::move(found_);
  }

 private:
  struct Place {
    std::string path;
    Offsets starts;  // Of the elements that it lies in, or zero alone.
    bool is_used;    // A lambda captures only what it uses, and an array's element of one member is no baggage either.
    bool is_in_array = false;
  };

  static std::string path_of(const std::string& outer, const Part& part) {
    if (part.is_base || (part.is_unnamed() && !part.parts.empty())) return outer;
    if (ends_with(outer, "*this")) return outer.substr(0, outer.size() - 5) + "this->" + part.name;
    return outer.empty() ? part.name : outer + '.' + part.name;
  }

  void search(const Part& outer, const Place& place) {
    for (const Part& part : outer.parts)
      visit(part, {path_of(place.path, part), place.starts, place.is_used, place.is_in_array});
  }

  void visit(const Part& part, const Place& place) {
    if (!part.element.empty()) {
      const Part& element = part.element.front();
      return visit(element, {place.path + "[]", elements(part, element.size, place.starts),
                             place.is_used || element.parts.size() == 1, true});
    }
    if (part.is_array()) {
      if (!is_declared_with(element_type_of(part.type), '*')) return;
      add(Held::raw_pointer, part, {place.path + "[]", elements(part, word_bytes, place.starts), place.is_used}, 0);
    } else if (part.name == "this") {
      add(Held::this_pointer, part, place, part.offset);
    } else if (part.name == "_vptr") {
      add(Held::vtable_pointer, part, {place.path, place.starts, false}, part.offset);
    } else if (is_declared_with(part.type, '&')) {
      add(Held::reference, part, place, part.offset);
    } else if (is_declared_with(part.type, '*')) {
      if (part.name != nvcc_pointer_name) add(Held::raw_pointer, part, place, part.offset);
    } else if (is_host_view(part.type, row_.site->backend > Backend::host)) {
      add(Held::host_view, part, place, part.offset + data_offset(part));  // Its extents may be read anywhere.
    } else if (part.parts.empty() && usage_ && may_abort() && holds_host_view(part.type)) {
      const Touch seen = with_abort(Touch::never, part, place);
      found_.push_back({Held::inner_host_view, place.path, part.type, is_debug() ? Touch::perhaps : seen});
    } else if (part.is_host_container()) {
      add(Held::host_container, part, place, part.offset, part.size);
    } else if (is_view_type(part.type) && pointers_.has(row_)) {
      add(Held::raw_pointer, part, place, part.offset + data_offset(part));  // It may have been made from a pointer.
    }
    const bool is_alone = place.is_in_array && place.is_used && part.parts.size() == 1;
    search(part, {place.path, place.starts, part.is_lambda() || is_alone, place.is_in_array});
  }

  void add(Held held, const Part& part, const Place& place, std::uint64_t offset, std::uint64_t size = word_bytes) {
    Offsets words;
    for (const std::uint64_t start : place.starts) words.push_back(start + offset);
    const bool is_code = held == Held::vtable_pointer || starts_with(unqualified(part.type), "std::function<") ||
                         (held == Held::raw_pointer && ends_with(part.type, ")"));
    Touch seen = touch(words, size);
    if (held == Held::host_view) seen = with_abort(seen, part, place);
    if (seen == Touch::never && usage_->most(row_.site->functor_size.value_or(0)) == 0) seen = Touch::emptied;
    if (is_debug()) seen = std::min(seen, Touch::perhaps);
    // A lambda may use a View for its extents alone, or in a branch that an optimiser would remove.
    if (seen == Touch::perhaps && place.is_used && !(is_debug() && held == Held::host_view)) seen = Touch::likely;
    found_.push_back(
        {held, place.path, part.type, seen, is_code, pointers_.worst(row_, words), pointers_.is_of_host_run(row_)});
  }

  // Such code loads members only to copy them, and keeps aborts that are never reached.
  bool is_debug() const { return row_.site->has_flag(KSTAT_FLAG_DEBUG); }

  bool may_abort() const {
    const Site& site = *row_.site;
    return site.has_flag(site_flag::access_fault) || (!site.has_flag(site_flag::no_access_fault) &&
                                                      row_.resources().stack_bytes >= site_flag::abort_buffer_bytes);
  }

  // Kokkos's abort takes the place of a host View's load. It does not say of which View, and a check of bounds has one
  // like it. So it is this View's only if the source uses that and the device code takes nothing from it.
  Touch with_abort(Touch seen, const Part& view, const Place& place) const {
    if (seen != Touch::never || !may_abort()) return seen;
    const bool only_aborts = usage_->most(row_.site->functor_size.value_or(0)) == 0;
    const bool is_untouched = usage_->use(place.starts.front() + view.offset, view.size) == Use::no;
    return only_aborts || (place.is_used && is_untouched) ? Touch::aborts : Touch::perhaps;
  }

  // The pointer comes after that of the reference count, which an unmanaged View on mdspan lacks.
  std::uint64_t data_offset(const Part& view) const {
    const bool is_unmanaged = view_shape(unqualified(view.type)).value_or(ViewShape{}).is_unmanaged;
    return is_unmanaged && row_.site->has_flag(KSTAT_FLAG_MDSPAN_VIEWS) ? 0 : word_bytes;
  }

  static Offsets elements(const Part& array, std::uint64_t stride, const Offsets& starts) {
    Offsets all;
    for (const std::uint64_t start : starts) {
      for (std::uint64_t at = 0; at + stride <= array.size && all.size() < most_elements; at += stride) {
        all.push_back(start + array.offset + at);
      }
    }
    return all;
  }

  // A load at a run-time index has a constant part, which says which member of an element it is for. In case the index
  // counts down, the bytes before such a load are listed too, and those prove nothing.
  Touch touch(const Offsets& places, std::uint64_t size) const {
    if (row_.site->backend <= Backend::host) return Touch::no_device;
    if (!usage_) return Touch::unknown;
    const std::vector<ReadSpan>& spans = row_.code->reads.spans;
    Touch most = Touch::never;
    for (const std::uint64_t place : places) {
      const auto indexes_it = [&](const ReadSpan& span) {
        const auto start = static_cast<std::int64_t>(place);
        const ReadSpan next{span.end(), span.size, Access::index};
        return span.access == Access::index && span.offset < start + static_cast<std::int64_t>(size) &&
               span.end() > start && std::find(spans.begin(), spans.end(), next) == spans.end();
      };
      const Use use = usage_->use(place, size);
      if (use == Use::yes || (places.size() > 1 && std::any_of(spans.begin(), spans.end(), indexes_it)))
        return Touch::read;
      if (use == Use::maybe) most = Touch::perhaps;
    }
    return most;
  }

  const KernelRow& row_;
  const PointerFacts& pointers_;
  std::optional<Usage> usage_;
  std::vector<Suspect> found_;
};

}  // namespace

PointerFacts::PointerFacts(const Profile& profile) {
  for (const auto& [id, run] : profile.runs) {
    for (const Pointer& pointer : run.pointers) {
      const bool ran_on_gpu = backend_of_space(profile.kernels.at(pointer.kernel).exec_space) > Backend::host;
      const PointerKind kind = ran_on_gpu && pointer.space == "Host" ? PointerKind::host : pointer.kind;
      if (!ran_on_gpu) on_host_.insert(pointer.kernel);
      PointerKind& kept = by_kernel_[pointer.kernel].try_emplace(pointer.offset, kind).first->second;
      if (badness(kind) > badness(kept)) kept = kind;
    }
  }
}

PointerKind PointerFacts::worst(const KernelRow& row, const Offsets& offsets) const {
  const auto words = by_kernel_.find(row.id);
  if (words == by_kernel_.end()) return PointerKind::unknown;
  PointerKind kind = PointerKind::nowhere;
  for (const std::uint64_t offset : offsets) {
    const auto word = words->second.find(offset);
    if (word != words->second.end() && badness(word->second) > badness(kind)) kind = word->second;
  }
  return kind;
}

Suspects suspects_of(const KernelRow& row, const PointerFacts& pointers) {
  const bool is_empty =
      row.site != nullptr && (row.site->has_trait(KSTAT_TRAIT_EMPTY) == true || row.site->functor_size == 0U);
  const std::optional<Part> functor = parts_of(row, row.layout);
  if (!functor) return {{}, is_empty};
  Suspects suspects{Finder(row, pointers).suspects(*functor)};
  // The library's types are known by their names, and reflection sees only into aggregates.
  const auto is_opaque = [](const Member& member) {
    const std::string_view type = unqualified(member.type);
    return member.size_is_bound && !starts_with(type, "std::") && !starts_with(type, "Kokkos::");
  };
  const std::vector<Member>& members = row.layout->members;
  suspects.is_whole = row.layout->from_debug_info && std::none_of(members.begin(), members.end(), is_opaque);
  return suspects;
}

}  // namespace kstat
