#include "read/binary/host_accesses.hpp"

#include <algorithm>
#include <deque>

#include "classify/lambdas.hpp"
#include "classify/names.hpp"
#include "classify/type_text.hpp"
#include "model/names/authorship.hpp"
#include "support/npos.hpp"

namespace kstat::binary {
namespace {

using dwarf::Frame;
using dwarf::is_library_function;
using dwarf::Marking;

// Those of the first template in `name`, if its own name holds `part`.
std::vector<std::string_view> arguments_of(std::string_view name, std::string_view part) {
  const std::size_t open = name.find('<', name.find(part));
  const std::size_t close = open != npos ? closing_bracket(name, open) : npos;
  if (close == npos) return {};
  return split_outside_brackets(name.substr(open + 1, close - open - 1), ',');
}

// The memory space, if `name` is a member of the class that checks an access to it, for the case that this fails.
std::string refused_space(std::string_view name) {
  if (!starts_with(name, "Kokkos::")) return {};
  for (const std::string_view check : {"MemoryAccessViolation<", "verify_space<"}) {
    const std::vector<std::string_view> arguments = arguments_of(name, check);
    if (arguments.size() < 2 || arguments.back() != "false") continue;
    std::string_view space = arguments[check == "verify_space<" ? arguments.size() - 2 : 0];
    space = space.substr(0, space.find('<'));
    return std::string(space.substr(space.rfind(':') + 1));
  }
  return {};
}

bool is_abort(std::string_view symbol) {
  return symbol == "_ZN6Kokkos4Impl10host_abortEPKc" || symbol == "_ZN6Kokkos5abortEPKc";
}

// A lambda goes by the function that it is written in.
std::string shown_name(std::string_view name) {
  const TypeName type = parse_type(name);
  TypeName function;
  for (const TypeName::Component& component : type.components) {
    if (component.is_lambda || component.name == "<lambda>") break;
    function.components.push_back(component);
  }
  return short_type(function.components.size() == type.components.size() ? std::string(name) : whole_name(function));
}

class AccessFollower {
 public:
  AccessFollower(CallGraph& graph, dwarf::Frames& frames, const std::vector<FoundKernel>& kernels)
      : graph_(graph), frames_(frames), kernels_(kernels) {}

  std::set<HostAccess> follow_all() && {
    for (const Call& call : graph_.calls()) {
      if (!is_abort(call.callee->name)) continue;
      if (std::string space = space_refused_at(call); !space.empty()) waiting_.push_back({call, std::move(space)});
    }
    for (; !waiting_.empty(); waiting_.pop_front()) follow(waiting_.front());
    return std::move(found_);
  }

 private:
  // A call on the way from an access to its callers.
  struct Trail {
    Call call;
    std::string space;
    std::vector<Frame> users = {};  // The application's functions below that call, the innermost first.
    std::optional<Id> site = std::nullopt;
  };

  std::string space_refused_at(const Call& call) {
    const std::string_view symbol = call.caller->symbol->name;
    if (is_failed_view_check(symbol)) return refused_space(function_name(symbol));
    for (const std::string& name : frames_.names_at(call.operand)) {
      if (std::string space = refused_space(name); !space.empty()) return space;
    }
    return {};
  }

  // The symbol's name is the fuller one for a library's function, and there is no other without debug info.
  std::vector<Frame> frames_at(const Call& call) {
    std::vector<Frame> frames = frames_.at(call.operand, call.caller->symbol->name);
    std::string name = function_name(call.caller->symbol->name);
    if (frames.empty()) {
      const bool is_called = name.find("operator()") != npos || mentions_lambda(name);
      return {{std::move(name), {}, is_called ? Marking::marked : Marking::unknown}};
    }
    if (is_library_function(name) || frames.back().name.find("omp_") != npos) frames.back().name = std::move(name);
    return frames;
  }

