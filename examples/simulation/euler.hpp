// The Euler equations of an ideal gas, one cell or face at a time.
#pragma once

#include <Kokkos_Macros.hpp>
#include <cmath>

struct Primitive {
  double density, u, v, pressure;
};

struct Conserved {
  double mass, momentum_x, momentum_y, energy;
};

KOKKOS_INLINE_FUNCTION Conserved operator+(const Conserved& a, const Conserved& b) {
  return {a.mass + b.mass, a.momentum_x + b.momentum_x, a.momentum_y + b.momentum_y, a.energy + b.energy};
}

KOKKOS_INLINE_FUNCTION Conserved operator*(double s, const Conserved& q) {
  return {s * q.mass, s * q.momentum_x, s * q.momentum_y, s * q.energy};
}

KOKKOS_INLINE_FUNCTION Conserved operator-(const Conserved& a, const Conserved& b) { return a + -1.0 * b; }

KOKKOS_INLINE_FUNCTION Conserved to_conserved(const Primitive& w, double gamma) {
  const double kinetic = 0.5 * w.density * (w.u * w.u + w.v * w.v);
  return {w.density, w.density * w.u, w.density * w.v, w.pressure / (gamma - 1) + kinetic};
}

KOKKOS_INLINE_FUNCTION Primitive to_primitive(const Conserved& q, double gamma) {
  const double u = q.momentum_x / q.mass;
  const double v = q.momentum_y / q.mass;
  return {q.mass, u, v, (gamma - 1) * (q.energy - 0.5 * q.mass * (u * u + v * v))};
}

KOKKOS_INLINE_FUNCTION double sound_speed(const Primitive& w, double gamma) {
  return std::sqrt(gamma * w.pressure / w.density);
}

KOKKOS_INLINE_FUNCTION Primitive mirror_x(const Primitive& w) { return {w.density, -w.u, w.v, w.pressure}; }
KOKKOS_INLINE_FUNCTION Primitive mirror_y(const Primitive& w) { return {w.density, w.u, -w.v, w.pressure}; }

// The generalised minmod limiter.
KOKKOS_INLINE_FUNCTION double limited_slope(double behind, double here, double ahead, double theta) {
  const double backward = here - behind;
  const double forward = ahead - here;
  if (backward * forward <= 0) return 0;
  const double one_sided = theta * (std::fabs(backward) < std::fabs(forward) ? backward : forward);
  const double central = 0.5 * (backward + forward);
  return std::fabs(one_sided) < std::fabs(central) ? one_sided : central;
}

// The state of cell `here` at the face that it shares with `ahead`.
KOKKOS_INLINE_FUNCTION Primitive at_face(const Primitive& behind, const Primitive& here, const Primitive& ahead,
                                         double theta) {
  return {here.density + 0.5 * limited_slope(behind.density, here.density, ahead.density, theta),
          here.u + 0.5 * limited_slope(behind.u, here.u, ahead.u, theta),
          here.v + 0.5 * limited_slope(behind.v, here.v, ahead.v, theta),
          here.pressure + 0.5 * limited_slope(behind.pressure, here.pressure, ahead.pressure, theta)};
}

KOKKOS_INLINE_FUNCTION Conserved physical_flux_x(const Primitive& w, const Conserved& q) {
  return w.u * q + Conserved{0, w.pressure, 0, w.pressure * w.u};
}

// The Harten-Lax-van Leer flux through a face whose normal is x.
KOKKOS_INLINE_FUNCTION Conserved hll_flux_x(const Primitive& left, const Primitive& right, double gamma) {
  const double c_left = sound_speed(left, gamma);
  const double c_right = sound_speed(right, gamma);
  const double slowest = std::fmin(0.0, std::fmin(left.u - c_left, right.u - c_right));
  const double fastest = std::fmax(0.0, std::fmax(left.u + c_left, right.u + c_right));
  const Conserved q_left = to_conserved(left, gamma);
  const Conserved q_right = to_conserved(right, gamma);
  const Conserved upwind = fastest * physical_flux_x(left, q_left) - slowest * physical_flux_x(right, q_right);
  return 1 / (fastest - slowest) * (upwind + slowest * fastest * (q_right - q_left));
}

KOKKOS_INLINE_FUNCTION Conserved hll_flux_y(const Primitive& below, const Primitive& above, double gamma) {
  const Conserved swapped = hll_flux_x({below.density, below.v, below.u, below.pressure},
                                       {above.density, above.v, above.u, above.pressure}, gamma);
  return {swapped.mass, swapped.momentum_y, swapped.momentum_x, swapped.energy};
}
