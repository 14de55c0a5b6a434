#include "read/dwarf/parameters.hpp"

#include "read/dwarf/debug_file.hpp"
#include "read/dwarf/members.hpp"

namespace kstat::dwarf {
namespace {

class ParameterReader {
 public:
  ParameterReader(const DebugFile& file, const std::vector<KernelFunction>& kernels,
                  std::vector<std::optional<Layout>>& layouts)
      : kernels_(kernels), layouts_(layouts), units_(file.debug_info(), {}), definitions_(units_, scopes_) {
    for (std::size_t i = 0; i < kernels.size(); ++i) {
      if (kernels[i].place) wanted_.emplace(file.address_of(*kernels[i].place), i);
    }
  }

  void read() {
    for (std::optional<Die> unit; !wanted_.empty() && (unit = units_.next());) search(*unit, 0);
  }

 private:
  void search(const Die& scope, int depth) {
    for (const Die entry : scope) {
      if (entry.tag() == DW_TAG_namespace && depth < deepest) search(entry, depth + 1);
      if (entry.tag() != DW_TAG_subprogram) continue;
      for (const std::uint64_t address : entry.code_starts()) {
        const auto found = wanted_.find(address);
        if (found == wanted_.end()) continue;
        const Die function = entry.reference(DW_AT_abstract_origin).value_or(entry);
        layouts_[found->second] = members_.layout_of_parameters(function, kernels_[found->second].size);
        wanted_.erase(found);
      }
    }
  }

  const std::vector<KernelFunction>& kernels_;
  std::vector<std::optional<Layout>>& layouts_;
  std::map<std::uint64_t, std::size_t> wanted_;
  Units units_;
  Scopes scopes_;
  Definitions definitions_;
  Types types_{definitions_};
  TypeNames names_{scopes_};
  Members members_{types_, names_, scopes_};
};

}  // namespace

std::vector<std::optional<Layout>> read_parameters(const std::filesystem::path& binary,
                                                   const std::vector<KernelFunction>& kernels) {
  std::vector<std::optional<Layout>> layouts(kernels.size());
  if (binary.empty() || kernels.empty()) return layouts;
  try {
    const DebugFile file(binary);
    const std::optional<DebugFile> separate = file.separate_file({});
    const DebugFile& described = separate ? *separate : file;
    if (described.has_debug_info()) ParameterReader(described, kernels, layouts).read();
  } catch (const Error&) {
    return layouts;  // What was read before the damage holds.
  }
  return layouts;
}

}  // namespace kstat::dwarf
