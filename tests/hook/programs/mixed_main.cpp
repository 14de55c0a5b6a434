// With mixed_part.cpp, one program whose two files can be compiled with different flags.
#include "expect.hpp"
#include "mixed.hpp"

int main(int argc, char** argv) {
  const Kokkos::ScopeGuard guard(argc, argv);
  int sum = 0;
  int* const place = &sum;
  const auto dispatch = [](const std::string& label, const auto& f) { Kokkos::parallel_for(label, 1, f); };
  expect::launch(
      "main", {"for", "range", true}, [place, argc](int) { *place += argc; }, dispatch);
  launch_in_part(place);
  Kokkos::parallel_for("shared in main", 1, Shared{place});
  for (int n = 0; n < 3; ++n) Kokkos::parallel_for("twin", 1, [place](int) { *place += 1; });
  for (int n = 0; n < 5; ++n) Kokkos::parallel_for("twin", 1, [place](int) { *place += 100; });
  expect::result("sum", sum);
  expect::result("shared size", sizeof(Shared));
  expect::result("version", KOKKOS_VERSION);
  expect::print_rows();
}
