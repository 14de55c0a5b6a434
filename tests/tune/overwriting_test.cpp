// Which files -o may replace.
#include <doctest/doctest.h>

#include <filesystem>

#include "gpu_sites.hpp"
#include "harness/csv.hpp"
#include "harness/files.hpp"
#include "harness/toolchain.hpp"

namespace kstat::test {
namespace {

void check_is_kept(const Words& command, const std::string& path, const std::string& said) {
  const std::string before = read_file(path);
  const Result result = run(kstat(command));
  CHECK_MESSAGE(result.status == 2, command);
  CHECK_MESSAGE(contains(result.err, said), result.err);
  CHECK(read_file(path) == before);
}

TEST_CASE_FIXTURE(Scratch, "tune replaces only a header that it wrote, and that has gained nothing but rules") {
  const Words tune{"tune", "--threshold", "100", "-o", "tuning.hpp"};
  const std::string released = read_file(source_path("tests/compatibility/format-2/tuning.hpp"));
  std::string with_include = released;
  with_include.insert(with_include.find("#define"), "#include \"mine.hpp\" /* Mine. */\n");
  for (const std::string& text : {std::string("#pragma once\n#define KSTAT_TUNING_ENABLED 1\nint mine();\n"),
                                  std::string("#define KSTAT_TUNING KSTAT_THRESHOLD(8)\n"), released + "int mine();\n",
                                  "// Mine.\n" + released, with_include}) {
    write_file("tuning.hpp", text);
    check_is_kept(tune, "tuning.hpp", "-o would overwrite");
  }
  write_file("tuning.hpp", "#define KSTAT_TUNING_ENABLED 1\n");
  CHECK(contains(run(kstat({"flags", "--tuning", "tuning.hpp"})).err, "not a tuning header"));

  write_file("tuning.hpp", released);
  CHECK(run(kstat(tune)).status == 0);
  write_file("tuning.hpp.earlier", "My notes\n");
  check_is_kept({"tune", "app", "--build", "true", "-o", "tuning.hpp"}, "tuning.hpp.earlier", "rename it");
}

TEST_CASE_FIXTURE(Scratch, "no other command replaces a source file, and each still replaces its own output") {
  Sample().launch("flux", cuda_site(600, "Flux"), 1).save("app.db");
  must(kstat({"tune", "-o", "tuning.hpp"}));
  must(kstat({"tune", "-o", "tuning"}));
  for (const char* name : {"main.cpp", "kernels.CU", "solver.f90", "CMakeLists.txt", "Makefile"})
    write_file(name, "x\n");
  write_file("configure", "#!/bin/sh\n");
  std::filesystem::create_symlink("main.cpp", "link.txt");
  for (const char* path : {"tuning.hpp", "tuning", "main.cpp", "kernels.CU", "solver.f90", "CMakeLists.txt", "Makefile",
                           "configure", "link.txt"}) {
    check_is_kept({"lint", "app.db", "-o", path}, path, "a source file, which -o would overwrite");
  }
  for (const Words& command :
       {Words{"report", "app.db"}, Words{"export", "app.db"}, Words{"merge", "app.db"}, Words{"scan", "app"},
        Words{"diff", "app.db", "app.db"}, Words{"explain", "app.db", "flux"}, Words{"study", "app.db"},
        Words{"steps", "app.db"}, Words{"check", "app.db", "--max-closure-size", "9999"}}) {
    check_is_kept(command + Words{"-o", "main.cpp"}, "main.cpp", "a source file");
  }
  check_is_kept({"run", "-o", "main.cpp", "true"}, "main.cpp", "a source file");
  for (const Words& command : {Words{"report", "app.db", "--format", "html"}, Words{"explain", "app.db", "flux"},
                               Words{"export", "app.db"}, Words{"report", "app.db"}}) {
    CHECK_MESSAGE(run(kstat(command + Words{"-o", "out"})).status == 0, command);
  }
}

}  // namespace
}  // namespace kstat::test
