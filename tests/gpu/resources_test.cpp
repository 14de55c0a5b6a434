// Registers, stack, spills, shared memory and occupancy, against what the vendors' own tools print.
#include <doctest/doctest.h>

#include <fmt/format.h>

#include <map>

#include "classify/gpus.hpp"
#include "harness/csv.hpp"
#include "harness/files.hpp"
#include "harness/toolchain.hpp"
#include "read/device/fat_binary.hpp"
#include "read/device/kernels.hpp"
#include "vendor_tools.hpp"

namespace kstat::test {
namespace {

const std::string pressure = source_path("tests/gpu/programs/pressure.cu");

// By architecture, and then by name.
std::map<std::string, std::map<std::string, DeviceCode>> code_in(const std::string& fat_binary) {
  std::map<std::string, std::map<std::string, DeviceCode>> all;
  binary::for_each_image(read_file(fat_binary), [&](const binary::Image& image) {
    for (const device::DeviceKernel& kernel : device::kernels_in(image.bytes, image.arch))
      all[image.arch][kernel.name] = kernel.code;
  });
  return all;
}

TEST_CASE_FIXTURE(Scratch, "registers, stack and shared memory are cuobjdump's, and spills are ptxas's") {
  for (const auto& [version, archs] :
       {std::pair<std::string, Words>{"12", {"75", "80"}}, {"13", {"90a", "100", "120f"}}}) {
    Words command{cuda_tool(version, "nvcc"), "-fatbin", pressure, "-Xptxas=-v", "-o", "code"};
    for (const std::string& arch : archs) command.push_back("-gencode=arch=compute_" + arch + ",code=sm_" + arch);
    const std::string log = must(command).err;
    const auto all = code_in("code");
    REQUIRE(all.size() == archs.size());
    for (const std::string& number : archs) {
      const std::string arch = "sm_" + number;
      const std::string report = usage_report({"-arch", arch, "code"});
      CHECK(all.at(arch).size() == 9);
      CHECK(all.at(arch).at("_Z6spillsPf").spills == true);
      for (const auto& kernel : all.at(arch)) {
        INFO(arch, ' ', kernel.first);
        const std::string usage = usage_of(report, kernel.first);
        CHECK(kernel.second.registers == after(usage, "REG:"));
        CHECK(kernel.second.stack_bytes == after(usage, "STACK:"));
        CHECK(kernel.second.shared_bytes == after(usage, "SHARED:"));
        const std::string compiled = log.substr(log.find('\'' + kernel.first + "' for '" + arch + '\''));
        CHECK(kernel.second.spills == (after(compiled, "stack frame, ") != 0));
      }
    }
  }
}

TEST_CASE_FIXTURE(Scratch, "relocatable device code counts what a kernel calls, as the linker will") {
  const Words compile{cuda_tool("12", "nvcc"), "-rdc=true", "-gencode=arch=compute_90,code=sm_90", pressure};
  must(compile + Words{"-fatbin", "-DCALLS_ANOTHER_FILE", "-o", "code"});
  must(compile + Words{"-cubin", "-o", "part.cubin"});
  must({cuda_tool("12", "nvlink"), "-arch=sm_90", "part.cubin", "-o", "linked.cubin"});
  const std::string report = usage_report({"linked.cubin"});
  auto kernels = code_in("code").at("sm_90");
  const DeviceCode unsettled = kernels.extract("_Z6leavesPf").mapped();
  CHECK_FALSE((unsettled.registers || unsettled.stack_bytes || unsettled.occupancy()));
  CHECK(kernels.at("_Z5callsPfi").stack_bytes > 50 * sizeof(float));
  for (const auto& kernel : kernels) {
    CAPTURE(kernel.first);
    CHECK(kernel.second.registers == after(usage_of(report, kernel.first), "REG:"));
    CHECK(kernel.second.stack_bytes == after(usage_of(report, kernel.first), "STACK:"));
  }
}

TEST_CASE_FIXTURE(Scratch, "occupancy is that of CUDA's calculator, for every number of registers") {
  write_file("calculator.cpp", R"(#include <cuda_occupancy.h>
#include <cstdio>
#include <initializer_list>
int main() {
  for (int arch : {50, 52, 53, 60, 61, 62, 70, 72, 75, 80, 86, 87, 88, 89, 90, 100, 101, 103, 107, 110, 120, 121}) for (int registers = 1; registers < 256; ++registers) {
    cudaOccDeviceProp gpu;
    gpu.computeMajor = arch / 10, gpu.computeMinor = arch % 10, gpu.warpSize = 32, gpu.regsPerBlock = gpu.regsPerMultiprocessor = 65536;
    cudaOccFuncAttributes kernel;
    kernel.numRegs = registers;
    cudaOccPartitionedGCConfig caching = PARTITIONED_GC_OFF;
    cudaOccResult result{};
    int warps = 0;
    if (cudaOccMaxBlocksPerSMRegsLimit(&warps, &caching, &result, &gpu, &kernel, 32) != CUDA_OCC_SUCCESS) return 1;
    std::printf("sm_%d %d %d\n", arch, registers, warps);
  }
})");
  must({cuda_tool("13", "nvcc"), "calculator.cpp", "-cudart=none", "-o", "calculator"});
  const Words lines = lines_of(must({"./calculator"}).out);
  REQUIRE(lines.size() == 22 * 255);
  for (const std::string& line : lines) {
    const Words cells = split(line, ' ');
    DeviceCode code;
    code.arch = cells[0];
    code.registers = static_cast<std::uint32_t>(std::stoul(cells[1]));
    add_occupancy(code);
    REQUIRE_MESSAGE(code.warps == std::min<std::uint64_t>(std::stoul(cells[2]), code.most_warps.value()), line);
  }
}

DeviceCode with_occupancy(const std::string& arch, std::uint64_t registers, std::uint32_t wave_size = 64) {
  DeviceCode code;
  code.arch = arch;
  code.registers = static_cast<std::uint32_t>(registers);
  add_occupancy(code, wave_size);
  return code;
}

TEST_CASE_FIXTURE(Scratch, "a multiprocessor holds as many warps as ptxas allows, on all that it compiles for") {
  for (const char* version : {"12", "13"}) {
    for (const std::string& arch : lines_of(must({cuda_tool(version, "nvcc"), "--list-gpu-code"}).out)) {
      CAPTURE(arch);
      const std::uint32_t blocks = with_occupancy(arch, 1).most_warps.value() / 8;
      write_file("bounds.ptx", fmt::format(".version 8.0\n.target sm_50\n.address_size 64\n"
                                           ".entry fits() .maxntid 256 .minnctapersm {} {{ ret; }}\n"
                                           ".entry overflows() .maxntid 256 .minnctapersm {} {{ ret; }}\n",
                                           blocks, blocks + 1));
      const std::string log = must({cuda_tool(version, "ptxas"), "-arch=" + arch, "bounds.ptx"}).err;
      CHECK(contains(log, "threads per SM for entry overflows"));
      CHECK_FALSE(contains(log, "entry fits"));
    }
  }
}

TEST_CASE_FIXTURE(Scratch, "occupancy is LLVM's, on AMD's GPUs and generic targets, for waves of both sizes") {
  std::string kernels;
  for (int registers = 1; registers <= 256; registers += 12) {
    kernels += fmt::format(R"(define amdgpu_kernel void @k{0}() "amdgpu-flat-work-group-size"="1,256" {{
  call void asm sideeffect "", "~{{v{1}}}"()
  ret void
}}
)",
                           registers, registers - 1);
  }
  write_file("kernels.ll", kernels);
  for (const std::string& name :
       split("803 900 902 904 906 908 909 90a 90c 942 950 1010 1011 1012 1013 1030 1031 1032 1033 "
             "1034 1035 1036 1100 1101 1102 1103 1150 1151 1152 1153 1200 1201 1250 1251 "
             "9-generic 9-4-generic 10-1-generic 10-3-generic 11-generic 12-generic",
             ' ')) {
    for (const std::uint32_t wave_size : {32U, 64U}) {
      if (wave_size == 32 ? name[0] != '1' : contains(name, "125")) continue;  // These have only the other size.
      const std::string assembly =
          must({std::string(KSTAT_TOOLCHAINS) + "/llvm/bin/llc", "-mtriple=amdgcn-amd-amdhsa", "-mcpu=gfx" + name,
                "-mattr=+wavefrontsize" + std::to_string(wave_size), "kernels.ll", "-o", "-"})
              .out;
      for (std::uint64_t registers = 1; registers <= 256; registers += 12) {
        INFO(name, " with waves of ", wave_size, " and ", registers, " registers");
        const std::string info = assembly.substr(assembly.find("\nk" + std::to_string(registers) + ':'));
        CHECK(with_occupancy("gfx" + name, registers, wave_size).warps == after(info, "; Occupancy:"));
      }
    }
  }
}

