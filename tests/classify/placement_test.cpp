// The sizes here are nvcc's and hipcc's for `struct { char pad[448]; View<double*> v; }`.
#include "classify/placement.hpp"

#include <doctest/doctest.h>
#include <kstat/record.h>

#include <string>
#include <tuple>

#include "harness/profiles.hpp"

namespace kstat::test {
namespace {

Placement placed(const Site& site, const char* rules = "", const Layout* layout = nullptr) {
  return place({1, "label", site.pattern, site.exec_space}, &site, layout, std::nullopt, choose_rules(rules));
}

Site with_a_view(std::uint64_t size, Version version) {
  Site site = host_site(size);
  site.traits = KSTAT_TRAIT_STANDARD_LAYOUT;
  site.kokkos_version = version;
  return site;
}

Layout pad_and_view(std::uint64_t view_size) {
  Layout layout;
  layout.members = {{0, false, "pad", "char[448]", 0, 448, 1},
                    {0, false, "v", "Kokkos::View<double*>", 448, view_size, 8}};
  return layout;
}

Site launch_symbol(Mechanism mechanism, Hint hint = Hint::none) {
  Site site = symbol_site("Forces", mechanism);
  site.hint = hint;
  return site;
}

// As "constant exact 512..32767".
std::string told(const Placement& placement) {
  const auto text = [](std::optional<std::uint64_t> size) { return size ? std::to_string(*size) : ""; };
  return std::string(word(placement.mechanism)) + ' ' + std::string(word(placement.evidence)) + ' ' +
         text(placement.closure_min) + ".." + text(placement.closure_max);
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
  const Layout layout = pad_and_view(24);
  const Placement placement = placed(with_a_view(472, 40501), "", &layout);
  CHECK(placement.closure_size == 504U);
  CHECK(placement.mechanism == Mechanism::argument);
  CHECK(placement.evidence == Evidence::estimate);
  CHECK(placement.headroom == 7);
}

TEST_CASE("a kernel is borderline where its Views could grow across a threshold") {
  CHECK(placed(with_a_view(472, 40501), "kokkos-5.2-hip").evidence == Evidence::borderline);
  CHECK_FALSE(placed(with_a_view(472, 40501), "kokkos-5.2-hip").is_affected());
  CHECK(placed(with_a_view(480, 50202), "hip").closure_size == 512U);
  CHECK(placed(host_site(472), "kokkos-5.2-hip").evidence == Evidence::estimate);
}

TEST_CASE("headroom is counted from the top of the range") {
  const Placement placement = placed(with_a_view(600, 40501));
  REQUIRE(placement.closure_max > placement.closure_size);
  CHECK(placement.headroom == 511 - static_cast<std::int64_t>(placement.closure_max.value_or(0)));
}

TEST_CASE("the record says which layout Views have, and without that the range allows for both") {
  const Layout layout = pad_and_view(32);
  Site site = with_a_view(480, 50200);
  site.flags = KSTAT_FLAG_MDSPAN_VIEWS;
  CHECK(told(placed(site, "cuda", &layout)) == "argument estimate 520..520");
  CHECK(told(placed(site, "hip", &layout)) == "constant estimate 512..512");

  const Layout old_layout = pad_and_view(24);
  site.functor_size = 472;
  site.flags = KSTAT_FLAG_LEGACY_VIEWS;
  CHECK(told(placed(site, "cuda", &old_layout)) == "argument estimate 504..504");
  const Placement legacy = placed(site, "cuda");
  site.flags = 0;
  CHECK(placed(site, "cuda").closure_max > legacy.closure_max);
  CHECK(placed(site, "cuda", &old_layout).closure_min == 504U);
}

// These are the `sizeof` of ParallelFor and ParallelReduce for a functor of 8 bytes, from nvcc 12 and hipcc.
TEST_CASE("a team's closure is smaller before Kokkos 3.7") {
  for (const auto& [version, rules, for_size, reduce_size] :
       {std::tuple(30500U, "cuda", 120U, 168U), std::tuple(30500U, "hip", 128U, 176U),
        std::tuple(30601U, "cuda", 128U, 184U), std::tuple(30601U, "hip", 128U, 176U)}) {
    Site site = host_site(8);
    site.kokkos_version = version;
    site.policy = Policy::team;
    CHECK(placed(site, rules).closure_size == for_size);
    site.pattern = Pattern::reduce;
    CHECK(placed(site, rules).closure_size == reduce_size);
  }
}

TEST_CASE("a helper's lambda counts the lambda that its name or its symbol shows") {
  const auto size = [](const char* type, const char* from_symbol) {
    Site site = host_site(64, type);
    site.traits = KSTAT_TRAIT_TRIVIALLY_COPYABLE | KSTAT_TRAIT_LAMBDA;
    site.linkage.functor_type = from_symbol;
    return placed(site).closure_size;
  };
  CHECK(size("main()::<lambda()>::<lambda(int)>", "") == 104U);
  CHECK(size("each<f()::<lambda(int)> >(int, f()::<lambda(int)>)::<lambda(int)>", "") == 112U);
  CHECK(size("(lambda at a.cpp:5:9)", "") == 104U);
  CHECK(size("(lambda at a.cpp:5:9)", "each<f<0>()::{lambda(int)#1}>(int, f<0>()::{lambda(int)#1})::{lambda(int)#1}") ==
        112U);
  CHECK(size("(lambda at a.cpp:5:9)", "each<main::$_0>(int, main::$_0)::{lambda(int)#1}") == 112U);
}

TEST_CASE("a launch symbol's mechanism bounds its size") {
  CHECK(told(placed(launch_symbol(Mechanism::argument))) == "argument exact 1..32767");
  CHECK(told(placed(launch_symbol(Mechanism::constant))) == "constant exact 512..32767");
  CHECK(told(placed(launch_symbol(Mechanism::constant, Hint::heavy))) == "constant exact 1..32767");
  CHECK(told(placed(launch_symbol(Mechanism::global))) == "global exact 32768..");
  CHECK(told(placed(launch_symbol(Mechanism::global, Hint::light))) == "global exact 4096..");
  CHECK_FALSE(placed(launch_symbol(Mechanism::constant)).closure_size);
}

TEST_CASE("a bound gives a mechanism under any rules, and is widened only for rules that cannot be the build's") {
  const Site site = launch_symbol(Mechanism::constant);
  CHECK(told(placed(site, "kokkos-4.5-cuda")) == "constant estimate 512..32767");
  CHECK_FALSE(placed(site, "kokkos-4.5-cuda").closure_size);
  CHECK(told(placed(launch_symbol(Mechanism::argument), "kokkos-4.5-cuda")) == "argument borderline 1..32767");
  const Placement ported = placed(site, "hip");
  CHECK(ported.evidence == Evidence::borderline);
  CHECK(ported.closure_min < 512U);
  CHECK(ported.closure_max > 32767U);
}

TEST_CASE("a graph node takes global memory in place of constant memory") {
  Site site = launch_symbol(Mechanism::global);
  site.linkage.route = Route::graph;
  CHECK(told(placed(site)) == "global exact 512..");
  CHECK(told(placed(site, "kokkos-4.5-cuda")) == "global estimate 512..");
  site.closure_size = 640;
  CHECK(placed(site, "kokkos-4.5-cuda").mechanism == Mechanism::global);
  CHECK(placed(site, "kokkos-4.5-cuda").is_affected());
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
