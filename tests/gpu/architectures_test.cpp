// check and diff on builds for several architectures, and on kernels whose names change between builds.
#include <doctest/doctest.h>

#include <filesystem>

#include "harness/csv.hpp"
#include "harness/files.hpp"
#include "harness/toolchain.hpp"
#include "vendor_tools.hpp"

namespace kstat::test {
namespace {

// Compiles the kernels for two architectures. Each build has its own folder, as two checkouts would.
std::string built_for_two(const std::string& folder, const Words& flags) {
  std::filesystem::create_directory(folder);
  std::filesystem::copy_file(source_path("tests/gpu/programs/architectures.cu"), folder + "/kernels.cu");
  must(Words{std::string(KSTAT_TOOLCHAINS) + "/cuda12/bin/nvcc", "-c", "-gencode=arch=compute_80,code=sm_80",
             "-gencode=arch=compute_90,code=sm_90", folder + "/kernels.cu", "-o", folder + "/kernels.o"} +
       flags);
  return folder + "/kernels.o";
}

TEST_CASE_FIXTURE(Scratch, "a stack fails a check on one architecture alone, and behind a new template parameter") {
  const std::string plain = built_for_two("plain", {});
  const auto against_plain = [&](const std::string& object) {
    return Words{"check", object, "--baseline", plain, "--only", "resources"};
  };

  const std::string slow = built_for_two("slow", {"-DSLOW_BELOW=900"});
  const std::string stack =
      std::to_string(after(usage_of(usage_report({"-arch", "sm_80", slow}), "_Z6filterILi32EEvPfPKi"), "STACK:"));
  CHECK(run(kstat(against_plain(slow))).status == 1);
  const Row found = rows_with(json_rows(against_plain(slow), "findings"), "fault", "larger-stack").at(0);
  CHECK(found.at("message") == "stack 0 → " + stack + " bytes on sm_80");
  CHECK(found.at("arch") + ' ' + found.at("stack_bytes") == "sm_80 " + stack);
  CHECK(run(kstat(against_plain(slow) + Words{"--arch", "sm_90", "--strict"})).status == 0);
  write_file("budget.csv", "label,max_stack\nfilter*,0\n");
  CHECK(run(kstat({"check", slow, "--all-kernels", "--budget", "budget.csv"})).status == 1);
  CHECK(run(kstat({"check", plain, "--all-kernels", "--budget", "budget.csv"})).status == 0);

  // The two objects name their static functions differently, and only `filter` changed.
  const auto scope_in = [](const std::string& object) {
    const std::string report = usage_report({object});
    return report.substr(report.find("_INTERNAL_"), 18);
  };
  REQUIRE(scope_in(plain) != scope_in(slow));
  const std::vector<Row> changes = json_rows({"diff", plain, slow, "--all-kernels", "--all"}, "changes");
  CHECK(changes.size() == 8);
  CHECK(rows_with(changes, "change", "same").size() == 7);
  CHECK(rows_with(changes, "guessed", "0").size() == 8);
  for (const Row& change : changes) CHECK_FALSE(contains(change.at("name"), "_INTERNAL_"));

  const Words moved = against_plain(built_for_two("moved", {"-DMOVED"}));
  CHECK(rows_with(json_rows(moved, "findings"), "fault", "larger-stack").at(0).at("guessed_match") == "copy");

  for (const std::string& object :
       {built_for_two("more", {"-DONE_MORE"}), built_for_two("split", {"-DONE_MORE", "-DSPLIT"})}) {
    CAPTURE(object);
    CHECK(run(kstat(against_plain(object) + Words{"--allow-new"})).status == 1);
    const std::vector<Row> stacks = rows_with(json_rows(against_plain(object), "findings"), "fault", "larger-stack");
    REQUIRE(stacks.size() == 1);
    CHECK(contains(stacks[0].at("name"), ", true>"));
    CHECK(stacks[0].at("guessed_match") == "filter<32>");
    CHECK(contains(stacks[0].at("message"), "also on sm_80; the match is a guess"));
  }
}

TEST_CASE_FIXTURE(Scratch, "a generic target is older than the GPUs that it runs on") {
  write_file("kernel.hip", "#include <hip/hip_runtime.h>\n__global__ void clear(float* data) { data[0] = 0; }\n");
  const auto newest_of = [](const Words& archs) {
    Words flags{"-c", "-mcode-object-version=6", "kernel.hip", "-o", "kernel.o"};
    for (const std::string& arch : archs) flags.push_back("--offload-arch=" + arch);
    must(with_toolchain("hip-5.2", flags));
    const Row row = json_rows({"scan", "kernel.o", "--all-kernels"}, "kernels").at(0);
    return row.at("arch") + ' ' + row.at("occupancy");
  };
  CHECK(newest_of({"gfx9-generic", "gfx90a"}) == "gfx90a 100");
  CHECK(newest_of({"gfx942", "gfx10-3-generic", "gfx11-generic"}) == "gfx11-generic 100");
}

}  // namespace
}  // namespace kstat::test
