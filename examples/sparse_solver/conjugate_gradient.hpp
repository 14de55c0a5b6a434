#pragma once

#include <KokkosBlas1_axpby.hpp>
#include <KokkosBlas1_dot.hpp>
#include <KokkosSparse_spmv.hpp>
#include <Kokkos_Core.hpp>
#include <cmath>

// Solves a x = b for a symmetric positive definite matrix, from x = 0, and returns the number of iterations.
// It stops when its running estimate of |b - a x| / |b| reaches `tolerance`, or after one iteration per row.
template <class Matrix, class Vector, class Scalar>
int conjugate_gradient(const Matrix& a, const Vector& b, const Vector& x, Scalar tolerance) {
  constexpr Scalar zero = 0;
  constexpr Scalar one = 1;
  const Vector r("r", b.size());
  const Vector p("p", b.size());
  const Vector ap("ap", b.size());
  Kokkos::deep_copy(x, zero);
  Kokkos::deep_copy(r, b);
  Kokkos::deep_copy(p, b);

  Scalar r_squared = KokkosBlas::dot(r, r);
  const Scalar target = tolerance * tolerance * r_squared;
  int iterations = 0;
  for (; r_squared > target && iterations < a.numRows(); ++iterations) {
    KokkosSparse::spmv("N", one, a, p, zero, ap);
    const Scalar alpha = r_squared / KokkosBlas::dot(p, ap);
    KokkosBlas::axpy(alpha, p, x);
    KokkosBlas::axpy(-alpha, ap, r);
    const Scalar previous = r_squared;
    r_squared = KokkosBlas::dot(r, r);
    KokkosBlas::axpby(one, r, r_squared / previous, p);
  }
  return iterations;
}

// |b - a x| / |b|, computed afresh: rounding makes the solver's running estimate too hopeful.
template <class Matrix, class Vector>
double true_residual(const Matrix& a, const Vector& b, const Vector& x) {
  constexpr typename Vector::value_type one = 1;
  const Vector r("r", b.size());
  Kokkos::deep_copy(r, b);
  KokkosSparse::spmv("N", -one, a, x, one, r);
  return std::sqrt(KokkosBlas::dot(r, r) / KokkosBlas::dot(b, b));
}
