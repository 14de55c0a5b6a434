// Kernels whose types nvcc's two passes spell differently, and kernels that a tuning must leave alone. It is compiled
// and never run. Each kernel has an Id of its own, as in corpus.cpp. GROWTH makes two of them larger.
#include <Kokkos_Core.hpp>
#include <Kokkos_Graph.hpp>

#ifndef GROWTH
#define GROWTH 0
#endif

template <int N>
struct Id {};
template <int N, class... Traits>
using Range = Kokkos::RangePolicy<Id<N>, Traits...>;
using Team = Kokkos::TeamPolicy<>::member_type;

template <int Size>
struct Bytes {
  unsigned char bytes[Size];
  int* out;
  template <class Tag>
  KOKKOS_FUNCTION void operator()(Tag /*tag*/, int i) const {
    out[i] = bytes[i];
  }
};

namespace physics {
inline namespace v2 {
template <class Real = double, int Size = 1000>
struct Defaulted : Bytes<Size> {};
}  // namespace v2
namespace {
struct Hidden : Bytes<1000> {};
}  // namespace
}  // namespace physics

struct Grows : Bytes<1000 + GROWTH> {};
struct Huge : Bytes<40000> {};
struct Bounded : Bytes<100> {};
struct InGraph {};
struct Node : Bytes<1000> {};
struct Forced : Bytes<1000> {};
struct Ordered : Bytes<1000> {};
struct Untouched : Bytes<1000> {};

struct Asked : Bytes<1000> {
  KOKKOS_FUNCTION void operator()(Id<9> /*tag*/, const Team& team) const { out[0] = bytes[team.league_rank()]; }
};

struct TwoSums : Bytes<1000> {
  KOKKOS_FUNCTION void operator()(Id<10> /*tag*/, int i, long& sum, int& other) const { sum += other += bytes[i]; }
};

template <char Mark, class Body, class Index>
struct Wrapper {
  Body body;
  template <class Tag>
  KOKKOS_FUNCTION void operator()(Tag /*tag*/, int i) const {
    body(static_cast<Index>(i));
  }
};

// On the host, its lambda's name has this operator's, with brackets that do not balance.
struct Stream {};
template <class Data>
void operator>>(const Data& data, Stream /*to*/) {
  const auto body = KOKKOS_LAMBDA(int i) { data.out[i] = data.bytes[i]; };
  Kokkos::parallel_for(Range<11>(0, 2), Wrapper<'<', decltype(body), int>{body});
}

void first_twin(const Bytes<600>& data) {
  Kokkos::parallel_for(
      Range<12>(0, 2), KOKKOS_LAMBDA(Id<12> tag, int i) { data(tag, i); });
}
void second_twin(const Bytes<600>& data) {
  Kokkos::parallel_for(
      Range<13>(0, 2), KOKKOS_LAMBDA(Id<13> tag, int i) { data(tag, i + 1); });
}
void lone_lambda(const Bytes<700 + GROWTH>& data) {
  Kokkos::parallel_for(
      Range<14>(0, 2), KOKKOS_LAMBDA(Id<14> tag, int i) { data(tag, i); });
}

void launch_all(const Kokkos::WorkGraphPolicy<std::int32_t, Kokkos::DefaultExecutionSpace, Id<15>>& order) {
  using Property = Kokkos::Experimental::WorkItemProperty;
  Kokkos::parallel_for(Range<1>(0, 2), physics::Defaulted<>{});
  Kokkos::parallel_for(Range<2>(0, 2), physics::Hidden{});
  Kokkos::parallel_for(Range<3>(0, 2), Grows{});
  Kokkos::parallel_for(Range<4>(0, 2), Huge{});
  Kokkos::parallel_for(Range<5, Kokkos::LaunchBounds<128, 1>>(0, 2), Bounded{});
  Kokkos::parallel_for(Range<6>(0, 2), Untouched{});
  Kokkos::parallel_for(Range<7, Property::ImplWorkItemProperty<16>>(0, 2), Forced{});
  const int team_size = Kokkos::TeamPolicy<Id<9>>(1, 1).team_size_max(Asked{}, Kokkos::ParallelForTag{});
  Kokkos::parallel_for(Kokkos::TeamPolicy<Id<9>>(2, team_size), Asked{});
  long sum = 0;
  int other = 0;
  Kokkos::parallel_reduce(Range<10>(0, 2), TwoSums{}, sum, other);
  Bytes<1000>{} >> Stream();
  Kokkos::parallel_for(order, Ordered{});
  // It has no Id, since it compiles to two kernels.
  const auto add_node = [](const auto& root) { root.then_parallel_for(Kokkos::RangePolicy<InGraph>(0, 2), Node{}); };
  Kokkos::Experimental::create_graph(add_node).submit();
}
