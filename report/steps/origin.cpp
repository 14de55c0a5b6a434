#include "steps/origin.hpp"

#include <algorithm>

#include "classify/type_text.hpp"
#include "profile/hidden_transfers.hpp"

namespace kstat {
namespace {

bool has(std::string_view text, std::string_view part) { return text.find(part) != std::string_view::npos; }

// Kokkos names most of its fences and Views after itself, and these after the class that makes them.
bool is_kokkos_name(std::string_view name) {
  constexpr std::array prefixes{
      "Kokkos::", "HostSpace",     "HostInaccessibleShared", "SharedAllocationRecord", "DeepCopy",
      "Bitset::", "DynamicView::", "MemoryPool::",           "fill_random:",           "Random_XorShift"};
  return std::any_of(prefixes.begin(), prefixes.end(), [&](const char* prefix) { return starts_with(name, prefix); });
}

bool is_mirror(std::string_view label) { return ends_with(label, "_mirror"); }

// deep_copy(view, value) is a kernel or a memset, whatever space it gives for the value.
bool is_fill(const Operation& copy) { return copy.source_name == "Scalar" || copy.source_name == "(none)"; }

}  // namespace

std::string name_of(const Operation& operation) {
  return operation.kind == OperationKind::copy ? operation.source_name + " → " + operation.name : operation.name;
}

Author origin_of(const Operation& operation) {
  const bool is_plain_fence =
      has(operation.name, "Unnamed Global Fence") || has(operation.name, "Unnamed Instance Fence");
  return operation.is_nested || (is_kokkos_name(operation.name) && !is_plain_fence) ? Author::kokkos
                                                                                    : Author::application;
}

OnGpu on_gpu(const Operation& operation) {
  if (operation.kind != OperationKind::copy)
    return origin_of(operation) == Author::kokkos ? OnGpu::differs : OnGpu::same;
  if (is_hidden_transfer(operation))
    return operation.name == hidden_transfer::unclear_mirror || is_guessed_sync(operation) ? OnGpu::maybe_transfer
                                                                                           : OnGpu::transfer;
  const bool is_of_mirror = is_mirror(operation.name) != is_mirror(operation.source_name);
  return !is_fill(operation) && (operation.is_in_place || is_of_mirror) ? OnGpu::transfer : OnGpu::same;
}

bool is_hidden_transfer(const Operation& operation) {
  return operation.kind == OperationKind::copy && operation.is_in_place && hidden_transfer::is_name(operation.name);
}

bool is_guessed_sync(const Operation& operation) {
  return is_hidden_transfer(operation) && operation.name == hidden_transfer::sync;
}

bool is_transfer(const Operation& operation) {
  return operation.kind == OperationKind::copy && !is_fill(operation) &&
         has(operation.space, "Host") != has(operation.source_space, "Host");
}

}  // namespace kstat
