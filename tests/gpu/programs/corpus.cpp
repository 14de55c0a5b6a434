// Crosses patterns, policies and hints with sizes on both sides of each threshold. It is compiled and never run.
// Each kernel has an Id of its own among its template arguments, by which its record and its symbol are paired.
#include <Kokkos_Core.hpp>
#include <utility>

template <int N>
struct Id {
  // Kokkos 4.5 does not compile launch bounds with global memory, so only the first, small kernels have them.
  using Bounds = std::conditional_t<(N % 100 < 4), Kokkos::LaunchBounds<256, 2>, Kokkos::LaunchBounds<>>;
};

using Values = Kokkos::View<double*>;
using Property = Kokkos::Experimental::WorkItemProperty;
using Team = Kokkos::TeamPolicy<>::member_type;

enum class Shape {
  for_count,
  for_range,
  for_wide_index,
  for_tiles2,
  for_tiles3,
  for_team,
  reduce_range,
  reduce_reducer,
  reduce_several,
  reduce_tiles,
  reduce_team,
  scan,
  scan_total,
};
// Roughly what each shape adds to a functor. These only aim the sizes; the compiler says where they land.
constexpr int overheads[] = {32, 32, 48, 104, 136, 152, 72, 104, 168, 144, 200, 56, 72};

// Takes every shape.
template <class Self, class Data>
struct Functor {
  using value_type = long;
  Data data;
  KOKKOS_FUNCTION void operator()(long /*i*/) const {}
  KOKKOS_FUNCTION void operator()(Self /*tag*/, long /*i*/) const {}
  KOKKOS_FUNCTION void operator()(Self /*tag*/, int /*i*/, int /*j*/, int /*k*/) const {}
  KOKKOS_FUNCTION void operator()(Self /*tag*/, const Team& /*team*/) const {}
  KOKKOS_FUNCTION void operator()(int /*i*/, int /*j*/) const {}
};
template <class Self, class Data>
struct Sum {
  using value_type = long;
  Data data;
  KOKKOS_FUNCTION void operator()(int /*i*/, long& sum) const { ++sum; }
  KOKKOS_FUNCTION void operator()(int /*i*/, int /*j*/, long& sum) const { ++sum; }
  KOKKOS_FUNCTION void operator()(const Team& /*team*/, long& sum) const { ++sum; }
  KOKKOS_FUNCTION void operator()(Self /*tag*/, int /*i*/, long& sum, bool /*last*/) const { ++sum; }
};
template <class Self, class Data>
struct TwoSums {
  Data data;
  KOKKOS_FUNCTION void operator()(int /*i*/, long& sum, int& other) const { sum += ++other; }
};

template <int Size>
struct Bytes {
  char bytes[Size];
};
template <int Count>
struct Views {
  Values views[Count];
};

// `Tag` is for the shapes that otherwise have no work tag.
template <class Self, Shape S, class... Tag>
auto policy() {
  if constexpr (S == Shape::for_range) {
    return Kokkos::RangePolicy<Self, typename Self::Bounds>(0, 8);
  } else if constexpr (S == Shape::for_wide_index) {
    return Kokkos::RangePolicy<Self, Kokkos::IndexType<long>>(0, 8);
  } else if constexpr (S == Shape::for_tiles2 || S == Shape::reduce_tiles) {
    return Kokkos::MDRangePolicy<Tag..., Kokkos::Rank<2>>({0, 0}, {8, 8});
  } else if constexpr (S == Shape::for_tiles3) {
    return Kokkos::MDRangePolicy<Self, Kokkos::Rank<3>>({0, 0, 0}, {8, 8, 8});
  } else if constexpr (S == Shape::for_team) {
    return Kokkos::TeamPolicy<Self>(8, 1);
  } else if constexpr (S == Shape::reduce_team) {
    return Kokkos::TeamPolicy<Tag...>(8, 1);
  } else if constexpr (S >= Shape::scan) {
    return Kokkos::RangePolicy<Self>(0, 8);
  } else {
    return Kokkos::RangePolicy<Tag...>(0, 8);
  }
}

template <class Self, Shape S, class Hint>
auto hinted_policy() {
  if constexpr (!std::is_void_v<Hint>) {
    return Kokkos::Experimental::require(policy<Self, S>(), Hint{});
  } else if constexpr (S == Shape::for_count) {
    return std::size_t{8};
  } else {
    return policy<Self, S>();
  }
}

