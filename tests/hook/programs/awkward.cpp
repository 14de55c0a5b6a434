// Functors and launches that a hook could get wrong.
#include <Kokkos_Core.hpp>

#include "expect.hpp"

const expect::Written functor{"for", "range", false};
const expect::Written lambda{"for", "range", true};

struct alignas(256) OverAligned {
  char byte = 0;
  void operator()(int /*i*/) const {}
};

struct Empty {
  void operator()(int /*i*/) const {}
};

namespace {
struct Anonymous {
  short pad[3] = {};
  void operator()(int /*i*/) const {}
};
}  // namespace

struct Base {
  double in_base = 0;
};
class Private : private Base, Empty {
 public:
  void operator()(int /*i*/) const { static_cast<void>(hidden_); }

 private:
  int hidden_ = 0;
};

struct Virtual : virtual Base {
  Virtual() = default;
  Virtual(const Virtual&) = default;
  virtual ~Virtual() = default;
  virtual void operator()(int /*i*/) const {}
};

struct Huge {
  char bytes[40'000] = {};
  void operator()(int /*i*/) const {}
};

// A reducer_type and a functor_type of the user's own must not pass for Kokkos's wrappers.
template <class Inner, class... Rest>
struct Wrapper {
  using functor_type = Inner;
  using reducer_type = Kokkos::Sum<int>;
  Inner inner;
  char pad[99] = {};
  void operator()(int /*i*/, int& sum) const { ++sum; }
};

// Each level doubles the name's length.
template <class, class>
struct PairWithALongName : Empty {};
struct Leaf;
template <int Depth>
struct Doubled {
  using type = PairWithALongName<typename Doubled<Depth - 1>::type, typename Doubled<Depth - 1>::type>;
};
template <>
struct Doubled<0> {
  using type = Leaf;
};

template <class F>
void run(const std::string& label, const expect::Written& written, const F& f) {
  expect::launch(label, written, f, [](const std::string& name, const F& g) { Kokkos::parallel_for(name, 2, g); });
}

// GCC spells these two alike, and their records are equal byte for byte.
void twins(int* sum) {
  for (int n = 0; n < 3; ++n) Kokkos::parallel_for("twin", 1, [sum](int) { *sum += 1; });
  for (int n = 0; n < 5; ++n) Kokkos::parallel_for("twin", 1, [sum](int) { *sum += 100; });
}

struct Unlabelled {
  struct Tag {};
  void operator()(Tag /*tag*/, int /*i*/) const {}
};

int main(int argc, char** argv) {
  const Kokkos::ScopeGuard guard(argc, argv);
  struct Local {
    int pad[5] = {};
    void operator()(int /*i*/) const {}
  };
  run("over-aligned", functor, OverAligned{});
  run("empty", functor, Empty{});
  run("empty again", functor, Empty{});
  run("local", functor, Local{});
  run("anonymous", functor, Anonymous{});
  run("private", functor, Private{});
  run("virtual", functor, Virtual{});
  run("huge", functor, Huge{});
  run("long name", functor, Doubled<7>::type{});
  run("very long name", functor, Doubled<10>::type{});
  run("empty lambda", lambda, [](int) {});
  run("generic lambda", lambda, [argc](auto) { static_cast<void>(argc); });

  int sum = 0;
  expect::launch("wrapper", {"reduce", "range", false}, Wrapper<Empty>{}, [&](const std::string& name, const auto& f) {
    Kokkos::parallel_reduce(name, 2, f, Kokkos::Sum<int>(sum));
  });
  // Straight after a hooked launch. A type with a constructor keeps Kokkos from using memset.
  const Kokkos::View<Base*> view("after a hooked launch", 4);

  twins(&sum);
  expect::result("twins", sum);
  Kokkos::parallel_for(Kokkos::RangePolicy<Unlabelled::Tag>(0, 1), Unlabelled{});
  expect::print_rows();
}
