#pragma once

// The input deck. The tube is [0, 1] x [0, height], walled on all sides, with gas at rest either side of a diaphragm.
struct Parameters {
  struct Gas {
    double density;
    double pressure;
  };
  static constexpr int max_outputs = 48;

  int nx = 448;
  double height = 1.0 / 16;
  double diaphragm = 0.5;
  Gas left{1.0, 1.0};
  Gas right{0.125, 0.1};
  double gamma = 1.4;

  double cfl = 0.8;
  double limiter_theta = 1.5;  // 1 is minmod, 2 is monotonised central
  int particle_count = 4096;

  int output_count = 4;
  double output_times[max_outputs] = {0.05, 0.10, 0.15, 0.20};

  int ny() const { return static_cast<int>(nx * height); }
  double dx() const { return 1.0 / nx; }
  double dy() const { return height / ny(); }
};