TEST_CASE_FIXTURE(Scratch, "AMD's registers, stack, shared memory and occupancy are those in the compiler's assembly") {
  const Words archs{"gfx906", "gfx908", "gfx90a", "gfx942", "gfx1030", "gfx1100", "gfx1201"};
  Words flags{"-O2", "--genco", "--save-temps", "-include", "hip/hip_runtime.h", pressure, "-o", "code"};
  for (const std::string& arch : archs) flags.push_back("--offload-arch=" + arch);
  must(with_toolchain("hip-5.2", flags));
  const auto all = code_in("code");
  REQUIRE(all.size() == archs.size());
  for (const std::string& arch : archs) {
    const std::string assembly = read_file("pressure-hip-amdgcn-amd-amdhsa-" + arch + ".s");
    CHECK(all.at(arch).size() == 9);
    CHECK(all.at(arch).at("_Z5holdsILi1EEvPf").spills == false);
    for (const auto& kernel : all.at(arch)) {
      INFO(arch, ' ', kernel.first);
      const std::string info = kernel_info(assembly, kernel.first);
      CHECK(kernel.second.registers == vector_registers_in(info));
      CHECK(kernel.second.stack_bytes == after(info, "; ScratchSize:"));
      CHECK(kernel.second.shared_bytes == after(info, "; LDSByteSize:"));
      // The compiler also counts what limits a block of the default size.
      if (contains(kernel.first, "holds")) CHECK(kernel.second.warps == after(info, "; Occupancy:"));
    }
  }
  CHECK(all.at("gfx906").at("_Z6spillsPf").spills == true);
}

