#include <doctest/doctest.h>

#include "expected.hpp"

namespace kstat::test {
namespace {

// Kokkos before 3.7 needs the old variable, and later ones warn of it.
TEST_CASE_FIXTURE(Scratch, "through a shell or a script, run records any Kokkos, and none warns") {
  write_file("app.cpp", R"(#include <Kokkos_Core.hpp>
int main() {
  const Kokkos::ScopeGuard guard;
  Kokkos::parallel_for("work", 1, [](int) {});
})");
  must(with_kokkos("g++", {"app.cpp", "-o", "app"}));
  write_file("inner.sh", "#!/bin/sh\nPATH=. app\n./app\n");
  write_file("job.sh", "cd . && sh inner.sh; sh inner.sh\n");
  for (const Words& command : {Words{"sh", "-c", "./app; ./app;./app|cat;(./app)"}, Words{"sh", "job.sh"}}) {
    const Result result = must(kstat({"run", "-o", "app.db", "--"}) + command);
    CHECK_FALSE(contains(result.out + result.err, "KOKKOS_PROFILE_LIBRARY"));
    CHECK(labelled(exported({"app.db"}), "work").at("launches") == "4");
  }
}

}  // namespace
}  // namespace kstat::test
