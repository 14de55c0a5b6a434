#include "read/binary/launch_name.hpp"

#include <kstat/record.h>

#include <algorithm>
#include <charconv>
#include <cstring>

#include "classify/demangle.hpp"
#include "classify/names.hpp"
#include "classify/type_name.hpp"
#include "classify/type_text.hpp"
#include "support/npos.hpp"

namespace kstat::binary {
namespace {

using Arguments = std::vector<std::string_view>;

struct LaunchFunction {
  std::string_view mangled;
  Backend backend;
  Mechanism mechanism;
};

constexpr std::array<LaunchFunction, 6> functions{{
    {"33cuda_parallel_launch_local_memoryI", Backend::cuda, Mechanism::argument},
    {"36cuda_parallel_launch_constant_memoryI", Backend::cuda, Mechanism::constant},
    {"34cuda_parallel_launch_global_memoryI", Backend::cuda, Mechanism::global},
    {"32hip_parallel_launch_local_memoryI", Backend::hip, Mechanism::argument},
    {"35hip_parallel_launch_constant_memoryI", Backend::hip, Mechanism::constant},
    {"33hip_parallel_launch_global_memoryI", Backend::hip, Mechanism::global},
}};

// HIP was experimental before Kokkos 4.
constexpr std::array<std::string_view, 2> scopes{"_ZN6Kokkos4Impl", "_ZN6Kokkos12Experimental4Impl"};

const LaunchFunction* function_at(std::string_view text) {
  const auto begins = [&](const LaunchFunction& function) { return starts_with(text, function.mangled); };
  const auto* const found = std::find_if(functions.begin(), functions.end(), begins);
  return found != functions.end() ? found : nullptr;
}

std::uint32_t number_in(const Arguments& arguments, std::size_t index) {
  std::uint32_t number = 0;
  if (index < arguments.size()) std::from_chars(arguments[index].begin(), arguments[index].end(), number);
  return number;
}

std::optional<std::uint32_t> size_of_integer(std::string_view type) {
  take_prefix(type, "unsigned ");
  if (type == "long" || type == "long long") return 8;
  if (type == "int") return 4;
  return type == "short" ? std::optional(2U) : std::nullopt;
}

// The bits of Kokkos::Experimental::WorkItemProperty.
Hint hint_of(std::uint32_t property) {
  if ((property & 16U) != 0) return Hint::force_global;
  if ((property & 1U) != 0) return Hint::light;
  return (property & 2U) != 0 ? Hint::heavy : Hint::none;
}

bool is_neutral_trait(std::string_view name) {
  constexpr std::array<std::string_view, 14> names{
      "Cuda",    "HIP", "SYCL",     "OpenMPTarget",    "OpenACC",           "Serial",           "OpenMP",
      "Threads", "HPX", "Schedule", "StaticBatchSize", "MaximizeOccupancy", "DesiredOccupancy", "Device"};
  return starts_with(name, "Kokkos::") && std::count(names.begin(), names.end(), name.substr(name.rfind(':') + 1)) != 0;
}

// As in Kokkos, whatever is no other trait is the work tag.
void read_trait(std::string_view trait, Site& site) {
  const auto [name, arguments] = split_template(trait).value_or(TemplateText{trait, {}});
  if (name == "Kokkos::LaunchBounds") {
    if (number_in(arguments, 0) == 0 && number_in(arguments, 1) == 0) return;
    site.max_threads = number_in(arguments, 0);
    site.min_blocks = number_in(arguments, 1);
  } else if (name == "Kokkos::Rank") {
    site.rank = number_in(arguments, 0);
  } else if (name == "Kokkos::Impl::IsGraphKernelTag") {
    site.linkage.route = Route::graph;
  } else if (ends_with(name, "::ImplWorkItemProperty")) {
    site.hint = hint_of(number_in(arguments, 0));
  } else if (name == "Kokkos::IndexType" && !arguments.empty()) {
    site.index_size = size_of_integer(arguments.front());
  } else if (size_of_integer(trait)) {
    site.index_size = size_of_integer(trait);
  } else if (name != "void" && !is_neutral_trait(name)) {
    site.work_tag = trait;
  }
}

void read_policy(const TemplateText& policy, Site& site) {
  site.policy = Policy::other;
  if (policy.name == "Kokkos::RangePolicy") site.policy = Policy::range;
  if (policy.name == "Kokkos::MDRangePolicy") site.policy = Policy::mdrange;
  if (policy.name == "Kokkos::TeamPolicy") site.policy = Policy::team;
  if (site.policy == Policy::other && policy.name != "Kokkos::WorkGraphPolicy") return;
  site.hint = Hint::none;
  for (const std::string_view trait : policy.arguments) {
    if (!trait.empty()) read_trait(trait, site);
  }
}

// HIP's scans share a base: <FUNCTOR, TRAITS…>, and from Kokkos 4 <FUNCTOR, RESULT, TRAITS…>.
void read_hip_scan(const Arguments& arguments, bool has_result, Site& site) {
  const auto traits =
      arguments.begin() + std::min<std::ptrdiff_t>(has_result ? 2 : 1, arguments.end() - arguments.begin());
  read_policy({"Kokkos::RangePolicy", {traits, arguments.end()}}, site);
  if (has_result && arguments.size() > 1 && arguments[1] != "void") site.flags |= KSTAT_FLAG_SCAN_TOTAL;
}

// Kokkos makes the closures of these functors itself, and so passes by its own dispatch.
bool is_launched_directly(std::string_view functor) {
  constexpr std::array names{"Kokkos::Impl::ViewValueFunctor", "Kokkos::CountAndFill<",
                             "Kokkos::Impl::GetCrsTransposeCounts<", "Kokkos::Impl::CrsRowMapFromCounts<",
                             "Kokkos::Impl::FillCrsTransposeEntries<"};
  return std::any_of(names.begin(), names.end(), [&](const char* name) { return starts_with(functor, name); });
}

// Whether a `Z` that starts a local name is followed by a static function: `L` before its name, in any namespaces.
bool has_static_function(std::string_view name) {
  for (std::size_t at = 2; (at = name.find('Z', at)) != npos;) {
    std::size_t i = ++at;
    if (i < name.size() && name[i] == 'N') {
      for (++i; i < name.size() && name[i] != 'L';) {
        std::size_t length = 0;
        const char* const end = std::from_chars(name.data() + i, name.data() + name.size(), length).ptr;
        if (name[i] == 'S' && name.find('_', i) <= i + 3) length = name.find('_', i) + 1 - i;
        if (length == 0 || length > name.size()) break;
        i = static_cast<std::size_t>(end - name.data()) + length;
      }
    }
    if (i + 1 < name.size() && name[i] == 'L' && name[i + 1] >= '1' && name[i + 1] <= '9') return true;
  }
  return false;
}

// A class that is none of Kokkos's drivers is its own functor.
void read_driver(std::string_view text, bool is_experimental, Launch& launch) {
  Site& site = launch.site;
  site.functor_type = launch.dispatch = text;
  const auto [name, arguments] = split_template(text).value_or(TemplateText{});
  if (starts_with(name, "Kokkos::Impl::ParallelFor")) site.pattern = Pattern::for_each;
  if (starts_with(name, "Kokkos::Impl::ParallelReduce")) site.pattern = Pattern::reduce;
  if (starts_with(name, "Kokkos::Impl::ParallelScan")) site.pattern = Pattern::scan;
  site.linkage.route = Route::direct;
  if (site.pattern == Pattern::unknown) return;
  site.functor_type = without_wrappers(arguments.front());
  if (!is_launched_directly(site.functor_type)) site.linkage.route = Route::dispatch;
  if (ends_with(name, "HIPBase")) return read_hip_scan(arguments, !is_experimental, site);
  if (ends_with(name, "WithTotal")) site.flags |= KSTAT_FLAG_SCAN_TOTAL;
  // Its second argument is the choice that Kokkos makes at run time.
  const bool is_one_of_two = ends_with(name, "MDRange") && arguments.size() > 2;
  if (is_one_of_two) launch.dispatch = std::string(arguments[0]).append(arguments[2]);
  if (arguments.size() > 1)
    read_policy(split_template(arguments[is_one_of_two ? 2 : 1]).value_or(TemplateText{}), site);
}

}  // namespace

std::optional<std::string> launch_name(std::string_view symbol) {
  if (starts_with(symbol, "__nv_static_")) symbol.remove_prefix(std::min(symbol.find("_ZN6Kokkos"), symbol.size()));
  for (const char* suffix : {".intern.", ".static."}) {
    const std::size_t at = symbol.find(suffix);
    if (at != npos && symbol.find('.', at + std::strlen(suffix)) == npos) symbol = symbol.substr(0, at);
  }
  for (const std::string_view scope : scopes) {
    if (!starts_with(symbol, scope)) continue;
    const std::string_view rest = symbol.substr(scope.size() + (starts_with(symbol.substr(scope.size()), "L") ? 1 : 0));
    if (function_at(rest) != nullptr && rest.find('.') == npos) return std::string(scope).append(rest);
  }
  return std::nullopt;
}

Mechanism launch_mechanism(std::string_view name) {
  return function_at(name.substr(scopes.at(starts_with(name, scopes[1]) ? 1 : 0).size()))->mechanism;
}

bool is_file_local(std::string_view name) {
  return name.find("_GLOBAL__N_") != npos || name.find("_INTERNAL_") != npos || name.find("$_") != npos ||
         has_static_function(name);
}

std::string_view file_mark(std::string_view symbol) {
  if (const std::size_t dot = symbol.rfind('.'); dot != npos) return symbol.substr(dot + 1);
  // nvcc's namespaces go on with the file's hash and name. The last two digits of their length cover those.
  for (const std::string_view scope : {"_GLOBAL__N__", "_INTERNAL_"}) {
    const std::size_t at = symbol.find(scope);
    if (at == npos || at < 2) continue;
    const std::size_t length = std::max<std::size_t>(number_in({symbol.substr(at - 2, 2)}, 0), 2 * scope.size());
    return symbol.substr(at + scope.size(), length - scope.size());
  }
  return {};
}

std::string work_tag_of(std::string_view policy) {
  Site site;
  read_policy(split_template(policy).value_or(TemplateText{}), site);
  return site.work_tag;
}

Launch describe_launch(const std::string& name) {
  const bool is_experimental = starts_with(name, scopes[1]);
  const LaunchFunction& function =
      *function_at(std::string_view(name).substr(scopes.at(is_experimental ? 1 : 0).size()));
  Launch launch{{}, name};
  Site& site = launch.site;
  site.source = Source::symbol;
  site.functor_type = name;
  site.backend = function.backend;
  site.exec_space = function.backend == Backend::cuda ? "Cuda" : "HIP";
  site.mechanism = function.mechanism;

  // Its parameter only repeats the closure's type, and can nest one name more deeply than the demangler allows.
  const std::string text = without_file_scopes(demangled(name.substr(0, name.rfind("Ev")) + "Evv").value_or(""));
  std::string_view rest = std::string_view(text).substr(std::min(text.find('<'), text.size()));
  const std::optional<std::string_view> arguments = take_group(rest, '<');
  if (!arguments) return launch;
  read_driver(split_outside_brackets(*arguments, ',').front(), is_experimental, launch);
  // One call counts a Crs's entries and then fills them in, with one closure under two work tags.
  if (starts_with(site.functor_type, "Kokkos::CountAndFill<")) {
    launch.dispatch = site.functor_type;
    site.work_tag.clear();
  }
  // HIP compiles a scan both as its driver and as that driver's base.
  if (site.backend == Backend::hip && site.pattern == Pattern::scan) {
    launch.dispatch = site.functor_type + site.work_tag + std::string(word(site.hint));
    for (const auto number : {site.flags, site.index_size.value_or(0), site.max_threads.value_or(0)}) {
      launch.dispatch += ' ' + std::to_string(number);
    }
    launch.dispatch += word(site.linkage.route);
  }
  return launch;
}

}  // namespace kstat::binary
