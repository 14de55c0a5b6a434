#include "read/load/live_registers.hpp"

#include <algorithm>

#include "classify/type_text.hpp"
#include "read/device/fat_binary.hpp"
#include "read/device/kernels.hpp"
#include "read/elf/bytes.hpp"
#include "read/elf/mapped_file.hpp"
#include "support/error.hpp"
#include "support/npos.hpp"

namespace kstat::load {
namespace {

// Of the kernel's copies, it takes one whose lines are those that the profile has. Returns whether there was one.
bool take_live_registers(std::string_view file, const std::string& symbol, DeviceCode& code) {
  bool is_found = false;
  const auto is_wanted = [&](std::string_view name) { return name == symbol; };
  const auto take = [&](const binary::Image& image) {
    if (binary::search(image.bytes, symbol) == npos) return;
    for (device::DeviceKernel& kernel :
         device::kernels_in(image.bytes, image.arch, {.wants_counts = is_wanted, .live_kernel = symbol})) {
      if (!is_wanted(kernel.name) || kernel.code.lines < code.lines || code.lines < kernel.code.lines) continue;
      code.lines = std::move(kernel.code.lines);
      is_found = true;
    }
  };
  const auto is_arch = [&](const binary::Image& image) { return !is_found && image.arch == code.arch; };
  const std::vector<binary::ArchiveMember> members =
      binary::is_archive(file) ? binary::read_archive(file) : std::vector<binary::ArchiveMember>{{"", file}};
  for (const binary::ArchiveMember& member : members) {
    if (!binary::is_elf(member.bytes) && !binary::is_container(member.bytes)) continue;
    for (const std::string_view container : binary::containers_of(binary::read_host_file(member.bytes)).all)
      binary::for_each_image(container, take, is_arch);
  }
  return is_found;
}

}  // namespace

std::string add_live_registers(Profile& profile, Id site, std::string_view arch) {
  if (!starts_with(arch, "sm_")) return "only NVIDIA's machine code has a tool that counts them";
  std::vector<DeviceCode>& all = profile.device_code.at(site);
  const auto code = std::find_if(all.begin(), all.end(), [&](const DeviceCode& one) { return one.arch == arch; });
  if (code == all.end() || code->lines.empty()) return "the code has no lines";
  const Site& facts = profile.sites.at(site);
  try {
    if (!take_live_registers(binary::MappedFile(facts.module.path).bytes(), facts.linkage.symbol, *code))
      return facts.module.path + " no longer has this code";
  } catch (const Error& error) {
    return facts.module.path + ": " + error.what();
  }
  const auto is_known = [](const LineCounts& line) { return line.live_registers.has_value(); };
  if (std::any_of(code->lines.begin(), code->lines.end(), is_known)) return {};
  return "they need the nvdisasm of the CUDA version that compiled it, in PATH";
}

}  // namespace kstat::load
