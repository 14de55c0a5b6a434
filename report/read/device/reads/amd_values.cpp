#include "read/device/reads/amd_values.hpp"

#include <algorithm>

#include "classify/type_text.hpp"
#include "read/device/decode/text.hpp"

namespace kstat::device {
namespace {

bool starts_with_any(std::string_view name, std::initializer_list<std::string_view> prefixes) {
  return std::any_of(prefixes.begin(), prefixes.end(), [&](std::string_view one) { return starts_with(name, one); });
}

bool has_any(std::string_view name, std::initializer_list<std::string_view> parts) {
  return std::any_of(parts.begin(), parts.end(), [&](std::string_view one) { return has(name, one); });
}

// Its second operand is a result too.
bool has_carry(const AmdInstruction& instruction) {
  const std::string_view name = instruction.name;
  return starts_with(name, "v_") && (has_any(name, {"_co_", "64_u32", "64_i32", "div_scale"}) && !has(name, "cvt"));
}

// How many bits a shift to the right or a bit-field keeps, if they are few and have no sign. Else zero.
std::int64_t narrow_bits(const AmdInstruction& instruction) {
  const auto number_at = [&](std::size_t i) {
    return i < instruction.operands.size() ? signed_word_in(instruction.operands[i]).value_or(0) : 0;
  };
  std::int64_t bits = 0;
  if (instruction.name == "v_lshrrev_b32") bits = 32 - number_at(1);
  if (instruction.name == "s_lshr_b32") bits = 32 - number_at(2);
  if (instruction.name == "v_bfe_u32") bits = number_at(3);
  return bits > 0 && bits <= few_bits ? bits : 0;
}

// The compiler keeps scalar registers in the lanes of a vector register. Each lane counts as a register of its own.
Register lane_register(Register vector, std::int64_t lane) { return vector * 1024 + static_cast<Register>(lane & 63); }

}  // namespace

Value AmdValues::value(std::string_view operand, Register piece) {
  if (const AmdRegisters registers = amd_registers(operand); registers.count != 0) {
    return piece < registers.count ? machine_.read(registers.first + piece) : anything;
  }
  if (operand == "off" || operand == "null") return zero;
  const std::optional<std::int64_t> number = signed_word_in(operand);
  return number && piece == 0 ? flow_.number(*number) : anything;
}

void AmdValues::write(AmdRegisters registers, std::vector<Value> values) {
  values.resize(registers.count, anything);
  for (Register i = 0; i < registers.count; ++i) machine_.write(registers.first + i, values[i]);
}

void AmdValues::give_away(AmdRegisters registers) {
  for (Register i = 0; i < registers.count; ++i) flow_.store(machine_.read(registers.first + i));
}

void AmdValues::translate(const AmdInstruction& instruction) {
  const std::string_view name = instruction.name;
  // These index the registers themselves.
  if (has_any(name, {"movrel", "gpr_idx"}))
    give_away({starts_with(name, "s_mov") ? 0 : first_vector_register, vector_registers});
  if (instruction.operands.empty() || starts_with_any(name, {"s_cmp", "s_bitcmp", "v_cmpx", "s_wait", "s_set"})) return;
  if (starts_with_any(name, {"s_load", "s_buffer", "s_store", "s_atomic", "s_scratch"}) ||
      !starts_with_any(name, {"s_", "v_"})) {
    return touch_memory(instruction);
  }
  if (move(instruction) || move_lane(instruction)) return;
  Value result = arithmetic(instruction);
  const bool is_no_address = starts_with(name, "v_cmp") || has_any(name, {"_f16", "_f32", "_f64", "_bf16"});
  // Some write only a part of their result, or add to it.
  const bool keeps_old =
      has_any(name, {"_sdwa", "_dpp", "16", "mac", "s_bitset", "s_cmov", "swap", "k_"}) && !has(name, "v_pk_");
  if (result == anything && !is_no_address)
    result = made_from_operands(instruction, keeps_old ? 0 : has_carry(instruction) ? 2 : 1);
  write(instruction.registers(0), {result});
  if (has_carry(instruction)) write(instruction.registers(1));
  if (has(name, "swap")) write(instruction.registers(1), {result});
}

Value AmdValues::made_from_operands(const AmdInstruction& instruction, std::size_t first) {
  Value from = anything;
  for (std::size_t i = first; i < instruction.operands.size(); ++i) {
    if (instruction.registers(i).count != 0) from = flow_.make(FlowOp::other, from, value(instruction.operands[i]));
  }
  return from;
}

void AmdValues::touch_memory(const AmdInstruction& instruction) {
  const std::string_view name = instruction.name;
  const bool is_load = has_any(name, {"_load", "ds_read"}) && !has(name, "_lds") && !has(instruction.modifiers, "lds");
  if (is_load) return load(instruction);
  if (has(name, "_store") && starts_with_any(name, {"global_", "flat_", "scratch_", "buffer_"}))
    return store(instruction);
  const bool has_result =
      has_any(name, {"_rtn", "permute", "swizzle"}) || (has(name, "atomic") && !starts_with(name, "buffer_") &&
                                                        has_any(instruction.modifiers, {"glc", "sc0", "RETURN"}));
  const std::size_t first = has_result ? 1 : 0;
  if (starts_with_any(name, {"global_atomic", "flat_atomic"}))
    flow_.write_at(address(instruction, {first, first + 2}), instruction.offset());
  for (std::size_t i = first; i < instruction.operands.size(); ++i) give_away(instruction.registers(i));
  if (has_result) write(instruction.registers(0));
}

Value AmdValues::address(const AmdInstruction& instruction, std::initializer_list<std::size_t> operands) {
  Value sum = zero;
  for (const std::size_t i : operands) {
    if (i < instruction.operands.size()) sum = flow_.sum(sum, value(instruction.operands[i]));
  }
  return sum;
}

// `buffer_store DATA, OFFSET, BUFFER, OFFSET`. The others are `ADDRESS, DATA, ADDRESS`.
void AmdValues::store(const AmdInstruction& instruction) {
  const bool is_buffer = starts_with(instruction.name, "buffer_");
  const Value place = is_buffer ? address(instruction, {1, 3}) : address(instruction, {0, 2});
  const AmdRegisters data = instruction.registers(is_buffer ? 0 : 1);
  if (!is_buffer && !starts_with(instruction.name, "scratch_")) {
    flow_.write_at(place, instruction.offset());
    return give_away(data);
  }
  for (Register i = 0; i < data.count; ++i)
    flow_.add(FlowOp::store_on_stack, zero, machine_.read(data.first + i), place, instruction.offset() + 4 * i);
}

void AmdValues::load(const AmdInstruction& instruction) {
  const std::string_view name = instruction.name;
  const AmdRegisters results = instruction.registers(0);
  std::vector<Value> values(results.count, anything);
  if (starts_with_any(name, {"s_load", "global_", "flat_"})) {
    const Value place = address(instruction, {1, 2, 3});
    const bool is_byte = has(name, "byte") || ends_with(name, "u8") || ends_with(name, "i8");
    const bool is_short = has(name, "short") || has_any(name, {"u16", "i16", "b16"});
    for (Register i = 0; i < results.count; ++i) {
      values[i] = flow_.make(FlowOp::load, place, zero, instruction.offset() + 4 * i, is_byte ? 1 : is_short ? 2 : 4);
    }
  } else {
    for (std::size_t i = 1; i < instruction.operands.size(); ++i)
      give_away({instruction.registers(i).first, std::min(instruction.registers(i).count, 1U)});
    // From the stack, which may hold a copy of the closure.
    if (starts_with_any(name, {"buffer_", "scratch_"}) && has_any(name, {"dword", "b32", "b64", "b96", "b128"})) {
      const Value place = starts_with(name, "buffer_") ? address(instruction, {1, 3}) : address(instruction, {1, 2});
      for (Register i = 0; i < results.count; ++i)
        values[i] = flow_.make(FlowOp::load, place, zero, instruction.offset() + 4 * i, 4);
    }
  }
  write(results, values);
}

bool AmdValues::move(const AmdInstruction& instruction) {
  const std::vector<std::string_view>& operands = instruction.operands;
  const std::string_view name = instruction.name;
  const AmdRegisters results = instruction.registers(0);
  std::vector<Value> values;
  if (operands.size() == 2 && name == "s_movk_i32") {
    values.push_back(flow_.number(static_cast<std::int16_t>(integer_in(operands[1]).value_or(0))));
  } else if (operands.size() == 2 && (is_one_of(name, {"s_mov_b32", "s_mov_b64", "v_mov_b32", "v_mov_b64",
                                                       "v_dual_mov_b32", "v_readfirstlane_b32"}) ||
                                      starts_with(name, "v_accvgpr"))) {
    for (Register i = 0; i < results.count; ++i) values.push_back(value(operands[1], i));
  } else if (operands.size() >= 3 &&
             is_one_of(name, {"s_cselect_b32", "s_cselect_b64", "v_cndmask_b32", "v_dual_cndmask_b32"})) {
    for (Register i = 0; i < results.count; ++i)
      values.push_back(flow_.either(value(operands[1], i), value(operands[2], i)));
  } else if (operands.size() == 3 && name == "v_pk_mov_b32") {
    values = {value(operands[1], has(instruction.modifiers, "op_sel:[1") ? 1 : 0),
              value(operands[2], has_any(instruction.modifiers, {"op_sel:[0,1", "op_sel:[1,1"}) ? 1 : 0)};
  } else {
    return false;
  }
  write(results, values);
  return true;
}

bool AmdValues::move_lane(const AmdInstruction& instruction) {
  const std::vector<std::string_view>& operands = instruction.operands;
  const bool writes = instruction.name == "v_writelane_b32";
  if (operands.size() != 3 || (!writes && instruction.name != "v_readlane_b32")) return false;
  const std::optional<std::int64_t> lane = integer_in(operands[2]);
  const Register name = lane_register(instruction.registers(writes ? 0 : 1).first, lane.value_or(0));
  if (writes && !lane) {
    flow_.store(value(operands[1]));
  } else if (writes) {
    written_lanes_.insert(name);
    // The whole register may be moved before the lane is read. So the lane is also kept under no register's name.
    const Register any = lane_register(1, *lane);
    machine_.write(name, value(operands[1]));
    machine_.write(any, flow_.either(machine_.read(any), value(operands[1])));
  } else if (lane && written_lanes_.count(name) != 0) {
    write(instruction.registers(0), {machine_.read(name)});
  } else {
    write(instruction.registers(0),
          {flow_.either(value(operands[1]), lane ? machine_.read(lane_register(1, *lane)) : anything)});
  }
  return true;
}

// The low 32 bits. The sources are the last operands, since a carry may come before them.
Value AmdValues::arithmetic(const AmdInstruction& instruction) {
  const std::vector<std::string_view>& operands = instruction.operands;
  if (instruction.name.size() < 2) return anything;
  std::string_view name = instruction.name.substr(2);
  if (starts_with(name, "dual_")) name.remove_prefix(5);
  const auto from_end = [&](std::size_t place) {
    return place <= operands.size() ? operands[operands.size() - place] : "";
  };
  const auto source = [&](std::size_t place) { return value(from_end(place)); };
  const auto count = [&](std::size_t place) { return integer_in(from_end(place)).value_or(-1); };
  const auto is = [&](std::string_view start) {
    return starts_with(name, start) &&
           is_one_of(name.substr(start.size()),
                     {"_u32", "_i32", "_u64", "_b32", "_b64", "_co_u32", "_co_i32", "_nc_u32", "_nc_i32", "_nc_u64"});
  };
  if (is("add")) return flow_.sum(source(2), source(1));
  if (is("add3")) return flow_.sum(flow_.sum(source(3), source(2)), source(1));
  if (is("sub")) return flow_.sum(source(2), flow_.negated(source(1)));
  if (is("subrev")) return flow_.sum(source(1), flow_.negated(source(2)));
  if (is("addk")) return flow_.sum(source(2), flow_.number(static_cast<std::int16_t>(count(1))));
  if (is("mulk")) return flow_.product(source(2), flow_.number(static_cast<std::int16_t>(count(1))));
  if (is("lshl")) return flow_.shifted(source(2), count(1));
  if (is("lshlrev")) return flow_.shifted(source(1), count(2));
  if (is("lshl_add") || is("lshl_or")) return flow_.sum(flow_.shifted(source(3), count(2)), source(1));
  if (is("add_lshl")) return flow_.shifted(flow_.sum(source(3), source(2)), count(1));
  if (starts_with(name, "lshl") && ends_with(name, "_add_u32"))
    return flow_.sum(flow_.shifted(source(2), name[4] - '0'), source(1));
  if (is("or")) return flow_.make(FlowOp::bit_or, source(2), source(1));
  if (is("and")) return flow_.masked(source(2), source(1));
  if (const std::int64_t bits = narrow_bits(instruction); bits != 0)
    return flow_.bits_of(made_from_operands(instruction, 1), bits);
  if (is("mul") || is("mul_lo") || is_one_of(name, {"mul_u32_u24", "mul_i32_i24"}))
    return flow_.product(source(2), source(1));
  const bool is_mad = starts_with(name, "mad_") && has_any(name, {"32_u24", "32_i24", "64_u32", "64_i32"});
  return is_mad ? flow_.sum(flow_.product(source(3), source(2)), source(1)) : anything;
}

}  // namespace kstat::device
