#include "model/tuning/tuned_kernel.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "classify/shapes.hpp"
#include "classify/type_name.hpp"
#include "classify/type_text.hpp"
#include "profile/ids.hpp"
#include "support/text.hpp"

namespace kstat {

bool registers_limit_block(const Site& site) {
  return site.backend != Backend::hip && has_shape(site) && site.max_threads.value_or(0) == 0;
}

Blocks largest_blocks(const std::vector<DeviceCode>& code) {
  Blocks blocks;
  for (const DeviceCode& one : code) {
    if (is_ptx(one.arch)) continue;
    const Gpu* const gpu = find_gpu(one.arch);
    if (gpu == nullptr || !one.registers) return {};
    blocks[one.arch] = block_by_registers(*gpu, *one.registers);
  }
  return blocks;
}

bool has_smaller_block(const Site& site, const Blocks& now, const Blocks& earlier) {
  return std::any_of(now.begin(), now.end(), [&](const auto& block) {
    const auto before = earlier.find(block.first);
    const Gpu* const gpu = find_gpu(block.first);
    if (before == earlier.end() || gpu == nullptr) return false;
    const std::uint64_t four_warps = std::uint64_t{4} * gpu->warp_size;  // Registers allow no finer steps.
    const std::uint64_t launched = usable_threads(site.pattern, before->second / four_warps * four_warps);
    return block.second < std::min(launched, largest_launch({site, site.kokkos_version, *gpu}));
  });
}

std::string name_hash_of(const Site& site) {
  constexpr std::size_t digits = 8;
  const Linkage& names = site.linkage;
  if (names.functor_type.empty() || site.backend == Backend::host) return {};
  // Users' tuning headers hold these hashes, so the spelling must not change.
  const auto spelled = [](std::string_view type) {
    return canonical(parse_type(type), {.types_made_from_lambdas = true});
  };
  const Id id = Hasher().add(spelled(names.functor_type)).add(spelled(names.work_tag)).id();
  return id_text(id).substr(digits);
}

std::string tuned_kernel_text(const TunedKernel& kernel) {
  std::string text = kernel.name_hash;
  for (const auto& [arch, threads] : kernel.blocks) text += fmt::format(" {}:{}", arch, threads);
  return text;
}

TunedKernel parse_tuned_kernel(std::string_view text) {
  TunedKernel kernel;
  for (const std::string& part : list_of(text, ' ')) {
    if (const std::size_t colon = part.find(':'); colon != std::string::npos) {
      kernel.blocks[part.substr(0, colon)] = leading_number(std::string_view(part).substr(colon + 1));
    } else {
      kernel.name_hash = part;
    }
  }
  return kernel;
}

}  // namespace kstat
