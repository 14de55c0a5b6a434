#pragma once

#include "parameters.hpp"

// The exact solution of the shock tube: a rarefaction runs left, and a contact and a shock run right.
// It needs the higher pressure on the left, and holds until a wave meets a wall.
class ExactSolution {
 public:
  explicit ExactSolution(const Parameters& params);
  double density(double x, double time) const;

 private:
  double velocity_behind_rarefaction(double pressure) const;
  double velocity_behind_shock(double pressure) const;

  Parameters::Gas left_;
  Parameters::Gas right_;
  double gamma_;
  double diaphragm_;
  double left_sound_speed_;
  double contact_pressure_;
};
