#include <doctest/doctest.h>

#include <filesystem>

#include "harness/files.hpp"
#include "harness/toolchain.hpp"

namespace kstat::test {
namespace {

void check_problem(const Result& result, const std::string& finding, const std::string& remedy) {
  INFO(result.out, result.err);
  CHECK(result.status == 1);
  const std::size_t start = result.out.find("PROBLEM");
  REQUIRE(start != std::string::npos);
  CHECK(result.out.rfind("PROBLEM") == start);
  const Words lines = lines_of(result.out.substr(start));
  CHECK(contains(lines.at(0), finding));
  CHECK(contains(lines.at(1), remedy));
}

Result doctor(const Words& arguments, const Words& variables = {}) {
  return run(kstat(Words{"doctor"} + arguments), variables);
}

TEST_CASE_FIXTURE(Scratch, "doctor finds each fault of the environment, says what to do, and leaves no file") {
  CHECK(doctor({}).status == 0);
  CHECK(doctor({}, with_library("app.db")).status == 0);
  const std::string library = build_path("lib/libkstat.so");
  check_problem(doctor({}, {"KOKKOS_TOOLS_LIBS=timer.so;" + library}), "timer.so comes before kstat",
                "libkstat.so first");
  check_problem(doctor({}, {"KOKKOS_TOOLS_LIBS=timer.so"}), "first tool of KOKKOS_TOOLS_LIBS, which is timer.so",
                "KSTAT_CHAIN");
  check_problem(doctor({}, {"KOKKOS_TOOLS_LIBS=/absent/libkstat.so"}), "does not load: /absent/libkstat.so",
                "full path");
  check_problem(doctor({}, {"KOKKOS_TOOLS_LIBS=" + library, "KOKKOS_PROFILE_LIBRARY=other.so"}), "differ", "Unset");
  check_problem(doctor({}, {"KSTAT_DB=absent/app.db"}), "cannot write in " + path("absent"), "KSTAT_DB");
  check_problem(doctor({}, {"KSTAT_MODE=OFF"}), "KSTAT_MODE is off", "Unset");
  CHECK(files_in().empty());

  for (const char* folder : {"bin", "lib"}) std::filesystem::create_directory(folder);
  std::filesystem::copy_file(build_path("bin/kstat"), "bin/kstat");
  write_file("lib/libkstat.so", "damaged");
  check_problem(run({"bin/kstat", "doctor"}), "the library does not load", "build kstat again");
}

TEST_CASE_FIXTURE(Scratch, "doctor passes a program that reports its own launches") {
  must({"g++", "-std=c++17", "-I", source_path("include"), source_path("tests/hook/programs/own_dispatch.cpp"), "-o",
        "app"});
  CHECK(contains(must(kstat({"doctor", "app"})).out, "needs no Kokkos"));
}

TEST_CASE_FIXTURE(Scratch, "doctor finds each fault of a program and of its Kokkos") {
  write_file("main.cpp", "void work();\nint main() { work(); }\n");
  write_file("work.cpp", "#include <Kokkos_Core.hpp>\nvoid work() { Kokkos::parallel_for(1, [](int) {}); }\n");
  const auto build = [](const Words& flags) {
    must(with_kokkos("g++", flags + Words{"-shared", "-fPIC", "work.cpp", "-o", "libwork.so"}));
    must({"g++", "main.cpp", "-L.", "-lwork", "-Wl,-rpath,$ORIGIN", "-o", "app"});
  };
  build({});
  check_problem(doctor({"app"}), "no record of the hook", "kstat flags");
  write_file("KokkosCore_config.h",
             "#include_next <KokkosCore_config.h>\n#undef KOKKOS_VERSION\n#define KOKKOS_VERSION 90100\n");
  build(hook_flags() + Words{"-I."});
  check_problem(doctor({"app"}), "does not know Kokkos 9.1", "later kstat");
  build(hook_flags());
  CHECK(contains(doctor({"app"}).out, "ok       the hook made 1 record"));
  CHECK(doctor({"app"}).status == 0);
  check_problem(doctor({"app"}, {"KOKKOS_TOOLS_LIBS=" + build_path("lib/libkstat.so")}), "too old",
                "KOKKOS_PROFILE_LIBRARY");

  // Debian has no Kokkos without libdl. Such a build lacks the loader's message, and so does this copy.
  const std::filesystem::path kokkos = std::filesystem::canonical(kokkos_libraries().front());
  std::string bytes = read_file(kokkos);
  for (std::size_t at = 0; (at = bytes.find("Unable to load", at)) != std::string::npos;) bytes[at] = '-';
  write_file(kokkos.filename(), bytes);
  check_problem(doctor({"app"}, {"LD_LIBRARY_PATH=" + path()}), "without libdl", "Kokkos_ENABLE_LIBDL");

  std::filesystem::remove("libwork.so");
  CHECK(contains(doctor({"app"}).out, "PROBLEM  libwork.so is not found"));
  CHECK(doctor({"main.cpp"}).status == 2);
}

}  // namespace
}  // namespace kstat::test
