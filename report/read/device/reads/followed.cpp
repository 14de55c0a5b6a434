#include "read/device/reads/followed.hpp"

#include <algorithm>
#include <map>
#include <unordered_map>

namespace kstat::device {
namespace {

// Follows plain copies back to the relation that calculates the value. Null if there is none, or several.
const Relation* source_of(Value value, const Flow& flow, const RelationIndex& definitions) {
  constexpr int most_moves = 64;
  for (int moves = 0; moves < most_moves && definitions[value].size() == 1; ++moves) {
    const Relation& relation = flow.relations()[*definitions[value].begin()];
    if (relation.operation != FlowOp::sum || relation.b != zero || relation.number != 0) return &relation;
    value = relation.a;
  }
  return nullptr;
}

// In `q + (p - start)`, the address is q alone. What `p[-k]` subtracts has been scaled, and so is no loaded word.
bool is_distance(const Relation& sum, const Flow& flow, const RelationIndex& definitions) {
  const auto is_negated_word = [&](Value value) {
    if (definitions[value].size() != 1) return false;
    const Relation& relation = flow.relations()[*definitions[value].begin()];
    if (relation.operation != FlowOp::product || relation.b != zero || relation.number != -1) return false;
    const Relation* const source = source_of(relation.a, flow, definitions);
    return source != nullptr && source->operation == FlowOp::load;
  };
  return is_negated_word(sum.a) || is_negated_word(sum.b);
}

// For each value, whether it is a term of an address at which the code loads or stores.
std::vector<bool> addresses_in(const Flow& flow, const RelationIndex& definitions) {
  std::vector<bool> is_address(flow.values());
  std::vector<Value> pending;
  const auto mark = [&](Value value) {
    if (value <= anything || is_address[value]) return;
    is_address[value] = true;
    pending.push_back(value);
  };
  for (const Relation& relation : flow.relations()) {
    if (relation.operation == FlowOp::load || relation.operation == FlowOp::write) mark(relation.a);
  }
  while (!pending.empty()) {
    const Value value = pending.back();
    pending.pop_back();
    for (const std::uint32_t index : definitions[value]) {
      const Relation& relation = flow.relations()[index];
      if (relation.operation != FlowOp::sum || is_distance(relation, flow, definitions)) continue;
      mark(relation.a);
      mark(relation.b);
    }
  }
  return is_address;
}

// A function that is not inlined gets an argument's address only after the kernel has copied it to the stack.
class StackCopy {
 public:
  StackCopy(const std::vector<ClosureLoad>& loads, const Flow& flow, const RelationIndex& definitions)
      : flow_(flow), definitions_(definitions) {
    for (const ClosureLoad& load : loads) {
      if (!load.has_index) by_value_.emplace(load.value, &load);
    }
  }

  void add_followed(const std::vector<bool>& is_address, std::vector<ReadSpan>& spans) const {
    std::vector<const Relation*> stores;
    std::vector<const Relation*> loads;
    std::vector<Value> places;
    for (const Relation& relation : flow_.relations()) {
      if (relation.operation == FlowOp::store_on_stack) places.push_back(stores.emplace_back(&relation)->b);
      if (relation.operation == FlowOp::load && is_address[relation.to])
        places.push_back(loads.emplace_back(&relation)->a);
    }
    if (std::none_of(stores.begin(), stores.end(), [&](const Relation* store) { return origin(store->a) != nullptr; }))
      return;
    const Terms terms(flow_, places);
    // A slot that is filled twice may hold either value, so it counts as holding none.
    std::map<std::int64_t, const ClosureLoad*> slots;
    for (const Relation* store : stores) {
      for (const Term& place : places_of(terms, store->b, store->number)) {
        const auto [slot, is_new] = slots.emplace(place.offset, origin(store->a));
        if (!is_new || !place.is_number()) slot->second = nullptr;
      }
    }
    for (const Relation* load : loads) {
      for (const Term& place : places_of(terms, load->a, load->number)) {
        const auto slot = slots.find(place.offset);
        if (slot == slots.end() || slot->second == nullptr) continue;
        const Access access = place.is_number() ? Access::followed : Access::followed_index;
        spans.push_back({slot->second->offset, slot->second->size, access});
      }
    }
  }

 private:
  // The value's terms that are addresses on the stack: a number, perhaps with an index, and no loaded pointer.
  static std::vector<Term> places_of(const Terms& terms, Value value, std::int64_t added) {
    std::vector<Term> places;
    for (Term term : terms.of(value)) {
      const bool is_on_stack = term.base == Term::Base::none && (term.flags & (Term::unscaled | Term::linked)) == 0;
      if (is_on_stack && !__builtin_add_overflow(term.offset, added, &term.offset)) places.push_back(term);
    }
    return places;
  }

  // The load that a value is a plain copy of, if any.
  const ClosureLoad* origin(Value value) const {
    const Relation* const source = source_of(value, flow_, definitions_);
    const auto found = source != nullptr ? by_value_.find(source->to) : by_value_.end();
    return found != by_value_.end() ? found->second : nullptr;
  }

  const Flow& flow_;
  const RelationIndex& definitions_;
  std::unordered_map<Value, const ClosureLoad*> by_value_;
};

}  // namespace

std::vector<ReadSpan> followed_among(const std::vector<ClosureLoad>& loads, const Flow& flow,
                                     const RelationIndex& definitions) {
  const std::vector<bool> is_address = addresses_in(flow, definitions);
  std::vector<ReadSpan> spans;
  for (const ClosureLoad& load : loads) {
    if (is_address[load.value])
      spans.push_back({load.offset, load.size, load.has_index ? Access::followed_index : Access::followed});
  }
  const auto is_to_stack = [](const Relation& relation) { return relation.operation == FlowOp::store_on_stack; };
  if (std::any_of(flow.relations().begin(), flow.relations().end(), is_to_stack))
    StackCopy(loads, flow, definitions).add_followed(is_address, spans);
  return spans;
}

}  // namespace kstat::device
