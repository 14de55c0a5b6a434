#include <doctest/doctest.h>

#include <random>
#include <set>

#include "harness/process.hpp"
#include "harness/profiles.hpp"
#include "model/rows/rows.hpp"

namespace kstat::test {
namespace {

Words names_in(const Sample& sample) {
  Words names;
  for (const KernelRow& row : kernel_rows(sample.profile, {})) names.push_back(row.name);
  return names;
}

Words names_of(const Words& types) {
  Sample sample;
  for (const std::string& type : types) sample.launch("", host_site(8, type), 1);
  return names_in(sample);
}

TEST_CASE("a template's instantiations keep the arguments that differ, and drop those that all share") {
  CHECK(names_of({"md::Force<md::Morse<Kokkos::Cuda>, md::Lists<Kokkos::CudaSpace, 1>, true>",
                  "md::Force<md::Yukawa<Kokkos::Cuda>, md::Lists<Kokkos::CudaSpace, 1>, true>",
                  "md::Force<md::Yukawa<Kokkos::Cuda>, md::Lists<Kokkos::CudaSpace, 2>, true>"}) ==
        Words{"md::Force<Morse, Lists<…, 1>, …>", "md::Force<Yukawa, Lists<…, 1>, …>",
              "md::Force<Yukawa, Lists<…, 2>, …>"});
  CHECK(names_of({"Sum<a::Cell>", "Sum<b::Cell>"}) == Words{"Sum<a::Cell>", "Sum<b::Cell>"});
  CHECK(names_of({"Fill<3>", "Dot<Kokkos::View<double*, Kokkos::LayoutLeft>, int>"}) == Words{"Fill<3>", "Dot<…>"});
}

TEST_CASE("behind a loop helper, a name leads with the author's lambda and its line") {
  Sample sample;
  sample.launch("",
                host_site(8,
                          "par_for<Hydro::flux(int)::<lambda(int)> >(const std::string&, "
                          "Hydro::flux(int)::<lambda(int)>)::<lambda(int)>"),
                1);
  CHECK(names_in(sample) == Words{"Hydro::flux::lambda via par_for"});
  sample.profile.layouts[sample.profile.sites.begin()->first] = {"/src/hydro.cpp", 41, {}, true};
  CHECK(names_in(sample) == Words{"Hydro::flux::lambda@hydro.cpp:41 via par_for"});
}

TEST_CASE("kernels of one name say what differs between them") {
  Site sum = host_site(8, "Pair");
  sum.pattern = Pattern::reduce;
  Sample sample;
  sample.launch("", host_site(8, "Pair"), 1).launch("", sum, 1);
  sample.launch("copy", host_site(8, "Pack<1>"), 1)
      .launch("copy", host_site(8, "Pack<2>"), 1)
      .launch("alone", host_site(8, "Pack<3>"), 1);
  CHECK(names_in(sample) == Words{"Pair (for)", "Pair (reduce)", "copy (Pack<1>)", "copy (Pack<2>)", "alone"});
}

TEST_CASE("a long name is shortened only as far as it stays different") {
  const std::string flux = "ReconstructAndComputeRiemannFluxes<PiecewiseParabolicMethod>";
  CHECK(names_of({"framework::hydro::solvers::riemann::approximate::detail::Fluxes<1>"}) ==
        Words{"hydro::solvers::riemann::approximate::detail::Fluxes<1>"});
  CHECK(names_of({"hydro::solvers::" + flux, "mhd::solvers::" + flux}) ==
        Words{"hydro::solvers::" + flux, "mhd::solvers::" + flux});
}

std::string random_type(std::mt19937& random, int depth) {
  const Words leaves{"int", "const int*", "1", "2", "true", "a::Cell", "b::Cell"};
  if (depth == 0 || random() % 3 == 0) return leaves[random() % leaves.size()];
  std::string type = Words{"a::Grid<", "b::Grid<", "Mesh<"}[random() % 3];
  for (auto left = 1 + random() % (depth == 3 ? 12 : 3); left > 0; --left)
    type += random_type(random, depth - 1) + (left > 1 ? ", " : ">");
  return type;
}

TEST_CASE("different types never get one name") {
  std::mt19937 random(4);
  for (int round = 0; round < 300; ++round) {
    std::set<std::string> types;
    for (auto left = 2 + random() % 20; left > 0; --left) types.insert(random_type(random, 1 + round % 3));
    const Words names = names_of({types.begin(), types.end()});
    REQUIRE_MESSAGE(std::set(names.begin(), names.end()).size() == types.size(), names);
  }
}

}  // namespace
}  // namespace kstat::test
