#include "tool/optional_callbacks.hpp"

#include "tool/chain.hpp"
#include "tool/program.hpp"

namespace kstat::tool {
namespace {

template <auto Callback, class... Arguments>
void pass_on(Arguments... arguments) {
  if (const Chain* const other = Chain::get()) other->call(Callback, arguments...);
}

bool is_relocated = false;
__attribute__((constructor)) void note_relocated() { is_relocated = true; }

// Besides Kokkos, the loader calls this, to bind another tool's calls of its own callbacks. It must never get null, and
// it may call before this library is relocated.
template <auto Callback, class... Arguments>
auto found(void (*EventSet::* /*member*/)(Arguments...), const void* asker) -> void (*)(Arguments...) {
  if (!is_relocated || Chain::is_loading()) return &pass_on<Callback, Arguments...>;
  if (is_static_program()) return nullptr;
  if (is_in_loader(asker)) return &pass_on<Callback, Arguments...>;
  const Chain* const other = Chain::get();
  return other != nullptr && other->callbacks().*Callback != nullptr ? &pass_on<Callback, Arguments...> : nullptr;
}

}  // namespace

// dlsym gives what an indirect function's resolver returns, and that may be null.
#define KSTAT_EXPORT(name, ...)                                                  \
  decltype(EventSet::name) resolve_##name() {                                    \
    return found<&EventSet::name>(&EventSet::name, __builtin_return_address(0)); \
  }                                                                              \
  __attribute__((ifunc("resolve_" #name), visibility("default"))) void kokkosp_##name(__VA_ARGS__);
extern "C" {
KSTAT_OPTIONAL_CALLBACKS(KSTAT_EXPORT)
}
#undef KSTAT_EXPORT

void fill_optional_callbacks(EventSet& set) {
#define KSTAT_SET(name, ...) set.name = found<&EventSet::name>(&EventSet::name, nullptr);
  KSTAT_OPTIONAL_CALLBACKS(KSTAT_SET)
#undef KSTAT_SET
}

}  // namespace kstat::tool
