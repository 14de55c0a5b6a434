#include "read/device/decode/sass_decoder.hpp"

#include <algorithm>
#include <charconv>
#include <cstring>
#include <utility>

#include "classify/type_text.hpp"
#include "read/device/decode/text.hpp"
#include "read/elf/bytes.hpp"
#include "support/npos.hpp"

// NVIDIA does not document the encoding. These fields are the same from sm_70 to sm_121, and a test compares what comes
// of them with nvdisasm's listing.
namespace kstat::device {
namespace {

enum class SassOp : std::uint16_t {
  mov = 0x2,
  r2p = 0x4,
  vote = 0x6,
  sel = 0x7,
  fsel = 0x8,
  fsetp = 0xb,
  isetp = 0xc,
  iadd3 = 0x10,
  lea = 0x11,
  lop3 = 0x12,
  prmt = 0x16,
  plop3 = 0x1c,
  imad = 0x24,
  dmul = 0x28,
  dadd = 0x29,
  dsetp = 0x2a,
  dfma = 0x2b,
  hsetp2 = 0x34,
  dmma = 0x3f,
  first_uniform = 0x80,
  first_conversion = 0x104,
  mufu = 0x108,
  f2f_64 = 0x110,  // These three have a side of 64 bits.
  f2i_64 = 0x111,
  i2f_64 = 0x112,
  frnd_64 = 0x113,
  s2r = 0x119,
  call_absolute = 0x143,
  call = 0x144,
  bra = 0x147,
  brx = 0x149,
  jmx = 0x14c,
  exit = 0x14d,
  ret = 0x150,
  brxu = 0x158,
  jmxu = 0x159,
  ld = 0x180,
  ldg = 0x181,
  ldc = 0x182,
  ldl = 0x183,
  lds = 0x184,
  stl = 0x187,
  shfl = 0x189,
  atom_cas = 0x18b,
  atoms_cas = 0x18d,
  atomg_cas = 0x1a9,
};

class SassWord {
 public:
  explicit SassWord(const char* bytes) { std::memcpy(halves_, bytes, sizeof(halves_)); }

  // No field that is read here lies across the halves.
  std::uint32_t field(unsigned first, unsigned count) const {
    return static_cast<std::uint32_t>(halves_[first / 64] >> first % 64 & ((std::uint64_t{1} << count) - 1));
  }
  SassOp op() const { return static_cast<SassOp>(field(0, 9)); }
  // Which of the second and third sources are registers, and not numbers or constants.
  std::uint32_t form() const { return field(9, 3); }
  // Of a conversion: 3 stands for 64 bits.
  bool has_wide_result() const { return field(75, 2) == 3; }
  bool has_wide_source() const { return field(84, 2) == 3; }

  // From the next instruction.
  std::int64_t distance(int generation) const {
    if (generation < 90) return static_cast<std::int32_t>(field(32, 32) & ~3U);
    return 4 * (static_cast<std::int64_t>(static_cast<std::int32_t>(field(32, 32) & ~3U)) * 64 + field(16, 8));
  }

 private:
  std::uint64_t halves_[2]{};
};

constexpr std::uint32_t true_predicate = 7;
constexpr std::uint32_t size_64 = 5;  // Of a load. The larger ones have higher numbers.
constexpr std::uint32_t zero_register = 255;
constexpr Register first_predicate = 256;

Kind sass_kind(const SassWord& word) {
  constexpr std::uint32_t rcp64h = 6;
  constexpr std::uint32_t rsq64h = 7;
  switch (word.op()) {
    case SassOp::dmul:
    case SassOp::dadd:
    case SassOp::dsetp:
    case SassOp::dfma:
    case SassOp::dmma:
    case SassOp::frnd_64:
      return Kind::fp64;
    case SassOp::mufu:
      return word.field(74, 4) == rcp64h || word.field(74, 4) == rsq64h ? Kind::fp64 : Kind::other;
    case SassOp::f2f_64:
      if (word.has_wide_result() == word.has_wide_source()) return Kind::fp64;
      return word.has_wide_result() ? Kind::widening : Kind::narrowing;
    case SassOp::f2i_64:
      return word.has_wide_source() ? Kind::fp64 : Kind::other;
    case SassOp::i2f_64:
      return word.has_wide_result() ? Kind::fp64 : Kind::other;
    case SassOp::ld:
    case SassOp::ldg:
    case SassOp::lds:
      return word.field(73, 3) < size_64 ? Kind::word_load : Kind::load;
    case SassOp::ldl:
    case SassOp::stl:
      return Kind::stack_access;
    case SassOp::atom_cas:
    case SassOp::atoms_cas:
    case SassOp::atomg_cas:
      // CAST.SPIN is ptxas's own way to an atomic in shared memory. It adds one wherever a pointer might point there.
      return word.field(87, 2) != 0 ? Kind::load : Kind::compare_and_swap;
    default:
      return Kind::other;
  }
}

Control sass_control(SassOp op) {
  switch (op) {
    case SassOp::bra:
      return Control::jump;
    case SassOp::brx:
    case SassOp::brxu:
    case SassOp::jmx:
    case SassOp::jmxu:
      return Control::jump_anywhere;
    case SassOp::call:
    case SassOp::call_absolute:
      return Control::call;
    case SassOp::ret:
      return Control::leave;
    case SassOp::exit:
      return Control::exit;
    default:
      return Control::none;
  }
}

// It leaves out uniform registers, and those of tensors, textures and stores.
class SassOperands {
 public:
  SassOperands(const SassWord& word, Operands& found) : word_(word), found_(found) {}

