#include "read/binary/host_calls.hpp"

#include <algorithm>
#include <deque>

#include "classify/lambdas.hpp"
#include "classify/names.hpp"
#include "classify/type_text.hpp"
#include "model/names/authorship.hpp"
#include "profile/site_flags.hpp"
#include "support/npos.hpp"

namespace kstat::binary {
namespace {

// Every View that allocates makes one of these records, and nothing else does.
bool allocates_view(std::string_view function) {
  return starts_with(function, "Kokkos::Impl::") &&
         (function.find(">::SharedAllocationRecord") != npos ||
          function.find(">::HostInaccessibleSharedAllocationRecord") != npos);
}

// The nearest to `start`, which is the host's copy of a kernel.
std::string host_call_from(const HostFunction& start, CallGraph& graph, dwarf::Frames& frames) {
  constexpr std::size_t most_functions = 2000;
  std::set<CodeAddress> seen{start.start};
  for (std::deque<HostFunction> waiting{start}; !waiting.empty() && seen.size() < most_functions; waiting.pop_front()) {
    for (const Call& call : graph.calls_in(waiting.front())) {
      const std::string name = function_name(call.callee->name);
      if (allocates_view(name) && graph.is_real(call)) return view_allocation;
      const HostFunction callee = graph.code().function_of(*call.callee);
      if (callee.bytes.empty() || seen.count(callee.start) != 0 || !graph.is_real(call)) continue;
      seen.insert(callee.start);
      waiting.push_back(callee);
      const std::vector<dwarf::Frame> own =
          dwarf::is_library_function(name) ? std::vector<dwarf::Frame>() : frames.at(callee.start, callee.symbol->name);
      if (!own.empty() && own.back().marking == dwarf::Marking::plain) return short_type(own.back().name);
    }
  }
  return {};
}

}  // namespace

// Code that was compiled for several architectures has one source, so the first with PTX stands for all.
void mark_signs_of_dropping(FoundKernel& kernel) {
  Site& site = kernel.site;
  const auto code = std::find_if(kernel.device_code.begin(), kernel.device_code.end(),
                                 [](const DeviceCode& one) { return one.reads.remains != Remains::unknown; });
  if (code == kernel.device_code.end() || !code->reads.are_known() || code->reads.remains == Remains::more) return;
  if (author_of(Kernel{}, &site) == Author::kokkos) return;
  const Reads& reads = code->reads;
  const bool is_emptied = reads.remains == Remains::little && site.has_trait(KSTAT_TRAIT_EMPTY) != true &&
                          !reads.touch_before(site.functor_size.value_or(ReadSpan::to_the_end));
  if (is_emptied) site.flags |= site_flag::reads_nothing;
  if (reads.remains == Remains::some_nan) site.flags |= site_flag::makes_nan;
  if (reads.remains == Remains::only_nan) site.flags |= site_flag::stores_only_nan;
}

// A loop helper's lambda calls the application's through a pointer, so each wrapper in a kernel's type is looked at.
void add_host_calls(CallGraph& graph, dwarf::Frames& frames, std::vector<FoundKernel>& kernels) {
  std::vector<Site*> sites;
  for (FoundKernel& kernel : kernels) {
    if (kernel.site.has_flag(site_flag::signs_of_dropping) && mentions_nvcc_wrapper(fullest_functor_type(kernel.site)))
      sites.push_back(&kernel.site);
  }
  for (const HostFunction& function : graph.code().functions()) {
    if (sites.empty() || function.symbol->name.find("7do_callE") == npos) continue;
    const std::string name = function_name(function.symbol->name);
    const std::string_view wrapper = wrapper_that_calls(name);
    for (Site* site : sites) {
      if (!wrapper.empty() && site->linkage.host_call.empty() && fullest_functor_type(*site).find(wrapper) != npos)
        site->linkage.host_call = host_call_from(function, graph, frames);
    }
  }
}

}  // namespace kstat::binary
