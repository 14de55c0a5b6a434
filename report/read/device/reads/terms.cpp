#include "read/device/reads/terms.hpp"

#include <algorithm>
#include <bitset>
#include <numeric>

namespace kstat::device {
namespace {

using Base = Term::Base;

constexpr std::uint8_t from_closure = 1;
constexpr std::uint8_t from_holder = 2;
constexpr std::uint8_t from_symbol = 4;
constexpr std::uint8_t is_needed = 8;

constexpr int most_terms = 48;  // A value with more terms than this counts as unknown.
constexpr Term unknown{0, Base::none, Term::unscaled};
constexpr Term lost{0, Base::closure, Term::lost};

// These wrap around, since damaged code may overflow.
std::int64_t plus(std::int64_t a, std::int64_t b) {
  return static_cast<std::int64_t>(static_cast<std::uint64_t>(a) + static_cast<std::uint64_t>(b));
}
std::int64_t times(std::int64_t a, std::int64_t b) {
  return static_cast<std::int64_t>(static_cast<std::uint64_t>(a) * static_cast<std::uint64_t>(b));
}

Term sum(Term a, Term b) {
  const unsigned flags = a.flags | b.flags;
  if ((flags & Term::lost) != 0) return lost;
  const std::int64_t spread = (flags & ~unsigned{Term::linked}) == 0 ? plus(a.spread, b.spread) : 0;
  if (a.base != Base::none && b.base != Base::none) {
    // This is how an address becomes an offset in constant memory.
    const bool is_difference =
        std::min(a.base, b.base) == Base::closure && std::max(a.base, b.base) == Base::minus_closure;
    return is_difference ? Term{plus(a.offset, b.offset), Base::none, flags, spread} : lost;
  }
  return {plus(a.offset, b.offset), a.base != Base::none ? a.base : b.base, flags, spread};
}

// What was added to an index before it was scaled is part of that index, and says nothing of where the array lies.
Term product(Term a, Term b) {
  if (a.is_number()) std::swap(a, b);
  if (b.is_number() && b.offset == 1) return a;
  if (b.is_number() && b.offset == 0) return b;
  if (b == Term{-1} && a == Term{a.offset, Base::closure}) return {times(a.offset, -1), Base::minus_closure};
  if (a.base != Base::none || b.base != Base::none) return lost;
  const unsigned backward =
      ((a.flags | b.flags) & Term::backward) | (b.is_number() && b.offset < 0 ? Term::backward : 0);
  if (!b.is_number()) return {0, Base::none, Term::indexed | backward};
  if (a.flags == 0) {
    const std::int64_t spread = times(a.spread, b.offset);
    return {plus(times(a.offset, b.offset), std::min<std::int64_t>(spread, 0)), Base::none, 0,
            std::max(spread, times(spread, -1))};
  }
  const bool is_counted = (a.flags & (Term::indexed | Term::unscaled)) == 0;
  if (is_counted || b.offset == -1) return {times(a.offset, b.offset), Base::none, a.flags | backward};
  return {0, Base::none, Term::indexed | backward};
}

// A wide mask keeps an index inside its array, as a product with an unknown does.
Term masked(Term a, Term b) {
  if (a.base != Base::none || b.base != Base::none) return lost;
  const auto is_narrow = [](Term mask) {
    return mask.is_number() && mask.offset >= 0 &&
           std::bitset<64>(static_cast<std::uint64_t>(mask.offset)).count() <= few_bits;
  };
  if (!is_narrow(b)) std::swap(a, b);
  return is_narrow(b) ? Term{0, Base::none, 0, b.offset} : Term{0, Base::none, Term::indexed};
}

// A compiler writes a sum as `or` where no bits overlap. Where they may, the result lies between zero and the sum.
Term bit_or(Term a, Term b) {
  if (a.is_number() && b.is_number()) return {a.offset | b.offset};
  const Term both = sum(a, b);
  if (both.base != Base::none || both.spread == 0 || a.offset == 0 || b.offset == 0) return both;
  return a.offset > 0 && b.offset > 0 ? Term{0, Base::none, both.flags, plus(both.offset, both.spread)} : unknown;
}

Term result(const Relation& relation, Term a, Term b) {
  if (relation.operation == FlowOp::mask) return masked(a, b);
  if (relation.operation == FlowOp::other) return a.base != Base::none || b.base != Base::none ? lost : unknown;
  b = sum(b, {relation.number});
  if (relation.operation == FlowOp::product) return product(a, b);
  return relation.operation == FlowOp::bit_or ? bit_or(a, b) : sum(a, b);
}

bool is_arithmetic(const Relation& relation) { return relation.operation <= FlowOp::bit_or; }

}  // namespace

RelationIndex::RelationIndex(const Flow& flow, std::initializer_list<Value Relation::*> fields)
    : starts_(flow.values() + 2) {
  const auto for_each = [&](auto visit) {
    std::uint32_t index = 0;
    for (const Relation& relation : flow.relations()) {
      for (const auto field : fields) {
        if (relation.*field > anything) visit(relation.*field, index);
      }
      ++index;
    }
  };
  for_each([&](Value value, std::uint32_t /*relation*/) { ++starts_[value + 2]; });
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  relations_.resize(starts_.back());
  for_each([&](Value value, std::uint32_t relation) { relations_[starts_[value + 1]++] = relation; });
}

Terms::Terms(const Flow& flow, const std::vector<Value>& wanted)
    : relations_(flow.relations()),
      uses_(flow, {&Relation::a, &Relation::b}),
      definitions_(flow, {&Relation::to}),
      marks_(flow.values()),
      newest_(flow.values(), none) {
  spread_from(FlowOp::holder, from_holder);
  spread_from(FlowOp::closure, from_closure);
  spread_from(FlowOp::symbol, from_symbol);
  find_needed(wanted);
  add(zero, {}, none);
  add(anything, unknown, none);
  for (const Value value : needed_) start(value);
  for (std::uint32_t next = 0; next < facts_.size(); ++next) {
    for (const std::uint32_t use : uses_[facts_[next].value]) {
      if ((marks_[relations_[use].to] & is_needed) != 0) derive(relations_[use], next);
    }
  }
}

std::vector<Term> Terms::of(Value value) const {
  std::vector<Term> terms;
  for (std::uint32_t at = newest_[value]; at != none; at = facts_[at].older) terms.push_back(facts_[at].term);
  return terms;
}

void Terms::spread_from(FlowOp source, std::uint8_t mark) {
  std::size_t next = needed_.size();
  const auto reach = [&](Value value) {
    if (value <= anything || (marks_[value] & mark) != 0) return;
    marks_[value] |= mark | is_needed;
    needed_.push_back(value);
  };
  for (const Relation& relation : relations_) {
    const bool loads_address = relation.operation == FlowOp::load && (marks_[relation.a] & from_holder) != 0;
    if (relation.operation == source || (source == FlowOp::closure && loads_address)) reach(relation.to);
  }
  for (; next < needed_.size(); ++next) {
    for (const std::uint32_t use : uses_[needed_[next]]) {
      if (relations_[use].operation != FlowOp::load) reach(relations_[use].to);
    }
  }
}

// Marks the values that addresses are calculated from, since only those are worth solving.
void Terms::find_needed(const std::vector<Value>& wanted) {
  const auto need = [&](Value value) {
    if (value <= anything || (marks_[value] & is_needed) != 0) return;
    marks_[value] |= is_needed;
    needed_.push_back(value);
  };
  for (const Value value : wanted) need(value);
  for (const Relation& relation : relations_) {
    if (relation.operation >= FlowOp::expect) need(relation.a);
  }
  for (std::size_t next = 0; next < needed_.size(); ++next) {  // NOLINT(modernize-loop-convert): it grows.
    for (const std::uint32_t definition : definitions_[needed_[next]]) {
      if (!is_arithmetic(relations_[definition])) continue;
      need(relations_[definition].a);
      need(relations_[definition].b);
    }
  }
}

void Terms::start(Value value) {
  if (definitions_[value].size() == 0) add(value, unknown, none);
  for (const std::uint32_t definition : definitions_[value]) {
    const Relation& relation = relations_[definition];
    if (relation.operation == FlowOp::closure || relation.operation == FlowOp::holder) {
      add(value, {relation.number, relation.operation == FlowOp::closure ? Base::closure : Base::holder}, none);
    } else if (relation.operation == FlowOp::symbol) {
      add(value, {relation.number, Base::none, Term::linked}, none);
    } else if (!is_arithmetic(relation)) {
      add(value, unknown, none);
    } else if (relation.a <= anything && relation.b <= anything) {
      add(value, result(relation, facts_[relation.a].term, facts_[relation.b].term), none);
    }
  }
}

void Terms::derive(const Relation& relation, std::uint32_t cause) {
  const Fact fact = facts_[cause];
  if (relation.operation == FlowOp::load) {
    const Term address = sum(fact.term, {relation.number});
    if (address == Term{0, Base::holder}) add(relation.to, {0, Base::closure}, cause);
  } else if (relation.operation == FlowOp::other) {
    add(relation.to, result(relation, fact.term, {}), cause);
  } else {
    const bool is_first = relation.a == fact.value;
    for (std::uint32_t at = newest_[is_first ? relation.b : relation.a]; at != none; at = facts_[at].older) {
      const Term other = facts_[at].term;
      // `add` finds loops by following causes. No loop runs through a constant, so the other operand is the cause.
      const bool is_constant = fact.term.is_number() && definitions_[fact.value].size() == 1 && fact.cause == none;
      add(relation.to, is_first ? result(relation, fact.term, other) : result(relation, other, fact.term),
          is_constant ? at : cause);
    }
  }
}

void Terms::add(Value value, Term term, std::uint32_t cause) {
  // If the value is among its own causes with another term, a loop changes it. One term then stands for all rounds.
  for (std::uint32_t at = definitions_[value].size() > 1 ? cause : none; at != none; at = facts_[at].cause) {
    const Term& before = facts_[at].term;
    if (facts_[at].value != value || before.base != term.base) continue;
    if (before == term) return;
    term = {before.offset, before.base, before.flags | term.flags | Term::stepping};
    break;
  }
  int count = 0;
  const Term vague = term.base == Base::none ? unknown : lost;
  bool has_vague = false;
  for (std::uint32_t at = newest_[value]; at != none; at = facts_[at].older, ++count) {
    if (facts_[at].term == term) return;
    has_vague = has_vague || facts_[at].term == vague;
  }
  if (count >= most_terms && has_vague) return;
  facts_.push_back({count >= most_terms ? vague : term, value, cause, newest_[value]});
  newest_[value] = static_cast<std::uint32_t>(facts_.size() - 1);
}

}  // namespace kstat::device
