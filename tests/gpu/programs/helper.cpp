// A program whose kernels all go through a loop helper. Each has a label that is also in its function's name, or a
// table of a length of its own, by which the tests know it.
#include <Kokkos_Core.hpp>
#include <vector>

using Field = Kokkos::View<double*>;

template <class Body>
void cell_loop(const std::string& label, int first, Body body) {  // NOLINT(performance-*): as users write it.
  Kokkos::parallel_for(
      label, 2, KOKKOS_LAMBDA(int i) { body(first + i); });
}

template <int Length>
struct Table {
  double values[Length];
};

template <int Length>
struct Relax {
  Table<Length> table;
  Field field;
  KOKKOS_FUNCTION void operator()(int i) const { field(i) = table.values[0]; }
};

template <class Space>
struct Walls {
  // With its parameter, this kernel's symbol is too deep for the demangler.
  template <class Fluid>
  void inflow(const Field& field, std::vector<Fluid>* /*fluids*/) {
    cell_loop(
        "inflow", 0, KOKKOS_LAMBDA(int i) { field(i) = 1; });
  }
  void mirror(const Field& field) {
    cell_loop(
        "mirror", 0, KOKKOS_LAMBDA(int i) { field(i) = 2; });
  }
};

// The first and the last capture the same names, so only their lines tell them apart.
void sweep(const Field& field, bool all) {
  if (all) {
    const Table<2> table{};
    cell_loop(
        "first", 0, KOKKOS_LAMBDA(int i) { field(i) = table.values[0]; });
  }
  constexpr int shift = 1;
  const Table<3> weights{};
  cell_loop(
      "shifted", 0, KOKKOS_LAMBDA(int i) { field(i + shift) = weights.values[0]; });
  const Table<80> table{};
  cell_loop(
      "last", 0, KOKKOS_LAMBDA(int i) { field(i) = table.values[0]; });
}

int main(int argc, char** argv) {
  const Kokkos::ScopeGuard guard(argc, argv);
  const Field field("field", 4);
  cell_loop("relax", 0, Relax<4>{{}, field});
  cell_loop("relax", 0, Relax<70>{{}, field});
  Walls<Kokkos::DefaultExecutionSpace> walls;
  walls.mirror(field);
  if (argc > 1) walls.inflow(field, static_cast<std::vector<Table<1>>*>(nullptr));
  sweep(field, argc > 1);
#ifndef KOKKOS_ENABLE_CUDA
  Kokkos::parallel_for("host only", 2, [=](int i) { field(i) = 3; });
#endif
}
