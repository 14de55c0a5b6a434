// Heat spreads along an insulated rod that is shared out among MPI ranks. A heater warms the last quarter, so only the
// ranks that hold part of that launch its kernel. Checked against the energy put in, and against a serial solution.
// Exit status: 0 done, 1 a check failed, 2 more ranks than cells.
#include <mpi.h>

#include <Kokkos_Core.hpp>
#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <vector>

namespace {

using Field = Kokkos::View<double*>;

constexpr int cells = 4096;
constexpr int first_heated = cells / 4 * 3;
constexpr int steps = 200;
constexpr double diffusion = 0.4;  // Stable below 0.5.
constexpr double heating = 0.01;   // For each cell and step.

// Uneven everywhere, so that heat crosses every border between ranks.
KOKKOS_INLINE_FUNCTION double initial_temperature(int cell) { return 1.0 + cell % 37; }

// One rank's cells lie at 1 to `size` of a field, between two ghost cells.
struct Part {
  int start;
  int size;
  int left;  // The neighbours' ranks.
  int right;
};

Part part_of(int rank, int ranks) {
  const int start = cells * rank / ranks;
  return {start, cells * (rank + 1) / ranks - start, rank > 0 ? rank - 1 : MPI_PROC_NULL,
          rank + 1 < ranks ? rank + 1 : MPI_PROC_NULL};
}

// Through the host, so that any MPI will do. At an end of the rod nothing arrives, and the ghost copies its neighbour.
void fill_ghosts(const Part& part, const Field& field, const Kokkos::View<double[2]>& ends) {
  const int size = part.size;
  Kokkos::parallel_for(
      "rod::pack", 2, KOKKOS_LAMBDA(int side) { ends(side) = field(side == 0 ? 1 : size); });
  const auto host = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), ends);
  const std::array own{host(0), host(1)};
  MPI_Sendrecv(&own[0], 1, MPI_DOUBLE, part.left, 0, &host(1), 1, MPI_DOUBLE, part.right, 0, MPI_COMM_WORLD,
               MPI_STATUS_IGNORE);
  MPI_Sendrecv(&own[1], 1, MPI_DOUBLE, part.right, 1, &host(0), 1, MPI_DOUBLE, part.left, 1, MPI_COMM_WORLD,
               MPI_STATUS_IGNORE);
  Kokkos::deep_copy(ends, host);
  Kokkos::parallel_for(
      "rod::unpack", 2, KOKKOS_LAMBDA(int side) { field(side == 0 ? 0 : size + 1) = ends(side); });
}

Field solve(const Part& part) {
  using Range = Kokkos::RangePolicy<>;
  Field now("now", static_cast<std::size_t>(part.size) + 2);
  Field next("next", now.size());
  const Kokkos::View<double[2]> ends("ends");
  const int start = part.start;
  const Range own(1, static_cast<Range::index_type>(part.size) + 1);
  const int unheated = std::max(first_heated - start, 0);
  Kokkos::parallel_for(
      "rod::initialize", own, KOKKOS_LAMBDA(int i) { now(i) = initial_temperature(start + i - 1); });
  for (int step = 0; step < steps; ++step) {
    fill_ghosts(part, now, ends);
    Kokkos::parallel_for(
        "rod::diffuse", own,
        KOKKOS_LAMBDA(int i) { next(i) = now(i) + diffusion * (now(i - 1) - 2 * now(i) + now(i + 1)); });
    if (unheated < part.size) {
      const Range heated(static_cast<Range::index_type>(unheated) + 1, own.end());
      Kokkos::parallel_for(
          "rod::heat", heated, KOKKOS_LAMBDA(int i) { next(i) += heating; });
    }
    std::swap(now, next);
  }
  return now;
}

// The whole rod on one core, by the flux through each face.
std::vector<double> serial_solution() {
  std::vector<double> rod(cells);
  for (std::size_t i = 0; i < cells; ++i) rod[i] = initial_temperature(static_cast<int>(i));
  for (int step = 0; step < steps; ++step) {
    double inflow = 0;
    for (std::size_t i = 0; i < cells; ++i) {
      const double outflow = i + 1 < cells ? diffusion * (rod[i] - rod[i + 1]) : 0;
      rod[i] += inflow - outflow + (i >= first_heated ? heating : 0);
      inflow = outflow;
    }
  }
  return rod;
}

bool is_right(const Part& part, const Field& field) {
  const auto host = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), field);
  const std::vector<double> serial = serial_solution();
  std::array<double, 2> sums{};  // The energy gained, and the number of wrong cells.
  for (int i = 1, cell = part.start; i <= part.size; ++i, ++cell) {
    sums[0] += host(i) - initial_temperature(cell);
    sums[1] += std::abs(host(i) - serial[static_cast<std::size_t>(cell)]) < 1e-9 ? 0 : 1;
  }
  MPI_Allreduce(MPI_IN_PLACE, sums.data(), 2, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
  const double put_in = heating * steps * (cells - first_heated);
  if (part.start == 0) {
    std::printf("Energy gained: %.3f of %.3f put in; %.0f cells differ from the serial solution\n", sums[0], put_in,
                sums[1]);
  }
  return std::abs(sums[0] - put_in) < 1e-6 && sums[1] == 0;
}

}  // namespace

int main(int argc, char* argv[]) {
  MPI_Init(&argc, &argv);
  int rank = 0;
  int ranks = 0;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  if (ranks > cells) MPI_Abort(MPI_COMM_WORLD, 2);

  // As in many codes, this guard finalizes Kokkos only after MPI has been finalized.
  const Kokkos::ScopeGuard kokkos(argc, argv);
  const Part part = part_of(rank, ranks);
  const bool passed = is_right(part, solve(part));
  MPI_Finalize();
  return passed ? 0 : 1;
}
