// Kernels that never pass Kokkos's dispatch, beside one that does. PAYLOAD is the size of their functors.
#include <Kokkos_Core.hpp>
#include <Kokkos_Graph.hpp>

#ifndef PAYLOAD
#define PAYLOAD 8
#endif

struct Dispatched {
  KOKKOS_FUNCTION void operator()(int /*i*/) const {}
};

struct InGraph {
  char bytes[PAYLOAD];
  KOKKOS_FUNCTION void operator()(int /*i*/) const {}
};

struct Neighbours {
  char bytes[PAYLOAD];
  KOKKOS_FUNCTION int operator()(int /*row*/, int* /*entries*/) const { return 1; }
};

struct OnlyAsked {
  KOKKOS_FUNCTION void operator()(const Kokkos::TeamPolicy<>::member_type& /*team*/) const {}
};

// This compiles a kernel that is never launched.
int largest_team() { return Kokkos::TeamPolicy<>(1, 1).team_size_max(OnlyAsked{}, Kokkos::ParallelForTag{}); }

void launch_all(Kokkos::Crs<int, Kokkos::DefaultExecutionSpace, void, int>& graph_of_rows) {
  Kokkos::parallel_for(2, Dispatched{});
  Kokkos::count_and_fill_crs(graph_of_rows, 2, Neighbours{});
  const auto add_node = [](const auto& root) { root.then_parallel_for(Kokkos::RangePolicy<>(0, 2), InGraph{}); };
  Kokkos::Experimental::create_graph(Kokkos::DefaultExecutionSpace(), add_node).submit();
}
