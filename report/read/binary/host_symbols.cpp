#include "read/binary/host_symbols.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "classify/demangle.hpp"
#include "classify/names.hpp"
#include "classify/type_text.hpp"
#include "model/names/authorship.hpp"
#include "profile/ids.hpp"
#include "read/binary/launch_name.hpp"
#include "read/elf/bytes.hpp"
#include "support/npos.hpp"

namespace kstat::binary {
namespace {

// nvcc hands the host compiler `tmpxft_PID_N-N_NAME.cudafe1.cpp`.
std::string source_name(std::string_view file) {
  file = without_folder(file);
  const std::size_t suffix = file.find(".cudafe1.");
  if (suffix == npos) return std::string(file);
  file = file.substr(0, std::min(suffix, file.find(".compute_")));
  if (starts_with(file, "tmpxft_")) file.remove_prefix(file.find('_', file.find('-')) + 1);
  return std::string(file) + ".cpp";
}

// Those of the first template in a demangled name. A clone's suffix, such as `.isra.0`, is no part of the name.
std::vector<std::string> template_arguments(std::string_view symbol, std::string_view name) {
  const std::string text = demangled(std::string(symbol.substr(0, symbol.find('.')))).value_or("");
  const std::size_t at = text.find(std::string(name) + '<');
  const std::size_t close = at != npos ? closing_bracket(text, at + name.size()) : npos;
  if (close == npos) return {};
  const std::size_t open = at + name.size();
  const auto parts = split_outside_brackets(std::string_view(text).substr(open + 1, close - open - 1), ',');
  return {parts.begin(), parts.end()};
}

// A template that only a dispatch instantiates, with the places of the functor and the policy among its arguments.
struct DispatchTemplate {
  std::string_view mangled;
  std::string_view name;
  std::size_t functor;
  std::optional<std::size_t> policy;
};

constexpr std::array<DispatchTemplate, 9> dispatch_templates{{
    {"_ZN6Kokkos12parallel_forI", "parallel_for", 1, 0},
    {"_ZN6Kokkos13parallel_scanI", "parallel_scan", 1, 0},
    {"_ZN6Kokkos4Impl21ParallelReduceAdaptorI", "ParallelReduceAdaptor", 1, 0},
    {"_ZN6Kokkos5Tools4Impl18begin_parallel_forI", "begin_parallel_for", 1, 0},
    {"_ZN6Kokkos4Impl11ParallelForI", "ParallelFor", 0, 1},
    {"_ZNK6Kokkos4Impl11ParallelForI", "ParallelFor", 0, 1},
    {"_ZNK6Kokkos4Impl14ParallelReduceI", "ParallelReduce", 0, 1},
    {"_ZNK6Kokkos4Impl12ParallelScanI", "ParallelScan", 0, 1},
    {"_ZN6Kokkos12parallel_forI", "parallel_for", 0, std::nullopt},  // Over a number of iterations.
}};

// Empty for a loop inside a team, and for a graph's node.
std::string dispatched_functor(const Symbol& symbol, const DispatchTemplate& known) {
  const std::vector<std::string> arguments = template_arguments(symbol.name, known.name);
  if (!known.policy) return arguments.size() == 1 ? arguments[0] : "";
  if (arguments.size() < 2) return {};
  const std::string& policy = arguments[*known.policy];
  const bool is_dispatch = starts_with(policy, "Kokkos::") && ends_with(policy.substr(0, policy.find('<')), "Policy") &&
                           policy.find("IsGraphKernelTag") == npos;
  return is_dispatch ? std::string(without_wrappers(arguments[known.functor])) : "";
}

Id functor_id(std::string_view type) {
  if (ends_with(type, " const")) type.remove_suffix(sizeof(" const") - 1);
  return Hasher().add(type).id();
}

}  // namespace

Linkage linkage_of_record(const Symbol& symbol) {
  Linkage linkage;
  const std::vector<std::string> arguments = template_arguments(symbol.name, "kstat::detail::Site");
  if (arguments.size() < 2) return linkage;
  linkage.functor_type = arguments[0];
  const std::vector<std::string_view> dispatch = split_template(arguments[1]).value_or(TemplateText{}).arguments;
  if (dispatch.size() > 2) linkage.work_tag = work_tag_of(dispatch[2]);
  linkage.source_file = source_name(symbol.source_file);
  return linkage;
}

std::string compiled_file_name(std::string_view file) {
  std::string name = source_name(file);
  if (file.find(".cudafe1.") != npos) name.replace(name.rfind('.'), npos, ".*");
  return name;
}

std::vector<SourceFile> source_files_of(const ElfFile& elf) {
  const Section* const names = elf.section(".strtab");
  if (names == nullptr ||
      (search(names->bytes, "6Kokkos") == npos && search(names->bytes, "kstat_hooked_file") == npos))
    return {};
  std::vector<SourceFile> files;
  for (const Symbol& symbol : elf.symbols) {
    if (symbol.is_file) {
      files.push_back({source_name(symbol.name), false});
    } else if (!symbol.source_file.empty() && symbol.name.find("kstat_hooked_file") != npos) {
      files.back().is_hooked = true;
    }
  }
  const auto is_other = [](const SourceFile& file) {
    constexpr std::array endings{".cpp", ".cc", ".cxx", ".C", ".c++", ".cu", ".hip"};
    return !file.is_hooked &&
           std::none_of(endings.begin(), endings.end(), [&](const char* end) { return ends_with(file.name, end); });
  };
  files.erase(std::remove_if(files.begin(), files.end(), is_other), files.end());
  return files;
}

bool has_graph_nodes(const ElfFile& elf) {
  const Section* const names = elf.section(elf.is_stripped ? ".dynstr" : ".strtab");
  return names != nullptr && search(names->bytes, "16IsGraphKernelTag") != npos;
}

std::vector<Id> unhooked_functors(const ElfFile& elf, const Contents& contents) {
  std::set<Id> seen;
  for (const FoundKernel& found : contents.kernels) {
    const Site& site = found.site;
    // A GPU build's launch symbols say more, and a record without a symbol could be any functor's.
    if (site.source == Source::symbol || site.linkage.functor_type.empty()) return {};
    seen.insert(functor_id(site.linkage.functor_type));
  }
  std::vector<Id> unhooked;
  for (const Symbol& symbol : elf.symbols) {
    for (const DispatchTemplate& known : dispatch_templates) {
      if (!starts_with(symbol.name, known.mangled)) continue;
      const std::string type = dispatched_functor(symbol, known);
      // A plain function's record is of a pointer to it.
      if (type.empty() || ends_with(type, ")") || starts_with(type, "Kokkos::") ||
          !seen.insert(functor_id(type)).second)
        continue;
      if (author_of(parse_type(type)) == Author::application) unhooked.push_back(functor_id(type));
    }
  }
  return unhooked;
}

}  // namespace kstat::binary
