#include "lint/rules.hpp"

#include <fmt/format.h>

#include "classify/names.hpp"
#include "render/units.hpp"

namespace kstat {
namespace {

using render::counted;
using render::grouped;
using It = const Examined&;

constexpr std::uint64_t classic_limit = 4096;
constexpr std::uint64_t wide_limit = 32764;
constexpr std::uint64_t sycl_limit = 2048;  // That of Intel's GPUs.

bool holds(It it, Held held) { return it.suspect != nullptr && it.suspect->held == held; }

// A run may have shown that the object lies in memory of Kokkos's or of the GPU's runtime.
bool may_point_at_host(It it) {
  const PointerKind pointed = it.suspect->pointed;
  return pointed == PointerKind::allocation ? it.suspect->is_of_host_run : pointed != PointerKind::nowhere;
}

bool is_read(It it) { return it.suspect->touch >= Touch::likely; }
bool is_read_on_host(It it) { return is_read(it) && it.suspect->pointed != PointerKind::allocation; }

const char* address(It it) {
  return it.suspect->pointed == PointerKind::allocation
             ? "an address in a Kokkos allocation, which a host run cannot tell to be host or device memory"
             : "an address on the host";
}

std::string with_evidence(It it, const std::string& fault) {
  constexpr std::array evidence{
      "If this kernel runs on a GPU and reads it, it faults.",
      "Whether the device code reads it is not known.",
      "The device code never reads it, so it does no harm yet.",
      "The device code reads none of the functor, so the compiler may have dropped the kernel's body because of this "
      "capture.",
      "kstat cannot tell whether the device code reads it.",
      "The device code loads it, but may only test, compare or copy it.",
      "The kernel uses it, and its device code may read it.",
      "The device code reads it.",
      "The device code reads none of the functor, as nvcc drops the code that calls a container's functions.",
      "The device code holds the abort that Kokkos compiles where a kernel indexes a host View."};
  return fault + ' ' + evidence.at(static_cast<std::size_t>(it.suspect->touch));
}

std::string member(It it) { return fmt::format("{} ({})", it.suspect->path, short_type(it.suspect->type)); }

std::string unnamed_view_sentence(It it) {
  const std::string fault = "The kernel indexes a View that a GPU cannot reach, and kstat cannot tell which.";
  return is_read(it) ? with_evidence(it, fault) : fault + " If this is a debug build, that code may never run.";
}

bool pointed_at_host(It it) {
  return it.suspect->pointed == PointerKind::stack || it.suspect->pointed == PointerKind::host;
}

// With no run, only its type says where it points.
bool is_host_pointer(It it) {
  if (!holds(it, Held::raw_pointer) && !holds(it, Held::span)) return false;
  if (pointed_at_host(it)) return true;
  if (holds(it, Held::span)) return it.suspect->pointed == PointerKind::unknown && it.suspect->touch != Touch::never;
  return !it.suspect->pointee_holds.empty() && may_point_at_host(it);
}

std::string pointer_fault(It it) {
  if (pointed_at_host(it)) {
    const char* const where = it.suspect->pointed == PointerKind::stack ? "stack" : "heap or statics";
    return fmt::format("{} pointed at the host's {} in a run.", member(it), where);
  }
  if (holds(it, Held::span)) return member(it) + " points at the host, unless it was made from device memory.";
  return fmt::format("{} points at an object of the host's, which holds a {}.", member(it),
                     short_type(it.suspect->pointee_holds));
}

struct Limit {
  std::uint64_t bytes;
  const char* of;
  bool is_own;  // It holds for the build at hand.
};

// The limit that a kernel outside Kokkos is past or near. Kokkos keeps its own within theirs.
std::optional<Limit> limit_at_hand(It it) {
  const Site* const site = it.row->site;
  if (it.suspect != nullptr || site == nullptr || !site->is_always_argument()) return std::nullopt;
  const bool is_built = site->linkage.route == Route::foreign;
  const Backend backend = is_built ? site->backend : it.row->placement.rules->backend;
  const std::string& arch = it.row->resources().arch;
  const std::string number = arch.substr(arch.find('_') + 1);
  const std::uint64_t size = site->functor_size.value_or(0);
  Limit limit{classic_limit, "CUDA before Volta or 12.1", is_built && number.size() == 2 && number < "70"};
  if (backend == Backend::hip) limit = {classic_limit, "HIP", is_built};
  if (backend == Backend::sycl) limit = {sycl_limit, "SYCL on Intel's GPUs", false};
  if (backend == Backend::cuda && 10 * size >= 9 * wide_limit) limit = {wide_limit, "CUDA", is_built};
  return 10 * size >= 9 * limit.bytes ? std::optional(limit) : std::nullopt;
}

std::string limit_sentence(It it) {
  const Limit limit = limit_at_hand(it).value();
  const std::uint64_t size = it.row->site->functor_size.value_or(0);
  return fmt::format("Its arguments have {} bytes, which is {} the limit of {} on {}.", grouped(size),
                     size > limit.bytes ? "past" : "within a tenth of", grouped(limit.bytes), limit.of);
}

}  // namespace

std::vector<FindingKind> lint_kinds() {
  return {
      {.name = "captures-this",
       .scope = Scope::lint,
       .test = [](It it) { return holds(it, Held::this_pointer) && may_point_at_host(it); },
       .is_certain = is_read_on_host,
       .sentence = [](It it) { return with_evidence(it, "The lambda holds " + member(it) + ", " + address(it) + '.'); },
       .remedy = "Copy the members that it uses into local variables before the lambda, or write KOKKOS_CLASS_LAMBDA."},
      {.name = "captures-reference",
       .scope = Scope::lint,
       .test = [](It it) { return holds(it, Held::reference) && may_point_at_host(it); },
       .is_certain = is_read_on_host,
       .sentence =
           [](It it) {
             return with_evidence(
                 it,
                 member(it) + " is a reference, so it holds only " + address(it) +
                     (it.suspect->pointed == PointerKind::unknown ? ", unless it was bound to device memory." : "."));
           },
       .remedy = "Capture by value, as KOKKOS_LAMBDA does, and make a functor's member a copy and not a reference."},
      {.name = "host-view",
       .scope = Scope::lint,
       .test =
           [](It it) {
             return holds(it, Held::host_view) || holds(it, Held::inner_host_view) ||
                    holds(it, Held::unnamed_host_view);
           },
       .is_certain = is_read,
       .sentence =
           [](It it) {
             if (holds(it, Held::unnamed_host_view)) return unnamed_view_sentence(it);
             return with_evidence(it, it.suspect->path + (holds(it, Held::host_view) ? " is" : " holds") +
                                          " a View in HostSpace, which a GPU cannot reach.");
           },
       .remedy =
           "Use a View in the kernel's own memory space, as from Kokkos::create_mirror_view_and_copy, or give the "
           "policy a host execution space."},
      {.name = "host-container",
       .scope = Scope::lint,
       .test = [](It it) { return holds(it, Held::host_container); },
       .is_certain = is_read,
       .sentence = [](It it) { return with_evidence(it, member(it) + " keeps its contents on the host."); },
       .remedy = "Put the data in a View, or keep the container out of the functor."},
      {.name = "host-pointer",
       .scope = Scope::lint,
       .test = is_host_pointer,
       .is_certain = [](It it) { return is_read_on_host(it) && (pointed_at_host(it) || !holds(it, Held::span)); },
       .sentence = [](It it) { return with_evidence(it, pointer_fault(it)); },
       .remedy =
           "Copy the values that the kernel needs into local variables before the lambda, or the data into a View."},
      {.name = "virtual-functions",
       .scope = Scope::lint,
       .test = [](It it) { return holds(it, Held::vtable_pointer); },
       .is_certain = is_read,
       .sentence =
           [](It it) {
             return with_evidence(it, it.suspect->path + " leads to the host's table of virtual functions.");
           },
       .remedy = "Call the function with its class's name, as in Shape::area(), or construct the object in a kernel."},
      {.name = "virtual-base",
       .scope = Scope::lint,
       .test = [](It it) { return holds(it, Held::virtual_base_pointer); },
       .is_certain = is_read,
       .sentence =
           [](It it) {
             return with_evidence(it, it.suspect->path + " leads to the host's table of where its virtual bases lie.");
           },
       .remedy = "Inherit without virtual, or copy the base's members into the functor. A virtual call needs that "
                 "table too, so make it with its class's name."},
      {.name = "argument-limit",
       .scope = Scope::lint,
       .test = [](It it) { return limit_at_hand(it).has_value(); },
       .is_certain =
           [](It it) {
             const Limit limit = limit_at_hand(it).value();
             return limit.is_own && it.row->site->functor_size > limit.bytes;
           },
       .sentence = limit_sentence,
       .remedy = "Pass less: only the members that the kernel reads, or a pointer to a copy in device memory."},
      {.name = "closure-on-stack",
       .severity = Severity::warning,
       .scope = Scope::lint,
       .test = [](It it) { return it.suspect == nullptr && it.row->resources().reads.copies_to_stack == true; },
       .sentence =
           [](It /*it*/) { return std::string("Each thread copies the closure to its stack, in slow local memory."); },
       .remedy = "Inline each function that is passed a member's address, or try kstat tune --set KERNEL=constant "
                 "--build CMD."},

      {.name = "no-debug-info",
       .severity = Severity::warning,
       .is_of_kernel = false,
       .scope = Scope::lint,
       .test = [](It it) { return it.coverage->without_members != 0; },
       .sentence =
           [](It it) {
             return "the captures of " + counted(it.coverage->without_members, "kernel") +
                    ", for lack of debug info or of the hook";
           },
       .remedy =
           "Compile with $(kstat flags) and -g, and add -fstandalone-debug under Clang or hipcc. Give lint the whole "
           "program, since GCC puts the debug info of a class with virtual functions in only one object file."},
      {.name = "unread-code",
       .severity = Severity::warning,
       .is_of_kernel = false,
       .scope = Scope::lint,
       .test = [](It it) { return it.coverage->with_unread_code != 0; },
       .sentence =
           [](It it) {
             return "the device code of " + counted(it.coverage->with_unread_code, "kernel") + " (" +
                    it.coverage->why_unread + ')';
           },
       .remedy = "Without the device code, a faulty capture is only a warning."},
      {.name = "unused-exception",
       .severity = Severity::warning,
       .is_of_kernel = false,
       .scope = Scope::lint,
       .test = [](It it) { return !it.coverage->unused_exceptions.empty(); },
       .sentence =
           [](It it) {
             return "exceptions that silenced nothing (" + render::some_names(it.coverage->unused_exceptions) + ')';
           },
       .remedy = "Take such a line out, or mend its pattern. A scan has no labels, so name a function, functor or file "
                 "there."},
      {.name = "unseen-pointers",
       .severity = Severity::note,
       .is_of_kernel = false,
       .scope = Scope::lint,
       .test = [](It it) { return it.coverage->unseen_pointers != 0; },
       .sentence =
           [](It it) {
             return "where the raw pointers of " + counted(it.coverage->unseen_pointers, "kernel") + " point";
           },
       .remedy = "kstat run --pointers notes that, in a host build too."},
      {.name = "later-pointers",
       .severity = Severity::note,
       .is_of_kernel = false,
       .scope = Scope::lint,
       .test = [](It it) { return it.coverage->glimpsed_pointers != 0; },
       .sentence =
           [](It it) {
             return "the raw pointers of " + counted(it.coverage->glimpsed_pointers, "kernel") +
                    " after the first three launches";
           },
       .remedy = "A pointer that was null then, or that a host run found in an allocation of Kokkos's, may still point "
                 "at the host."},
      {.name = "host-build",
       .severity = Severity::note,
       .is_of_kernel = false,
       .scope = Scope::lint,
       .test = [](It it) { return it.coverage->of_host_build != 0; },
       .sentence =
           [](It it) {
             return "the GPU code of " + counted(it.coverage->of_host_build, "kernel") +
                    ", and which Views would stay on the host";
           },
       .remedy =
           "A host build gives only warnings. It cannot tell HostSpace from the default memory space, so it misses "
           "host Views. Lint a GPU build, or name one with --target."},
  };
}

}  // namespace kstat
