#include "profile/shape.hpp"

#include <cstring>

namespace kstat {

void keep_largest(std::vector<Shape>& largest, const Shape& shape) {
  std::vector<Shape> all = std::move(largest);
  all.push_back(shape);
  largest.clear();
  const auto order = [](const Shape& a, const Shape& b) { return std::memcmp(&a, &b, sizeof(Shape)); };
  for (std::size_t i = 0; i < Measures().size(); ++i) {
    // Ties are broken, so that the result does not depend on the order of the shapes.
    const Shape& best = *std::max_element(all.begin(), all.end(), [&](const Shape& a, const Shape& b) {
      const Measures of_a = measures_of(a);
      const Measures of_b = measures_of(b);
      if (of_a[i] != of_b[i]) return of_a[i] < of_b[i];
      return of_a != of_b ? of_a < of_b : order(a, b) < 0;
    });
    if (std::none_of(largest.begin(), largest.end(), [&](const Shape& kept) { return order(kept, best) == 0; }))
      largest.push_back(best);
  }
}

}  // namespace kstat
