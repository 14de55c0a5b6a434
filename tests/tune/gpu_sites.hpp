// Sites of a CUDA build of Kokkos 4.5, for the tests that need no compiler.
#pragma once

#include "harness/profiles.hpp"

namespace kstat::test {

inline Site cuda_site(std::uint64_t functor_size, const std::string& type) {
  Site site = host_site(functor_size, type);
  site.backend = Backend::cuda;
  site.exec_space = "Cuda";
  site.closure_size = functor_size + 32;
  site.mechanism = site.closure_size < 512U ? Mechanism::argument : Mechanism::constant;
  if (site.closure_size >= 32768U) site.mechanism = Mechanism::global;
  return site;
}

inline Site cuda_lambda(std::uint64_t functor_size, const std::string& function) {
  return cuda_site(functor_size, "__nv_hdl_wrapper_t<false, false, false, __nv_dl_tag<void (*)(), " + function +
                                     ", 1>, void(int), Data>");
}

}  // namespace kstat::test
