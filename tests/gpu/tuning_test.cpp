// What a tuning header does to device code, by the compilers' own assembly and the host object's symbols.
#include <doctest/doctest.h>

#include <filesystem>
#include <set>

#include "harness/files.hpp"
#include "harness/gaps.hpp"
#include "harness/toolchain.hpp"
#include "oracle.hpp"
#include "tuned_build.hpp"

namespace kstat::test {
namespace {

using Mechanisms = std::set<std::pair<int, std::string>>;

const Words toolchains{"cuda-4.5", "cuda-5.2", "hip-5.2"};
const Words mechanisms{"argument", "constant", "global"};

Words tuning_flags() { return split(lines_of(must(kstat({"flags", "--tuning", "tuning.hpp"})).out).at(0), ' '); }

// kstat tune refuses to replace a header that a test wrote, so this removes the header first.
Result tune(const Words& arguments) {
  std::filesystem::remove("tuning.hpp");
  return must(kstat(Words{"tune", "-o", "tuning.hpp"} + arguments));
}

Mechanisms on_device(const Oracle& oracle) {
  Mechanisms all;
  for (const auto& [id, launched] : oracle) all.emplace(id, launched.mechanism);
  return all;
}

// With no optimiser, the host's compiler leaves a function for each launch function that it chose.
Mechanisms on_host(const std::string& object) {
  Mechanisms all;
  for (const std::string& line : lines_of(must({"nm", object}).out)) {
    const std::size_t id = line.find("2IdILi");
    if (id == std::string::npos) continue;
    for (const std::string word : {"local", "constant", "global"}) {
      if (!contains(line, "_parallel_launch_" + word + "_memory")) continue;
      all.emplace(std::stoi(line.substr(id + 6, 8)), word == "local" ? "argument" : word);
    }
  }
  return all;
}

struct Tuned {
  Oracle oracle;
  std::map<int, Row> rows;
};

// Compiles with tuning.hpp. Checks that the host code, the device code and kstat all have the same mechanisms.
Tuned tuned_build(const std::string& program, const std::string& toolchain, const Words& flags = {}) {
  Oracle oracle = compile_program(program, toolchain, "tuned.o", tuning_flags() + flags);
  CHECK(on_host("tuned.o") == on_device(oracle));
  // With no disassembler, since unoptimised code takes minutes to follow.
  const auto rows = corpus_rows({"export", "tuned.o"}, {"PATH="});
  REQUIRE(rows.size() == oracle.size());
  for (const auto& entry : oracle)
    CHECK_MESSAGE(rows.at(entry.first).at("mechanism") == entry.second.mechanism, entry.first);
  return {oracle, rows};
}

std::string assembly_of(const std::string& program, const std::string& toolchain) {
  const bool is_cuda = contains(toolchain, "cuda");
  std::string kept;
  for (const std::string& line :
       lines_of(read_file(program + (is_cuda ? ".ptx" : "-hip-amdgcn-amd-amdhsa-gfx90a.s")))) {
    if (!contains(line, "__hip_cuid_")) kept += line + '\n';  // A hash of the command line.
  }
  return kept;
}

// By Kokkos's source, and the corpus's own account of which kernels have launch bounds.
bool can_launch(const std::string& toolchain, int id, std::size_t closure, const std::string& mechanism) {
  if (mechanism == "argument") return closure < (toolchain == "cuda-5.2" ? 32768U : 4096U);
  if (mechanism == "constant") return closure < 32768;
  return toolchain != "cuda-4.5" || id < 100 || id >= 104;
}

// Unless is_whole(), each compiler takes one mechanism.
TEST_CASE_FIXTURE(Scratch, "forcing a mechanism gives it to every kernel of the corpus that can take it") {
  for (std::size_t i = 0; i < toolchains.size(); ++i) {
    const std::string& toolchain = toolchains[i];
    const Oracle untuned = is_whole() ? compile_program("corpus", toolchain, "untuned.o") : Oracle();
    if (is_whole()) {
      const std::string before = assembly_of("corpus", toolchain);
      tune({});
      tuned_build("corpus", toolchain);
      CHECK((assembly_of("corpus", toolchain) == before));
    }
    for (const std::string& mechanism : is_whole() ? mechanisms : Words{mechanisms[i]}) {
      INFO(toolchain, ' ', mechanism);
      write_file("tuning.hpp", "#define KSTAT_TUNING KSTAT_RULE(" + mechanism + ", any, any, \"*\", \"*\", any)\n");
      const Tuned tuned = tuned_build("corpus", toolchain);
      const Oracle& oracle = tuned.oracle;
      REQUIRE(oracle.size() == 208);
      int moved = 0;
      for (const auto& entry : tuned.rows) {
        const Row& row = entry.second;
        INFO("kernel ", entry.first);
        const bool can = can_launch(toolchain, entry.first, std::stoul(row.at("closure_size")), mechanism);
        CHECK((oracle.at(entry.first).mechanism == mechanism) == can);
        moved += row.at("untuned_mechanism").empty() ? 0 : 1;
        if (!is_whole()) continue;
        const std::string& own = untuned.at(entry.first).mechanism;
        CHECK(row.at("untuned_mechanism") == (can && own != mechanism ? own : ""));
      }
      CHECK(moved > 10);
      MESSAGE(toolchain, ": ", moved, " kernels moved to ", mechanism);
    }
  }
}

void check_rules(const std::string& toolchain) {
  const Scratch scratch;
  const Oracle untuned = compile_program("tuned", toolchain, "untuned.o");
  REQUIRE(untuned.size() == 14);
  const std::string before = assembly_of("tuned", toolchain);
  write_file("tuning.hpp", "#define KSTAT_TUNING KSTAT_RULE(global, any, any, \"Absent\", \"*\", any)\n");
  tuned_build("tuned", toolchain);
  CHECK((assembly_of("tuned", toolchain) == before));
  if (is_whole()) {
    tune({});
    tuned_build("tuned", toolchain);
    CHECK((assembly_of("tuned", toolchain) == before));
  }

  // A team's kernel moves only if its registers are known, and the oracle's build stops at PTX.
  if (toolchain == "cuda-4.5") {
    must(with_toolchain(toolchain,
                        hook_flags() + Words{"-c", source_path("tests/gpu/programs/tuned.cpp"), "-o", "untuned.o"}));
  }
  // On Kokkos 5 these are arguments, which move only after trial builds.
  const Words input =
      toolchain != "cuda-5.2" ? Words{"untuned.o"} : Words{"tuned.o", "--build", tuned_compilation("tuned", toolchain)};
  Words settings = input;
  for (const char* pattern :
       {"*Defaulted*", "*Hidden*", "Grows", "Asked", "TwoSums", "*Id<11>*", "*Id<12>*", "*Id<14>*", "Ordered"}) {
    settings = settings + Words{"--set", pattern + std::string("=global")};
  }
  CHECK(contains(tune(settings).out, "also caught"));
  const Tuned tuned = tuned_build("tuned", toolchain);
  for (const auto& entry : untuned) {
    INFO("kernel ", entry.first);
    const bool is_set = entry.first < 4 || entry.first > 7;
    CHECK(tuned.oracle.at(entry.first).mechanism == (is_set ? "global" : entry.second.mechanism));
    CHECK(tuned.rows.at(entry.first).at("untuned_mechanism") == (is_set ? entry.second.mechanism : ""));
  }
  const Words strict{"check", "tuned.o", "--strict"};
  CHECK(severity_in_csv(strict, "tuned-stranger") == "error");
  CHECK(contains(run(kstat(strict)).out,
                 "Failed: a tuning rule catches more than it was written for, among 1 kernel (second_twin"));
  CHECK_FALSE(contains(run(kstat(strict)).out, "Not checked"));
  const Words both{"check", "tuned.o", "untuned.o", "--baseline", "tuned.o", "--strict"};
  CHECK(severity_in_csv(both, "mixed-tuning") == "warning");
  const Result mixed = run(kstat(both));
  CHECK(mixed.status == 1);
  CHECK(contains(mixed.out, "1 file with another tuning or none"));

  // With GROWTH, Grows is too large to be an argument, and the lambda no longer has the size in its rule.
  tune(input + Words{"--set", "Grows=argument", "--set", "*Id<14>*=global"});
  const Oracle grown = tuned_build("tuned", toolchain, {"-DGROWTH=31800"}).oracle;
  CHECK(grown.at(3).mechanism == "global");
  CHECK(grown.at(14).mechanism == (toolchain == "cuda-5.2" ? "argument" : "constant"));
  CHECK(severity_in_csv(strict, "unused-tuning-rule") == "warning");
  CHECK(severity_in_csv(strict, "ignored-tuning-rule") == "warning");
  const Result failed = run(kstat(strict));
  CHECK(failed.status == 1);
  CHECK(contains(failed.out, "1 tuning rule that matched no kernel"));
  CHECK(contains(failed.out, "1 tuning rule that Kokkos could not follow"));

  // What tune says of a threshold is what the compiler then does.
  const std::string said = tune(input + Words{"--threshold", "700"}).out;
  const Oracle moved = tuned_build("tuned", toolchain).oracle;
  for (const auto& entry : untuned) {
    const int id = entry.first;
    INFO("kernel ", id);
    const std::string usual = id == 5 || id == 12 || id == 13 ? "argument" : "constant";
    CHECK(moved.at(id).mechanism == (id == 4 || id == 7 ? entry.second.mechanism : usual));
    CHECK(contains(said, "Id<" + std::to_string(id) + '>') == (moved.at(id).mechanism != entry.second.mechanism));
  }
  for (const Row& row : exported({"tuned.o"})) {
    if (row.at("functor_type") == "Node") CHECK(row.at("untuned_mechanism").empty());
  }
}

TEST_CASE("rules and a threshold reach their kernels, and no others, under nvcc 12") { check_rules("cuda-4.5"); }
TEST_CASE("whole: rules and a threshold reach their kernels, and no others, under nvcc 13") { check_rules("cuda-5.2"); }
TEST_CASE("rules and a threshold reach their kernels, and no others, under hipcc") { check_rules("hip-5.2"); }

TEST_CASE_FIXTURE(Scratch, "the host's symbols and kstat would both show it if nvcc's two passes chose differently") {
  write_file("tuning.hpp", R"(#ifdef __CUDA_ARCH__
#define KSTAT_TUNING KSTAT_RULE(argument, any, any, "Grows", "*", any)
#else
#define KSTAT_TUNING
#endif
)");
  const Oracle oracle = compile_program("tuned", "cuda-4.5", "tuned.o", tuning_flags());
  CHECK(severity_in_csv({"check", "tuned.o", "--strict"}, "split-tuning") == "warning");
  CHECK(on_host("tuned.o") != on_device(oracle));
  CHECK(contains(run(kstat({"check", "tuned.o", "--strict"})).out,
                 "1 tuned kernel whose device code has another mechanism"));
}

TEST_CASE_FIXTURE(Scratch, "a released header still compiles") {
  write_file("tuning.hpp", read_file(source_path("tests/compatibility/format-2/tuning.hpp")));
  const Oracle oracle = tuned_build("tuned", "cuda-4.5").oracle;
  CHECK(on_device(oracle).count({3, "global"}) == 1);
  CHECK(on_device(oracle).count({6, "constant"}) == 1);
  CHECK(on_device(oracle).count({10, "argument"}) == 1);
  CHECK(on_device(oracle).count({12, "global"}) == 1);
  CHECK(on_device(oracle).count({14, "global"}) == 1);
}

}  // namespace
}  // namespace kstat::test
