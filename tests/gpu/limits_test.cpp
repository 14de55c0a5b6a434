// The table of architectures against the vendors' own, and cannot-launch with a GPU build.
#include <doctest/doctest.h>
#include <fmt/format.h>

#include <cmath>
#include <random>

#include "calculator.hpp"
#include "classify/gpus.hpp"
#include "harness/files.hpp"
#include "harness/toolchain.hpp"
#include "vendor_tools.hpp"
#include "verdicts.hpp"

namespace kstat::test {
namespace {

DeviceCode compiled_for(const std::string& arch, std::uint32_t registers) {
  DeviceCode code;
  code.arch = arch;
  code.registers = registers;
  code.bound_threads = most_block_threads;
  add_occupancy(code, find_gpu(arch)->warp_size);
  return code;
}

TEST_CASE_FIXTURE(Scratch, "the largest block, and occupancy at a block and scratch, are those of CUDA's calculator") {
  std::mt19937 random(22);
  std::vector<Question> questions;
  for (const Gpu& gpu : known_gpus()) {
    if (gpu.vendor != Backend::cuda || gpu.shared_kib == 0) continue;
    for (const std::string& arch : split(gpu.archs, ' ')) {
      for (std::uint32_t registers = 1; registers < 256; ++registers) {
        questions.push_back({arch, registers, static_cast<std::uint32_t>(1 + random() % (32U << random() % 6)),
                             (random() % (gpu.block_shared_kib << 10U)) >> random() % 12});
      }
    }
  }
  const std::vector<Answer> answers = calculated(questions);
  REQUIRE(answers.size() == 21 * 255);
  for (std::size_t i = 0; i < answers.size(); ++i) {
    const Question& asked = questions[i];
    INFO(asked.arch, ": ", asked.registers, " registers, ", asked.threads, " threads, ", asked.shared_bytes, " bytes");
    const DeviceCode code = compiled_for(asked.arch, asked.registers);
    REQUIRE(max_block(code) == answers[i].largest_block);
    REQUIRE_FALSE(answers[i].has_more_shared_memory);
    const double warps = answers[i].blocks * std::ceil(asked.threads / 32.0);
    REQUIRE(occupancy_at(code, asked.threads, asked.shared_bytes).value().percent ==
            doctest::Approx(100 * warps / code.most_warps.value()));
  }
}

Result compiled_by_llc(const std::string& arch, std::uint64_t threads, std::uint64_t bytes) {
  write_file("kernel.ll", fmt::format(R"(@memory = addrspace(3) global [{1} x i8] poison
define amdgpu_kernel void @k() "amdgpu-flat-work-group-size"="{0},{0}" {{
  store volatile i8 1, ptr addrspace(3) @memory
  ret void
}})",
                                      threads, bytes));
  return run({std::string(KSTAT_TOOLCHAINS) + "/llvm/bin/llc", "-mtriple=amdgcn-amd-amdhsa", "-mcpu=" + arch,
              "kernel.ll", "-o", "-"});
}

TEST_CASE_FIXTURE(Scratch, "AMD's shared memory, and occupancy at a block and scratch, are LLVM's") {
  for (const Gpu& gpu : known_gpus()) {
    if (gpu.vendor != Backend::hip || gpu.shared_kib == 0) continue;
    const std::string arch = split(gpu.archs, ' ').front();
    const std::uint64_t most = gpu.block_shared_kib << 10U;
    CHECK_MESSAGE(contains(compiled_by_llc(arch, 64, most + 1).err, "exceeds limit"), arch);
    for (const auto& sizes :
         {std::pair<std::uint64_t, std::uint64_t>{1024, most}, {256, 20480}, {128, 512}, {768, 512}}) {
      INFO(arch, ": ", sizes.first, " threads, ", sizes.second, " bytes");
      const double percent = occupancy_at(compiled_for(arch, 2), sizes.first, sizes.second).value().percent;
      CHECK(std::ceil(percent * gpu.most_warps / 100 - 1e-9) ==
            after(compiled_by_llc(arch, sizes.first, sizes.second).out, "; Occupancy:"));
    }
  }
}

TEST_CASE_FIXTURE(Scratch, "with a target, the registers limit a tile, and launch bounds mend that") {
  const std::string source = source_path("tests/on_device/programs/limits.cpp");
  must(with_kokkos("g++", hook_flags() + Words{"-g", source, "-o", "app"}));
  must(kstat({"run", "-o", "run.db", "--", "./app"}));
  for (const auto& build :
       std::map<std::string, Words>{{"cuda-4.5", {"bounds", "registers", "scratch", "tile"}},
                                    {"cuda-5.2", {"bounds", "depth", "level-1", "registers", "scratch", "tile"}},
                                    {"hip-5.2", {"bounds", "level-1", "scratch", "tile"}}}) {
    INFO(build.first);
    must(with_toolchain(build.first, hook_flags() + debug_flags(build.first) + Words{"-O2", "-c", source}));
    const std::vector<Row> errors = rows_with(findings({"run.db", "--target", "limits.o"}), "severity", "error");
    Words labels;
    for (const Row& row : rows_with(errors, "rule", "cannot-launch")) labels.push_back(row.at("label"));
    CHECK(labels == build.second);
    CHECK(findings({"limits.o"}).empty());
    const std::vector<Row> rows = exported({"run.db", "--target", "limits.o"});
    CHECK(labelled(rows, "bounds").at("max_block") == "128");
    CHECK(labelled(rows, "tile").at("max_block") == "1024");
    CHECK(labelled(rows, "tile").at("run_occupancy") == "");
    CHECK(labelled(rows, "team").at("occupancy_limit") != "");
    if (contains(build.first, "hip")) continue;
    const Row heavy = labelled(rows, "registers");
    const auto registers =
        static_cast<std::uint32_t>(after(usage_of(usage_report({"limits.o"}), heavy.at("symbol")), "REG:"));
    const std::uint32_t fits = calculated({{"sm_90", registers}}).at(0).largest_block;
    CHECK(heavy.at("max_block") == std::to_string(fits));
    CHECK(contains(labelled(errors, "registers").at("message"),
                   fmt::format("but its {} registers allow at most {} on sm_90.", registers, fits)));
    CHECK(labelled(rows, "reduction").at("occupancy_limit") == "registers");
  }

  std::string mended = read_file(source);
  mended.replace(mended.find("<2>(label, 0, size, Heavy"), 3, "<2, Kokkos::LaunchBounds<512>>");
  mended +=
      "void deep(Values v) { Kokkos::parallel_for(Kokkos::MDRangePolicy<Kokkos::Rank<3>, Kokkos::LaunchBounds<32>>("
      "{0, 0, 0}, {9, 9, 9}), Light{v}); }\n";
  write_file("limits.cpp", mended);
  must(with_toolchain("cuda-4.5", hook_flags() + Words{"-w", "-g", "-c", "limits.cpp"}));
  const std::vector<Row> rows = exported({"limits.o"});
  CHECK(rows_with(rows, "launch_bounds", "512,0").at(0).at("max_block") == "512");
  const std::vector<Row> alone = findings({"limits.o"});
  REQUIRE(alone.size() == 1);
  CHECK(alone[0].at("severity") == "warning");
  CHECK(contains(alone[0].at("message"), "a default tile of 64 threads, but its launch bounds allow at most 32"));
}

}  // namespace
}  // namespace kstat::test
