// Has three kernels, of which a run launches two. It prints their functors' sizes.
#include <Kokkos_Core.hpp>
#include <cstdio>

template <int Bytes>
struct Sized {
  char bytes[Bytes];
  void operator()(int /*i*/) const {}
};

int main(int argc, char** argv) {
  const Kokkos::ScopeGuard guard(argc, argv);
  const double factor = argc;
  const auto lambda = [factor](int i, double& sum) { sum += factor * i; };
  double sum = 0;
  Kokkos::parallel_for("large", 1, Sized<600>{});
  Kokkos::parallel_reduce("sum", 1, lambda, sum);
  if (argc > 1) Kokkos::parallel_for("rare", 1, Sized<40>{});
  std::printf("%zu %zu %zu", sizeof(Sized<600>), sizeof(Sized<40>), sizeof(lambda));
}
