// What each value that has to do with the closure's address can be.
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
    unscaled = 4,  // An unknown as it is, which may be any member's offset.
    backward = 8,  // One of those was subtracted.
    lost = 16,     // It is made from the base in some other way.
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

// For each value, the steps that have to do with it in one way.
class StepIndex {
 public:
  struct Range {
    const std::uint32_t* first;
    const std::uint32_t* last;

    const std::uint32_t* begin() const { return first; }
    const std::uint32_t* end() const { return last; }
    std::ptrdiff_t size() const { return last - first; }
  };

  StepIndex(const Flow& flow, std::initializer_list<Value Step::*> places);
  Range operator[](Value value) const { return {steps_.data() + starts_[value], steps_.data() + starts_[value + 1]}; }

 private:
  std::vector<std::uint32_t> starts_;
  std::vector<std::uint32_t> steps_;
};

class Terms {
 public:
  explicit Terms(const Flow& flow, const std::vector<Value>& wanted = {});

  // Empty for a value that the closure's address does not reach, unless it is wanted, expected or suspected.
  std::vector<Term> of(Value value) const;
  bool has_any(Value value) const { return newest_[value] != none; }
  const StepIndex& definitions() const { return definitions_; }

 private:
  static constexpr std::uint32_t none = UINT32_MAX;
  struct Fact {
    Term term;
    Value value;
    std::uint32_t cause;  // The fact that it was derived from.
    std::uint32_t older;  // The one before it of the same value.
  };

  void spread_from(Operation source, std::uint8_t mark);
  void find_needed(const std::vector<Value>& wanted);
  void start(Value value);
  void derive(const Step& step, std::uint32_t cause);
  void add(Value value, Term term, std::uint32_t cause);

  const std::vector<Step>& steps_;
  StepIndex uses_;
  StepIndex definitions_;
  std::vector<std::uint8_t> marks_;
  std::vector<Value> needed_;
  std::vector<std::uint32_t> newest_;
  std::vector<Fact> facts_;
};

}  // namespace kstat::device
