#include "classify/rules.hpp"

#include <doctest/doctest.h>

#include <string>

#include "support/error.hpp"

namespace kstat {
namespace {

std::string_view mechanism(const char* rules, Hint hint, std::uint64_t size) {
  return word(choose_rules(rules).rules->ladder(hint).mechanism(size));
}

TEST_CASE("CUDA until Kokkos 4 and HIP from 4 on change mechanism at 512 and 32768 bytes") {
  for (const char* rules : {"kokkos-3.4-cuda", "kokkos-4.5-cuda", "kokkos-4.5-hip", "kokkos-5.0-hip", "kokkos-5.2-hip",
                            "kokkos-5.0-cuda-generic", "kokkos-5.2-cuda-generic"}) {
    CAPTURE(rules);
    CHECK(mechanism(rules, Hint::none, 511) == "argument");
    CHECK(mechanism(rules, Hint::none, 512) == "constant");
    CHECK(mechanism(rules, Hint::none, 32767) == "constant");
    CHECK(mechanism(rules, Hint::none, 32768) == "global");
    CHECK(mechanism(rules, Hint::light, 4095) == "argument");
    CHECK(mechanism(rules, Hint::light, 4096) == "global");
    CHECK(mechanism(rules, Hint::heavy, 8) == "constant");
    CHECK(mechanism(rules, Hint::heavy, 32768) == "global");
  }
}

TEST_CASE("CUDA in Kokkos 5 passes up to 32767 bytes as an argument and only 5.2 obeys the heavy hint") {
  for (const char* rules : {"kokkos-5.0-cuda", "kokkos-5.2-cuda"}) {
    for (const Hint hint : {Hint::none, Hint::light}) {
      CHECK(mechanism(rules, hint, 32767) == "argument");
      CHECK(mechanism(rules, hint, 32768) == "global");
    }
  }
  CHECK(mechanism("kokkos-5.0-cuda", Hint::heavy, 8) == "argument");
  CHECK(mechanism("kokkos-5.2-cuda", Hint::heavy, 8) == "constant");
}

TEST_CASE("SYCL copies from 1800 bytes and HIP in Kokkos 3.4 never does") {
  CHECK(mechanism("kokkos-4.5-sycl", Hint::heavy, 1799) == "argument");
  CHECK(mechanism("kokkos-5.2-sycl", Hint::light, 1800) == "global");
  CHECK(mechanism("kokkos-3.4-hip", Hint::heavy, 100'000) == "argument");
}

TEST_CASE("only HIP can be forced to launch through global memory") {
  CHECK(mechanism("kokkos-4.5-hip", Hint::force_global, 8) == "global");
  CHECK(mechanism("kokkos-4.5-cuda", Hint::force_global, 8) == "argument");
}

TEST_CASE("a version takes the rule set of its generation") {
  CHECK(rules_for(Backend::cuda, 30401).name == "kokkos-3.4-cuda");
  CHECK(rules_for(Backend::cuda, 30601).name == "kokkos-3.6-cuda");
  CHECK(rules_for(Backend::cuda, 40200).name == "kokkos-4.5-cuda");
  CHECK(rules_for(Backend::cuda, 40701, true).name == "kokkos-4.5-cuda");
  CHECK(rules_for(Backend::cuda, 50100).name == "kokkos-5.0-cuda");
  CHECK(rules_for(Backend::cuda, 50202, true).name == "kokkos-5.2-cuda-generic");
  CHECK(rules_for(Backend::hip, 60000).name == "kokkos-5.2-hip");
  CHECK(rules_for(Backend::sycl, std::nullopt).name == "kokkos-5.2-sycl");
}

TEST_CASE("every name of the first release still chooses a rule set") {
  for (const std::string version : {"3.4", "4.5", "5.0", "5.2"}) {
    for (const char* backend : {"-cuda", "-hip", "-sycl"}) CHECK_NOTHROW(choose_rules("kokkos-" + version + backend));
  }
  for (const std::string name : {"4.5-sycl", "5.0-sycl", "5.2-sycl", "5.0-cuda", "5.2-cuda"}) {
    CHECK(choose_rules("kokkos-" + name + "-generic").rules->generic);
  }
  CHECK(known_kokkos_versions() == "3.4 to 5.2");
}

TEST_CASE("a name of rules is taken in any letter case and a wrong one lists the right ones") {
  CHECK(choose_rules(" HIP ").backend == Backend::hip);
  CHECK(choose_rules("Kokkos-5.2-CUDA").rules->name == "kokkos-5.2-cuda");
  CHECK_THROWS_AS(choose_rules("host"), Error);
  CHECK_THROWS_WITH(choose_rules("opencl"), doctest::Contains("kokkos-4.5-cuda"));
}

}  // namespace
}  // namespace kstat
