#include <doctest/doctest.h>

#include "harness/toolchain.hpp"
#include "steps.hpp"

namespace kstat::test {
namespace {

std::string findings_of_step(const std::string& body) {
  std::filesystem::remove("app.db");
  record("repeat 5 { push step;" + body + "; pop }");
  return findings({"--rules", "kokkos-4.5-cuda"});
}

TEST_CASE_FIXTURE(Scratch, "allocations and transfers in every step are found, those with most bytes first") {
  CHECK(findings_of_step(
            "work a 24 999 cuda1; allocate Cuda small 8; copy Host h Cuda u 800; allocate Cuda large 9000") ==
        "step-allocation large\nstep-transfer u → h\nstep-allocation small\n");
  CHECK(findings_of_step("work a 24 999 cuda1; copy Cuda v Cuda u 800; copy Cuda u Host Scalar 800").empty());
  CHECK(findings_of_step("work a 24 999 cuda1; copy Cuda u Cuda u 800").empty());
}

TEST_CASE_FIXTURE(Scratch, "a copy that a mirror makes free on the host is marked") {
  CHECK(findings_of_step("launch a; copy Host u Host u 80; copy Host v_mirror Host v 8; copy Host x Host y 8") ==
        "step-transfer u → u\nstep-transfer v → v_mirror\n");
  CHECK(per_step({}, "on_gpu") == "launch a: \ncopy u → u: transfer\ncopy v → v_mirror: transfer\ncopy y → x: \n");
}

TEST_CASE_FIXTURE(Scratch, "the fence of a create_mirror_view_and_copy is a transfer, but only in a host build") {
  const std::string mirror = "fence Kokkos::create_mirror_view_and_copy:";
  CHECK(findings_of_step("launch a;" + mirror) == "step-transfer a View → create_mirror_view_and_copy\n");
  CHECK(findings_of_step("work a 24 999 cuda1;" + mirror + " cuda0;" + mirror).empty());
}

TEST_CASE_FIXTURE(Scratch, "a fence after a sync that a host build leaves out is not idle") {
  CHECK(findings_of_step("launch a; fence f; sync u 80; fence g") == "step-transfer u → DualView::sync_host\n");
}

TEST_CASE_FIXTURE(Scratch, "a fence is idle only if nothing can be in flight") {
  CHECK(findings_of_step("work a 24 999 cuda1; fence f cuda0; fence g cuda0") == "idle-fence g\n");
  CHECK(findings_of_step("work a 24 999 cuda1; fence f cuda1; fence g cuda0") == "idle-fence g\n");
  CHECK(findings_of_step("work a 24 999 cuda1; work b 24 999 cuda2; fence f cuda1; fence g cuda2").empty());
  CHECK(findings_of_step("work a 24 999 cuda1; fence f cuda0; copy Cuda v Cuda u 8; fence g cuda0").empty());
  CHECK(
      findings_of_step("work a 24 999 cuda1; fence f cuda0; threads 1 { work b 24 999 cuda1 }; fence g cuda0").empty());
  CHECK(findings_of_step("work a 24 999 cuda1; fence f cuda0; fence Kokkos::deep_copy cuda0").empty());
}

// Kokkos puts the GPU's number in a launch's ID, and not in a fence's.
TEST_CASE_FIXTURE(Scratch, "an idle fence is found on any GPU, and on several") {
  CHECK(findings_of_step("work a 24 999 cuda1@1; fence f cuda1; fence g cuda1") == "idle-fence g\n");
  CHECK(findings_of_step("work a 24 999 cuda1@127; fence f cuda1; fence g cuda0") == "idle-fence g\n");
  const std::string on_two = "work a 24 999 cuda1@0; work b 24 999 cuda2@1;";
  CHECK(findings_of_step(on_two + "fence f cuda1; fence g cuda2").empty());
  CHECK(findings_of_step(on_two + "fence f cuda0; fence g cuda2") == "idle-fence g\n");
  // 16777215 is the stream that Kokkos keeps for copies.
  CHECK(findings_of_step("work a 24 999 cuda1@3; fence f cuda16777215; fence g cuda0").empty());
}

TEST_CASE_FIXTURE(Scratch, "tiny launches and runs without a fence are found, and get a time only from costs") {
  CHECK(findings_of_step("repeat 3 { work a 24 257; fence f }").empty());
  CHECK(findings_of_step("repeat 3 { work a 24 256; fence f }") == "tiny-launches \n");
  CHECK(findings_of_step("repeat 6 { work a 24 999 }; fence f; work b 24 999; fence g") == "unfenced-run \n");
  CHECK(contains(steps_text(), "Up to 6 launches follow each other"));
  CHECK(json_rows({"steps", "app.db"}, "findings").at(0).at("launch_ns_per_step").empty());
  CHECK_FALSE(contains(steps_text(), "estimated"));
  write_file("costs.csv", "backend,mechanism,closure_size,launch_ns\ncuda,argument,8,3000\ncuda,argument,500,3000\n");
  CHECK(contains(steps_text({"--costs", "costs.csv"}), "Launching them takes an estimated 18.0 µs in each step."));
}

TEST_CASE_FIXTURE(Scratch, "constant-memory kernels on several instances are found") {
  CHECK(findings_of_step("work a 600 999 cuda1; work b 600 999 cuda2; fence f cuda0") == "shared-constant-memory \n");
  CHECK(findings_of_step("work a 600 999 cuda1; work b 24 999 cuda2; fence f cuda0").empty());
}

TEST_CASE_FIXTURE(Scratch, "each GPU has its own constant memory, and instances keep Kokkos's numbers") {
  CHECK(findings_of_step("work a 600 999 cuda1@3; work b 600 999 cuda2@3; fence f cuda0") ==
        "shared-constant-memory \n");
  CHECK(findings_of_step("work a 600 999 cuda1@3; work a 600 999 cuda2@0; fence f cuda0").empty());
  CHECK(per_step({}, "instances") == "launch a: 1 2\nfence f: \n");
}

TEST_CASE_FIXTURE(Scratch, "a functor of many Views is found") {
  write_file("app.cpp", R"(#include <Kokkos_Core.hpp>
template <int Count>
struct Fields {
  Kokkos::View<double*> all[Count];
  void operator()(int) const {}
};
int main() {
  const Kokkos::ScopeGuard guard;
  for (int i = 0; i < 4; ++i) Kokkos::parallel_for("many", 999, Fields<64>()), Kokkos::parallel_for("few", 999, Fields<63>());
})");
  must(with_kokkos("g++", hook_flags() + Words{"-g", "app.cpp", "-o", "app"}));
  must(kstat({"run", "-o", "app.db", "--", "./app"}));
  CHECK(findings() == "many-views many\n");
  CHECK(contains(steps_text(), "Its functor holds 64 Views."));
}

}  // namespace
}  // namespace kstat::test
