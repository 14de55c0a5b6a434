#include "lint/target_remedies.hpp"

#include "model/gaps/kinds.hpp"

namespace kstat {
namespace {

constexpr GapKind with_remedy(GapKind kind, std::string_view remedy) {
  kind.remedy = remedy;
  return kind;
}

constexpr GapKind host_build_despite_target = with_remedy(
    gap::host_build, "These have no certain match in the target. Check that it has the GPU build of their files.");
constexpr GapKind unknown_gpu_despite_target = with_remedy(gap::unknown_gpu, "Name the GPU with --arch.");

}  // namespace

Gaps with_target_remedies(const Gaps& gaps) {
  Gaps reworded;
  for (Gap one : gaps.all()) {
    if (one.kind == &gap::host_build) one.kind = &host_build_despite_target;
    if (one.kind == &gap::unknown_gpu) one.kind = &unknown_gpu_despite_target;
    reworded.add(one);
  }
  return reworded;
}

}  // namespace kstat
