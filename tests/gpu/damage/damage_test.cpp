// What the compilers and disassemblers write, with random damage, is read or refused.
#include <doctest/doctest.h>

#include "fuzzing/parsers.hpp"
#include "harness/files.hpp"
#include "harness/toolchain.hpp"

namespace kstat::test {
namespace {

void check_object(const std::string& toolchain) {
  must(with_toolchain(toolchain, {"-O1", "-c", source_path("tests/gpu/programs/scan_kernels.cpp"), "-o", "app.o"}));
  must({"objcopy", "-O", "binary", "-j", ".nv_fatbin", "-j", ".hip_fatbin", "app.o", "code"});
  CHECK(parsers().at("device-code")(read_file("code")) >= 8);
  CHECK(changed_results("device-code", read_file("code"), 1000) > 0);
  CHECK(changed_results("binary", read_file("app.o"), 200) > 0);
  for (const std::string& symbol : lines_of(must({"nm", "-j", "app.o"}).out)) {
    if (symbol.rfind("_ZN6Kokkos4ImplL3", 0) == 0) CHECK(changed_results("symbol", symbol, 100) > 0);
  }
}

void check_text(const std::string& parser, const std::string& text) {
  CAPTURE(parser);
  CHECK(parsers().at(parser)(text) >= 4);
  CHECK(changed_results(parser, text, 300) > 0);
}

TEST_CASE_FIXTURE(Scratch, "nvcc's object, device code and launch symbols") { check_object("cuda-4.5"); }
TEST_CASE_FIXTURE(Scratch, "hipcc's object, device code and launch symbols") { check_object("hip-4.5"); }

TEST_CASE_FIXTURE(Scratch, "PTX, and nvdisasm's listing") {
  must(with_toolchain("cuda-4.5", {"-cubin", "--keep", source_path("tests/gpu/programs/trade_off.cpp"), "-o", "code"}));
  check_text("ptx", read_file("trade_off.ptx"));
  check_text("nvidia-listing", must({KSTAT_TOOLCHAINS "/cuda-tools/bin/nvdisasm", "--print-code", "code"}).out);
}

TEST_CASE_FIXTURE(Scratch, "llvm-objdump's listing") {
  must(with_toolchain("hip-5.2", {"-O2", "--offload-device-only", "--no-gpu-bundle-output", "-c",
                                  source_path("tests/gpu/programs/trade_off.cpp"), "-o", "code"}));
  check_text("amd-listing", must({KSTAT_TOOLCHAINS "/llvm/bin/llvm-objdump", "-d", "code"}).out);
}

}  // namespace
}  // namespace kstat::test
