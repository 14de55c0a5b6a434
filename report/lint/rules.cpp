#include "lint/rules.hpp"

#include <fmt/format.h>

#include "classify/launch_limits.hpp"
#include "classify/names.hpp"
#include "model/findings/code_lines.hpp"
#include "model/gaps/kinds.hpp"
#include "render/units.hpp"
#include "support/word_list.hpp"

namespace kstat {
namespace {

using render::grouped;
using It = const Suspect&;
using Row = const KernelRow&;

bool holds(It it, Held held) { return it.held == held; }

// A run may have shown that the object lies in memory of Kokkos's or of the GPU's runtime.
bool may_point_at_host(It it) {
  const PointerKind pointed = it.pointed;
  return pointed == PointerKind::allocation ? it.is_of_host_run : pointed != PointerKind::nowhere;
}

bool is_read(It it) { return it.touch >= Touch::likely; }
bool is_read_on_host(It it) { return is_read(it) && it.pointed != PointerKind::allocation; }

const char* address(It it) {
  return it.pointed == PointerKind::allocation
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
  return fault + ' ' + evidence.at(static_cast<std::size_t>(it.touch));
}

std::string member_text(It it) { return fmt::format("{} ({})", it.path, short_type(it.type)); }

std::string unnamed_view_sentence(It it) {
  const std::string fault = "The kernel indexes a View that a GPU cannot reach, and kstat cannot tell which.";
  return is_read(it) ? with_evidence(it, fault) : fault + " If this is a debug build, that code may never run.";
}

bool pointed_at_host(It it) { return it.pointed == PointerKind::stack || it.pointed == PointerKind::host; }

// With no run, only its type says where it points.
bool is_host_pointer(It it) {
  if (!holds(it, Held::raw_pointer) && !holds(it, Held::span)) return false;
  if (pointed_at_host(it)) return true;
  if (holds(it, Held::span)) return it.pointed == PointerKind::unknown && it.touch != Touch::never;
  return !it.pointee_holds.empty() && may_point_at_host(it);
}

std::string pointer_fault(It it) {
  if (pointed_at_host(it)) {
    const char* const where = it.pointed == PointerKind::stack ? "stack" : "heap or statics";
    return fmt::format("{} pointed at the host's {} in a run.", member_text(it), where);
  }
  if (holds(it, Held::span)) return member_text(it) + " points at the host, unless it was made from device memory.";
  return fmt::format("{} points at an object of the host's, which holds a {}.", member_text(it),
                     short_type(it.pointee_holds));
}

struct ArgumentLimit {
  std::uint64_t bytes;
  const char* of;
  bool applies;  // To this very build, and not just to some other GPU.
};

// The limit that a kernel outside Kokkos is past or near. Kokkos keeps its own within theirs.
std::optional<ArgumentLimit> nearby_limit(Row row) {
  const Site* const site = row.site;
  if (site == nullptr || !site->is_always_argument()) return std::nullopt;
  const bool is_built = site->linkage.route == Route::foreign;
  const Backend backend = is_built ? site->backend : row.placement.rules->backend;
  const std::string& arch = row.resources().arch;
  const std::string number = arch.substr(arch.find('_') + 1);
  const std::uint64_t size = site->functor_size.value_or(0);
  ArgumentLimit limit{launch_limits::classic_arguments, "CUDA before Volta or 12.1",
                      is_built && number.size() == 2 && number < "70"};
  if (backend == Backend::hip) limit = {launch_limits::classic_arguments, "HIP", is_built};
  if (backend == Backend::sycl) limit = {launch_limits::intel_arguments, "SYCL on Intel's GPUs", false};
  if (backend == Backend::cuda && 10 * size >= 9 * launch_limits::wide_arguments)
    limit = {launch_limits::wide_arguments, "CUDA", is_built};
  return 10 * size >= 9 * limit.bytes ? std::optional(limit) : std::nullopt;
}

std::string limit_sentence(Row row) {
  const ArgumentLimit limit = nearby_limit(row).value();
  const std::uint64_t size = row.site->functor_size.value_or(0);
  return fmt::format("Its arguments have {} bytes, which is {} the limit of {} on {}.", grouped(size),
                     size > limit.bytes ? "past" : "within a tenth of", grouped(limit.bytes), limit.of);
}

}  // namespace

const std::vector<LintRule<Suspect>>& member_rules() {
  static const std::vector<LintRule<Suspect>> rules{
      {.name = "captures-this",
       .title = "A kernel holds the this pointer, which points to the host",
       .test = [](It it) { return holds(it, Held::this_pointer) && may_point_at_host(it); },
       .is_certain = is_read_on_host,
       .message =
           [](It it) { return with_evidence(it, "The lambda holds " + member_text(it) + ", " + address(it) + '.'); },
       .remedy = "Copy the members that it uses into local variables before the lambda, or write KOKKOS_CLASS_LAMBDA."},
      {.name = "captures-reference",
       .title = "A kernel holds a reference to the host",
       .test = [](It it) { return holds(it, Held::reference) && may_point_at_host(it); },
       .is_certain = is_read_on_host,
       .message =
           [](It it) {
             return with_evidence(
                 it, member_text(it) + " is a reference, so it holds only " + address(it) +
                         (it.pointed == PointerKind::unknown ? ", unless it was bound to device memory." : "."));
           },
       .remedy = "Capture by value, as KOKKOS_LAMBDA does, and make a functor's member a copy and not a reference."},
      {.name = "host-view",
       .title = "A kernel uses a View in host memory",
       .test =
           [](It it) {
             return holds(it, Held::host_view) || holds(it, Held::inner_host_view) ||
                    holds(it, Held::unnamed_host_view);
           },
       .is_certain = is_read,
       .message =
           [](It it) {
             if (holds(it, Held::unnamed_host_view)) return unnamed_view_sentence(it);
             return with_evidence(it, it.path + (holds(it, Held::host_view) ? " is" : " holds") +
                                          " a View in HostSpace, which a GPU cannot reach.");
           },
       .remedy =
           "Use a View in the kernel's own memory space, as from Kokkos::create_mirror_view_and_copy, or give the "
           "policy a host execution space."},
      {.name = "host-container",
       .title = "A kernel uses a container in host memory",
       .test = [](It it) { return holds(it, Held::host_container); },
       .is_certain = is_read,
       .message = [](It it) { return with_evidence(it, member_text(it) + " keeps its contents on the host."); },
       .remedy = "Put the data in a View, or keep the container out of the functor."},
      {.name = "host-pointer",
       .title = "A kernel holds a pointer to the host",
       .test = is_host_pointer,
       .is_certain = [](It it) { return is_read_on_host(it) && (pointed_at_host(it) || !holds(it, Held::span)); },
       .message = [](It it) { return with_evidence(it, pointer_fault(it)); },
       .remedy =
           "Copy the values that the kernel needs into local variables before the lambda, or the data into a View."},
      {.name = "virtual-functions",
       .title = "A kernel makes virtual calls on a host object",
       .test = [](It it) { return holds(it, Held::vtable_pointer); },
       .is_certain = is_read,
       .message = [](It it) { return with_evidence(it, it.path + " leads to the host's table of virtual functions."); },
       .remedy = "Call the function with its class's name, as in Shape::area(), or construct the object in a kernel."},
      {.name = "virtual-base",
       .title = "A kernel uses a virtual base of a host object",
       .test = [](It it) { return holds(it, Held::virtual_base_pointer); },
       .is_certain = is_read,
       .message =
           [](It it) {
             return with_evidence(it, it.path + " leads to the host's table of where its virtual bases lie.");
           },
       .remedy = "Inherit without virtual, or copy the base's members into the functor. A virtual call needs that "
                 "table too, so make it with its class's name."},
  };
  return rules;
}

const std::vector<LintRule<KernelRow>>& kernel_rules() {
  static const std::vector<LintRule<KernelRow>> rules{
      {.name = "argument-limit",
       .title = "A kernel's arguments are too large",
       .test = [](Row row) { return nearby_limit(row).has_value(); },
       .is_certain =
           [](Row row) {
             const ArgumentLimit limit = nearby_limit(row).value();
             return limit.applies && row.site->functor_size > limit.bytes;
           },
       .message = limit_sentence,
       .remedy = "Pass less: only the members that the kernel reads, or a pointer to a copy in device memory."},
      {.name = "closure-on-stack",
       .title = "Each thread copies all that a kernel captures",
       .test = [](Row row) { return row.resources().reads.copies_to_stack == true; },
       .message =
           [](Row /*row*/) {
             return std::string("Each thread copies the closure to its stack, in slow local memory.");
           },
       .remedy = "Inline each function that is passed a member's address, or try kstat tune --set KERNEL=constant "
                 "--build CMD.",
       .source = [](Row row) { return source_of(line_with_most_stack(row.resources())); }},
  };
  return rules;
}

const std::vector<BlindSpot>& blind_spots() {
  using Rule = std::string_view;
  constexpr auto needs_captures = [](Rule rule) {
    return !is_listed_in(rule, "cannot-launch argument-limit closure-on-stack");
  };
  static const std::vector<BlindSpot> spots{
      {&gap::host_build, [](Rule /*rule*/) { return true; }},
      {&gap::unread_code, [](Rule rule) { return rule != cannot_launch_rule.name; }},
      {&gap::no_debug_info, needs_captures},
      {&gap::bypassed_captures, needs_captures},
      {&gap::unseen_pointers, [](Rule rule) { return rule == "host-pointer"; }},
      {&gap::unseen_shapes, [](Rule rule) { return rule == cannot_launch_rule.name; }},
      {&gap::unknown_gpu, [](Rule rule) { return rule == cannot_launch_rule.name; }},
      {&gap::no_ptx, [](Rule rule) { return rule == dropped_code_rule.name; }},
      {&gap::empty_code, [](Rule rule) { return rule == dropped_code_rule.name; }},
      {&gap::unread_host_code, [](Rule rule) { return rule == view_on_host_rule.name; }},
  };
  return spots;
}

std::vector<std::string_view> lint_rule_names() {
  std::vector<std::string_view> names{cannot_launch_rule.name, view_on_host_rule.name, dropped_code_rule.name};
  for (const auto& rule : member_rules()) names.push_back(rule.name);
  for (const auto& rule : kernel_rules()) names.push_back(rule.name);
  return names;
}

}  // namespace kstat
