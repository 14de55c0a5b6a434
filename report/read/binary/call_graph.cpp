#include "read/binary/call_graph.hpp"

#include <algorithm>
#include <utility>

#include "classify/demangle.hpp"
#include "classify/type_text.hpp"
#include "support/npos.hpp"

namespace kstat::binary {
namespace {

// An OpenMP region is run by a function that is given its address.
bool is_parallel_region(const Symbol& symbol) {
  return symbol.is_local && symbol.name.find("omp_", symbol.name.find('.')) != npos;
}

Id key_of(const Symbol* symbol) { return reinterpret_cast<std::uintptr_t>(symbol); }

}  // namespace

CallGraph::CallGraph(const ElfFile& elf) : code_(elf, [](std::string_view /*name*/) { return true; }) {
  const std::vector<HostFunction>& functions = code_.functions();
  const bool has_regions = std::any_of(functions.begin(), functions.end(),
                                       [](const HostFunction& one) { return is_parallel_region(*one.symbol); });
  constexpr std::size_t bytes_per_call = 32;  // Fewer than is usual. Room that is not used takes no memory.
  std::size_t bytes = 0;
  for (const Section& section : elf.sections) bytes += section.is_code ? section.bytes.size() : 0;
  calls_.reserve(bytes / bytes_per_call);
  earlier_call_.reserve(calls_.capacity());
  const HostFunction* previous = nullptr;
  for (const HostFunction& function : functions) {
    if (previous != nullptr && function.start < previous->start + previous->bytes.size()) continue;
    previous = &function;
    for (const auto& [operand, symbol] : code_.calls_in(function, has_regions ? is_parallel_region : nullptr)) {
      earlier_call_.push_back(std::exchange(last_call_.try_emplace(key_of(symbol), npos).first->second, calls_.size()));
      calls_.push_back({&function, operand, symbol});
    }
  }
}

bool CallGraph::is_real(const Call& call) {
  return decoder_.ends_with_reference(call.caller->bytes.substr(0, call.operand + 4 - call.caller->start));
}

std::vector<Call> CallGraph::calls_to(const HostFunction& function) const {
  CodeAddress start = function.start;
  const std::string_view name = function.symbol->name;
  if (const std::size_t cold = name.find(".cold"); cold != npos) {
    for (const HostFunction& whole : code_.functions()) {
      const Symbol& symbol = *whole.symbol;
      if (symbol.name == name.substr(0, cold) &&
          (!symbol.is_local || symbol.source_file == function.symbol->source_file))
        start = whole.start;
    }
  }
  std::vector<Call> found;
  const Id key = key_of(code_.symbol_at(start));
  for (std::size_t at = last_call_.contains(key) ? last_call_.at(key) : npos; at != npos; at = earlier_call_[at])
    found.push_back(calls_[at]);
  return found;
}

std::vector<Call> CallGraph::calls_in(const HostFunction& function) const {
  const auto before = [&](CodeAddress end) {
    return std::partition_point(calls_.begin(), calls_.end(),
                                [&](const Call& call) { return call.caller->start < end; });
  };
  return {before(function.start), before(function.start + 1)};
}

std::string function_name(std::string_view symbol) {
  const std::string mangled(symbol.substr(0, symbol.find('.', 1)));
  const std::string whole = starts_with(mangled, "_Z") ? demangled(mangled).value_or(mangled) : mangled;
  std::size_t start = 0;
  std::size_t end = whole.size();
  for (std::size_t at = 0; at < whole.size(); ++at) {
    const std::string_view seen = std::string_view(whole).substr(start, at - start);
    if (ends_with(seen, "operator")) {
      end = whole.find('(', at + 1);
      if (whole.find(")::", end) == npos || whole[at] != '(') break;
      ++at;
    } else if (whole[at] == ' ' && end == whole.size()) {
      start = at + 1;  // A template's result comes first.
    } else if (is_opening_bracket(whole[at])) {
      const std::size_t close = closing_bracket(whole, at);
      if (close == npos) break;
      if (whole[at] == '(' && !seen.empty() && !ends_with(seen, "::")) end = at;
      at = close;
    }
  }
  return whole.substr(start, end - start);
}

}  // namespace kstat::binary
