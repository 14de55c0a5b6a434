// Solves one Poisson problem with Kokkos Kernels in two precisions. Debian's library has the double kernels
// precompiled, while the float ones are compiled into this program. On Serial, spmv and axpy launch no
// kernel: one is a plain loop and the other calls BLAS.
// Exit status: 0 done, 1 a residual is too large.
#include <Kokkos_Core.hpp>
#include <cstdio>

#include "conjugate_gradient.hpp"
#include "poisson.hpp"

namespace {

constexpr int grid_size = 128;

template <class Scalar>
bool solve(const char* precision, Scalar tolerance) {
  Kokkos::Profiling::pushRegion(precision);
  const Matrix<Scalar> a = poisson_matrix<Scalar>(grid_size);
  const Vector<Scalar> b = source_and_sink<Scalar>(grid_size);
  const Vector<Scalar> x("x", b.size());
  const int iterations = conjugate_gradient(a, b, x, tolerance);
  const double residual = true_residual(a, b, x);
  Kokkos::Profiling::popRegion();

  std::printf("%s: %d iterations, relative residual %.1e\n", precision, iterations, residual);
  const double limit = 2 * tolerance;  // room for rounding between the estimate and the true residual
  if (residual <= limit) return true;
  std::fprintf(stderr, "sparse_solver: the %s residual is %.1e, beyond the limit of %.1e\n", precision, residual,
               limit);
  return false;
}

}  // namespace

int main(int argc, char* argv[]) {
  const Kokkos::ScopeGuard kokkos(argc, argv);
  std::printf("Poisson problem: %d x %d unknowns\n", grid_size, grid_size);
  const bool float_passed = solve("float", 1e-4F);
  const bool double_passed = solve("double", 1e-10);
  return float_passed && double_passed ? 0 : 1;
}
