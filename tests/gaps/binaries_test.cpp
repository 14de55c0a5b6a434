// The gaps that come from how a program was built or where its files lie.
#include <filesystem>

#include "harness/files.hpp"
#include "harness/gaps.hpp"
#include "harness/toolchain.hpp"

namespace kstat::test {
namespace {

namespace fs = std::filesystem;

// Compiles NAME.cpp, which has one kernel in the function NAME. With -DMAIN it has a main, which calls `other`.
void compile_part(const std::string& name, const Words& flags) {
  write_file(name + ".cpp", read_file(source_path("tests/load/programs/part.cpp")));
  must(with_kokkos("g++", flags + Words{"-DENTRY=" + name, "-DPAYLOAD=16", "-fPIC", "-c", name + ".cpp"}));
}

Words check_sizes(const std::string& input) { return {"check", input, "--max-closure-size", "511"}; }

void check_library_gaps() {
  fs::create_directory("lib");
  must(with_kokkos("g++", {"-shared", "other.o", "-o", "lib/libother.so"}));
  must(with_kokkos("g++", {"own.o", "-Llib", "-lother", "-Wl,-rpath,$ORIGIN/lib", "-o", "app"}));
  must(kstat({"scan", "app", "-o", "whole.db"}));
  check_no_gap(check_sizes("app"), "missing-library");
  check_no_gap({"lint", "app"}, "missing-library");

  check_strict_gap({"check", "app", "--baseline", "app"}, "shared-library");
  check_no_gap({"check", "app", "--baseline", "whole.db"}, "shared-library");

  fs::rename("lib", "moved");
  must(kstat({"scan", "app", "-o", "partial.db"}));
  for (const char* input : {"app", "partial.db"}) {
    check_strict_gap(check_sizes(input), "missing-library");
    check_strict_gap({"lint", input}, "missing-library");
  }
  check_no_gap(check_sizes("whole.db"), "missing-library");
  // The gap's two remedies.
  check_no_gap(check_sizes("app") + Words{"moved/libother.so"}, "missing-library");
  CHECK(run(kstat(check_sizes("app") + Words{"--strict"}), {"LD_LIBRARY_PATH=moved"}).status == 0);
}

void check_folder_gap() {
  fs::create_directory("build");
  fs::copy("own.o", "build");
  check_no_gap(check_sizes("build"), "unread-databases");
  must(kstat({"scan", "own.o", "-o", "build/old.db"}));
  check_noted_gap(check_sizes("build"), "unread-databases");
  check_noted_gap({"lint", "build"}, "unread-databases");
}

void check_hook_gaps() {
  must(with_kokkos("g++", {"own.o", "other.o", "-o", "hooked"}));
  check_no_gap({"check", "hooked", "--baseline", "hooked"}, "lost-hook");
  check_no_gap(check_sizes("hooked"), "unhooked-file");
  // The optimiser leaves nothing of this file's kernel but the file's name.
  write_file("other.cpp", "#include <Kokkos_Core.hpp>\nvoid other() { Kokkos::parallel_for(1, [](int) {}); }\n");
  must(with_kokkos("g++", {"-O2", "own.o", "other.cpp", "-o", "half_hooked"}));
  check_strict_gap({"check", "half_hooked", "--baseline", "hooked"}, "lost-hook");
  check_noted_gap(check_sizes("half_hooked"), "unhooked-file");
}

// One case, so that each file is compiled once.
TEST_CASE_FIXTURE(Scratch, "a library, a database or a file that was not read is a gap") {
  compile_part("own", hook_flags() + Words{"-g", "-DMAIN"});
  compile_part("other", hook_flags() + Words{"-g"});
  check_library_gaps();
  check_folder_gap();
  check_hook_gaps();
}

TEST_CASE_FIXTURE(Scratch, "a tuning header in a host build is noted as idle, in the binary and in its run") {
  write_file("tuning.hpp", "#define KSTAT_TUNING KSTAT_RULE(global, any, any, \"*\", \"*\", any)\n");
  write_file("other.cpp", "void other() {}\n");
  const auto build_and_run = [](const std::string& program, const Words& options) {
    const Words flags = split(lines_of(must(kstat(Words{"flags"} + options)).out).at(0), ' ');
    compile_part("own", flags + Words{"-DMAIN"});
    must(with_kokkos("g++", {"own.o", "other.cpp", "-o", program}));
    must(kstat({"run", "-o", program + ".db", "--", "./" + program}));
  };
  build_and_run("tuned", {"--tuning", "tuning.hpp"});
  build_and_run("plain", {});
  for (const std::string suffix : {"", ".db"}) {
    check_noted_gap(check_sizes("tuned" + suffix), "idle-tuning");
    check_no_gap(check_sizes("plain" + suffix), "idle-tuning");
  }
}

TEST_CASE_FIXTURE(Scratch, "lint notes a host build, and raw pointers that no run saw or that were null") {
  write_file("app.cpp", R"(#include <Kokkos_Core.hpp>
struct Holder { double* values = nullptr; void operator()(int) const {} };
int main() { const Kokkos::ScopeGuard guard; Kokkos::parallel_for("holder", 1, Holder{}); })");
  must(with_kokkos("g++", hook_flags() + Words{"-g", "app.cpp", "-o", "app"}));
  must(kstat({"run", "--pointers", "-o", "run.db", "--", "./app"}));
  check_noted_gap({"lint", "app"}, "host-build");
  check_noted_gap({"lint", "app"}, "unseen-pointers");
  check_no_gap({"lint", "app"}, "later-pointers");
  check_noted_gap({"lint", "run.db"}, "later-pointers");
  check_no_gap({"lint", "run.db"}, "unseen-pointers");
}

}  // namespace
}  // namespace kstat::test
