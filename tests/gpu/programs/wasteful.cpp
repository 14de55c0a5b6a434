// Each kernel reads a little of what it holds. A test pastes kstat's advice where a comment says PASTE.
#include <Kokkos_Core.hpp>

#ifndef KOKKOS_CLASS_LAMBDA
#define KOKKOS_CLASS_LAMBDA [ =, *this ]
#endif

using Values = Kokkos::View<double*>;

struct Field {
  Values device, mirror;
};
struct Model {
  Field fields[12];
};

void one_of_many(const Model& model) {
  // PASTE one_of_many
  Kokkos::parallel_for(
      "one of many", 0, KOKKOS_LAMBDA(int i) { model.fields[7].device(i) = 1; });
}

// No array, since a run-time index could reach one.
struct Moment {
  double a, b, c, d, e, f, g, h;
};
struct History {
  Moment a, b, c, d, e, f, g, h, i, j;
};

struct Material {
  History history;
  double weights[6];
  int count;
  float scale;
};

void with_array(const Material& material, double* out) {
  // PASTE with_array
  Kokkos::parallel_for(
      "with array", 0, KOKKOS_LAMBDA(int i) { out[i] = material.weights[i % material.count] * material.scale; });
}

class Gas {
 public:
  KOKKOS_FUNCTION double ratio() const { return ratio_; }

 private:
  double ratio_ = 0;
  [[maybe_unused]] double constants_[2]{};
};

// The lambda cannot name a private member, and already has a capture of the name that kstat would give.
void with_class(const Material& material, const Gas& gas, double material_scale, double* out) {
  // PASTE with_class
  Kokkos::parallel_for(
      "with class", 0, KOKKOS_LAMBDA(int i) { out[i] = gas.ratio() * material_scale * material.scale; });
}

struct Solver {
  Values spare[24];
  Values result;
  double step = 0;

  void advance() const {
    // PASTE advance
    Kokkos::parallel_for(
        "advance", 0, KOKKOS_CLASS_LAMBDA(int i) { result(i) += step; });
  }
};

struct Tally {
  char passes;
};

struct Smooth : Tally {
  // FROM Smooth
  Material steel;
  Values smoothed;
  // PASTE Smooth
  KOKKOS_FUNCTION void operator()(int i) const { smoothed(i) = steel.weights[i] * steel.scale; }
};

int main(int argc, char** argv) {
  const Kokkos::ScopeGuard guard(argc, argv);
  one_of_many({});
  with_array({}, nullptr);
  with_class({}, {}, 0, nullptr);
  Solver{}.advance();
  Kokkos::parallel_for("smooth", 0, Smooth{});
}
