#include "tool/chain.hpp"

#include <dlfcn.h>

#include <algorithm>

#include "store/process.hpp"
#include "store/text.hpp"
#include "tool/limits.hpp"
#include "tool/say.hpp"

namespace kstat::tool {

__thread bool Chain::calling = false;

void ForeignIds::add(std::uint64_t ours, std::uint64_t theirs) noexcept {
  const std::lock_guard lock(mutex_);
  // With so many, ends are going missing.
  if (pairs_.size() >= limits::regions) pairs_.erase(pairs_.begin(), pairs_.begin() + limits::open_launches);
  try {
    pairs_.emplace_back(ours, theirs);
  } catch (const std::bad_alloc&) {
    return;  // The tool then misses this one end.
  }
}

std::optional<std::uint64_t> ForeignIds::find(std::uint64_t ours, bool for_the_last_time) noexcept {
  const std::lock_guard lock(mutex_);
  const auto found = std::find_if(pairs_.rbegin(), pairs_.rend(), [&](const auto& pair) { return pair.first == ours; });
  if (found == pairs_.rend()) return std::nullopt;
  const std::uint64_t theirs = found->second;
  if (for_the_last_time) pairs_.erase(std::next(found).base());
  return theirs;
}

Chain* Chain::load() {
  const std::vector<std::string> listed = list_of(environment("KOKKOS_TOOLS_LIBS"), ';');
  const bool has_next = listed.size() > 1 && names_kstat(listed.front());
  const bool is_named = !folded(environment("KSTAT_CHAIN")).empty();
  if (!is_named && !has_next) return nullptr;
  const std::string path = is_named ? std::string(environment("KSTAT_CHAIN")) : listed[1];
  const auto refuse = [&](std::string_view cause) {
    say("going on without the chained tool " + path + ": ", cause);
    return nullptr;
  };
  void* const library = dlopen(path.c_str(), RTLD_NOW | RTLD_GLOBAL);
  if (library == nullptr) return refuse(dlerror());  // NOLINT(concurrency-mt-unsafe)
  if (dlsym(library, "kstat_mark_record") != nullptr) return refuse("it is kstat itself");

  EventSet tool{};
  bool has_any = false;
#define KSTAT_FIND(name, ...)                                                          \
  tool.name = reinterpret_cast<decltype(tool.name)>(dlsym(library, "kokkosp_" #name)); \
  has_any |= tool.name != nullptr;
  KSTAT_PROFILING_CALLBACKS(KSTAT_FIND)
  KSTAT_TUNING_CALLBACKS(KSTAT_FIND)
  KSTAT_FIND(mark_kernel_static_info, )
#undef KSTAT_FIND
  if (!has_any) return refuse("it has no kokkosp_ function");
  auto* const chain = new Chain;
  chain->tool_ = tool;
  chain->position_ = has_next && listed[1] == path ? 1 : 0;
  return chain;
}

Chain* Chain::get() noexcept {
  static Chain* const chain = []() noexcept -> Chain* {
    try {
      return load();
    } catch (const std::exception&) {
      return nullptr;
    }
  }();
  return chain;
}

}  // namespace kstat::tool
