#include "hydro.hpp"

#include <cstddef>
#include <string>

#include "region.hpp"

namespace hydro {
namespace {

template <class T>
Kokkos::View<T**> allocate(const std::string& label, const Parameters& params) {
  return Kokkos::View<T**>(label, static_cast<std::size_t>(params.nx + 2 * ghosts),
                           static_cast<std::size_t>(params.ny() + 2 * ghosts));
}

void reflect_at_walls(const Parameters& params, const Fields& fields) {
  const Region region("walls");
  const auto w = fields.primitive;
  const int end_x = ghosts + params.nx;
  const int end_y = ghosts + params.ny();

  Kokkos::parallel_for(
      "hydro::walls_x", Kokkos::RangePolicy<>(ghosts, static_cast<unsigned>(end_y)), KOKKOS_LAMBDA(int j) {
        for (int g = 0; g < ghosts; ++g) {
          w(ghosts - 1 - g, j) = mirror_x(w(ghosts + g, j));
          w(end_x + g, j) = mirror_x(w(end_x - 1 - g, j));
        }
      });
  // This pass also covers the ghost columns, which fills the corners.
  Kokkos::parallel_for(
      "hydro::walls_y", Kokkos::RangePolicy<>(0, static_cast<unsigned>(end_x + ghosts)), KOKKOS_LAMBDA(int i) {
        for (int g = 0; g < ghosts; ++g) {
          w(i, ghosts - 1 - g) = mirror_y(w(i, ghosts + g));
          w(i, end_y + g) = mirror_y(w(i, end_y - 1 - g));
        }
      });
}

void compute_primitives(const Parameters& params, const Fields& fields) {
  const auto q = fields.conserved;
  const auto w = fields.primitive;
  const double gamma = params.gamma;
  Kokkos::parallel_for(
      "hydro::primitives", interior(params), KOKKOS_LAMBDA(int i, int j) { w(i, j) = to_primitive(q(i, j), gamma); });
  reflect_at_walls(params, fields);
}

void compute_fluxes(const Parameters& params, const Fields& fields) {
  const auto w = fields.primitive;
  const auto flux_x = fields.flux_x;
  const auto flux_y = fields.flux_y;
  const Cells faces({ghosts, ghosts}, {ghosts + params.nx + 1, ghosts + params.ny() + 1});
  Kokkos::parallel_for(
      "hydro::flux", faces, KOKKOS_LAMBDA(int i, int j) {
        const double gamma = params.gamma;
        const double theta = params.limiter_theta;
        const Primitive left = at_face(w(i - 2, j), w(i - 1, j), w(i, j), theta);
        const Primitive right = at_face(w(i + 1, j), w(i, j), w(i - 1, j), theta);
        const Primitive below = at_face(w(i, j - 2), w(i, j - 1), w(i, j), theta);
        const Primitive above = at_face(w(i, j + 1), w(i, j), w(i, j - 1), theta);
        flux_x(i, j) = hll_flux_x(left, right, gamma);
        flux_y(i, j) = hll_flux_y(below, above, gamma);
      });
}

// Takes a forward Euler step and blends it with the state at the start of the step, which gets `start_weight`.
void update(const Parameters& params, const Fields& fields, double dt, double start_weight) {
  const auto q = fields.conserved;
  const auto start = fields.step_start;
  const auto flux_x = fields.flux_x;
  const auto flux_y = fields.flux_y;
  const double dt_dx = dt / params.dx();
  const double dt_dy = dt / params.dy();
  Kokkos::parallel_for(
      "hydro::update", interior(params), KOKKOS_LAMBDA(int i, int j) {
        const Conserved outflow = dt_dx * (flux_x(i + 1, j) - flux_x(i, j)) + dt_dy * (flux_y(i, j + 1) - flux_y(i, j));
        q(i, j) = start_weight * start(i, j) + (1 - start_weight) * (q(i, j) - outflow);
      });
}

}  // namespace

Fields initialize(const Parameters& params) {
  const Region region("setup");
  Fields fields{allocate<Conserved>("conserved", params), allocate<Conserved>("step_start", params),
                allocate<Primitive>("primitive", params), allocate<Conserved>("flux_x", params),
                allocate<Conserved>("flux_y", params)};
  const auto q = fields.conserved;
  const Conserved left = to_conserved({params.left.density, 0, 0, params.left.pressure}, params.gamma);
  const Conserved right = to_conserved({params.right.density, 0, 0, params.right.pressure}, params.gamma);
  const double diaphragm_index = ghosts + params.diaphragm / params.dx();
  Kokkos::parallel_for(
      "hydro::initialize", interior(params), KOKKOS_LAMBDA(int i, int j) {
        // The diaphragm may cut a cell in two.
        const double left_share = std::fmin(1.0, std::fmax(0.0, diaphragm_index - i));
        q(i, j) = left_share * left + (1 - left_share) * right;
      });
  compute_primitives(params, fields);
  return fields;
}

double stable_time_step(const Parameters& params, const Fields& fields) {
  const auto w = fields.primitive;
  const double gamma = params.gamma;
  const double dx = params.dx();
  const double dy = params.dy();
  double max_rate = 0;
  Kokkos::parallel_reduce(
      "hydro::time_step", interior(params),
      KOKKOS_LAMBDA(int i, int j, double& rate) {
        const double c = sound_speed(w(i, j), gamma);
        rate = std::fmax(rate, (std::fabs(w(i, j).u) + c) / dx + (std::fabs(w(i, j).v) + c) / dy);
      },
      Kokkos::Max<double>(max_rate));
  return params.cfl / max_rate;
}

void advance(const Parameters& params, const Fields& fields, double dt) {
  const Region region("hydro");
  Kokkos::deep_copy(fields.step_start, fields.conserved);
  for (const double start_weight : {0.0, 0.5}) {
    compute_fluxes(params, fields);
    update(params, fields, dt, start_weight);
    compute_primitives(params, fields);
  }
}

}  // namespace hydro
