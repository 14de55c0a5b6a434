#include "jobs.hpp"

namespace kstat::test {
namespace {

// The tests of the hook run real later ones. This one's Kokkos reads only the old variable.
TEST_CASE_FIXTURE(Scratch, "a script that may run an old Kokkos beside a later one gets both variables") {
  write_file("later.c", R"(const char* warning = "'KOKKOS_TOOLS_LIBS="; int main() {})");
  must({"gcc", "later.c", "-o", "later"});
  std::filesystem::create_directory("bin");
  std::filesystem::copy(job("").front(), "bin/old");
  for (const char* rest : {"bin/old", "D=bin; $D/old", "cd bin; ./old", "b*/old"}) {
    write_file("job.sh", std::string("./later\n") + rest + " late_descriptor\n");
    must(under_kstat({"sh", "job.sh"}));
    CHECK_MESSAGE(Recording("app.db").launches() == 3, rest);
  }
  // Scripts that name each other.
  write_file("a.sh", "./later # b.sh\nprintenv KOKKOS_PROFILE_LIBRARY || echo unset\n");
  write_file("b.sh", "sh a.sh\n");
  CHECK(must(under_kstat({"sh", "b.sh"})).out == "unset\n");
  CHECK(must(under_kstat({"sh", "-c", "sh b.sh", "$UNKNOWN"})).out != "unset\n");
  write_file("job.py", "import os\nif False: import solver\nprint('KOKKOS_PROFILE_LIBRARY' in os.environ)\n");
  CHECK(must(under_kstat({"python3", "job.py"})).out == "True\n");
  std::filesystem::copy("later", "solver.cpython-311.so");
  CHECK(must(under_kstat({"python3", "job.py"})).out == "False\n");
}

}  // namespace
}  // namespace kstat::test
