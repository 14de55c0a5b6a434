#include "oracle.hpp"

#include <optional>
#include <stdexcept>
#include <utility>
#include <vector>

#include "harness/files.hpp"
#include "harness/toolchain.hpp"

namespace kstat::test {
namespace {

// The number that follows the first `marker`.
std::optional<int> number_after(std::string_view text, std::string_view marker) {
  const std::size_t place = text.find(marker);
  if (place == std::string_view::npos) return std::nullopt;
  return std::stoi(std::string(text.substr(place + marker.size(), 20)));
}

void add(Oracle& oracle, std::string_view symbol, std::optional<int> argument_size) {
  const std::optional<int> id = number_after(symbol, "2IdILi");
  if (!id) return;
  Launched launched;
  if (contains(symbol, "_parallel_launch_local_memory")) launched = {"argument", std::to_string(argument_size.value())};
  if (contains(symbol, "_parallel_launch_constant_memory")) launched = {"constant", ""};
  if (contains(symbol, "_parallel_launch_global_memory")) launched = {"global", ""};
  if (launched.mechanism.empty() || !(oracle.try_emplace(*id, launched).first->second == launched)) {
    throw std::runtime_error("no single mechanism for " + std::string(symbol));
  }
}

// `.entry NAME(` and, on the next line, `.param .align 8 .b8 NAME_param_0[SIZE]`.
Oracle from_ptx(const std::string& text) {
  Oracle oracle;
  const std::vector<std::string> lines = lines_of(text);
  for (std::size_t i = 0; i + 1 < lines.size(); ++i) {
    if (contains(lines[i], ".entry ")) add(oracle, lines[i], number_after(lines[i + 1], "_param_0["));
  }
  return oracle;
}

// In each kernel's metadata an argument's `.size` comes before its `.value_kind`, and both before the `.symbol`.
Oracle from_amdgpu(const std::string& text) {
  Oracle oracle;
  std::optional<int> size;
  std::optional<int> by_value;
  for (const std::string& line : lines_of(text.substr(text.find(".amdgpu_metadata")))) {
    if (contains(line, ".size:")) size = number_after(line, ".size:");
    if (contains(line, ".value_kind:") && contains(line, " by_value")) by_value = size;
    if (contains(line, ".symbol:")) add(oracle, line, std::exchange(by_value, std::nullopt));
  }
  return oracle;
}

}  // namespace

Oracle compile_program(const std::string& program, const std::string& toolchain, const std::string& object,
                       const Words& more_flags) {
  const auto compile = [&](const Words& flags) {
    const Words files{"-c", source_path("tests/gpu/programs/" + program + ".cpp"), "-o", object};
    must(with_toolchain(toolchain, hook_flags() + flags + more_flags + files));
  };
  if (contains(toolchain, "cuda")) {
    compile({"-arch=compute_90", "--keep"});  // With a virtual architecture nvcc stops at PTX.
    return from_ptx(read_file(program + ".ptx"));
  }
  if (contains(toolchain, "hip")) {
    compile({"-O0", "--save-temps"});
    return from_amdgpu(read_file(program + "-hip-amdgcn-amd-amdhsa-gfx90a.s"));
  }
  compile({});
  return {};
}

std::map<int, Row> corpus_rows(const Words& kstat_arguments, const Words& variables) {
  std::map<int, Row> rows;
  for (const Row& row : parse_csv(must(kstat(kstat_arguments), variables).out)) {
    const std::optional<int> id = number_after(row.at("functor_type") + row.at("work_tag"), "Id<");
    if (id && !rows.emplace(*id, row).second) throw std::runtime_error("two rows for " + row.at("functor_type"));
  }
  return rows;
}

}  // namespace kstat::test
