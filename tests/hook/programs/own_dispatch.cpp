// A parallel_for of the program's own, with no Kokkos.
#include <kstat/launch.hpp>

#include "expect.hpp"

struct Scale {
  double factors[70] = {2};
  double operator()(int i) const { return factors[0] * i; }
};

double half(int i) { return i / 2.0; }

template <kstat::LaunchPattern Pattern, class F>
double sum_over(const char* label, const F& functor) {
  const auto launch = kstat::launch<Pattern>(label, functor);
  return functor(1) + functor(2);
}

int main(int argc, char** /*argv*/) {
  double sum = 0;
  expect::launch("scale", {"for", "", false, "", ""}, Scale{}, [&](const std::string& label, const auto& f) {
    sum += sum_over<kstat::LaunchPattern::for_each>(label.c_str(), f);
  });
  expect::launch(
      "add", {"reduce", "", true, "", ""}, [argc](int i) { return argc + i; },
      [&](const std::string& label, const auto& f) {
        sum += sum_over<kstat::LaunchPattern::reduce>(label.c_str(), f);
      });
  sum += sum_over<kstat::LaunchPattern::scan>(nullptr, half);
  expect::result("sum", sum);
  expect::print_rows();
}
