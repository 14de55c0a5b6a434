// Each kernel has one fault. With -DAFTER its advice has been followed.
#include <Kokkos_Core.hpp>
#include <memory>
#include <vector>

// Kokkos 3.4 has it only if it was itself built as C++17.
#ifndef KOKKOS_CLASS_LAMBDA
#define KOKKOS_CLASS_LAMBDA [ =, *this ]
#endif

using Values = Kokkos::View<double*>;

#ifdef AFTER
struct Cell {
  double value;
  char used;
  char kind;
};
// As many bytes as the advice lets stay.
struct Kept {
  double bytes[AFTER > 1 ? AFTER / 8 : 1];
};
#else
struct Cell {
  char used;
  double value;
  char kind;
};
#endif

struct Padded {
  Cell a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v;
  KOKKOS_FUNCTION void operator()(int /*i*/) const {}
};

void with_table(const Values& out) {
#ifdef AFTER
  const Values table("table", 80);
#else
  const double table[80]{};
#endif
  Kokkos::parallel_for(
      "view", 1, KOKKOS_LAMBDA(int i) { out(i) = table[i]; });
}

struct Solver {
  Values out;
  Values others[30];

  void launch() const {
#ifdef AFTER
    const Kept kept{};
    Kokkos::parallel_for(
        "capture", 1, KOKKOS_LAMBDA(int) { static_cast<void>(&kept); });
#else
    Kokkos::parallel_for(
        "capture", 1, KOKKOS_CLASS_LAMBDA(int i) { out(i) = 1; });
#endif
  }
};

struct Large {
  Values views[40];
  KOKKOS_FUNCTION void operator()(int /*i*/) const {}
};

struct Hosted {
  std::vector<double> list;
  std::shared_ptr<int> shared;
  const std::string* only_a_pointer;
  void operator()(int /*i*/) const {}
};

template <class Body>
void par_for(const char* label, const Body& body) {
  Kokkos::parallel_for(
      label, 1, KOKKOS_LAMBDA(int i) { body(i); });
}

// No one change is enough for the second.
void through_a_helper() {
  const Padded cells{};
  const Values views[40];
  const double numbers[600]{};
  par_for(
      "wrapped", KOKKOS_LAMBDA(int i) { cells(i); });
  par_for(
      "wrapped", KOKKOS_LAMBDA(int i) { static_cast<void>(views[i].extent(static_cast<unsigned>(numbers[i]))); });
}

int main(int argc, char** argv) {
  const Kokkos::ScopeGuard guard(argc, argv);
  const Values out("out", 1);
  for (int i = 0; i < 3; ++i) with_table(out);
  Solver{out, {}}.launch();
  through_a_helper();
  for (int i = 0; i < 2; ++i) Kokkos::parallel_for("reorder", 1, Padded{});
#ifdef AFTER
  using Kokkos::Experimental::WorkItemProperty;
  Kokkos::parallel_for("hint", require(Kokkos::RangePolicy<>(0, 1), WorkItemProperty::HintLightWeight), Large{});
#else
  Kokkos::parallel_for("hint", 1, Large{});
#endif
  Kokkos::parallel_for("host", Kokkos::RangePolicy<Kokkos::DefaultHostExecutionSpace>(0, 1), Hosted{});
  Kokkos::parallel_for(
      "fine", 1, KOKKOS_LAMBDA(int i) { out(i) = 0; });
}
