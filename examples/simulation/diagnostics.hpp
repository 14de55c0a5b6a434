// Measures of the flow whose right values are known.
#pragma once

#include <Kokkos_Core.hpp>

#include "hydro.hpp"
#include "parameters.hpp"
#include "particles.hpp"

namespace diagnostics {

// The conserved quantities, averaged over the tube.
Conserved totals(const Parameters& params, const hydro::Fields& fields);

// The mean distance from the exact density, at a time after the start.
double density_error(const Parameters& params, const hydro::Fields& fields, double time);

// The mass to the left of each tracer. No gas overtakes a tracer, so it should never change.
Kokkos::View<double*> mass_coordinates(const Parameters& params, const hydro::Fields& fields,
                                       const particles::Tracers& tracers);

double mean_difference(const Kokkos::View<double*>& a, const Kokkos::View<double*>& b);

}  // namespace diagnostics
