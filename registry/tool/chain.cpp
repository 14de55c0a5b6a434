#include "tool/chain.hpp"

#include <dlfcn.h>

#include <algorithm>

#include "support/process.hpp"
#include "support/text.hpp"
#include "tool/program.hpp"
#include "tool/say.hpp"

namespace kstat::tool {

Chain* Chain::load() {
  const std::vector<std::string> listed = list_of(environment("KOKKOS_TOOLS_LIBS"), ';');
  const auto own = std::find_if(listed.begin(), listed.end(), names_kstat);
  const bool has_next = listed.end() - own > 1;
  const bool is_named = !folded(environment("KSTAT_CHAIN")).empty();
  if (!is_named && !has_next) return nullptr;
  const std::string path = is_named ? std::string(environment("KSTAT_CHAIN")) : own[1];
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
  chain->position_ = has_next && own[1] == path ? 1 : 0;
  return chain;
}

Chain* Chain::get() noexcept {
  static Chain* const chain = []() noexcept -> Chain* {
    Chain* loaded = nullptr;
    loading = true;
    try {
      if (!is_static_program()) loaded = load();
    } catch (const std::exception&) {
      // There was no memory for it.
    }
    loading = false;
    return loaded;
  }();
  return chain;
}

}  // namespace kstat::tool
