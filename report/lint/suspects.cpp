#include "lint/suspects.hpp"

#include <kstat/record.h>

#include <algorithm>

#include "classify/captures.hpp"
#include "classify/type_text.hpp"
#include "classify/view_size.hpp"
#include "model/members/parts.hpp"
#include "model/names/arrays.hpp"
#include "model/rows/usage.hpp"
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

// A host build gives the default memory space the name HostSpace too, so there a View that names it says nothing. Only
// a mirror of Kokkos 3.7 to 4 can be told: no other View names its hooks and no memory traits.
bool is_host_view(std::string_view type, bool is_of_gpu_build) {
  const std::optional<TemplateText> view = split_template(without_const(unqualified(type)));
  constexpr std::array kinds{"Kokkos::View", "Kokkos::DynRankView", "Kokkos::Experimental::OffsetView"};
  if (!view || std::find(kinds.begin(), kinds.end(), view->name) == kinds.end()) return false;
  const auto has_argument = [&](auto test) {
    return std::any_of(view->arguments.begin() + 1, view->arguments.end(), test);
  };
  const auto is_host_device = [](std::string_view argument) {
    const std::optional<TemplateText> device = split_template(argument);
    return device && device->name == "Kokkos::Device" && device->arguments.back() == "Kokkos::HostSpace";
  };
  if (!is_of_gpu_build) {
    return has_argument(is_host_device) &&
           has_argument([](std::string_view one) { return ends_with(one, "ViewHooks"); }) &&
           !has_argument([](std::string_view one) { return starts_with(one, "Kokkos::MemoryTraits"); });
  }
  return has_argument([&](std::string_view one) {
    return is_host_device(one) || one == "Kokkos::HostSpace" || is_host_execution_space(one);
  });
}

// The members of the libraries' types are not known, but their template arguments are.
bool holds_host_view(std::string_view type, bool is_of_gpu_build, int depth = 0) {
  constexpr int deepest = 8;
  const std::optional<TemplateText> outer = split_template(without_const(unqualified(type)));
  if (!outer || depth == deepest) return false;
  if (outer->name == "Kokkos::DualView" || is_host_view(type, is_of_gpu_build)) return true;
  constexpr std::array holders{"Kokkos::pair", "Kokkos::Array", "std::pair",   "std::tuple",
                               "std::array",   "std::optional", "std::variant"};
  return std::find(holders.begin(), holders.end(), outer->name) != holders.end() &&
         std::any_of(outer->arguments.begin(), outer->arguments.end(),
                     [&](std::string_view argument) { return holds_host_view(argument, is_of_gpu_build, depth + 1); });
}

bool is_span(std::string_view type) {
  const std::optional<TemplateText> text = split_template(without_const(unqualified(type)));
  return text && starts_with(text->name, "std::") &&
         (ends_with(text->name, "::span") || ends_with(text->name, "::basic_string_view"));
}

bool has_virtual_bases(const Part& part) {
  return std::any_of(part.parts.begin(), part.parts.end(),
                     [](const Part& inner) { return inner.type == virtual_bases_type; });
}

std::string pointee_holds(const Layout& layout, const Part& pointer) {
  const auto in = [&](const std::vector<Member>& members) {
    const auto found =
        std::find_if(members.begin(), members.end(), [&](const Member& member) { return member.type == pointer.type; });
    return found != members.end() ? found->pointee_holds : "";
  };
  std::string held = in(layout.members);
  for (const auto& [array, element] : layout.elements) {
    if (held.empty()) held = in(element);
  }
  return held;
}

class Finder {
 public:
  Finder(const KernelRow& row, const PointerFacts& pointers) : row_(row), pointers_(pointers), usage_(Usage::of(row)) {}

  std::vector<Suspect> suspects(const Part& functor) && {
    has_several_parts_ = functor.parts.size() > (is_nvcc_wrapper_type(row_.site->functor_type) ? 2U : 1U);
    search(functor, {.starts = {0},
                     .is_used = row_.site->has_trait(KSTAT_TRAIT_LAMBDA) == true,
                     .has_virtual_bases = has_virtual_bases(functor)});
    if (may_abort()) blame_abort();
    return std::move(found_);
  }

 private:
  struct MemberContext {
    std::string path = {};
    Offsets starts;  // Of the elements that it lies in, or zero alone.
    bool is_used;    // The source uses it: a lambda captured it by itself, or it is all that an array's element holds.
    bool is_in_array = false;
    bool has_virtual_bases = false;  // Of the whole object that it is a member of.
  };

  static std::string path_of(const std::string& outer, const Part& part) {
    if (part.is_base || (part.is_unnamed() && !part.parts.empty())) return outer;
    if (ends_with(outer, "*this")) return outer.substr(0, outer.size() - 5) + "this->" + part.name;
    return outer.empty() ? part.name : outer + '.' + part.name;
  }

  void search(const Part& outer, const MemberContext& context) {
    for (const Part& part : outer.parts) {
      MemberContext inner = context;
      inner.path = path_of(context.path, part);
      visit(part, inner);
    }
  }

