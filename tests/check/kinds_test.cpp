// What a check with a baseline compares, and what it makes of a side that lacks a fact.
#include <doctest/doctest.h>

#include <filesystem>

#include "builds.hpp"
#include "harness/gaps.hpp"

namespace kstat::test {
namespace {

// The tests hold for both kinds of baseline.
const std::vector<Words> both_baselines{{}, {"--baseline", "old.db"}};

void make_baselines(const Sample& sample) {
  accept(sample);
  std::filesystem::rename("app.db", "old.db");
}

// Its device code reads a std::vector among its members.
GpuSample with_host_container(GpuSample sample, std::size_t kernel) {
  const Id site = sample.profile.kernels.at(sample.run().counts.at(kernel).kernel).site.value();
  sample.profile.layouts[site].members = {{0, false, "weights", "std::vector<double>", 0, 24, 8}};
  Reads& reads = sample.profile.device_code[site].at(0).reads;
  reads.reading = Reading::done;
  reads.spans = {{0, 8, Access::load}, {0, 8, Access::followed}};
  return sample;
}

std::vector<Built> read_kernels(std::uint64_t count) {
  std::vector<Built> kernels = some_kernels(count);
  for (Built& one : kernels) one.code.reads.reading = Reading::done;
  return kernels;
}

TEST_CASE_FIXTURE(Scratch,
                  "a check with a baseline compares every kind, the gravest first, and --only picks among them") {
  std::vector<Built> kernels = read_kernels(4);
  make_baselines(build_of(kernels));
  kernels[0].closure_size = 800;
  kernels[1].code.stack_bytes = 8;
  kernels[2].code.counts->cas_loops = 1;
  const GpuSample now = with_host_container(build_of(kernels), 3);
  for (const Words& baseline : both_baselines) {
    CHECK(failures_of(now, baseline) == Words{"host-container", "worse", "larger-stack", "cas-loop"});
    CHECK(failures_of(now, baseline + Words{"--only", "mechanism"}) == Words{"worse"});
    CHECK(failures_of(now, baseline + Words{"--only", "Code, lint"}) == Words{"host-container", "cas-loop"});
    CHECK(failures_of(now, baseline + Words{"--only", "code", "--resources"}) == Words{"larger-stack", "cas-loop"});
    CHECK(check_of(now, baseline + Words{"--only", "steps"}).status == 2);
  }
  CHECK(contains(check_of(now, {"--only", "stack"}).err, "--only: 'stack'"));
  CHECK(check_of(now, {"--only", ""}).status == 2);
  write_file("known.csv", "label,rule\nK3,host-container\n");
  CHECK(failures_of(now, {"--only", "lint", "--exceptions", "known.csv"}).empty());
  CHECK(contains(check_of(now, {"--max-closure-size", "4096"}).out, "Not checked: anything against kstat.lock"));
  write_file("kstat.toml", "[check]\nmax-closure-size = 4096\n");
  CHECK(failures_of(now).size() == 4);
}

TEST_CASE_FIXTURE(Scratch, "an error that the baseline has is not new, and --accept says that it holds one") {
  const GpuSample faulty = with_host_container(build_of(read_kernels(2)), 1);
  save_anew(faulty);
  CHECK(contains(must(kstat({"check", "app.db", "--accept"})).out, "It holds 1 error"));
  CHECK(check_of(faulty).status == 0);
  CHECK(run(kstat({"lint", "app.db", "--baseline", "kstat.lock"})).status == 0);
  CHECK(run(kstat({"lint", "app.db"})).status == 1);
  GpuSample renamed = faulty;
  for (auto& [site, layout] : renamed.profile.layouts) layout.members.at(0).name += "_too";
  CHECK(check_of(renamed).status == 0);
  CHECK(contains(check_of(build_of(read_kernels(2))).out, "Better: 1 fewer error"));
}

TEST_CASE_FIXTURE(Scratch, "growth of code is shown, and fails only past the user's limit") {
  make_baselines(build_of({{"Flux", plain_code("sm_90", 1000)}}));
  const GpuSample now = build_of({{"Flux", plain_code("sm_90", 1250)}});
  for (const Words& baseline : both_baselines) {
    const Result result = check_of(now, baseline);
    CHECK(result.status == 0);
    CHECK(contains(result.out, "Flux grew most, 1,000 → 1,250 on sm_90"));
    CHECK(failures_of(now, baseline + Words{"--max-code-growth", "25%"}).empty());
    CHECK(failures_of(now, baseline + Words{"--max-code-growth", "24.9"}) == Words{"code-growth"});
  }
}

TEST_CASE_FIXTURE(Scratch, "a new kernel passes with its resources shown, and a renamed one keeps its mechanism") {
  make_baselines(build_of({{"Flux", with_stack(8), 800}}));
  const DeviceCode slow = with_count(&CodeCounts::cas_loops, 1, with_stack(64, true));
  for (const Words& baseline : both_baselines) {
    const Result result = check_of(build_of({{"Fluxes", with_stack(8), 800}, {"Added", slow}}), baseline);
    CHECK(result.status == 0);
    CHECK(contains(result.out,
                   "New: Added at app.cpp:2: launched as an argument, with 96 bytes to copy; 32 registers, 64 bytes of "
                   "stack with spills"));
    CHECK(failures_of(build_of({{"Other", plain_code("sm_90", 7000), 800}}), baseline) == Words{"new"});
  }
}

TEST_CASE_FIXTURE(Scratch, "another loop helper, and a larger stack in a kernel of Kokkos's own, fail nothing") {
  const std::string lambda = "flux()::{lambda(int)#1}";
  const std::string own = "Kokkos::Impl::ViewCopy<Boundary>";
  make_baselines(
      build_of({{"loop<" + lambda + ">(" + lambda + ")::{lambda(int)#1}", plain_code(), 800}, {own}}, false));
  for (const Words& baseline : both_baselines)
    CHECK(failures_of(build_of({{"Flat<" + lambda + " const>", plain_code(), 792}, {own, with_stack(64)}}, false),
                      baseline)
              .empty());
}

TEST_CASE_FIXTURE(Scratch, "lambdas with the same captures are told apart by their code, and not by their order") {
  const auto lambdas = [](const std::vector<DeviceCode>& all) {
    std::vector<Built> kernels;
    kernels.reserve(all.size());
    for (const DeviceCode& code : all)
      kernels.push_back({"f()::{lambda(int)#" + std::to_string(kernels.size() + 1) + '}', code});
    return build_of(kernels, false);
  };
  const DeviceCode light = plain_code();
  const DeviceCode edited = plain_code("sm_90", 200);
  const DeviceCode heavy = with_stack(512);
  const DeviceCode divides = with_count(&CodeCounts::int64_divisions, 1);
  make_baselines(lambdas({light, heavy, divides}));
  for (const Words& baseline : both_baselines) {
    CHECK(failures_of(lambdas({divides, heavy, light}), baseline).empty());
    CHECK(failures_of(lambdas({heavy, divides, edited}), baseline).empty());
    CHECK(failures_of(lambdas({heavy, with_stack(64), divides}), baseline) == Words{"larger-stack"});
    // The light one may as well have become the first of these.
    CHECK(failures_of(lambdas({with_stack(64), edited, heavy, divides}), baseline).empty());
    CHECK(severity_of_gap(Words{"check", "app.db"} + baseline, "guessed-resources") == "warning");
  }
}

TEST_CASE_FIXTURE(Scratch, "members alone keep a kernel's mechanism, and make worse resources only a warning") {
  const auto with_members = [](const Built& kernel) {
    GpuSample sample = build_of({kernel});
    sample.profile.layouts.begin()->second.members.at(0).name = "table";
    return sample;
  };
  make_baselines(with_members({"Old", plain_code(), 800}));
  for (const Words& baseline : both_baselines) {
    const Result result = check_of(with_members({"Fresh", with_stack(64), 800}), baseline);
    CHECK(result.status == 0);
    CHECK(contains(result.out, "Fresh: stack 0 → 64 bytes on sm_90, if it is Old under a new name"));
  }
}

TEST_CASE_FIXTURE(Scratch, "a known kernel is not new in a further program") {
  GpuSample sample = build_of({{"Big", plain_code(), 800}});
  make_baselines(sample);
  GpuSample tests(2);
  // The other spelling gives it another site, as another link would.
  tests.kernel("Small", {plain_code()}).kernel("::Big", {plain_code()}, 0, 800).run().program = "unit_tests";
  tests.save("tests.db");
  for (const Words& baseline : both_baselines) {
    save_anew(sample);
    CHECK(contains(must(kstat(Words{"check", "app.db", "tests.db"} + baseline)).out, "Passed: 3 kernels"));
  }
}

TEST_CASE_FIXTURE(Scratch, "what a baseline could not have seen is a gap, and neither a failure nor new") {
  std::vector<Built> kernels = read_kernels(2);
  GpuSample now = build_of(kernels);
  std::string gap;
  SUBCASE("captures") {
    make_baselines(build_of(kernels, false));
    now = with_host_container(now, 0);
    gap = "lint-not-compared";
  }
  SUBCASE("instructions") {
    kernels[0].code.counts.reset();
    make_baselines(build_of(kernels));
    kernels[0].code = with_count(&CodeCounts::cas_loops, 2);
    now = build_of(kernels);
    gap = "undecoded-baseline";
  }
  SUBCASE("device code") {
    make_baselines(Sample().launch("", host_site(64, "K0"), 1));
    now = build_of({{"K0", with_stack(64)}});
    gap = "no-common-code";
  }
  SUBCASE("a kernel that its run did not launch") {
    make_baselines(GpuSample().kernel("K0", {plain_code()}, 1));
    now = build_of({{"K0"}, {"Rare", plain_code(), 800}});
    gap = "not-compared";
  }
  SUBCASE("the size of a kernel without the hook") {
    make_baselines(GpuSample().kernel("K0", {plain_code()}, 1).launch("flux", std::nullopt, 1));
    now = GpuSample().kernel("K0", {plain_code()}, 1).kernel("Flux", {plain_code()}, 1, 800, "flux");
    gap = "not-compared";
  }
  for (const Words& baseline : both_baselines) {
    CAPTURE(baseline);
    CHECK(check_of(now, baseline).status == 0);
    CHECK(parse_csv(check_of(now, baseline + Words{"--format", "csv"}).out).empty());
    CHECK(severity_of_gap(Words{"check", "app.db"} + baseline, gap) == "warning");
  }
}

TEST_CASE_FIXTURE(Scratch, "a gap that hides most of the build fails without --strict") {
  make_baselines(build_of(some_kernels(10)));
  std::vector<Built> as_ptx = some_kernels(10);
  for (Built& one : as_ptx) (one.code = {}).arch = "compute_90";
  std::vector<Built> for_other_gpu = some_kernels(10);
  for (Built& one : for_other_gpu) one.code.arch = "sm_80";
  for (const Words& baseline : both_baselines) {
    CHECK(failures_of(build_of(some_kernels(5)), baseline).empty());
    for (const GpuSample& now :
         {build_of(some_kernels(4)), build_of(some_kernels(10), false), build_of(as_ptx), build_of(for_other_gpu)})
      CHECK(failures_of(now, baseline) == Words{"most-unchecked"});
  }
  CHECK(contains(check_of(build_of(some_kernels(4))).out,
                 "Failed: most of the build could not be checked (6 of 10 kernels of the baseline are missing)."));
}

TEST_CASE_FIXTURE(Scratch, "the result says first that the compiler or Kokkos has changed") {
  const auto built_by = [](const std::string& compiler, Version kokkos, std::uint64_t stack) {
    GpuSample sample = build_of({{"Flux", with_stack(stack)}});
    sample.profile.sites.begin()->second.compiler = compiler;
    sample.profile.sites.begin()->second.kokkos_version = kokkos;
    return sample;
  };
  make_baselines(built_by("nvcc 12.4", 40501, 0));
  for (const Words& baseline : both_baselines) {
    CHECK(check_of(built_by("nvcc 13.0", 40501, 8), baseline)
              .out.rfind("Failed: the compiler changed from nvcc 12.4 to nvcc 13.0; 1 kernel is worse", 0) == 0);
    CHECK(check_of(built_by("nvcc 12.4", 40600, 0), baseline)
              .out.rfind("Passed: Kokkos changed from 4.5.1 to 4.6.0; ", 0) == 0);
  }
}

TEST_CASE_FIXTURE(Scratch, "the instances of one line are one failure, and a comment fits GitHub's limit") {
  const auto many = [](std::uint64_t stack, bool shares_line) {
    std::vector<Built> kernels;
    kernels.reserve(900);
    for (std::uint64_t i = 0; i < 900; ++i)
      kernels.push_back({"K<" + std::to_string(i) + '>' + std::string(150, '_'), with_stack(stack)});
    GpuSample sample = build_of(kernels);
    for (auto& [site, layout] : sample.profile.layouts) layout.line = shares_line ? 17 : layout.line;
    return sample;
  };
  accept(many(0, true));
  const Words lines = lines_of(check_of(many(8, true)).out);
  CHECK(lines.at(0) == "Failed: 900 kernels are worse than in kstat.lock.");
  CHECK(lines.at(2).rfind(" error  larger-stack  app.cpp:17  K<", 0) == 0);
  CHECK(contains(lines.at(3), "also in "));
  CHECK(std::count_if(lines.begin(), lines.end(),
                      [](const std::string& line) { return contains(line, "larger-stack"); }) == 1);

  const std::string comment = check_of(many(8, false), {"--format", "markdown", "--top", "0"}).out;
  CHECK(comment.size() < 65536);
  CHECK(contains(comment, "#### A kernel keeps more in slow stack memory"));
  CHECK(contains(comment, " more. `kstat check --top 0` lists all."));
  CHECK(contains(comment, "kstat check --accept"));
}

}  // namespace
}  // namespace kstat::test
