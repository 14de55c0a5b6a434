// Holds kstat to the figures of the README and of docs/accuracy.md.
#include "oracle.hpp"

#include <doctest/doctest.h>

#include <filesystem>
#include <map>
#include <set>
#include <string>

#include "calculator.hpp"
#include "harness/files.hpp"
#include "harness/toolchain.hpp"
#include "vendor_tools.hpp"

namespace kstat::test {
namespace {

// Every kernel has a size here: that of the assembly, or else the `sizeof` that the GPU's compiler put in its record.
Oracle checked_build(const std::string& program, const std::string& toolchain, const std::string& object,
                     const Words& flags = {}) {
  INFO(object);
  Oracle oracle = compile_program(program, toolchain, object, flags);
  const auto rows = corpus_rows({"scan", object, "--format", "csv"});
  REQUIRE(rows.size() == oracle.size());
  std::size_t sizes = 0;
  for (auto& [id, launched] : oracle) {
    const Row& row = rows.at(id);
    INFO(row.at("functor_type"));
    CHECK(row.at("evidence") == "exact");
    // A launch symbol would give the mechanism too. Only a record has the functor's alignment.
    CHECK_FALSE(row.at("functor_align").empty());
    CHECK(row.at("mechanism") == launched.mechanism);
    if (launched.closure_size.empty()) {
      launched.closure_size = row.at("closure_size");
    } else {
      ++sizes;
      CHECK(row.at("closure_size") == launched.closure_size);
    }
  }
  MESSAGE(object, ": ", rows.size(), " kernels, ", sizes, " sizes compared");
  return oracle;
}

// Every range holds the true size, and every mechanism that kstat predicts is right. Returns how many it predicts.
std::size_t check_estimates(const std::map<int, Row>& rows, const Oracle& oracle) {
  REQUIRE(rows.size() == oracle.size());
  std::size_t called = 0;
  for (const auto& entry : oracle) {
    const Row& row = rows.at(entry.first);
    INFO("kernel ", entry.first);
    CHECK(std::stoi(row.at("closure_min")) <= std::stoi(entry.second.closure_size));
    CHECK(std::stoi(row.at("closure_max")) >= std::stoi(entry.second.closure_size));
    if (row.at("evidence") == "borderline") continue;
    ++called;
    CHECK(row.at("evidence") == "estimate");
    CHECK(row.at("mechanism") == entry.second.mechanism);
  }
  return called;
}

std::map<int, Row> without_members(const std::string& object, const std::string& rules) {
  must({"objcopy", "--strip-debug", object, "bare.o"});
  return corpus_rows({"scan", "bare.o", "--rules", rules, "--format", "csv"});
}

std::map<int, Row> with_members(const std::string& object, const std::string& rules) {
  if (!std::filesystem::exists(object + ".db")) must(kstat({"scan", object, "-o", object + ".db"}));
  return corpus_rows({"report", object + ".db", "--rules", rules, "--format", "csv"});
}

void check_resources(const Row& row, const std::string& report, bool is_cuda) {
  const std::string text = is_cuda ? usage_of(report, row.at("symbol")) : kernel_info(report, row.at("symbol"));
  CHECK(std::stoul(row.at("registers")) == (is_cuda ? after(text, "REG:") : vector_registers_in(text)));
  CHECK(std::stoul(row.at("stack_bytes")) == after(text, is_cuda ? "STACK:" : "; ScratchSize:"));
  CHECK(std::stoul(row.at("shared_bytes")) == after(text, is_cuda ? "SHARED:" : "; LDSByteSize:"));
}

// The launch bounds are those in the kernel's name.
void check_largest_blocks(const std::map<int, Row>& rows) {
  std::vector<Question> questions;
  questions.reserve(rows.size());
  for (const auto& [id, row] : rows)
    questions.push_back({"sm_90", static_cast<std::uint32_t>(std::stoul(row.at("registers")))});
  const std::vector<Answer> answers = calculated(questions);
  REQUIRE(answers.size() == 208);
  auto answer = answers.begin();
  for (const auto& entry : rows) {
    const std::uint64_t bound = std::stoul('0' + entry.second.at("launch_bounds"));
    CHECK(std::stoul(entry.second.at("max_block")) ==
          std::min<std::uint64_t>(answer->largest_block, bound != 0 ? bound : 1024));
    ++answer;
  }
}

// With no hook and no debug info, kstat finds each size in the host code. A stripped object gives only a range.
void check_unhooked(const std::string& toolchain, const Oracle& oracle) {
  INFO(toolchain, " without the hook");
  const bool is_cuda = contains(toolchain, "cuda");
  const Words flags = is_cuda ? Words{} : Words{"-O1", "--save-temps"};
  must(with_toolchain(toolchain, flags + Words{"-c", source_path("tests/gpu/programs/corpus.cpp"), "-o", "plain.o"}));
  const std::string report = is_cuda ? usage_report({"plain.o"}) : read_file("corpus-hip-amdgcn-amd-amdhsa-gfx90a.s");
  must({"strip", "plain.o", "-o", "stripped.o"});
  must(kstat_with_disassemblers({"scan", "stripped.o", "-o", "stripped.db"}));
  const std::map<int, Row> rows = corpus_rows({"export", "plain.o"});
  const std::map<int, Row> ranges = corpus_rows({"export", "stripped.db"});
  REQUIRE(rows.size() == oracle.size());
  if (is_cuda) check_largest_blocks(rows);  // The hooked builds stop at PTX, which has no registers.
  for (const auto& entry : rows) {
    INFO("kernel ", entry.first);
    const std::string& size = oracle.at(entry.first).closure_size;
    const Row& range = ranges.at(entry.first);
    CHECK(entry.second.at("closure_size") == size);
    CHECK(std::stoi(range.at("closure_min")) <= std::stoi(size));
    if (!range.at("closure_max").empty()) CHECK(std::stoi(range.at("closure_max")) >= std::stoi(size));
    check_resources(entry.second, report, is_cuda);
  }
}

// One case, so that each build of the corpus is compiled once.
TEST_CASE_FIXTURE(Scratch, "GPU builds are exact, and estimates from host builds are right") {
  std::map<std::string, Oracle> truth;
  for (const std::string toolchain : {"cuda-4.5", "cuda-5.2", "hip-5.2"}) {
    const Oracle& oracle = truth[toolchain] = checked_build("corpus", toolchain, toolchain + ".o");
    REQUIRE(oracle.size() == 208);
    std::set<std::string> mechanisms;
    for (const auto& entry : oracle) mechanisms.insert(entry.second.mechanism);
    CHECK(mechanisms.size() == 3);
    if (toolchain != "cuda-5.2") check_unhooked(toolchain, oracle);  // Most of that one's closures are arguments.
  }
  CHECK(contains(must(kstat({"scan", "cuda-5.2.o", "--all-gaps"})).out, "Kokkos picks one at run time"));

  for (const std::string host : {"host-4.5", "host-5.2"}) compile_program("corpus", host, host + ".o", {"-g"});
  // Predicting nothing would never be wrong, so kstat must predict as many mechanisms as the manual states.
  struct Claim {
    std::string host, rules, target;
    std::size_t called_with_members, called_without;
  };
  for (const Claim& claim :
       {Claim{"host-4.5", "cuda", "cuda-4.5", 191, 183}, Claim{"host-5.2", "cuda", "cuda-5.2", 208, 191},
        Claim{"host-5.2", "hip", "hip-5.2", 208, 192}, Claim{"host-4.5", "kokkos-5.2-cuda", "cuda-5.2", 207, 207},
        Claim{"host-4.5", "kokkos-5.2-hip", "hip-5.2", 208, 180}}) {
    INFO(claim.host, " for ", claim.target);
    const Oracle& oracle = truth.at(claim.target);
    const std::size_t with = check_estimates(with_members(claim.host + ".o", claim.rules), oracle);
    const std::size_t without = check_estimates(without_members(claim.host + ".o", claim.rules), oracle);
    CHECK(with >= claim.called_with_members);
    CHECK(without >= claim.called_without);
    MESSAGE(claim.host, " for ", claim.target, ": ", with, " called with members, ", without, " without");
  }
}

// The sizes of kernels 300 to 499 follow from their members alone, so for those the likeliest size is the true one.
void check_growth(const std::string& object, const std::string& rules, const Oracle& oracle) {
  INFO(object, " for ", rules);
  REQUIRE(oracle.size() == 27);
  check_estimates(without_members(object, rules), oracle);
  const auto rows = with_members(object, rules);
  check_estimates(rows, oracle);
  for (const auto& entry : oracle) {
    if (entry.first < 300 || entry.first >= 500) continue;
    INFO("kernel ", entry.first);
    CHECK(rows.at(entry.first).at("closure_size") == entry.second.closure_size);
  }
}

TEST_CASE_FIXTURE(Scratch, "an estimate's range holds a functor that grows or shrinks on its way to a GPU") {
  const Oracle cuda_45 = checked_build("growing", "cuda-4.5", "cuda-4.5.o", {"-g"});
  const Oracle cuda_52 = checked_build("growing", "cuda-5.2", "cuda-5.2.o");
  const Oracle hip_52 = checked_build("growing", "hip-5.2", "hip-5.2.o");
  for (const std::string host : {"host-4.5", "host-5.2"}) compile_program("growing", host, host + ".o", {"-g"});
  must(with_kokkos("clang++", hook_flags() + Words{"-g", "-fstandalone-debug", "-c",
                                                   source_path("tests/gpu/programs/growing.cpp"), "-o", "clang.o"}));

  for (const char* object : {"host-4.5.o", "host-5.2.o", "clang.o"}) {
    check_growth(object, "kokkos-4.5-cuda", cuda_45);
    check_growth(object, "kokkos-5.2-cuda", cuda_52);
    check_growth(object, "kokkos-5.2-hip", hip_52);
  }
  check_growth("cuda-4.5.o", "kokkos-5.2-cuda", cuda_52);
  check_growth("cuda-4.5.o", "kokkos-5.2-hip", hip_52);

  const Words legacy{"-g", "-DKOKKOS_ENABLE_IMPL_VIEW_LEGACY"};
  compile_program("growing", "host-5.2", "host-legacy.o", legacy);
  const Oracle cuda_legacy = checked_build("growing", "cuda-5.2", "cuda-legacy.o", {legacy.back()});
  CHECK(cuda_legacy.at(402).closure_size != cuda_52.at(402).closure_size);
  check_growth("host-legacy.o", "cuda", cuda_legacy);
}

}  // namespace
}  // namespace kstat::test