TEST_CASE_FIXTURE(Scratch, "a hint that moves a closure to the stack is mixed, and fails the limits on resources") {
  const Words source{"-c", source_path("tests/gpu/programs/trade_off.cpp")};
  must(with_toolchain("cuda-4.5", source + hook_flags() + Words{"-o", "plain.o"}));
  must(with_toolchain("cuda-4.5", source + Words{"-DLIGHT", "-o", "light.o"}));
  for (const char* object : {"plain.o", "light.o"}) {
    const std::string report = usage_report({object});
    for (const Row& row : exported({object})) {
      CHECK(row.at("arch") == "sm_90");
      CHECK(std::stoul(row.at("registers")) == after(usage_of(report, row.at("symbol")), "REG:"));
      CHECK(std::stoul(row.at("stack_bytes")) == after(usage_of(report, row.at("symbol")), "STACK:"));
    }
  }
  const std::vector<Row> changes = json_rows({"diff", "plain.o", "light.o"}, "changes");
  const Row mixed = rows_with(changes, "name", "PassesItself").at(0);
  CHECK(mixed.at("change") + ' ' + mixed.at("old_stack_bytes") == "mixed 0");
  CHECK(std::stoul(mixed.at("new_stack_bytes")) >= 512 * sizeof(float));
  CHECK(mixed.at("old_closure_on_stack") + ' ' + mixed.at("new_closure_on_stack") == "0 1");
  CHECK(rows_with(changes, "name", "ReadsInPlace").at(0).at("new_closure_on_stack") == "0");
  CHECK(rows_with(changes, "name", "ReadsInPlace").at(0).at("change") == "mechanism");
  CHECK(contains(must(kstat({"diff", "plain.o", "light.o"})).out, "1 kernel is on a better mechanism."));

  const Words check{"check", "light.o", "--baseline", "plain.o"};
  CHECK(run(kstat(check + Words{"--only", "mechanism"})).status == 0);
  CHECK(json_rows(check, "findings").at(0).at("fault") == "larger-stack");
  CHECK(run(kstat({"check", "light.o", "--max-stack", "1 KiB"})).status == 1);
  CHECK(run(kstat({"check", "plain.o", "--max-stack", "0", "--strict"})).status == 0);

  // A run's database keeps them when the program is gone.
  const std::string record = must({"sh", "-c", "nm plain.o | grep -o '_ZN5kstat6detail4SiteI12PassesItself.*'"}).out;
  must({"gcc", source_path("tests/gpu/programs/launch_record.c"), "-DRECORD=" + lines_of(record).at(0), "plain.o",
        "-no-pie", "-Wl,--unresolved-symbols=ignore-all",
        std::string(KSTAT_TOOLCHAINS) + "/cuda12/lib/libcudart_static.a", "-lstdc++", "-o", "app"});
  must(kstat({"run", "-o", "run.db", "--", "./app"}));
  must({"rm", "app"});
  const Row ran = labelled(exported({"run.db"}), "curve");
  CHECK(std::stoul(ran.at("registers")) == after(usage_of(usage_report({"plain.o"}), ran.at("symbol")), "REG:"));
}

}  // namespace
}  // namespace kstat::test
