// A second-order finite-volume scheme: limited slopes, HLL fluxes and Heun's method in time.
#pragma once

#include <Kokkos_Core.hpp>

#include "euler.hpp"
#include "parameters.hpp"

namespace hydro {

// Layers of cells beyond each wall. In every field, the first cell inside the tube is (ghosts, ghosts).
constexpr int ghosts = 2;

struct Fields {
  Kokkos::View<Conserved**> conserved;
  Kokkos::View<Conserved**> step_start;
  Kokkos::View<Primitive**> primitive;  // matches `conserved` between calls, ghosts included
  Kokkos::View<Conserved**> flux_x;     // through each cell's left face
  Kokkos::View<Conserved**> flux_y;     // through each cell's lower face
};

using Cells = Kokkos::MDRangePolicy<Kokkos::Rank<2>, Kokkos::IndexType<int>>;

inline Cells interior(const Parameters& params) {
  return Cells({ghosts, ghosts}, {ghosts + params.nx, ghosts + params.ny()});
}

Fields initialize(const Parameters& params);
double stable_time_step(const Parameters& params, const Fields& fields);
void advance(const Parameters& params, const Fields& fields, double dt);

}  // namespace hydro
