// Launches the kernels of faults.hpp. It runs in a host build, and compiles in any.
#include "faults.hpp"

// Debian 12's Kokkos lacks the macro.
#ifdef KOKKOS_CLASS_LAMBDA
#define CLASS_LAMBDA KOKKOS_CLASS_LAMBDA
#else
#define CLASS_LAMBDA [ =, *this ]
#endif

template <class Held>
void launch_in_each_place(const std::string& label, const Held& held, const Values& out) {
  Kokkos::parallel_for(label + " direct", 1, Direct<Held>{held, out});
  Kokkos::parallel_for(label + " base", 1, Base<Held>{held, out});
  Kokkos::parallel_for(label + " array", 1, Array<Held>{out, {held, held, held}});
  par_for(label + " helper", Helped<Held>{{held, out}});
}

// A lambda cannot be a base or an element of nvcc's, so these hold one in a struct.
template <class Lambda>
struct Holder {
  Lambda lambda;
  KOKKOS_FUNCTION double at(int i) const { return lambda(i); }
};

struct Tank {
  double rate = 2;
  Values out;

  void bad_this() const {
    const auto lambda = KOKKOS_LAMBDA(int i) { return rate * i; };
    launch_in_each_place("bad captures-this", Holder<decltype(lambda)>{lambda}, out);
  }
  void good_this() const {
    const auto lambda = CLASS_LAMBDA(int i) { return rate * i; };
    launch_in_each_place("good captures-this", Holder<decltype(lambda)>{lambda}, out);
  }
};

struct OnHost {
  HostValues mirror;
  void operator()(int i) const { mirror(i) = 1; }
};

int main(int argc, char** argv) {
  const Kokkos::ScopeGuard guard(argc, argv);
  const Values out("out", 4);
  const HostValues mirror("mirror", 4);
  const double on_stack = argc;
  const std::vector<double> on_heap(4);
  const Tank tank{2, out};
  tank.bad_this();
  tank.good_this();
  launch_in_each_place("bad captures-reference", BadReference{on_stack}, out);
  launch_in_each_place("good captures-reference", GoodReference{on_stack}, out);
  launch_in_each_place("bad host-view", BadView{out, mirror}, out);
  launch_in_each_place("idle host-view", IdleView{out, mirror}, out);
  launch_in_each_place("good host-view", GoodView{out}, out);
  launch_in_each_place("bad host-container", BadContainer{std::make_shared<double>()}, out);
  launch_in_each_place("good host-container", GoodContainer{{1, 2}}, out);
  launch_in_each_place("bad host-pointer", BadPointer{argc > 1 ? &on_stack : on_heap.data()}, out);
  launch_in_each_place("good host-pointer", GoodPointer{out.data() + 1}, out);
  launch_in_each_place("bad virtual-functions", BadVirtual{}, out);
  launch_in_each_place("good virtual-functions", GoodVirtual{1}, out);
  Kokkos::parallel_for("host kernel", Kokkos::RangePolicy<Kokkos::DefaultHostExecutionSpace>(0, 1), OnHost{mirror});
}
