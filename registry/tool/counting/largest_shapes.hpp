#pragma once

#include <cstring>
#include <optional>

#include "profile/shape.hpp"
#include "tool/counting/shared.hpp"

namespace kstat::tool {

// The largest shapes of one counter's launches. Its thread adds them, and any thread may read them without waiting.
class LargestShapes {
 public:
  void add(const Shape& shape) noexcept {
    const Measures measures = measures_of(shape);
    for (std::size_t i = 0; i < measures.size(); ++i) {
      if (measures[i] >= leaders_[i].to_beat) leaders_[i].set(shape, measures[i]);
    }
  }

  void add_to(std::vector<Shape>& largest) const {
    for (const Leader& leader : leaders_) {
      if (const std::optional<Shape> shape = leader.get()) keep_largest(largest, *shape);
    }
  }

 private:
  using Numbers = std::array<std::uint64_t, sizeof(Shape) / sizeof(std::uint64_t)>;

  // The copies take turns, so the last one stays whole even if a signal stops its thread in `set`.
  struct Leader {
    std::uint64_t to_beat = 0;
    Counter version;
    std::array<std::array<Counter, Numbers().size()>, 2> copies;

    void set(const Shape& shape, std::uint64_t measure) noexcept {
      Numbers numbers;
      std::memcpy(numbers.data(), &shape, sizeof(shape));
      for (std::size_t i = 0; i < numbers.size(); ++i) copies[(version.get() + 1) % 2][i].set(numbers[i]);
      version.add(1);
      to_beat = measure + 1;
    }

    // It tries again only if a whole `set` came between, which a size that only grows cannot keep up.
    std::optional<Shape> get() const noexcept {
      for (std::uint64_t seen = 0; (seen = version.get()) != 0;) {
        Numbers numbers;
        for (std::size_t i = 0; i < numbers.size(); ++i) numbers[i] = copies[seen % 2][i].get();
        if (version.get() != seen) continue;
        Shape shape;
        std::memcpy(&shape, numbers.data(), sizeof(shape));
        return shape;
      }
      return std::nullopt;
    }
  };

  std::array<Leader, Measures().size()> leaders_;
};

}  // namespace kstat::tool