  void visit(const Part& part, const MemberContext& context) {
    if (!part.element.empty()) {
      const Part& element = part.element.front();
      return visit(element, {context.path + "[]", elements(part, element.size, context.starts),
                             context.is_used || element.parts.size() == 1, true});
    }
    if (part.is_array()) {
      if (!is_declared_with(element_type_of(part.type), '*')) return;
      add(Held::raw_pointer, part, {context.path + "[]", elements(part, word_bytes, context.starts), context.is_used},
          0);
    } else if (part.name == "this") {
      add(Held::this_pointer, part, context, part.offset);
    } else if (part.name == "_vptr") {
      add(context.has_virtual_bases ? Held::virtual_base_pointer : Held::vtable_pointer, part,
          {context.path, context.starts, false}, part.offset);
    } else if (is_declared_with(part.type, '&')) {
      add(Held::reference, part, context, part.offset);
    } else if (is_declared_with(part.type, '*')) {
      if (part.name != nvcc_pointer_name) add(Held::raw_pointer, part, context, part.offset);
    } else if (is_host_view(part.type, has_gpu_types())) {
      add(Held::host_view, part, context, part.offset + data_offset(part));  // Its extents may be read anywhere.
      note_view(part, context);
    } else if (part.parts.empty() && may_abort() && holds_host_view(part.type, has_gpu_types())) {
      found_.push_back({Held::inner_host_view, context.path, part.type, Touch::perhaps});
      note_view(part, context);
    } else if (part.is_host_container()) {
      add_container(part, context);
    } else if (is_span(part.type)) {
      add(Held::span, part, context, part.offset, part.size);
    } else if (is_view_type(part.type) && pointers_.has(row_)) {
      add(Held::raw_pointer, part, context, part.offset + data_offset(part));  // It may have been made from a pointer.
    }
    const bool is_alone = context.is_in_array && context.is_used && part.parts.size() == 1;
    search(part, {context.path, context.starts, part.is_lambda() || is_alone, context.is_in_array,
                  part.is_base ? context.has_virtual_bases : has_virtual_bases(part)});
  }

  void add(Held held, const Part& part, const MemberContext& context, std::uint64_t offset,
           std::uint64_t size = word_bytes) {
    Offsets places;
    for (const std::uint64_t start : context.starts) places.push_back(start + offset);
    const bool is_code = held == Held::vtable_pointer || starts_with(unqualified(part.type), "std::function<") ||
                         (held == Held::raw_pointer && ends_with(part.type, ")"));
    Touch seen = touch(places, size, context.is_used);
    if (seen == Touch::never && reads_nothing()) seen = Touch::emptied;
    // Neither can be null, so a lambda that uses one reads through it.
    const bool is_object = held == Held::this_pointer || held == Held::reference;
    if (is_object && context.is_used && (seen == Touch::perhaps || seen == Touch::loaded)) seen = Touch::likely;
    if (is_debug() && seen >= Touch::likely)
      seen = context.is_used && held != Held::host_view ? Touch::likely : Touch::perhaps;
    // Which of a span's words is its pointer depends on the library.
    if (held == Held::span && size > word_bytes) {
      for (const std::uint64_t start : context.starts) places.push_back(start + offset + word_bytes);
    }
    found_.push_back({held, context.path, part.type, seen, is_code, pointers_.worst(row_, places),
                      pointers_.is_of_host_run(row_),
                      held == Held::raw_pointer ? pointee_holds(*row_.layout, part) : ""});
  }

  void add_container(const Part& part, const MemberContext& context) {
    add(Held::host_container, part, context, part.offset, part.size);
    Touch& seen = found_.back().touch;
    // nvcc may have dropped the one branch that uses it.
    if (seen == Touch::never && context.is_used && row_.site->backend == Backend::cuda) seen = Touch::perhaps;
    if (was_dropped(part, context)) seen = Touch::dropped;
  }

  bool has_gpu_types() const { return row_.site->backend > Backend::host && !row_.layout->is_lent_by_host_build; }
  // Such code loads members only to copy them, and keeps branches that are never taken.
  bool is_debug() const { return row_.site->has_flag(KSTAT_FLAG_DEBUG); }
  bool reads_nothing() const { return usage_ && usage_->most(row_.site->functor_size.value_or(0)) == 0; }
  // A database of format 2 says neither which words are followed, nor whether an abort is that for a View.
  bool has_coarse_facts() const { return usage_ && row_.code->reads.writes == Writing::unknown; }

  // nvcc has no device code for a container's functions, and drops whatever depends on a call of one. A functor may
  // have a container for other purposes, so it counts only if its one operator is left with no instruction at all.
  // A string never counts there, since it is usually the kernel's label.
  bool was_dropped(const Part& container, const MemberContext& context) const {
    const Site& site = *row_.site;
    if (site.backend != Backend::cuda || is_debug() || !reads_nothing() || may_abort()) return false;
    if (site.pattern == Pattern::for_each && !has_several_parts_) return false;  // It could have no effect.
    const bool is_own_member = context.path.find_first_of(".>[") == std::string::npos;
    const bool is_string = container.type.substr(0, container.type.find('<')).find("basic_string") != std::string::npos;
    return context.is_used || (is_own_member && !is_string && site.work_tag.empty() && row_.code->reads.spans.empty());
  }

