// A launcher of one's own, whose functors are always arguments, and pointers of every kind.
#include <cstdio>
#include <kstat/launch.hpp>
#include <vector>

template <int Size>
struct Bytes {
  char bytes[Size];
};

struct Pointers {
  const int *stack, *heap, *statics, *null, *wild;
  double secret;
};

int main(int argc, char** /*argv*/) {
  static int in_statics = 0;
  const std::vector<int> on_heap(1);
  const auto* const wild = reinterpret_cast<const int*>(0x1234);  // NOLINT(performance-no-int-to-ptr)
  static_cast<void>(kstat::launch("pointers", Pointers{&argc, on_heap.data(), &in_statics, nullptr, wild, 12345.678}));
  static_cast<void>(kstat::launch("small", Bytes<2000>{}, kstat::as_argument));
  static_cast<void>(kstat::launch("near", Bytes<3700>{}, kstat::as_argument));
  static_cast<void>(kstat::launch("past", Bytes<40000>{}, kstat::as_argument));
  std::printf("%p\n", static_cast<const void*>(on_heap.data()));
}
