// A functor that -g only declares, since its virtual function is defined elsewhere. It is compiled and never run.
#include <Kokkos_Core.hpp>

struct Table {
  virtual void init();
  Kokkos::View<double**> values;
  Kokkos::View<int*> counts;
  int steps;

  KOKKOS_FUNCTION void operator()(const Kokkos::TeamPolicy<>::member_type& team, double& total) const {
    const int row = team.league_rank();
    double sum = 0;
    const auto add = [&](int column, double& part) {
      if (values(row, column) < steps) part += 1 / values(row, column);
    };
    Kokkos::parallel_reduce(Kokkos::ThreadVectorRange(team, counts(row)), add, sum);
    Kokkos::atomic_add(&values(row, 0), sum);
    total += sum;
  }
};

double sum_of(const Table& table) {
  double total = 0;
  Kokkos::parallel_reduce(Kokkos::TeamPolicy<>(table.steps, 32, 8), table, total);
  return total;
}

// With hipcc's -g, a reduction over a range gets other instructions.
double first_column(const Kokkos::View<double**>& values) {
  double total = 0;
  Kokkos::parallel_reduce(
      values.extent(0), KOKKOS_LAMBDA(int row, double& sum) { sum += values(row, 0); }, total);
  return total;
}