  // Without PTX, the abort shows only by the stack that its message takes.
  bool may_abort() const {
    const Site& site = *row_.site;
    return site.has_flag(site_flag::access_fault) || (!site.has_flag(site_flag::no_access_fault) &&
                                                      row_.resources().stack_bytes >= site_flag::abort_buffer_bytes);
  }

  // Of the suspect that was just added.
  void note_view(const Part& view, const MemberContext& context) {
    host_views_.push_back(found_.size() - 1);
    if (context.is_used && usage_ && usage_->use(context.starts.front() + view.offset, view.size) == Use::no)
      vanished_views_.push_back(found_.size() - 1);
  }

  // Kokkos's abort takes the place of a host View's load, and does not say of which View. It is that of the only one
  // there is, or else of the only one that the source uses and the device code takes nothing from.
  void blame_abort() {
    for (const std::size_t view : host_views_) {
      Touch& seen = found_[view].touch;
      if (seen == Touch::never || seen == Touch::emptied) seen = Touch::perhaps;
    }
    const bool has_message = row_.site->has_flag(site_flag::access_fault);
    const bool is_sure =
        (has_message && (!has_coarse_facts() || !vanished_views_.empty())) || (reads_nothing() && !host_views_.empty());
    if (!is_sure || is_debug()) return;
    const std::vector<std::size_t>& blamed = vanished_views_.empty() ? host_views_ : vanished_views_;
    if (blamed.size() == 1) {
      found_[blamed.front()].touch = Touch::aborts;
    } else {
      found_.push_back({Held::unnamed_host_view, "", "", Touch::aborts});
    }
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

  // A load at a run-time index has a constant part, which says which member of an element it is for. It may also have
  // been folded from another array's index, so this needs the source's word for the array, or that there is no other.
  bool is_element_followed(std::uint64_t place, std::uint64_t size, bool is_used) const {
    const std::vector<Member>& members = row_.layout->members;
    const auto is_array = [](const Member& member) { return !extents_of(member.type).empty(); };
    const std::vector<ReadSpan>& spans = row_.code->reads.spans;
    const auto start = static_cast<std::int64_t>(place);
    const auto is_here = [&](const ReadSpan& span) {
      return span.access == Access::followed_index && span.offset < start + static_cast<std::int64_t>(size) &&
             span.end() > start;
    };
    return std::any_of(spans.begin(), spans.end(), is_here) &&
           (is_used || std::count_if(members.begin(), members.end(), is_array) == 1);
  }

  Touch touch(const Offsets& places, std::uint64_t size, bool is_used) const {
    if (row_.site->backend <= Backend::host) return Touch::no_device;
    if (!usage_) return Touch::unknown;
    Touch most = Touch::never;
    for (const std::uint64_t place : places) {
      const Use use = usage_->use(place, size);
      if (usage_->is_followed(place, size) || (use == Use::yes && has_coarse_facts())) return Touch::read;
      if (places.size() > 1 && is_element_followed(place, size, is_used)) return Touch::read;
      if (use == Use::yes) most = Touch::loaded;
      if (use == Use::maybe) most = std::max(most, Touch::perhaps);
    }
    return most;
  }

  const KernelRow& row_;
  const PointerFacts& pointers_;
  std::optional<Usage> usage_;
  bool has_several_parts_ = false;
  std::vector<Suspect> found_;
  std::vector<std::size_t> host_views_;      // Places in `found_`.
  std::vector<std::size_t> vanished_views_;  // Those that the source uses, and the device code takes nothing from.
};

// Kokkos's abort needs no members to be seen. Only the hook says whether the build keeps code that never runs.
std::vector<Suspect> abort_alone(const KernelRow& row) {
  if (row.site == nullptr || !row.site->has_flag(site_flag::access_fault)) return {};
  if (row.resources().reads.writes == Writing::unknown) return {};  // In format 2 the flag is for any large abort.
  const bool is_sure = row.site->source == Source::record && !row.site->has_flag(KSTAT_FLAG_DEBUG);
  return {{Held::unnamed_host_view, "", "", is_sure ? Touch::aborts : Touch::perhaps}};
}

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
  const std::optional<Part> functor = parts_of(row);
  if (!functor) return {abort_alone(row), is_empty};
  Suspects suspects{Finder(row, pointers).suspects(*functor)};
  // The libraries' types are known by their names, a virtual base has a finding of its own, and reflection sees only
  // into aggregates.
  const auto is_opaque = [](const Member& member) {
    const std::string_view type = unqualified(member.type);
    return member.size_is_bound && type != virtual_bases_type && !starts_with(type, "std::") &&
           !starts_with(type, "Kokkos::");
  };
  const std::vector<Member>& members = row.layout->members;
  suspects.is_whole = row.layout->from_debug_info && std::none_of(members.begin(), members.end(), is_opaque);
  return suspects;
}

}  // namespace kstat
