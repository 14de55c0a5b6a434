// How addresses flow through a kernel, in one form for PTX, NVIDIA's machine code and AMD's. The relations have no
// order: a value is whatever any relation gives it.
#pragma once

#include <cstdint>
#include <vector>

namespace kstat::device {

using Value = std::uint32_t;
inline constexpr Value zero = 0;
inline constexpr Value anything = 1;  // An unknown value. One that no relation gives is unknown too.

// An offset of at most this many bits counts as a choice among a few members. A wider one counts as an index.
inline constexpr std::int64_t few_bits = 3;

enum class FlowOp : std::uint8_t {
  sum,             // a + b + number
  product,         // a * (b + number)
  mask,            // a & b
  bit_or,          // a | (b + number)
  other,           // Any other function of a and b.
  closure,         // The closure's address + number.
  holder,          // The address of the pointer to the closure + number.
  symbol,          // The address `number`, which the linker made. It may be the closure's, with a large constant added.
  load,            // `size` bytes at a + number.
  store,           // a is stored to memory or passed to unseen code, which may use it in any way.
  store_on_stack,  // a is stored on the stack, at b + number.
  write,           // Something is stored at a + number.
  expect,          // Unless a is `number`, the code was misread, and any byte may be read.
  expect_nonzero   // Likewise if a can only be zero.
};

struct Relation {
  FlowOp operation;
  std::uint16_t size;
  Value to;
  Value a;
  Value b;
  std::int64_t number;
};

class Flow {
 public:
  Flow() { relations_.reserve(2048); }

  Value fresh() { return values_++; }
  Value values() const { return values_; }
  const std::vector<Relation>& relations() const { return relations_; }

  void add(FlowOp operation, Value to, Value a, Value b = zero, std::int64_t number = 0, std::uint16_t size = 0) {
    relations_.push_back({operation, size, to, a, b, number});
  }
  Value make(FlowOp operation, Value a, Value b = zero, std::int64_t number = 0, std::uint16_t size = 0) {
    add(operation, values_, a, b, number, size);
    return values_++;
  }

  void move(Value to, Value from) { add(FlowOp::sum, to, from); }
  void store(Value value) { add(FlowOp::store, zero, value); }
  void write_at(Value address, std::int64_t offset) { add(FlowOp::write, zero, address, zero, offset); }
  // A call through a pointer counts as a load from that address.
  void call_at(Value address) { make(FlowOp::load, address, zero, 0, 1); }
  void reach_everything() { store(make(FlowOp::closure, zero)); }

  Value number(std::int64_t number) { return number != 0 ? make(FlowOp::sum, zero, zero, number) : zero; }
  Value sum(Value a, Value b) { return make(FlowOp::sum, a, b); }
  Value negated(Value a) { return make(FlowOp::product, a, zero, -1); }
  Value product(Value a, Value b) { return make(FlowOp::product, a, b); }
  // A negative count stands for one that is not known.
  Value shifted(Value a, std::int64_t count) {
    return count >= 0 && count < 32 ? make(FlowOp::product, a, zero, std::int64_t{1} << count) : product(a, anything);
  }
  Value masked(Value a, Value b) { return make(FlowOp::mask, a, b); }
  // A few bits of a, moved to the lowest place.
  Value bits_of(Value a, std::int64_t count) {
    return masked(make(FlowOp::other, a), number((std::int64_t{1} << count) - 1));
  }
  Value either(Value a, Value b) {
    const Value to = make(FlowOp::sum, a);
    move(to, b);
    return to;
  }

 private:
  std::vector<Relation> relations_;
  Value values_ = 2;
};

}  // namespace kstat::device