  void add_all(const Instruction& instruction) {
    add_predicate(found_.sources, 12);
    if (instruction.control != Control::none) {
      add_predicate(found_.sources, 87);
    } else if (instruction.kind == Kind::compare_and_swap) {
      constexpr std::uint32_t only_predicate = 2;
      add_predicate(found_.results, 81);
      if (word_.form() != only_predicate) add_loaded();
    } else if (is_load(instruction.kind) || word_.op() == SassOp::ldc || word_.op() == SassOp::ldl) {
      add_loaded();
    } else {
      add_calculation(instruction.kind);
    }
  }

 private:
  void add_calculation(Kind kind) {
    switch (word_.op()) {
      case SassOp::dmul:
        return add(2, {24, second()}, 2);
      case SassOp::dadd:
        return add(2, {24, word_.form() == 1 ? 64U : 0U}, 2);
      case SassOp::dfma:
        return add(2, {24, second(), third()}, 2);
      case SassOp::f2f_64:
      case SassOp::f2i_64:
      case SassOp::i2f_64:
      case SassOp::frnd_64:
        return add(word_.has_wide_result() ? 2 : 1, {second()}, word_.has_wide_source() ? 2 : 1);
      case SassOp::mufu:
        return add(1, {kind == Kind::fp64 ? second() : 0}, 1);
      case SassOp::mov:
        return add(1, {second()}, 1);
      case SassOp::shfl:
        return add(1, {24}, 1);
      case SassOp::sel:
      case SassOp::fsel:
        add_predicate(found_.sources, 87);
        return add(1, {24, second()}, 1);
      case SassOp::vote:
        add_predicate(found_.sources, 87);
        add_predicate(found_.results, 81);
        return add(1, {}, 0);
      case SassOp::lea:
      case SassOp::lop3:
      case SassOp::iadd3:
        add_predicate(found_.results, 81);
        [[fallthrough]];
      case SassOp::imad:
      case SassOp::prmt:
        return add(1, {24, second(), third()}, 1);
      case SassOp::plop3:
        add_predicate(found_.sources, 77);
        return add_comparison({}, 0);
      case SassOp::fsetp:
      case SassOp::hsetp2:
      case SassOp::isetp:
        return add_comparison({24, second()}, 1);
      case SassOp::dsetp:
        return add_comparison({24, second()}, 2);
      case SassOp::r2p:
        return;
      case SassOp::s2r:
        return add(1, {}, 0);
      default:
        if (word_.op() < SassOp::first_uniform) add(1, {24, second()}, 1);
        if (word_.op() >= SassOp::first_conversion && word_.op() < SassOp::f2f_64) add(1, {second()}, 1);
    }
  }

  void add_comparison(std::initializer_list<unsigned> sources, unsigned width) {
    add_predicate(found_.results, 81);
    add_predicate(found_.sources, 87);
    add_predicate(found_.sources, 68);  // The result for the low half of 64 bits.
    add(0, sources, width);
  }

  void add_loaded() {
    const std::uint32_t size = word_.field(73, 3);
    const bool is_atomic = sass_kind(word_) == Kind::compare_and_swap;
    add(size > size_64 ? 4 : size == size_64 || (is_atomic && size == 2) ? 2 : 1, {}, 0);
  }

  // Where these sources' registers are, or zero.
  unsigned second() const { return word_.form() == 1 ? 32 : 0; }
  static unsigned third() { return 64; }

  void add(unsigned result_width, std::initializer_list<unsigned> sources, unsigned source_width) {
    add_registers(found_.results, 16, result_width);
    for (const unsigned at : sources) add_registers(found_.sources, at, at != 0 ? source_width : 0);
  }

  void add_registers(std::vector<Register>& registers, unsigned at, unsigned count) const {
    const std::uint32_t first = word_.field(at, 8);
    for (unsigned i = 0; i < count && first + i < zero_register; ++i) registers.push_back(first + i);
  }

