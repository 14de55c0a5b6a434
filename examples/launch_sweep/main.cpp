// Measures what a launch takes against its closure's size, and writes a file for `kstat report --costs`.
#include <Kokkos_Core.hpp>
#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <system_error>

namespace {

using Property = Kokkos::Experimental::WorkItemProperty;

constexpr int launches_per_round = 500;
constexpr std::size_t rounds = 9;

// By the codes of kstat/record.h.
constexpr std::array backends{"", "host", "cuda", "hip", "sycl"};
constexpr std::array mechanisms{"", "argument", "constant", "global"};

}  // namespace

// It reads its bytes, so that they have to arrive.
template <std::size_t Size>
struct Payload {
  char bytes[Size] = {};
  KOKKOS_FUNCTION void operator()(int i) const {
    if (bytes[i] != 0) Kokkos::abort("the closure arrived damaged");
  }
};

namespace {

// The median of the rounds. Launches follow each other with no fence between, as in an application's time step.
template <class Policy, class Functor>
double nanoseconds_per_launch(const Policy& policy, const Functor& functor) {
  const std::string label = "sweep";
  std::array<double, rounds> times{};
  for (double& time : times) {
    const Kokkos::Timer timer;
    for (int i = 0; i < launches_per_round; ++i) Kokkos::parallel_for(label, policy, functor);
    Kokkos::fence();
    time = timer.seconds() * 1e9 / launches_per_round;
  }
  std::sort(times.begin(), times.end());
  return times[rounds / 2];
}

// The closure and the mechanism come from the kernel's record, so they are those of this Kokkos. Where the record has
// no closure, the functor travels alone.
template <std::size_t Size, class Policy>
void measure(std::FILE* out, const Policy& policy) {
  const kstat_record& record = kstat::detail::ForSite<Policy, Payload<Size>>::stored.record;
  if (record.hint != KSTAT_HINT_NONE && record.mechanism == 0) return;
  std::fprintf(out, "%s,%s,%llu,%.1f\n", backends.at(record.backend), mechanisms.at(record.mechanism),
               static_cast<unsigned long long>(std::max(record.closure_size, record.functor_size)),
               nanoseconds_per_launch(policy, Payload<Size>{}));
}

template <std::size_t... Sizes, class Policy>
void sweep(std::FILE* out, const Policy& policy) {
  (measure<Sizes>(out, policy), ...);
}

}  // namespace

int main(int argc, char** argv) {
  const Kokkos::ScopeGuard guard(argc, argv);
  if (argc > 2 || (argc == 2 && argv[1][0] == '-')) {
    std::fputs("Usage: launch_sweep [FILE]\nWrites launch times to FILE or to stdout, for kstat's --costs.\n", stderr);
    return 2;
  }
  const char* const name = argc == 2 ? argv[1] : "stdout";
  std::FILE* const out = argc == 2 ? std::fopen(name, "w") : stdout;
  if (out != nullptr) {
    std::fprintf(out, "# Measured on %s with Kokkos %d.\nbackend,mechanism,closure_size,launch_ns\n",
                 Kokkos::DefaultExecutionSpace::name(), KOKKOS_VERSION);
    // A RangePolicy adds 32 bytes, so these lie on both sides of each threshold. The hints reach the sizes that a
    // mechanism takes only with them.
    const Kokkos::RangePolicy<> one(0, 1);
    sweep<1, 128, 256, 472, 480, 1024, 1792, 1800, 4096, 8192, 16384, 32728, 32736, 65536, 131072>(out, one);
    sweep<1024, 2048, 4056, 4064, 16384>(out, Kokkos::Experimental::require(one, Property::HintLightWeight));
    sweep<1, 256>(out, Kokkos::Experimental::require(one, Property::HintHeavyWeight));
    if (std::fflush(out) == 0 && std::ferror(out) == 0) return 0;
  }
  std::fprintf(stderr, "launch_sweep: cannot write %s: %s\n", name, std::generic_category().message(errno).c_str());
  return 2;
}
