// A run records that its program was tuned, but only the program's binary holds the rules.
#include <filesystem>

#include "harness/files.hpp"
#include "harness/gaps.hpp"
#include "harness/toolchain.hpp"

namespace kstat::test {
namespace {

// No kernel can run here, so the program only reports one launch of the record that nvcc compiled.
void link_reporting_program(const std::string& object) {
  std::string record;
  for (const std::string& symbol : lines_of(must({"nm", "--format=just-symbols", object}).out)) {
    if (contains(symbol, "_ZN5kstat6detail4SiteI5Small")) record = symbol;
  }
  must({"gcc", source_path("tests/gpu/programs/launch_record.c"), "-DRECORD=" + record, object, "-no-pie",
        "-Wl,--unresolved-symbols=ignore-all", KSTAT_TOOLCHAINS "/cuda12/lib/libcudart_static.a", "-lstdc++", "-o",
        "app"});
}

TEST_CASE_FIXTURE(Scratch, "a tuned run whose binary is gone has the gap unread-tuning, unless kstat run saved it") {
  write_file("app.cpp", R"(#include <Kokkos_Core.hpp>
struct Small { int* out; KOKKOS_FUNCTION void operator()(int i) const { out[i] = i; } };
void launch(const Small& small) { Kokkos::parallel_for(8, small); })");
  write_file("tuning.hpp", "#define KSTAT_TUNING KSTAT_RULE(global, any, any, \"Small\", \"*\", any)\n");
  must(with_toolchain("cuda-4.5", Words{"-include", "tuning.hpp"} + hook_flags() + Words{"-c", "app.cpp"}));
  link_reporting_program("app.o");
  // kstat run saves what the binary says. The bare library does not.
  must(kstat({"run", "-o", "saved.db", "--", "./app"}));
  must({"./app"}, with_library("bare.db"));
  const auto check = [](const char* database) { return Words{"check", database, "--max-closure-size", "511"}; };
  check_no_gap(check("bare.db"), "unread-tuning");
  check_no_gap(check("bare.db"), "idle-tuning");

  std::filesystem::remove("app");
  check_strict_gap(check("bare.db"), "unread-tuning");
  check_no_gap(check("saved.db"), "unread-tuning");
}

}  // namespace
}  // namespace kstat::test
