// Kernels whose functors have one size on the host and another on a GPU, or in another Kokkos. It is compiled and never
// run. Each has an Id as its work tag, as in corpus.cpp.
#include <Kokkos_Core.hpp>
#include <Kokkos_DualView.hpp>
#include <Kokkos_DynRankView.hpp>
#include <Kokkos_ScatterView.hpp>

template <int N>
struct Id {};

using Kokkos::View;
using Token = Kokkos::Experimental::UniqueToken<Kokkos::DefaultExecutionSpace>;
template <class Data>
using Scatter = Kokkos::Experimental::ScatterView<Data>;
using Unmanaged = Kokkos::MemoryTraits<Kokkos::Unmanaged>;

// A loop helper, as many applications have.
template <class Tag, class Body>
void shifted_for(int first, Body body) {
  Kokkos::parallel_for(
      "", Kokkos::RangePolicy<Tag>(0, 8), KOKKOS_LAMBDA(Tag, int i) { body(first + i); });
}

template <class Tag, class Body>
struct Adapter {
  Body body;
  KOKKOS_FUNCTION void operator()(Tag /*tag*/, int i) const { body(i); }
};

template <int Words>
struct Padding {
  double words[Words];
};

// 100 to 199: a lambda inside a helper's lambda or class.
template <class Tag, int Words>
void wrapped() {
  const Padding<Words> padding{};
  shifted_for<Tag>(
      1, KOKKOS_LAMBDA(int) { static_cast<void>(&padding); });
}

template <class Tag, int Words>
void adapted() {
  const Padding<Words> padding{};
  const auto body = KOKKOS_LAMBDA(int) { static_cast<void>(&padding); };
  Kokkos::parallel_for("", Kokkos::RangePolicy<Tag>(0, 8), Adapter<Tag, decltype(body)>{body});
}

template <class Tag>
void wrapped_and_unaligned(int factor) {
  shifted_for<Tag>(
      1, KOKKOS_LAMBDA(int) { static_cast<void>(&factor); });
}

// 200 to 299: constants that only nvcc captures. The Views keep them apart, so that each takes a word.
template <class Tag, int Words>
void with_constants(const View<double*>& a, const View<double*>& b, const View<double*>& c) {
  constexpr int left = Words % 2;
  constexpr int right = Words % 3;
  constexpr double half = 0.5;
  const Padding<Words> padding{};
  Kokkos::parallel_for(
      "", Kokkos::RangePolicy<Tag>(0, 8), KOKKOS_LAMBDA(Tag, int i) {
        const double first = a(i + left);
        const double second = b(i + right);
        c(i) = half * (first + second) + padding.words[0];
      });
}

template <class Tag, class Member, int Words>
struct Holder {
  Member member;
  View<double*> values;
  Padding<Words> padding;
  KOKKOS_FUNCTION void operator()(Tag /*tag*/, int /*i*/) const {}
};

// Takes the functor by address, since not every member can be made without a running Kokkos.
template <int N, class Member, int Words = 1>
void holding(const void* functor) {
  Kokkos::parallel_for("", Kokkos::RangePolicy<Id<N>>(0, 8),
                       *static_cast<const Holder<Id<N>, Member, Words>*>(functor));
}

struct Field {
  int index;
  View<double***> values;
};
struct Fields {
  Field first, second;
};

void growing(const View<double*>& view, const void* functor) {
  wrapped<Id<100>, 1>();
  wrapped<Id<101>, 56>();
  wrapped<Id<102>, 57>();
  adapted<Id<103>, 58>();
  adapted<Id<104>, 59>();
  wrapped_and_unaligned<Id<105>>(2);

  with_constants<Id<200>, 1>(view, view, view);
  with_constants<Id<201>, 47>(view, view, view);

  // 300 to 399: types that differ with the backend.
  holding<300, Token>(functor);
  holding<301, Token, 54>(functor);
  holding<
      302,
      Kokkos::Experimental::UniqueToken<Kokkos::DefaultExecutionSpace, Kokkos::Experimental::UniqueTokenScope::Global>,
      52>(functor);
  holding<303, Scatter<double*>>(functor);
  holding<304, Scatter<double* [3]>[3], 42>(functor);

  // 400 to 499: Views whose size follows from their types.
  holding<400, View<double>>(functor);
  holding<401, View<double**>>(functor);
  holding<402, View<double***>[9]>(functor);
  holding<403, Kokkos::Array<View<double****>, 9>>(functor);
  holding<404, View<double********>[7]>(functor);
  holding<405, View<double* [3]>>(functor);
  holding<406, View<double[3][3]>>(functor);
  holding<407, View<double***, Kokkos::LayoutStride>>(functor);
  holding<408, View<const double**, Unmanaged>[12]>(functor);
  holding<409, View<Kokkos::pair<double*, int>*>>(functor);
  holding<410, Kokkos::DualView<double*>>(functor);
  holding<411, Fields>(functor);

  // 500 and up: Views inside members that are not opened.
  holding<500, Field[8]>(functor);
  holding<501, Kokkos::DynRankView<double>[6]>(functor);
}
