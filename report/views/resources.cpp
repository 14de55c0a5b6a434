#include "views/resources.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>
#include <vector>

#include "render/units.hpp"

namespace kstat::views {

std::string registers_text(const KernelRow& row) { return render::grouped(row.resources().registers); }

std::string stack_text(const KernelRow& row) {
  return render::grouped(row.resources().stack_bytes) + (row.resources().spills == true ? " spills" : "");
}

std::string occupancy_text(const KernelRow& row) {
  const std::optional<double> percent = row.resources().occupancy();
  return percent ? fmt::format("{}%", std::lround(*percent)) : "";
}

std::string resources_sentence(const KernelRow& row) {
  if (row.code == nullptr) return {};
  const DeviceCode& code = *row.code;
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
  if (!code.registers || !code.stack_bytes)
    text += " The other figures depend on calls that cannot be resolved in this file.";
  return text;
}

}  // namespace kstat::views
