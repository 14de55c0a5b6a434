#include <doctest/doctest.h>

#include <filesystem>

#include "harness/files.hpp"
#include "harness/gaps.hpp"
#include "harness/toolchain.hpp"

namespace kstat::test {
namespace {

void compile_part(const std::string& compiler, const std::string& object, const Words& flags) {
  must(with_kokkos(compiler,
                   hook_flags() + flags + Words{"-c", source_path("tests/load/programs/part.cpp"), "-o", object}));
}

// The command that explains the kernel of this size.
Words explain_size(const std::string& input, const std::string& size) {
  return {"explain", input, rows_with(exported({input}), "functor_size", size).at(0).at("kernel_id")};
}

TEST_CASE_FIXTURE(Scratch, "an archive gives the members that its objects give") {
  // The first two have one name in the archive. The text before them has an odd size.
  std::filesystem::create_directory("other");
  compile_part("g++", "part.o", {"-g", "-DENTRY=first", "-DPAYLOAD=24"});
  compile_part("clang++", "other/part.o", {"-g", "-DENTRY=second", "-DPAYLOAD=40"});
  compile_part("g++", "bare.o", {"-DENTRY=third", "-DPAYLOAD=56"});
  write_file("notes.txt", "odd");
  must({"ar", "qc", "parts.a", "notes.txt", "part.o", "other/part.o"});
  for (const auto& [object, size] : {std::pair("part.o", "24"), std::pair("other/part.o", "40")}) {
    const std::vector<Row> members = json_rows(explain_size("parts.a", size), "members");
    CHECK(rows_with(members, "name", "bytes").at(0).at("size") == size);
    CHECK(members == json_rows(explain_size(object, size), "members"));
  }
  CHECK(severity_of_gap({"lint", "parts.a"}, "no-debug-info") == "");

  must({"ar", "q", "parts.a", "bare.o"});
  CHECK(severity_of_gap({"lint", "parts.a"}, "no-debug-info") == "warning");
  CHECK(contains(must(kstat(explain_size("parts.a", "56"))).out, "parts.a(bare.o): it has no debug info"));

  must(kstat({"scan", "parts.a", "-o", "parts.db"}));
  must({"ar", "d", "parts.a", "bare.o"});
  CHECK(contains(must(kstat(explain_size("parts.db", "56"))).out, "not the build that was recorded"));
  CHECK(rows_with(json_rows(explain_size("parts.db", "40"), "members"), "name", "bytes").size() == 1);
}

}  // namespace
}  // namespace kstat::test
