#include "model/columns/resources.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <vector>

#include "model/rows/launch_shapes.hpp"
#include "render/units.hpp"

namespace kstat {

std::string registers_text(const KernelRow& row) { return render::grouped(row.shown_code().registers); }

std::string stack_text(const KernelRow& row) {
  return render::grouped(row.shown_code().stack_bytes) + (row.shown_code().spills == true ? " spills" : "");
}

std::string occupancy_text(const KernelRow& row) { return render::percent(row.shown_code().occupancy()); }

std::string resources_sentence(const KernelRow& row) {
  if (row.compiled.empty()) return {};
  const DeviceCode& code = row.shown_code();
  if (!code.shared_bytes) return "It has only PTX, which the driver compiles when it runs.";
  std::vector<std::string> parts;
  if (code.registers) parts.push_back(render::counted(*code.registers, "register"));
  if (code.stack_bytes) {
    parts.push_back(render::counted(*code.stack_bytes, "byte") + " of stack" +
                    (code.spills == true ? ", with spills" : ""));
  }
  if (code.shared_bytes) parts.push_back(render::counted(*code.shared_bytes, "byte") + " of static shared memory");
  std::string text = fmt::format("On {} it uses {}.", code.arch, fmt::join(parts, "; "));
  if (code.occupancy()) text += " The registers allow an occupancy of " + occupancy_text(row) + '.';
  if (code.registers && !code.occupancy())
    text += " There is no occupancy, since the kstat that read this code did not know " + code.arch + '.';
  if (!code.registers || !code.stack_bytes)
    text += " The other figures depend on calls that cannot be resolved in this file.";
  return text;
}

std::string shape_sentence(const KernelRow& row) {
  if (!has_gpu_shape(row)) return {};
  const char* const noun = row.site->policy == Policy::team ? "team" : "tile";
  std::vector<std::string> parts;
  if (const auto most = max_block(row.shown_code()))
    parts.push_back(fmt::format("A block can have {}.", render::counted(*most, "thread")));
  if (const auto threads = block_threads(row))
    parts.push_back(fmt::format("Its largest {} has {}.", noun, render::counted(*threads, "thread")));
  if (const auto bytes = scratch_bytes(row); bytes > 0U)
    parts.push_back(fmt::format("A team asks for {} of level-0 scratch.", render::counted(*bytes, "byte")));
  if (const std::optional<Occupancy> found = run_occupancy(row)) {
    constexpr std::array causes{"", "", ", limited by its registers", ", limited by its scratch",
                                ", limited by the size of its block"};
    parts.push_back(fmt::format("As launched, its occupancy is at most {}{}.", render::percent(found->percent),
                                causes.at(static_cast<std::size_t>(found->limit))));
  }
  return fmt::format("{}", fmt::join(parts, " "));
}

}  // namespace kstat
