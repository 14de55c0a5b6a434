#include "exact_solution.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

ExactSolution::ExactSolution(const Parameters& params)
    : left_(params.left),
      right_(params.right),
      gamma_(params.gamma),
      diaphragm_(params.diaphragm),
      left_sound_speed_(std::sqrt(gamma_ * left_.pressure / left_.density)) {
  // Bisect for the pressure at which both waves leave the gas with the same velocity.
  double low = right_.pressure;
  double high = left_.pressure;
  for (int bit = 0; bit < std::numeric_limits<double>::digits; ++bit) {
    const double middle = 0.5 * (low + high);
    (velocity_behind_rarefaction(middle) > velocity_behind_shock(middle) ? low : high) = middle;
  }
  contact_pressure_ = low;
}

double ExactSolution::velocity_behind_rarefaction(double pressure) const {
  return 2 * left_sound_speed_ / (gamma_ - 1) * (1 - std::pow(pressure / left_.pressure, (gamma_ - 1) / (2 * gamma_)));
}

double ExactSolution::velocity_behind_shock(double pressure) const {
  const double mass_flux = std::sqrt(0.5 * right_.density * ((gamma_ + 1) * pressure + (gamma_ - 1) * right_.pressure));
  return (pressure - right_.pressure) / mass_flux;
}

double ExactSolution::density(double x, double time) const {
  const double speed = (x - diaphragm_) / time;
  const double contact_speed = velocity_behind_shock(contact_pressure_);
  if (speed < contact_speed) {
    // The velocity rises linearly through the fan, and the gas expands isentropically.
    const double velocity = std::clamp(2 / (gamma_ + 1) * (left_sound_speed_ + speed), 0.0, contact_speed);
    return left_.density * std::pow(1 - 0.5 * (gamma_ - 1) * velocity / left_sound_speed_, 2 / (gamma_ - 1));
  }
  const double shock_speed = (contact_pressure_ - right_.pressure) / (right_.density * contact_speed);
  return speed < shock_speed ? right_.density * shock_speed / (shock_speed - contact_speed) : right_.density;
}
