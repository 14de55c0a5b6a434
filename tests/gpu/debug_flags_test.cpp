// What `kstat flags --debug` adds to a GPU build, and that it changes no instruction there.
#include <doctest/doctest.h>

#include <algorithm>

#include "harness/files.hpp"
#include "harness/gaps.hpp"
#include "harness/toolchain.hpp"

namespace kstat::test {
namespace {

const std::string described = source_path("tests/gpu/programs/described.cpp");
const std::string llvm_tools = KSTAT_TOOLCHAINS "/llvm/bin/";
const std::string cuda_tools = KSTAT_TOOLCHAINS "/cuda-tools/bin/";
const std::string atomic_line = "17";  // The line of `described` with the atomic.

// Builds plain.o with the hook alone, and debug.o with the flags of --debug, of which only the second has members.
void build_without_and_with_debug(const std::string& toolchain) {
  const Words rest{"-O3", "-c", described, "-o"};
  const Result plain = must(with_toolchain(toolchain, hook_flags() + rest + Words{"plain.o"}));
  const Words flags = debug_flags_for(with_toolchain(toolchain, {}));
  CHECK(must(with_toolchain(toolchain, flags + rest + Words{"debug.o"})).err == plain.err);
  CHECK(severity_of_gap({"lint", "plain.o"}, "no-debug-info") == "warning");
  CHECK(severity_of_gap({"lint", "debug.o"}, "no-debug-info") == "");
  CHECK(rows_with(json_rows({"explain", "debug.o", "Table"}, "members"), "name", "steps").size() == 1);
}

// The instructions and their encodings, without the headings that state the options.
std::string sass_of(const std::string& object) {
  const std::string text = must({cuda_tools + "cuobjdump", "-sass", object}, {"PATH=" + cuda_tools}).out;
  const std::size_t start = text.find("Function :");
  return text.substr(start, text.find("Fatbin ", start) - start);
}

Words ptx_without_lines(const std::string& ptx) {
  Words lines = lines_of(ptx.substr(ptx.find(".address_size")));
  const auto is_debug_section = [](const std::string& line) { return contains(line, ".section\t.debug_"); };
  lines.erase(std::find_if(lines.begin(), lines.end(), is_debug_section), lines.end());
  const auto is_left_out = [](const std::string& line) {
    return line.empty() || contains(line, ".loc\t") || contains(line, ".file\t");
  };
  lines.erase(std::remove_if(lines.begin(), lines.end(), is_left_out), lines.end());
  return lines;
}

void check_nvcc(const std::string& toolchain) {
  build_without_and_with_debug(toolchain);
  const std::string sass = sass_of("plain.o");
  CHECK(contains(sass, "DADD"));
  CHECK((sass_of("debug.o") == sass));
  const auto ptx_of = [](const char* object) { return must({cuda_tools + "cuobjdump", "-ptx", object}).out; };
  const Words ptx = ptx_without_lines(ptx_of("plain.o"));
  CHECK(ptx.size() > 500);
  CHECK((ptx_without_lines(ptx_of("debug.o")) == ptx));

  must({cuda_tools + "cuobjdump", "-xelf", "all", "debug.o"});
  const std::string listing =
      must({"sh", "-c", "for file in *.cubin; do " + cuda_tools + "nvdisasm -gi $file; done"}).out;
  CHECK(contains(listing, "described.cpp\", line " + atomic_line));
}

TEST_CASE_FIXTURE(Scratch, "with nvcc, flags --debug gives members and lines, and the same instructions") {
  check_nvcc("cuda-4.5");
}

TEST_CASE_FIXTURE(Scratch, "whole: with nvcc 13, flags --debug gives members and lines, and the same instructions") {
  check_nvcc("cuda-5.2");
}

// Writes the GPU's ELF file, which lies in an uncompressed bundle.
std::string code_object_of(const std::string& object) {
  must({"objcopy", "--dump-section", ".hip_fatbin=bundle", object, "copy.o"});
  const std::string bundle = read_file("bundle");
  write_file(object + ".co", bundle.substr(bundle.find("\177ELF")));
  return object + ".co";
}

std::string text_section_of(const std::string& elf) {
  must({llvm_tools + "llvm-objcopy", "--dump-section", ".text=text", elf, "copy.co"});
  return read_file("text");
}

TEST_CASE_FIXTURE(Scratch, "with hipcc, flags --debug gives members and lines, and the same instructions") {
  build_without_and_with_debug("hip-5.2");
  const std::string code = text_section_of(code_object_of("plain.o"));
  CHECK(code.size() > 2000);
  CHECK((text_section_of(code_object_of("debug.o")) == code));
  // The atomic is inlined from Kokkos, so its line is that of a call.
  const std::string calls = must({llvm_tools + "llvm-dwarfdump", "--debug-info", "debug.o.co"}).out;
  CHECK(contains(calls, "described.cpp\")\n"));
  CHECK(contains(calls, "DW_AT_call_line\t(" + atomic_line + ')'));
  CHECK(contains(must({llvm_tools + "llvm-objdump", "-d", "-l", "debug.o.co"}).out, "described.cpp:14\n"));
}

TEST_CASE_FIXTURE(Scratch, "with nvcc, -g alone only declares the functor of those tests") {
  must(with_toolchain("cuda-4.5", hook_flags() + Words{"-w", "-g", "-c", described}));
  CHECK(contains(must(kstat({"explain", "described.o", "Table"})).out,
                 "only declares the functor's class. Compile with $(kstat flags --debug)"));
}

TEST_CASE_FIXTURE(Scratch, "with Clang for CUDA, flags --debug gives lines, and ptxas compiles for no debugger") {
  write_file("app.cu", "__attribute__((global)) void twice(float* a) { a[0] *= 2; }\n");
  const Words clang{"clang++",
                    "-x",
                    "cuda",
                    "-nocudainc",
                    "-nocudalib",
                    "--cuda-gpu-arch=sm_80",
                    "-Wno-unknown-cuda-version",
                    "--cuda-path=" KSTAT_TOOLCHAINS "/cuda12"};
  const Words debug = clang + debug_flags_for(clang) + Words{"-Werror", "app.cu"};
  CHECK(contains(must(debug + Words{"-w", "--cuda-device-only", "-S", "-o", "-"}).out, ".loc\t"));
  CHECK(contains(must(debug + Words{"-c", "-###"}).err, R"("-O0" "-lineinfo")"));
}

}  // namespace
}  // namespace kstat::test
