// The sizes here are nvcc's and hipcc's for `struct { char pad[448]; View<double*> v; }`.
#include "classify/placement.hpp"

#include <doctest/doctest.h>
#include <kstat/record.h>

#include "support/profiles.hpp"

namespace kstat::test {
namespace {

Placement placed(const Site& site, const char* rules = "") {
  return place({1, "label", site.pattern, site.exec_space}, &site, std::nullopt, choose_rules(rules));
}

Site with_a_view(std::uint64_t size, Version version) {
  Site site = host_site(size);
  site.traits = KSTAT_TRAIT_STANDARD_LAYOUT;
  site.kokkos_version = version;
  return site;
}

Site built_for_cuda() {
  Site site = with_a_view(472, 40501);
  site.backend = Backend::cuda;
  site.exec_space = "Cuda";
  site.closure_size = 504;
  site.mechanism = Mechanism::argument;
  return site;
}

TEST_CASE("an estimate adds the target's overhead, not the host's") {
  const Placement placement = placed(with_a_view(472, 40501));
  CHECK(placement.closure_size == 504U);
  CHECK(placement.mechanism == Mechanism::argument);
  CHECK(placement.evidence == Evidence::estimate);
  CHECK(placement.headroom == 7);
}

TEST_CASE("a kernel is borderline where its Views could grow across a threshold") {
  CHECK(placed(with_a_view(472, 40501), "kokkos-5.2-hip").evidence == Evidence::borderline);
  CHECK_FALSE(placed(with_a_view(472, 40501), "kokkos-5.2-hip").is_affected());
  CHECK(placed(with_a_view(480, 50202), "hip").closure_size == 512U);
  CHECK(placed(with_a_view(480, 50202), "hip").is_affected());
  CHECK(placed(host_site(472), "kokkos-5.2-hip").evidence == Evidence::estimate);
}

TEST_CASE("a GPU build is exact for its own target alone") {
  CHECK(placed(built_for_cuda()).evidence == Evidence::exact);
  CHECK(placed(built_for_cuda(), "kokkos-4.5-cuda").evidence == Evidence::exact);
  CHECK(placed(built_for_cuda(), "kokkos-5.2-cuda").evidence == Evidence::estimate);
  CHECK(placed(built_for_cuda(), "hip").evidence == Evidence::estimate);
}

TEST_CASE("what Kokkos picked beats the rule set, and then no headroom is claimed") {
  Site site = built_for_cuda();
  site.mechanism = Mechanism::global;
  CHECK(placed(site).mechanism == Mechanism::global);
  CHECK_FALSE(placed(site).headroom);
}

TEST_CASE("a host kernel of a GPU build has no closure") {
  Site site = with_a_view(4000, 40501);
  site.backend = Backend::cuda;
  CHECK(placed(site).mechanism == Mechanism::host);
  CHECK_FALSE(placed(site).closure_size);
}

TEST_CASE("SYCL for other GPUs than Intel's copies a functor that is not trivially copyable") {
  CHECK(placed(with_a_view(24, 40501), "kokkos-4.5-sycl-generic").mechanism == Mechanism::global);
  CHECK(placed(with_a_view(24, 40501), "kokkos-4.5-sycl").mechanism == Mechanism::argument);
}

}  // namespace
}  // namespace kstat::test
