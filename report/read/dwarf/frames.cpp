#include "read/dwarf/frames.hpp"

#include <algorithm>
#include <utility>

#include "classify/type_text.hpp"
#include "support/word_list.hpp"

namespace kstat::dwarf {
namespace {

// The linker leaves the code that it discarded at address zero.
template <class Stretches>
void add_stretches(const Die& entry, Stretches& stretches) {
  for (const auto& [start, end] : entry.code_ranges()) {
    if (start != 0) stretches.emplace(start, std::pair(end, entry));
  }
}

// Several units may describe one copy of an inline function.
template <class Stretches>
std::vector<Die> entries_at(const Stretches& stretches, std::uint64_t address) {
  std::vector<Die> found;
  const auto after = stretches.upper_bound(address);
  if (after == stretches.begin()) return found;
  for (auto one = stretches.lower_bound(std::prev(after)->first); one != after; ++one) {
    if (address < one->second.first) found.push_back(one->second.second);
  }
  return found;
}

// GCC describes a lambda's code inside its class, and so inside its function.
template <class Visit>
void for_each_function(const Die& scope, int depth, bool with_nested, const Visit& visit) {
  for (const Die entry : scope) {
    const int tag = entry.tag();
    if (tag == DW_TAG_subprogram) visit(entry);
    const bool may_nest = tag == DW_TAG_subprogram || tag == DW_TAG_lexical_block || entry.is_class();
    if (depth < deepest && (tag == DW_TAG_namespace || (with_nested && may_nest)))
      for_each_function(entry, depth + 1, with_nested, visit);
  }
}

std::optional<Die> inlined_at(const Die& scope, std::uint64_t address, int depth) {
  for (const Die entry : scope) {
    const int tag = entry.tag();
    if (tag == DW_TAG_inlined_subroutine && entry.holds_code_at(address)) return entry;
    if (tag != DW_TAG_lexical_block || depth == deepest) continue;
    if (std::optional<Die> inner = inlined_at(entry, address, depth + 1)) return inner;
  }
  return std::nullopt;
}

// The entry that says what the source does, where `function` may be a clone or an inlined instance.
Die as_defined(Die function) {
  for (int depth = 0; depth < deepest && function.has(DW_AT_abstract_origin); ++depth)
    function = function.reference(DW_AT_abstract_origin).value_or(function);
  return function;
}

}  // namespace

bool is_library_function(std::string_view name) {
  return starts_with(name, "__") || is_listed_in(name.substr(0, name.find("::")), "Kokkos std desul kstat");
}

Frames::Frames(const std::filesystem::path& binary) {
  try {
    separate_ = file_.emplace(binary).separate_file({});
    if (!described().has_debug_info()) return;
    Units units(described().debug_info(), std::nullopt);
    while (const std::optional<Die> unit = units.next()) add_stretches(*unit, units_);
    if (!units_.empty()) info_.emplace(described(), std::nullopt);
  } catch (const Error&) {
    return;
  }
}

std::optional<Die> Frames::function_at(const Die& unit, std::uint64_t address) {
  const auto [entry, is_new] = functions_.try_emplace(unit.key());
  UnitFunctions& known = entry->second;
  const auto add = [&](const Die& function) { add_stretches(function, known.stretches); };
  if (is_new) for_each_function(unit, 0, false, add);
  if (entries_at(known.stretches, address).empty() && !std::exchange(known.has_nested, true))
    for_each_function(unit, 0, true, add);
  const std::vector<Die> found = entries_at(known.stretches, address);
  return found.empty() ? std::nullopt : std::optional(found.front());
}

std::vector<Die> Frames::chain_at(std::uint64_t address) {
  std::vector<Die> chain;
  for (const Die& unit : entries_at(units_, address)) {
    for (auto next = function_at(unit, address); next; next = inlined_at(*next, address, 0)) chain.push_back(*next);
    if (!chain.empty()) break;
  }
  std::reverse(chain.begin(), chain.end());
  return chain;
}

// Where two functions come to the same code, GCC gives the second its lines, but no addresses.
std::vector<Die> Frames::folded_function(std::uint64_t address, std::string_view symbol) {
  std::vector<Die> found;
  for (const Die& unit : entries_at(units_, address)) {
    for_each_function(unit, 0, false, [&](const Die& function) {
      if (!function.has(DW_AT_declaration) && function.linkage_name() == symbol) found = {function};
    });
  }
  return found;
}

const std::string& Frames::name_of(const Die& function) { return info_->names.of(as_defined(function)); }

std::vector<std::string> Frames::names_at(std::uint64_t place) {
  std::vector<std::string> names;
  if (!info_) return names;
  try {
    for (const Die& function : chain_at(described().address_of(place))) names.push_back(name_of(function));
    return names;
  } catch (const Error&) {
    return {};
  }
}

std::vector<Frame> Frames::at(std::uint64_t place, std::string_view symbol) {
  std::vector<Frame> frames;
  if (!info_) return frames;
  try {
    const std::uint64_t address = described().address_of(place);
    std::vector<Die> chain = chain_at(address);
    if (chain.empty()) chain = folded_function(address, symbol);
    for (std::size_t i = 0; i < chain.size(); ++i) {
      Frame& frame = frames.emplace_back(Frame{name_of(chain[i])});
      frame.source = i == 0 ? chain[i].unit().line_at(address) : chain[i - 1].call_line();
      if (is_library_function(frame.name)) continue;
      const Die function = as_defined(chain[i]);
      const std::vector<Die> path = info_->scopes.path_to(function);
      const std::optional<Die> owner = path.size() > 1 ? std::optional(path[path.size() - 2]) : std::nullopt;
      frame.is_lambda = (owner && is_lambda(*owner)) || function.name().find(".omp_") != std::string_view::npos ||
                        function.name().find("._omp_") != std::string_view::npos;
      const std::optional<std::uint64_t> start =
          owner && is_lambda(*owner) ? owner->number(DW_AT_decl_line) : headings_of(function).front().line;
      frame.asks_for_side =
          start && asks_for_side(info_->sources.tokens_of(frame.source.file), *start, frame.source.line.value_or(0));
      // A class inside a function is marked as its function is, or not at all.
      const bool is_local =
          std::any_of(path.begin(), path.end() - 1, [](const Die& scope) { return scope.tag() == DW_TAG_subprogram; });
      frame.marking = frame.is_lambda || is_local
                          ? Marking::marked
                          : marking_of(function, owner && owner->is_class() ? owner : std::nullopt, info_->sources);
    }
    return frames;
  } catch (const Error&) {
    return {};
  }
}

}  // namespace kstat::dwarf
