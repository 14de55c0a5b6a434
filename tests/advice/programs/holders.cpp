// Each of the first kernels holds a View where its type's name does not show it.
#include <Kokkos_Core.hpp>
#include <array>
#include <tuple>

struct Field {
  Kokkos::View<double*> device, mirror;
};
struct Level {
  Field fields[2][2];
};
struct Point {
  double x, y;
};

template <class Data>
struct Holder {
  Data data;
  KOKKOS_FUNCTION void operator()(int /*i*/) const {}
};

struct Flag {
  char is_set;
};
struct Cell : Flag {
  double value;
  char kind;
};
struct Cells {
  Cell a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v;
};
struct Mixed {
  Field field;
  Point points[40];
};

int main(int argc, char** argv) {
  const Kokkos::ScopeGuard guard(argc, argv);
  Kokkos::parallel_for("array", 1, Holder<Field[12]>{});
  Kokkos::parallel_for("nested arrays", 1, Holder<Level[3]>{});
  Kokkos::parallel_for("std::array", 1, Holder<std::array<std::array<Field, 4>, 3>>{});
  Kokkos::parallel_for("Kokkos::Array", 1, Holder<Kokkos::Array<Level, 3>>{});
  Kokkos::parallel_for(
      "tuples", 1, Holder<std::tuple<Field, int>[12]> {});
  Kokkos::parallel_for("plain", 1, Holder<Mixed>{});
  Kokkos::parallel_for("base", 1, Holder<Cells>{});
}
