#include "calculator.hpp"

#include <fmt/format.h>

#include <filesystem>
#include <sstream>

#include "classify/gpus.hpp"
#include "harness/files.hpp"
#include "harness/process.hpp"

namespace kstat::test {

std::vector<Answer> calculated(const std::vector<Question>& questions) {
  if (!std::filesystem::exists("blocks")) {
    must({std::string(KSTAT_TOOLCHAINS) + "/cuda13/bin/nvcc", "-x", "c++",
          source_path("tests/gpu/programs/calculator.cu"), "-cudart=none", "-o", "blocks"});
  }
  std::string text;
  for (const auto& [arch, registers, threads, shared_bytes] : questions) {
    const Gpu& gpu = *find_gpu(arch);
    text += fmt::format("{} {} {} {} {} {} {} {} {}\n", arch.substr(3), gpu.most_warps, gpu.block_registers,
                        gpu.shared_kib << 10U, gpu.block_shared_kib << 10U, gpu.reserved_bytes, registers, threads,
                        shared_bytes);
  }
  write_file("questions", text);
  std::istringstream lines(must({"sh", "-c", "./blocks <questions"}).out);
  std::vector<Answer> answers;
  for (Answer one{}; lines >> one.blocks >> one.largest_block >> one.has_more_shared_memory;) answers.push_back(one);
  return answers;
}

}  // namespace kstat::test
