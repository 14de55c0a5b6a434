// Solves a flow: each value that comes from the closure's address gets the offsets from it that it can have.
#pragma once

#include <cstdint>
#include <vector>

#include "read/device/reads/flow.hpp"

namespace kstat::device {

// A base and an offset, with what else may have been added.
struct Term {
  enum class Base : std::uint8_t { none, closure, holder, minus_closure };
  enum Flag : std::uint8_t {
    indexed = 1,   // A multiple of an unknown.
    stepping = 2,  // Whatever a loop adds. The offset is that of its first round.
    unscaled = 4,  // An unknown that is not multiplied, which may be any member's offset.
    backward = 8,  // The unknown or the loop's sum was subtracted.
    lost = 16,     // It comes from the base by arithmetic that is not followed.
    linked = 32    // The offset is a symbol's address.
  };

  std::int64_t offset = 0;
  Base base = Base::none;
  unsigned flags = 0;
  std::int64_t spread = 0;  // Up to this much more may have been added.

  bool is_number() const { return base == Base::none && flags == 0 && spread == 0; }
  bool operator==(const Term& other) const {
    return offset == other.offset && base == other.base && flags == other.flags && spread == other.spread;
  }
};

// For each value, the relations that have it in one of the given fields.
class RelationIndex {
 public:
  struct Range {
    const std::uint32_t* first;
    const std::uint32_t* last;

    const std::uint32_t* begin() const { return first; }
    const std::uint32_t* end() const { return last; }
    std::ptrdiff_t size() const { return last - first; }
  };

  RelationIndex(const Flow& flow, std::initializer_list<Value Relation::*> fields);
  Range operator[](Value value) const {
    return {relations_.data() + starts_[value], relations_.data() + starts_[value + 1]};
  }

 private:
  std::vector<std::uint32_t> starts_;
  std::vector<std::uint32_t> relations_;
};

class Terms {
 public:
  explicit Terms(const Flow& flow, const std::vector<Value>& wanted = {});

  // Empty for a value that does not come from the closure's address, unless it is in `wanted` or in an expectation.
  std::vector<Term> of(Value value) const;
  bool has_any(Value value) const { return newest_[value] != none; }
  const RelationIndex& definitions() const { return definitions_; }

 private:
  static constexpr std::uint32_t none = UINT32_MAX;
  struct Fact {
    Term term;
    Value value;
    std::uint32_t cause;  // The fact that it was derived from.
    std::uint32_t older;  // The same value's previous fact.
  };

  void spread_from(FlowOp source, std::uint8_t mark);
  void find_needed(const std::vector<Value>& wanted);
  void start(Value value);
  void derive(const Relation& relation, std::uint32_t cause);
  void add(Value value, Term term, std::uint32_t cause);

  const std::vector<Relation>& relations_;
  RelationIndex uses_;
  RelationIndex definitions_;
  std::vector<std::uint8_t> marks_;
  std::vector<Value> needed_;
  std::vector<std::uint32_t> newest_;
  std::vector<Fact> facts_;
};

}  // namespace kstat::device