template <Shape S, class Policy, class F>
void dispatch(const Policy& policy, const F& functor) {
  [[maybe_unused]] long sum = 0;
  [[maybe_unused]] int other = 0;
  if constexpr (S <= Shape::for_team) {
    Kokkos::parallel_for("", policy, functor);
  } else if constexpr (S == Shape::reduce_reducer) {
    Kokkos::parallel_reduce("", policy, functor, Kokkos::Max<long>(sum));
  } else if constexpr (S == Shape::reduce_several) {
    Kokkos::parallel_reduce("", policy, functor, sum, other);
  } else if constexpr (S == Shape::scan) {
    Kokkos::parallel_scan("", policy, functor);
  } else if constexpr (S == Shape::scan_total) {
    Kokkos::parallel_scan("", policy, functor, sum);
  } else {
    Kokkos::parallel_reduce("", policy, functor, sum);
  }
}

template <class Self, Shape S, class Data, class Hint = void>
void functor_kernel() {
  using Reducing = std::conditional_t<S == Shape::reduce_several, TwoSums<Self, Data>, Sum<Self, Data>>;
  dispatch<S>(hinted_policy<Self, S, Hint>(),
              std::conditional_t<S <= Shape::for_team, Functor<Self, Data>, Reducing>{});
}

// nvcc allows no extended lambda inside `if constexpr`, so each signature has a function. Clang's name for a lambda
// does not hold the Id, so the work tag does.
template <class Self, Shape S, class Data, class... Parameters>
void lambda_with() {
  const Data data{};
  dispatch<S>(
      policy<Self, S, Self>(), KOKKOS_LAMBDA(Self, Parameters...) { static_cast<void>(&data); });
}

template <class Self, Shape S, class Data>
void lambda_kernel() {
  if constexpr (S <= Shape::for_wide_index) {
    lambda_with<Self, S, Data, long>();
  } else if constexpr (S == Shape::for_tiles2) {
    lambda_with<Self, S, Data, int, int>();
  } else if constexpr (S == Shape::for_tiles3) {
    lambda_with<Self, S, Data, int, int, int>();
  } else if constexpr (S == Shape::for_team) {
    lambda_with<Self, S, Data, const Team&>();
  } else if constexpr (S == Shape::reduce_several) {
    lambda_with<Self, S, Data, int, long&, int&>();
  } else if constexpr (S == Shape::reduce_tiles) {
    lambda_with<Self, S, Data, int, int, long&>();
  } else if constexpr (S == Shape::reduce_team) {
    lambda_with<Self, S, Data, const Team&, long&>();
  } else if constexpr (S >= Shape::scan) {
    lambda_with<Self, S, Data, int, long&, bool>();
  } else {
    lambda_with<Self, S, Data, int, long&>();
  }
}

template <int Index>
void kernels_of_shape() {
  constexpr auto shape = static_cast<Shape>(Index);
  constexpr int id = 100 * Index;
  constexpr int overhead = overheads[Index];
  using Light = Property::HintLightWeight_t;
  using Heavy = Property::HintHeavyWeight_t;
  functor_kernel<Id<id + 0>, shape, Bytes<512 - overhead - 64>>();
  functor_kernel<Id<id + 1>, shape, Bytes<512 - overhead - 8>>();
  functor_kernel<Id<id + 2>, shape, Bytes<512 - overhead>>();
  functor_kernel<Id<id + 3>, shape, Bytes<512 - overhead + 61>>();
  functor_kernel<Id<id + 4>, shape, Bytes<32768 - overhead - 8>>();
  functor_kernel<Id<id + 5>, shape, Bytes<32768 - overhead>>();
  functor_kernel<Id<id + 6>, shape, Bytes<4096 - overhead - 8>, Light>();
  functor_kernel<Id<id + 7>, shape, Bytes<4096 - overhead>, Light>();
  functor_kernel<Id<id + 8>, shape, Bytes<3>, Heavy>();
  functor_kernel<Id<id + 9>, shape, Bytes<32768 - overhead + (Index % 2 == 0 ? -64 : 64)>, Heavy>();
  functor_kernel<Id<id + 10>, shape, Views<(512 - overhead) / 24 - 1>>();
  lambda_kernel<Id<id + 11>, shape, Views<2>>();
  lambda_kernel<Id<id + 12>, shape, Views<(512 - overhead) / 32>>();
  lambda_kernel<Id<id + 13>, shape, Views<40>>();
  lambda_kernel<Id<id + 14>, shape, Bytes<512 - overhead - 16>>();
  lambda_kernel<Id<id + 15>, shape, Bytes<512 - overhead - 8>>();
}

template <int... Index>
void all_kernels(std::integer_sequence<int, Index...> /*indices*/) {
  (kernels_of_shape<Index>(), ...);
}

void corpus() { all_kernels(std::make_integer_sequence<int, std::size(overheads)>()); }
