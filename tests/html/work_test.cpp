#include <doctest/doctest.h>

#include "browser.hpp"
#include "harness/files.hpp"
#include "harness/gpu_sample.hpp"
#include "samples.hpp"

namespace kstat::test {
namespace {

TEST_CASE_FIXTURE(Scratch, "a report leads with three pieces, each with a reason, a remedy, a command and its rows") {
  GpuSample sample;
  sample.kernel("Pair<1>", {with_stack(100, true)}).kernel("Pair<2>", {with_stack(300, true)});
  sample.kernel("Pair<3>", {plain_code()}).kernel("Bond", {with_stack(48, true)});
  sample.kernel("Angle", {with_stack(8, true)}).save("app.db");
  CHECK(in_browser(page_of({"report", "app.db"}), R"(
    say(one("main").firstElementChild.id, all("#next").length, texts("#work ol b"));
    const first = one("#work li");
    say(texts(".reason", first)); say(texts(".remedy", first)[0].slice(0, 34)); say(texts("code", first));
    say(one("#work").textContent.includes("Nothing was timed"));
    search("bond"); press("Stack"); press("Stack"); press("Open them");
    say(names(), document.activeElement.id, one(".details").previousSibling === rowOf("Pair<2>"));
    say(texts(".why"), "/", totals());)") ==
        Words{"work 0 Pair<…>,Bond,Angle", "The worst spills registers on sm_90, and has 300 bytes of stack.",
              "Remedy: Let it have more registers", "kstat explain app.db 'Pair<2>'", "true",
              "Pair<…>,Pair<2>,Pair<1> kernels true",
              "2 of 3 instantiations / 2 of 5 kernels, of Pair<…> · 2 argument"});
}

TEST_CASE_FIXTURE(Scratch, "where one cause takes all three places, the page names the worst by each other cause") {
  GpuSample sample;
  for (const char* name : {"A", "B", "C", "D"})
    sample.kernel(name, {with_stack(900, true)}, 0, name[0] == 'A' ? 9000 : 96);
  sample.kernel("Table", {with_stack(64)}).kernel("Tables", {with_stack(700)});
  sample.kernel("Large", {plain_code()}, 0, 600).kernel("Larger", {plain_code()}, 0, 800);
  sample.kernel("Pack<1>", {plain_code("sm_90", 600'000)}).kernel("Pack<2>", {plain_code("sm_90", 600'000)});
  sample.save("app.db");
  CHECK(
      in_browser(page_of({"report", "app.db"}), R"(
    say(texts("#work ol b")); texts("#runners-up li").forEach((line) => say(line));
    all("#runners-up button").at(-1).click(); say(names().sort());)") ==
      Words{"A,B,C", "Tables. It has 700 bytes of stack on sm_90. Open it",
            "Larger. It must lose 289 bytes to reach the argument mechanism. Open it",
            "Pack<…> · 2 kernels. It has 1,200,000 bytes of machine code in 2 copies, which is >99% of all. Open them",
            "Pack<1>,Pack<2>,Pack<…>"});
}

TEST_CASE_FIXTURE(Scratch, "without the hook, a large closure's reason says how little of it is read") {
  Sample sample;
  add_code(sample.launch("pair", symbol_site("Pair", Mechanism::constant, 2000), 1), "Pair", 32,
           {{0, 64, Access::load}});
  sample.run().kokkos_version.reset();
  sample.save("app.db");
  CHECK(in_browser(page_of({"report", "app.db"}), R"(say(texts(".reason"));)") ==
        Words{"It launches through constant memory, with a closure of 2,000 bytes, of which it reads at most 64."});
}

TEST_CASE_FIXTURE(Scratch, "an error comes before what to work on") {
  Sample sample;
  sample.launch("fill", cuda_site(600, "Fill", Mechanism::constant), 1);
  add_members(sample, "Fill", {{0, false, "names", "std::vector<int, std::allocator<int> >", 0, 24, 8}});
  add_code(sample, "Fill", 32, {{0, 8, Access::load}, {0, 8, Access::followed}});
  sample.save("app.db");
  CHECK(in_browser(page_of({"report", "app.db"}), R"(
    say(all("main > *").slice(0, 2).map(({ id }) => id), texts("#findings [data-title=Severity]")[0]);)") ==
        Words{"answer,work error"});
}

TEST_CASE_FIXTURE(Scratch, "a page says why the bytes read of the functor and of the closure differ") {
  Sample sample;
  sample.launch("flux", cuda_site(600, "Flux", Mechanism::constant), 1);
  add_members(sample, "Flux", {{0, false, "dt", "double", 0, 8, 8}, {0, false, "times", "double[74]", 8, 592, 8}});
  add_code(sample, "Flux", 32, {{0, 8, Access::load}, {608, 16, Access::load}});
  sample.save("app.db");
  const std::string both =
      "It reads 8 of the functor's 600 bytes. With the 32 that Kokkos adds, it reads at most 24 of the closure's 632.";
  CHECK(in_browser(page_of({"report", "app.db"}), R"(
    toggle("flux"); say(texts(".reason"), cells("flux", "Reads"));
    say(texts(".words p").filter((line) => line.startsWith("It reads")));)") ==
        Words{"It must lose 121 bytes to reach the argument mechanism, and reads at most 24 of its closure's 632. 24",
              both});
}

TEST_CASE_FIXTURE(Scratch, "a page asks for --target only if that was not given") {
  must({build_path("examples/bin/simulation"), "192"}, with_library("app.db"));
  GpuSample(2).kernel("Unrelated", {plain_code()}).save("gpu.db");
  const std::string script = R"(
    all("tr.opens").forEach((row) => row.click());
    const requests = texts("main p").filter((line) => /--target(?! gpu.db)/.test(line));
    say(requests.length, one("#findings").textContent.includes("the GPU code of"));)";
  CHECK(in_browser(page_of({"report", "app.db"}), script) == Words{"2 true"});
  CHECK(in_browser(page_of({"report", "app.db", "--target", "gpu.db"}), script) == Words{"0 true"});
}

}  // namespace
}  // namespace kstat::test
