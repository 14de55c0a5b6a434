// Kernels that a tuning would break, with the mechanisms and registers that cuobjdump reads from the builds.
#include <doctest/doctest.h>

#include "harness/csv.hpp"
#include "harness/gaps.hpp"
#include "tuned_build.hpp"
#include "vendor_tools.hpp"

namespace kstat::test {
namespace {

struct Fragile : Scratch {
  const std::string build = tuned_compilation("fragile", "cuda-4.5", {"-g"});
  const Words self_writers{"ArrayScratch", "ScalarScratch", "counting"};

  static Result tune(const Words& arguments) { return run(kstat(Words{"tune", "-o", "tuning.hpp"} + arguments)); }
  static Result check(const std::string& object) { return run(kstat({"check", object, "--max-closure-size", "4096"})); }

  // The launch function's name, and its resources after that.
  static std::string usage(const std::string& name, const std::string& object = "fragile.o") {
    const std::string report = usage_report({object});
    const std::size_t at = report.find(std::to_string(name.size()) + name);
    REQUIRE_MESSAGE(at != std::string::npos, name);
    const std::size_t start = report.rfind("Function", at);
    return report.substr(start, report.find("Function", at) - start);
  }

  static std::string lines_with(const std::string& text, const std::string& part) {
    std::string found;
    for (const std::string& line : lines_of(text)) found += contains(line, part) ? line + '\n' : "";
    return found;
  }

  void check_settings_without_trials() const {
    for (const std::string& name : self_writers) {
      for (const char* mechanism : {"*=constant", "*=global"}) {
        const Result refused = tune({"untuned.o", "--set", name + mechanism});
        CHECK(refused.status == 2);
        CHECK_MESSAGE(contains(refused.err, "may write to a mutable member"), refused.err);
      }
    }
    CHECK(contains(tune({"untuned.o", "--set", "Flagging=constant"}).err, "writes to itself"));
    for (const Words& broad : {Words{"--threshold", "4096"}, Words{"--set", "*=argument"}}) {
      CHECK(contains(lines_with(tune(Words{"untuned.o"} + broad).out, "more registers than its tile"), "Tiled"));
      CHECK_FALSE(contains(read_file("tuning.hpp"), "Tiled"));
    }
    for (const Words& broad : {Words{"--threshold", "8"}, Words{"--set", "*=constant"}}) {
      const std::string said = tune(Words{"untuned.o"} + broad).out;
      CHECK_MESSAGE(contains(said, "2 kernels move from argument to constant"), said);
      CHECK(contains(lines_with(said, "may write to a mutable member"), "ArrayScratch"));
      CHECK(contains(lines_with(said, "Hazard for"), "captured from a stream"));
      CHECK(contains(read_file("tuning.hpp"), "scaling"));
      for (const std::string& name : self_writers) CHECK_FALSE(contains(read_file("tuning.hpp"), name));
    }
  }

  void check_search() const {
    const Result result = tune({"fragile.o", "--build", build});
    REQUIRE_MESSAGE(result.status == 0, result.err);
    for (const std::string& name : self_writers) {
      CHECK_MESSAGE(contains(lines_with(result.out, name), "writes to itself"), result.out);
      CHECK(contains(usage(name), "local_memory"));
    }
  }

  void check_settings_with_trials() const {
    CHECK(contains(tune({"fragile.o", "--set", "ScalarScratch=constant", "--build", build}).err, "writes to itself"));
    const Result result = tune({"fragile.o", "--set", "Tiled=argument", "--threshold", "8", "--build", build});
    REQUIRE_MESSAGE(result.status == 0, result.err);
    for (const std::string& name : self_writers) CHECK(contains(usage(name), "local_memory"));
    for (const char* name : {"Harmless", "scaling", "blending"}) CHECK(contains(usage(name), "constant_memory"));
    CHECK(contains(usage("Tiled"), "local_memory"));
    CHECK(run(kstat({"check", "fragile.o", "--strict"})).status == 0);
  }

  static void check_edited_program() {
    const Words flags = split(lines_of(must(kstat({"flags", "--tuning", "tuning.hpp"})).out).at(0), ' ');
    must(with_toolchain(
        "cuda-4.5", flags + Words{"-DEDITED", "-c", source_path("tests/gpu/programs/fragile.cpp"), "-o", "edited.o"}));
    // A block of 1,024 threads has 64 registers for each.
    REQUIRE(after(usage("Tiled"), "REG:") <= 64);
    REQUIRE(after(usage("Tiled", "edited.o"), "REG:") > 64);
    REQUIRE(contains(usage("shifting", "edited.o"), "constant_memory"));
    CHECK(severity_in_csv({"check", "edited.o", "--strict"}, "tuned-smaller-block") == "error");
    const Result result = check("edited.o");
    CHECK(result.status == 1);
    const std::string verdict = lines_with(result.out, "Failed:");
    CHECK_MESSAGE(contains(verdict, "among 3 kernels (blending::lambda#1, blending::lambda#2, shifting::lambda#1)"),
                  verdict);
    CHECK(contains(verdict, "smaller block than before the tuning (Tiled)"));
  }

  void check_star_with_no_input() const {
    REQUIRE(tune({"--set", "*=constant"}).status == 0);
    must({"sh", "-c", build});
    CHECK(contains(usage("Flagging"), "global_memory"));
    for (const std::string& name : self_writers) CHECK(contains(usage(name), "local_memory"));
  }

  // The trial build's rule is also what a released kstat wrote for `*`.
  void check_unguarded_header() const {
    write_file("tuning.hpp", R"(#define KSTAT_TUNING \
  /* every kernel that can take it */ \
  KSTAT_RULE(global, any, any, "*", "*", any) \
  /* All other kernels keep Kokkos's choice. */
)");
    must({"sh", "-c", build});
    CHECK(severity_in_csv({"check", "fragile.o", "--strict"}, "tuned-self-writer") == "error");
    const Result result = check("fragile.o");
    CHECK(result.status == 1);
    CHECK_MESSAGE(contains(result.out, "breaks 3 kernels whose functor writes to itself"), result.out);

    must({"sed", "-i", "s/(global,/(constant,/", "tuning.hpp"});
    must({"sh", "-c", build});
    CHECK(severity_in_csv({"check", "fragile.o", "--strict"}, "tuned-collapsed") == "warning");
    const Result trapped = run(kstat({"check", "fragile.o", "--strict"}));
    CHECK(trapped.status == 1);
    CHECK_MESSAGE(contains(lines_with(trapped.out, "tuned-collapsed"), "ArrayScratch"), trapped.out);
  }
};

// One case, since its parts share their builds.
TEST_CASE_FIXTURE(Fragile,
                  "no tuning moves a functor that writes to itself, and check fails one that an edit spoiled") {
  must(kstat({"tune", "-o", "tuning.hpp"}));
  must({"sh", "-c", build + " && cp fragile.o untuned.o"});
  check_settings_without_trials();
  check_search();
  check_settings_with_trials();
  check_edited_program();
  check_star_with_no_input();
  check_unguarded_header();
}

}  // namespace
}  // namespace kstat::test
