// Massless tracers that ride on the gas.
#pragma once

#include <Kokkos_Core.hpp>

#include "hydro.hpp"
#include "parameters.hpp"

namespace particles {

// Positions are in cell widths from the tube's lower left corner.
struct Tracers {
  Kokkos::View<double*> x;
  Kokkos::View<double*> y;
};

Tracers seed(const Parameters& params);
void move(const Parameters& params, const hydro::Fields& fields, const Tracers& tracers, double dt);

}  // namespace particles