  void add_predicate(std::vector<Register>& registers, unsigned at) const {
    if (word_.field(at, 3) != true_predicate) registers.push_back(first_predicate + word_.field(at, 3));
  }

  const SassWord& word_;
  Operands& found_;
};

void sass_operands(const Routine& routine, const Instruction& instruction, Operands& found) {
  const SassWord word(routine.bytes.data() + (instruction.address - routine.instructions.front().address));
  SassOperands(word, found).add_all(instruction);
}

bool is_among(std::uint64_t offset, const std::vector<std::uint64_t>& offsets) {
  return std::find(offsets.begin(), offsets.end(), offset) != offsets.end();
}

}  // namespace

std::optional<int> sass_generation(std::string_view arch) {
  const auto number = static_cast<int>(starts_with(arch, "sm_") ? leading_number(arch.substr(3, 4)) : 0);
  return number >= 70 && number <= 121 ? std::optional(number) : std::nullopt;
}

void decode_sass(const SassSection& section, int generation, Routine& routine) {
  routine.add_operands = sass_operands;
  routine.bytes = section.bytes;
  routine.marks_spills = section.spills.has_value();
  std::vector<Instruction>& instructions = routine.instructions;
  instructions.clear();
  instructions.reserve(section.bytes.size() / sass_instruction_bytes);
  for (std::uint64_t offset = 0; section.bytes.size() - offset >= sass_instruction_bytes;) {
    const SassWord word(section.bytes.data() + offset);
    Instruction& instruction = instructions.emplace_back();
    instruction.address = section.address + offset;
    instruction.is_conditional = word.field(12, 3) != true_predicate;
    offset += sass_instruction_bytes;
    if (word.op() < SassOp::dmul) continue;  // Most are these, and none of them is counted.
    instruction.kind = sass_kind(word);
    instruction.control = sass_control(word.op());
    if (instruction.control == Control::none) continue;
    instruction.is_conditional = instruction.is_conditional || word.field(87, 3) != true_predicate;
    if (instruction.control == Control::call && is_among(offset - sass_instruction_bytes, section.calls_of_dividers))
      instruction.kind = Kind::division_64;
    if (word.op() != SassOp::bra && word.op() != SassOp::call) continue;
    const std::uint64_t place = offset + static_cast<std::uint64_t>(word.distance(generation));
    instruction.target = section.address + place;
    if (word.op() == SassOp::call && is_among(place, section.dividers)) instruction.kind = Kind::division_64;
  }
  if (!section.spills) return;
  for (const std::uint64_t spill : *section.spills) {
    const std::uint64_t index = spill / sass_instruction_bytes;
    if (index < instructions.size() && instructions[index].kind == Kind::stack_access)
      instructions[index].kind = Kind::spill;
  }
}

std::unordered_map<std::string_view, std::string_view> sass_sections(std::string_view listing) {
  constexpr std::string_view start = "\n.text.";
  std::unordered_map<std::string_view, std::string_view> sections;
  for (std::size_t at = 0; (at = binary::search(listing, start, at)) != npos;) {
    std::string_view text = listing.substr(at += start.size());
    const std::string_view name = take_line(text);
    text = text.substr(0, std::min(binary::search(text, start), text.size()));
    sections[name.substr(0, name.rfind(':'))] = text.substr(0, binary::search(text, ".section"));
  }
  return sections;
}

bool for_each_sass_line(std::string_view listing,
                        const std::function<void(std::uint64_t, std::string_view, std::string_view)>& visit,
                        const std::function<void(Heading)>& visit_heading) {
  while (!listing.empty()) {
    const std::string_view line = stripped(take_line(listing));
    if (ends_with(line, ":")) visit_heading(starts_with(line, ".L") ? Heading::label : Heading::function);
    if (!starts_with(line, "/*")) continue;
    const std::size_t start = line.find("*/");
    const std::size_t end = line.rfind(';');
    if (start == npos || end == npos || end < start + 2 || has(line, "???") || has(line, "INVALID")) return false;
    std::uint64_t offset = 0;
    std::from_chars(line.begin() + 2, line.end(), offset, 16);
    visit(offset, line.substr(start + 2, end - start - 2), line.substr(end + 1));
  }
  return true;
}

bool add_sass_text(std::string_view listing, Routine& routine) {
  std::vector<Instruction>& instructions = routine.instructions;
  std::size_t next = 0;
  Heading heading = Heading::function;
  const auto take = [&](std::uint64_t offset, std::string_view text, std::string_view /*rest*/) {
    if (next >= instructions.size() || offset != next * sass_instruction_bytes) return;
    instructions[next].text = text;
    instructions[next++].heading = std::exchange(heading, Heading::none);
  };
  return for_each_sass_line(listing, take, [&](Heading one) { heading = std::max(heading, one); }) &&
         next == instructions.size();
}

}  // namespace kstat::device
