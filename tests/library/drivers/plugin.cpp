// A library with one hooked kernel, whose functor has FUNCTOR_SIZE bytes.
#include <Kokkos_Core.hpp>

namespace {
struct PluginFunctor {
  char bytes[FUNCTOR_SIZE];
  void operator()(int /*index*/) const {}
};
}  // namespace

extern "C" __attribute__((visibility("default"))) void launch() { Kokkos::parallel_for("plugin", 1, PluginFunctor{}); }
