#include "particles.hpp"

#include <cmath>
#include <cstddef>

#include "region.hpp"

namespace particles {

Tracers seed(const Parameters& params) {
  const Region region("setup");
  const auto count = static_cast<std::size_t>(params.particle_count);
  const Kokkos::View<double*> x("tracer_x", count);
  const Kokkos::View<double*> y("tracer_y", count);
  const double spacing = static_cast<double>(params.nx) / params.particle_count;
  const int ny = params.ny();
  Kokkos::parallel_for(
      "particles::seed", count, KOKKOS_LAMBDA(int p) {
        // Multiples of the golden ratio cover the height evenly, with no random numbers.
        constexpr double golden_ratio = 1.618033988749895;
        x(p) = (p + 0.5) * spacing;
        y(p) = std::fmod(p * golden_ratio, 1.0) * ny;
      });
  return {x, y};
}

void move(const Parameters& params, const hydro::Fields& fields, const Tracers& tracers, double dt) {
  const Region region("particles");
  const auto w = fields.primitive;
  const auto x = tracers.x;
  const auto y = tracers.y;
  const double dt_dx = dt / params.dx();
  const double dt_dy = dt / params.dy();
  Kokkos::parallel_for(
      "particles::move", x.size(), KOKKOS_LAMBDA(int p) {
        // Bilinear interpolation between cell centres. The mirrored ghosts make the normal velocity vanish at a wall.
        const double grid_x = x(p) + hydro::ghosts - 0.5;
        const double grid_y = y(p) + hydro::ghosts - 0.5;
        for (int i = static_cast<int>(grid_x); i < grid_x + 1; ++i) {
          for (int j = static_cast<int>(grid_y); j < grid_y + 1; ++j) {
            const double weight = (1 - std::fabs(grid_x - i)) * (1 - std::fabs(grid_y - j));
            x(p) += dt_dx * weight * w(i, j).u;
            y(p) += dt_dy * weight * w(i, j).v;
          }
        }
      });
}

}  // namespace particles
