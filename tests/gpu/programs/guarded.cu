// Each kernel reads something that its source cannot simply name. A test pastes kstat's advice at each PASTE, and then
// compiles the code under AFTER, which follows that advice's words.
#include <Kokkos_Core.hpp>

using Values = Kokkos::View<double*>;

class Gas {
  double ratio;

 public:
  KOKKOS_FUNCTION double gamma() const { return ratio; }
};
struct Fluid : Gas {
 protected:
  double viscosity;
};
struct Grid {
  double spacing, origin;
};
class Mesh : Grid {
 public:
  KOKKOS_FUNCTION double width() const { return spacing; }
};
struct Left {
  double side, level;
};
struct Right {
  double side;
};

// A private member two bases down, a protected one, a private base of a base, and a private base and member of its own.
class Inherits : public Fluid, public Mesh, Right {
  Values out;
  double table[80], step;

 public:
  void run();
};
void Inherits::run() {
  // PASTE Inherits
#ifdef AFTER
  const double gamma = this->gamma(), width = this->width();
  Kokkos::parallel_for(
      8, KOKKOS_LAMBDA(int i) { out(i) = step * gamma * viscosity * width * side; });
#else
  Kokkos::parallel_for(
      8, KOKKOS_CLASS_LAMBDA(int i) { out(i) = step * gamma() * viscosity * width() * side; });
#endif
}

struct Namesakes : Left, Right {
  Values out;
  double table[80], level;
  void run();
};
void Namesakes::run() {
  // PASTE Namesakes
#ifdef AFTER
  const double left = Left::side, lower = Left::level;
  Kokkos::parallel_for(
      8, KOKKOS_LAMBDA(int i) { out(i) = left * lower + level; });
#else
  Kokkos::parallel_for(
      8, KOKKOS_CLASS_LAMBDA(int i) { out(i) = Left::side * Left::level + level; });
#endif
}

struct Packed {
  Values out;
  double table[80];
  union {
    double real;
    long whole;
  };
  const double& scale;
  unsigned low : 8, high : 8;
  void run();
};
void Packed::run() {
  // PASTE Packed
#ifdef AFTER
  const double real = this->real, *const scale = &this->scale;
  Kokkos::parallel_for(
      8, KOKKOS_LAMBDA(int i) { out(i) = real * *scale + low * high; });
#else
  Kokkos::parallel_for(
      8, KOKKOS_CLASS_LAMBDA(int i) { out(i) = real * scale + low * high; });
#endif
}

// From outside, even a protected member or a private base keeps its object whole.
struct Thick : Fluid {
  KOKKOS_FUNCTION double drag() const { return viscosity; }
};
struct World {
  double table[80];
  Thick oil;
  Mesh meshes[2];
};
void outside(const World& world, double* out) {
  // PASTE outside
#ifdef AFTER
  Kokkos::parallel_for(
      8, KOKKOS_LAMBDA(int i) { out[i] = world_oil.drag() * world_meshes[1].width(); });
#else
  Kokkos::parallel_for(
      8, KOKKOS_LAMBDA(int i) { out[i] = world.oil.drag() * world.meshes[1].width(); });
#endif
}

void device_only(const World& world, double* out) {
  // PASTE device_only
#ifdef AFTER
  const Thick oil = world.oil;
  Kokkos::parallel_for(8, [=] __device__(int i) { out[i] = oil.drag(); });
#else
  Kokkos::parallel_for(8, [=] __device__(int i) { out[i] = world.oil.drag(); });
#endif
}

struct Shadowed {
  Values out;
  double table[80], count;
  void run(int count);
};
void Shadowed::run(int count) {
  // PASTE Shadowed
#ifdef AFTER
  const double own_count = this->count;
  Kokkos::parallel_for(
      count, KOKKOS_LAMBDA(int i) { out(i) = own_count; });
#else
  Kokkos::parallel_for(
      count, KOKKOS_CLASS_LAMBDA(int i) { out(i) = this->count; });
#endif
}

struct Getter : Left {
  Values out;
  double table[80];
  KOKKOS_FUNCTION double level() const { return Left::level; }
  void run();
};
void Getter::run() {
  // PASTE Getter
#ifdef AFTER
  const double level = this->level();
  Kokkos::parallel_for(
      8, KOKKOS_LAMBDA(int i) { out(i) = level * side; });
#else
  Kokkos::parallel_for(
      8, KOKKOS_CLASS_LAMBDA(int i) { out(i) = level() * side; });
#endif
}

namespace flow {
struct Limits {
  double low;
};

class Nested : public Gas {
  struct Secret {
    double value;
  };
  Secret hidden;
  Limits limits;

 public:
  Secret shown;
  double table[80];
  double (*row)[3];
  Values out;
  KOKKOS_FUNCTION void operator()(int i) const {
    out(i) = gamma() * hidden.value * shown.value * limits.low * (*row)[1];
  }
};

#ifdef AFTER
struct Slim {
  // PASTE Nested
  double gamma, hidden;
  KOKKOS_FUNCTION void operator()(int i) const { out(i) = gamma * hidden * shown.value * limits.low * (*row)[1]; }
};
void nested() { Kokkos::parallel_for(8, Slim{}); }
#else
void nested() { Kokkos::parallel_for(8, Nested{}); }
#endif
}  // namespace flow

template <class Body>
void par_for(const World& settings, const Body& body) {
  // PASTE outer
#ifdef AFTER
  Kokkos::parallel_for(
      8, KOKKOS_LAMBDA(int i) { body(i, settings_oil.drag()); });
#else
  Kokkos::parallel_for(
      8, KOKKOS_LAMBDA(int i) { body(i, settings.oil.drag()); });
#endif
}
void helped(const World& world, double* out) {
  // PASTE inner
#ifdef AFTER
  par_for(
      world, KOKKOS_LAMBDA(int i, double drag) { out[i] = drag * world_oil.gamma(); });
#else
  par_for(
      world, KOKKOS_LAMBDA(int i, double drag) { out[i] = drag * world.oil.gamma(); });
#endif
}

// nvcc's own pointer must stay last.
struct Block {
  double values[50];
};
void padded(char a, const Block& b, char c, double d, char e, double f, char g, double h, char j, double* out) {
#ifdef AFTER
  Kokkos::parallel_for(8, [/* ORDER */] KOKKOS_FUNCTION(int i) {
#else
  Kokkos::parallel_for(8, [a, b, c, d, e, f, g, h, j, out] KOKKOS_FUNCTION(int i) {
#endif
    out[i] = a * b.values[i] + c * d + e * f + g * h + j;
  });
}
