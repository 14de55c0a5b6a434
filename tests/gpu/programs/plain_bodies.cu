// Kernels of each pattern and policy whose bodies have no costly operation, so any in their code is Kokkos's.
// It needs Kokkos 4.
#include <Kokkos_Core.hpp>
#include <Kokkos_Random.hpp>

using Floats = Kokkos::View<float*>;
using Long = Kokkos::IndexType<long>;
using Team = Kokkos::TeamPolicy<>;
using Member = Team::member_type;
template <int Rank, class... Traits>
using Tiles = Kokkos::MDRangePolicy<Kokkos::Rank<Rank>, Traits...>;

void range_for(Floats a) {
  Kokkos::parallel_for(
      8, KOKKOS_LAMBDA(int i) { a(i) += 1; });
}
void range_for_long(Floats a) {
  Kokkos::parallel_for(
      Kokkos::RangePolicy<Long, Kokkos::Schedule<Kokkos::Dynamic>>(0, 8), KOKKOS_LAMBDA(long i) { a(i) += 1; });
}
void range_reduce(Floats a, float& r) {
  Kokkos::parallel_reduce(
      8, KOKKOS_LAMBDA(int i, float& s) { s += a(i); }, r);
}
void range_reduce_long(Floats a, float& r) {
  Kokkos::parallel_reduce(
      Kokkos::RangePolicy<Long>(0, 8), KOKKOS_LAMBDA(long i, float& s) { s += a(i); }, r);
}
void range_scan(Floats a) {
  Kokkos::parallel_scan(
      8, KOKKOS_LAMBDA(int i, float& s, bool) { s += a(i); });
}
void tiles_for(Floats a) {
  Kokkos::parallel_for(
      Tiles<2>({0, 0}, {8, 8}), KOKKOS_LAMBDA(int i, int j) { a(i) += j; });
}
void tiles4_for(Floats a) {
  Kokkos::parallel_for(
      Tiles<4>({0, 0, 0, 0}, {8, 8, 8, 8}), KOKKOS_LAMBDA(int i, int j, int k, int l) { a(i) += j + k + l; });
}
void tiles_reduce(Floats a, float& r) {
  Kokkos::parallel_reduce(
      Tiles<2>({0, 0}, {8, 8}), KOKKOS_LAMBDA(int i, int j, float& s) { s += a(i + j); }, r);
}
void team_for(Floats a) {
  Kokkos::parallel_for(
      Team(8, 32), KOKKOS_LAMBDA(const Member& t) { a(t.league_rank()) += 1; });
}
void team_reduce(Floats a, float& r) {
  Kokkos::parallel_reduce(
      Team(8, 32), KOKKOS_LAMBDA(const Member& t, float& s) { s += a(t.league_rank()); }, r);
}
void random_for(Floats a, Kokkos::Random_XorShift64_Pool<> pool) {
  Kokkos::parallel_for(
      8, KOKKOS_LAMBDA(int i) {
        auto generator = pool.get_state();
        a(i) += generator.frand();
        pool.free_state(generator);
      });
}
void team_nested(Floats a, int n) {
  Kokkos::parallel_for(
      Team(8, 32), KOKKOS_LAMBDA(const Member& t) {
        Kokkos::View<float*, Kokkos::DefaultExecutionSpace::scratch_memory_space> scratch(t.team_scratch(0), n);
        float sum;
        Kokkos::parallel_reduce(
            Kokkos::TeamThreadRange(t, n), [&](int i, float& s) { s += scratch(i); }, sum);
        Kokkos::parallel_scan(Kokkos::TeamThreadRange(t, n), [&](int i, float& s, bool) { s += a(i); });
        Kokkos::parallel_scan(Kokkos::ThreadVectorRange(t, n), [&](int i, float& s, bool f) {
          s += a(i);
          if (f) a(i) = s;
        });
        Kokkos::parallel_for(Kokkos::TeamVectorMDRange<Kokkos::Rank<3>, Member>(t, n, n, n),
                             [&](int i, int j, int k) { a(i + j + k) = sum; });
      });
}
