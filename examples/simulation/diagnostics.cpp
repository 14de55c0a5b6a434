#include "diagnostics.hpp"

#include <cmath>
#include <cstddef>

#include "exact_solution.hpp"

namespace diagnostics {
namespace {

// The density of each column of cells, averaged over the height.
Kokkos::View<double*> density_profile(const Parameters& params, const hydro::Fields& fields) {
  using Teams = Kokkos::TeamPolicy<>;
  Kokkos::View<double*> profile("profile", static_cast<std::size_t>(params.nx));
  const auto w = fields.primitive;
  const int ny = params.ny();
  Kokkos::parallel_for(
      "diagnostics::profile", Teams(params.nx, Kokkos::AUTO), KOKKOS_LAMBDA(const Teams::member_type& team) {
        const int i = team.league_rank();
        double column = 0;
        Kokkos::parallel_reduce(
            Kokkos::TeamThreadRange(team, ny),
            [&](int j, double& sum) { sum += w(hydro::ghosts + i, hydro::ghosts + j).density; }, column);
        Kokkos::single(Kokkos::PerTeam(team), [&] { profile(i) = column / ny; });
      });
  return profile;
}

}  // namespace

Conserved totals(const Parameters& params, const hydro::Fields& fields) {
  const auto q = fields.conserved;
  Conserved sum{};
  Kokkos::parallel_reduce(
      "diagnostics::totals", hydro::interior(params),
      KOKKOS_LAMBDA(int i, int j, double& mass, double& momentum_x, double& momentum_y, double& energy) {
        mass += q(i, j).mass;
        momentum_x += q(i, j).momentum_x;
        momentum_y += q(i, j).momentum_y;
        energy += q(i, j).energy;
      },
      sum.mass, sum.momentum_x, sum.momentum_y, sum.energy);
  return 1.0 / (params.nx * params.ny()) * sum;
}

double density_error(const Parameters& params, const hydro::Fields& fields, double time) {
  const ExactSolution solution(params);
  const auto profile = density_profile(params, fields);
  const Kokkos::View<double*> exact("exact", profile.size());
  const auto exact_on_host = Kokkos::create_mirror_view(exact);
  for (int i = 0; i < params.nx; ++i) exact_on_host(i) = solution.density((i + 0.5) * params.dx(), time);
  Kokkos::deep_copy(exact, exact_on_host);
  return mean_difference(profile, exact);
}

Kokkos::View<double*> mass_coordinates(const Parameters& params, const hydro::Fields& fields,
                                       const particles::Tracers& tracers) {
  const auto profile = density_profile(params, fields);
  const double dx = params.dx();
  const Kokkos::View<double*> enclosed("enclosed_mass", profile.size());
  Kokkos::parallel_scan(
      "diagnostics::enclosed_mass", profile.size(), KOKKOS_LAMBDA(int i, double& mass, bool is_final) {
        if (is_final) enclosed(i) = mass;
        mass += profile(i) * dx;
      });

  const auto x = tracers.x;
  Kokkos::View<double*> coordinates("mass_coordinates", x.size());
  Kokkos::parallel_for(
      "diagnostics::mass_coordinates", x.size(), KOKKOS_LAMBDA(int p) {
        const int i = static_cast<int>(x(p));
        coordinates(p) = enclosed(i) + (x(p) - i) * profile(i) * dx;
      });
  return coordinates;
}

double mean_difference(const Kokkos::View<double*>& a, const Kokkos::View<double*>& b) {
  double total = 0;
  Kokkos::parallel_reduce(
      "diagnostics::difference", a.size(), KOKKOS_LAMBDA(int i, double& sum) { sum += std::fabs(a(i) - b(i)); }, total);
  return total / static_cast<double>(a.size());
}

}  // namespace diagnostics
