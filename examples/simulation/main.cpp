// Sod's shock tube in two dimensions, with tracer particles.
// Usage: simulation [CELLS]. Exit status: 0 done, 1 a physics check failed, 2 bad usage.
#include <Kokkos_Core.hpp>
#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdio>
#include <optional>
#include <string_view>

#include "diagnostics.hpp"
#include "hydro.hpp"
#include "parameters.hpp"
#include "particles.hpp"
#include "region.hpp"

namespace {

// On a coarser grid the smeared shock reaches the wall, where the exact solution no longer holds.
constexpr int min_cells = 64;
constexpr int max_cells = 2048;

std::optional<int> parse_cells(std::string_view text) {
  int cells = 0;
  const char* const end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, cells);
  if (error != std::errc{} || stop != end || cells < min_cells || cells > max_cells) return std::nullopt;
  return cells;
}

// A NaN fails.
bool check(const char* name, double error, double limit) {
  if (std::fabs(error) <= limit) return true;
  std::fprintf(stderr, "simulation: %s is %.3e, beyond the limit of %.3e\n", name, error, limit);
  return false;
}

bool simulate(const Parameters& params) {
  std::printf("Sod shock tube: %d x %d cells, %d tracers\n", params.nx, params.ny(), params.particle_count);
  const hydro::Fields fields = hydro::initialize(params);
  const particles::Tracers tracers = particles::seed(params);
  const Conserved initial = diagnostics::totals(params, fields);
  const auto initial_coordinates = diagnostics::mass_coordinates(params, fields, tracers);

  std::printf("step  time      mass  momentum    energy  density error  tracer drift\n");
  double time = 0;
  int step = 0;
  for (int output = 0; output < params.output_count; ++output) {
    for (const double until = params.output_times[output]; time < until; ++step) {
      const Region region("step");
      const double dt = std::min(hydro::stable_time_step(params, fields), until - time);
      particles::move(params, fields, tracers, dt);
      hydro::advance(params, fields, dt);
      time += dt;
    }

    const Region region("diagnostics");
    const Conserved now = diagnostics::totals(params, fields);
    const double error = diagnostics::density_error(params, fields, time);
    const double drift =
        diagnostics::mean_difference(initial_coordinates, diagnostics::mass_coordinates(params, fields, tracers));
    std::printf("%4d  %4.2f  %8.6f  %8.6f  %8.6f  %13.2e  %12.2e\n", step, time, now.mass, now.momentum_x, now.energy,
                error, drift);

    // The end walls do no work, but they push with different pressures.
    const double impulse = (params.left.pressure - params.right.pressure) * time;
    const bool passed = check("the change in mass", now.mass - initial.mass, 1e-10) &&
                        check("the change in energy", now.energy - initial.energy, 1e-10) &&
                        check("the momentum error", now.momentum_x - impulse, 1e-6) &&
                        check("the sideways momentum", now.momentum_y, 1e-10) &&
                        check("the density error", error, params.dx()) &&
                        check("the tracer drift", drift, 0.1 * params.dx());
    if (!passed) return false;
  }
  std::printf("All checks passed\n");
  return true;
}

}  // namespace

int main(int argc, char* argv[]) {
  const Kokkos::ScopeGuard kokkos(argc, argv);
  Parameters params;
  if (argc > 2) {
    std::fprintf(stderr, "simulation: too many arguments; usage: simulation [CELLS]\n");
    return 2;
  }
  if (argc == 2) {
    const std::optional<int> cells = parse_cells(argv[1]);
    if (!cells) {
      std::fprintf(stderr, "simulation: bad cell count '%s'; give a whole number from %d to %d\n", argv[1], min_cells,
                   max_cells);
      return 2;
    }
    params.nx = *cells;
  }
  return simulate(params) ? 0 : 1;
}