  void follow(Trail trail) {
    if (!graph_.is_real(trail.call)) return;
    for (Frame& frame : frames_at(trail.call)) {
      if (is_library_function(frame.name)) {
        if (ends_in_dispatch(frame.name, trail)) return;
        continue;
      }
      trail.users.push_back(std::move(frame));
      if (trail.users.back().marking == Marking::plain || trail.users.back().name == "main")
        return add(trail, OnHost::surely);
    }
    const HostFunction& function = *trail.call.caller;
    if (!followed_.emplace(function.start, trail.users.empty()).second) return;
    const std::vector<Call> calls = graph_.calls_to(function);
    for (const Call& call : calls) waiting_.push_back({call, trail.space, trail.users});
    // Nothing says whether the outermost function is device code. One that is not inline seldom is.
    if (calls.empty() && !trail.users.empty() && trail.users.back().marking == Marking::unknown)
      add(trail, function.symbol->is_weak || function.symbol->is_local ? OnHost::perhaps : OnHost::likely);
  }

  // A GPU's dispatch never runs the host's copy of a functor, and Kokkos picks the space of its own kernels at run
  // time.
  bool ends_in_dispatch(std::string_view name, Trail& trail) {
    std::string_view functor;
    if (starts_with(name, "Kokkos::Impl::Parallel")) {
      const std::vector<std::string_view> arguments = arguments_of(name, "Parallel");
      if (arguments.size() < 3 || name.substr(0, name.find('<')).find("Adaptor") != npos) return false;
      if (ends_with(arguments.back(), "Cuda") || ends_with(arguments.back(), "HIP")) return true;
      functor = without_wrappers(arguments.front());
    } else if (!(functor = wrapper_that_calls(name)).empty()) {
      const auto runs_on_host = [&](const FoundKernel& kernel) {
        return !is_on_gpu(kernel.site) && kernel.site.linkage.functor_type.find(functor) != npos;
      };
      const auto kernel = std::find_if(kernels_.begin(), kernels_.end(), runs_on_host);
      if (kernel == kernels_.end()) {
        trail.users.clear();  // Its only callers are those of other lambdas, which GCC found to have the same code.
        return false;
      }
      trail.site = kernel->site_id;
    } else {
      return false;
    }
    if (trail.users.empty() && author_of(parse_type(functor)) == Author::application)
      trail.users.push_back({std::string(functor)});
    if (!trail.users.empty()) add(trail, OnHost::surely);
    return true;
  }

  // The line is the outermost function's, or that of a lambda inside it.
  void add(const Trail& trail, OnHost runs) {
    const auto outermost = trail.users.rbegin();
    auto shown = outermost;
    while (shown + 1 != trail.users.rend() && shown[1].is_lambda) ++shown;
    const std::string helper = shown + 1 != trail.users.rend() ? shown_name(shown[1].name) : "";
    const auto asks_for_side = [](const Frame& frame) { return frame.asks_for_side; };
    if (std::any_of(trail.users.begin(), trail.users.end(), asks_for_side)) runs = std::min(runs, OnHost::likely);
    found_.insert({shown_name(shown->name), shown->source, helper, trail.space, runs, trail.site});
  }

  CallGraph& graph_;
  dwarf::Frames& frames_;
  const std::vector<FoundKernel>& kernels_;
  std::deque<Trail> waiting_;
  std::set<std::pair<CodeAddress, bool>> followed_;
  std::set<HostAccess> found_;
};

}  // namespace

bool is_failed_view_check(std::string_view symbol) {
  return starts_with(symbol, "_ZN6Kokkos4Impl") && symbol.substr(0, 80).find("MemoryAccessViolationI") != npos &&
         !refused_space(function_name(symbol)).empty();
}

std::set<HostAccess> host_accesses(CallGraph& graph, dwarf::Frames& frames, const std::vector<FoundKernel>& kernels) {
  return AccessFollower(graph, frames, kernels).follow_all();
}

}  // namespace kstat::binary
