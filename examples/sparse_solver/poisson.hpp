// The five-point Poisson problem on an n x n grid, with zero on the boundary.
#pragma once

#include <KokkosSparse_CrsMatrix.hpp>
#include <Kokkos_Core.hpp>
#include <cstddef>

// With Scalar = double, these are the types for which Kokkos Kernels is usually precompiled.
using Device = Kokkos::DefaultExecutionSpace::device_type;
template <class Scalar>
using Matrix = KokkosSparse::CrsMatrix<Scalar, int, Device, void, int>;
template <class Scalar>
using Vector = Kokkos::View<Scalar*, Kokkos::LayoutLeft, Device>;

// Calls visit(column) for each entry of a row, in ascending order.
template <class Visit>
KOKKOS_INLINE_FUNCTION void for_each_column(int row, int n, Visit visit) {
  if (row >= n) visit(row - n);
  if (row % n > 0) visit(row - 1);
  visit(row);
  if (row % n < n - 1) visit(row + 1);
  if (row < n * (n - 1)) visit(row + n);
}

template <class Scalar>
Matrix<Scalar> poisson_matrix(int n) {
  const int rows = n * n;
  const int entries = 5 * rows - 4 * n;
  const Vector<int> offsets("offsets", static_cast<std::size_t>(rows + 1));
  const Vector<int> columns("columns", static_cast<std::size_t>(entries));
  const Vector<Scalar> values("values", columns.size());
  const Kokkos::RangePolicy<> all_rows(0, static_cast<unsigned>(rows));

  Kokkos::parallel_scan(
      "poisson::offsets", all_rows, KOKKOS_LAMBDA(int row, int& offset, bool is_final) {
        for_each_column(row, n, [&](int) { ++offset; });
        if (is_final) offsets(row + 1) = offset;
      });
  Kokkos::parallel_for(
      "poisson::entries", all_rows, KOKKOS_LAMBDA(int row) {
        int entry = offsets(row);
        for_each_column(row, n, [&](int column) {
          columns(entry) = column;
          values(entry) = column == row ? 4 : -1;
          ++entry;
        });
      });
  return Matrix<Scalar>("poisson", rows, rows, entries, values, offsets, columns);
}

// A point source and an equal sink on the grid's diagonal.
template <class Scalar>
Vector<Scalar> source_and_sink(int n) {
  Vector<Scalar> b("b", static_cast<std::size_t>(n * n));
  Kokkos::deep_copy(Kokkos::subview(b, n / 4 * (n + 1)), Scalar{1});
  Kokkos::deep_copy(Kokkos::subview(b, 2 * n / 3 * (n + 1)), Scalar{-1});
  return b;
}
