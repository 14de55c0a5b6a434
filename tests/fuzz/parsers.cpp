#include "fuzzing/parsers.hpp"

#include <sys/mman.h>

#include <array>
#include <charconv>

#include "classify/lambdas.hpp"
#include "classify/names.hpp"
#include "classify/type_text.hpp"
#include "model/names/authorship.hpp"
#include "model/names/short_names.hpp"
#include "read/binary/contents.hpp"
#include "read/binary/launch_name.hpp"
#include "read/csv/table.hpp"
#include "read/csv/text_file.hpp"
#include "read/device/counts/counts.hpp"
#include "read/device/decode/amd_syntax.hpp"
#include "read/device/decode/sass_decoder.hpp"
#include "read/device/decode/text.hpp"
#include "read/device/fat_binary.hpp"
#include "read/device/kernels.hpp"
#include "read/device/reads/amd_reads.hpp"
#include "read/device/reads/sass_reads.hpp"
#include "read/dwarf/layouts.hpp"
#include "read/elf/elf_file.hpp"
#include "read/load/functor_size_file.hpp"
#include "support/error.hpp"
#include "support/file.hpp"

namespace kstat::test {
namespace {

device::Listing no_disassembler(Backend /*backend*/, std::string_view /*image*/) { return {Reading::no_disassembler}; }

Mechanism mechanism_of(std::string_view symbol) {
  const std::optional<std::string> name = binary::launch_name(symbol);
  return name ? binary::launch_mechanism(*name) : Mechanism::argument;
}

bool counts_all(std::string_view /*symbol*/) { return true; }

std::size_t found_in(const Reads& reads) { return reads.are_known() ? 1 + reads.spans.size() : 0; }

std::size_t ptx(std::string_view text) {
  std::size_t found = 0;
  for (const device::DeviceKernel& kernel :
       device::kernels_in(text, "compute_90", {mechanism_of, no_disassembler, counts_all}))
    found += found_in(kernel.code.reads);
  return found;
}

std::size_t nvidia_listing(std::string_view text) {
  std::size_t found = 0;
  for (const auto& [name, listing] : device::sass_sections(text)) {
    // Any bytes will do as its code, so the listing is that too.
    std::size_t count = 0;
    device::for_each_sass_line(
        listing, [&](auto... /*line*/) { ++count; }, [](device::Heading /*heading*/) {});
    device::Routine routine;
    device::decode_sass({listing.substr(0, count * device::sass_instruction_bytes)}, 90, routine);
    for (device::Instruction& instruction : routine.instructions) instruction.control = device::Control::none;
    if (!device::add_sass_text(listing, routine)) continue;
    const auto no_routine = [](std::string_view /*name*/) -> const device::Routine* { return nullptr; };
    found += found_in(device::sass_reads(routine, no_routine, {mechanism_of(name)}, {"sm_90", 0x210}));
  }
  return found;
}

// Each function is taken to end at its first return, and to be a kernel of each mechanism.
std::size_t amd_listing(std::string_view text) {
  device::AmdAddresses addresses;
  addresses.buffer = 0;
  for (const auto& [start, body] : device::amd_functions(text)) {
    const std::size_t last = body.find("// ", std::min(body.find("s_endpgm"), body.find("s_setpc")));
    std::uint64_t end = start;
    if (last != std::string_view::npos) std::from_chars(body.data() + last + 3, body.data() + body.size(), end, 16);
    addresses.functions[start] = end + 4 - start;
  }
  device::AmdDecoder decoder(text, addresses.functions);
  std::size_t found = 0;
  for (const auto& [start, size] : addresses.functions) {
    for (const Mechanism mechanism : {Mechanism::argument, Mechanism::constant, Mechanism::global})
      found += found_in(device::amd_reads(decoder, addresses, {start, 4}, {mechanism}));
    DeviceCode code;
    if (const auto* const function = decoder.function_at(start)) device::add_counts({{&function->routine}}, {}, code);
  }
  return found;
}

std::size_t binary_file(std::string_view bytes) {
  if (!binary::is_archive(bytes)) return binary::read_contents({bytes, {}, true, no_disassembler}).kernels.size();
  std::size_t kernels = 0;
  for (const auto& member : binary::read_archive(bytes))
    kernels += binary::read_contents({member.bytes, {}, true, no_disassembler}).kernels.size();
  return kernels;
}

std::size_t device_code(std::string_view bytes) {
  std::size_t kernels = 0;
  binary::for_each_image(bytes, [&](const binary::Image& image) {
    kernels += device::kernels_in(image.bytes, image.arch, {mechanism_of, no_disassembler, counts_all}).size();
  });
  return kernels;
}

std::size_t symbol(std::string_view bytes) {
  const std::optional<std::string> name = binary::launch_name(bytes);
  const std::string type = name ? binary::describe_launch(*name).site.functor_type : std::string(bytes);
  const TypeName tree = parse_type(type);
  return short_names({authored_functor(tree).functor}).front().size() + canonical(tree).size() +
         (name && binary::is_file_local(*name) ? binary::file_mark(bytes).size() : 0) + short_type(type).size() +
         count_lambdas(type);
}

std::size_t debug_info(std::string_view bytes) {
  const File file(memfd_create("fuzz", 0));
  if (write(file.descriptor(), bytes.data(), bytes.size()) < 0) return 0;
  const std::string path = "/proc/self/fd/" + std::to_string(file.descriptor());
  binary::Contents contents = binary::read_contents({bytes, path, true, no_disassembler});
  std::map<Id, const Site*> sites;
  for (binary::FoundKernel& found : contents.kernels) {
    found.site.module.build_id = contents.build_id;
    if (found.site.record_offset) sites.emplace(found.site_id, &found.site);
  }
  std::size_t members = 0;
  for (const auto& [id, layout] : dwarf::read_layouts(path, sites, {}).layouts) members += layout.members.size();
  return members;
}

std::size_t table(std::string_view bytes) {
  std::size_t sum = 0;
  using input::Holds;
  const input::TypedColumns columns{{{.name = "size", .holds = Holds::number, .required = true},
                                     {.name = "count", .holds = Holds::number},
                                     {.name = "name", .holds = Holds::rest}}};
  for (const input::Row& row : input::parse_table(input::decoded(bytes, "file"), "file", columns)) {
    sum += row["size"].bytes() + (row["count"].decimal() > 1 ? 1 : 0);
  }
  return sum + load::parse_functor_sizes(bytes, "file", "app").kernels.size();
}

template <Parser Parse>
std::size_t or_zero(std::string_view bytes) {
  try {
    return Parse(bytes);
  } catch (const Error&) {
    return 0;
  }
}

}  // namespace

const std::map<std::string, Parser>& parsers() {
  static const std::map<std::string, Parser> all{
      {"binary", or_zero<binary_file>},    {"device-code", device_code}, {"ptx", ptx},
      {"nvidia-listing", nvidia_listing},  {"amd-listing", amd_listing}, {"symbol", symbol},
      {"debug-info", or_zero<debug_info>}, {"table", or_zero<table>}};
  return all;
}

std::string mutated(std::string bytes, std::mt19937& random) {
  constexpr std::array<std::string_view, 4> numbers{std::string_view("\0\0\0\0", 4), "\xff\xff\xff\xff",
                                                    "\xff\xff\xff\x7f", "\xff\xff\xff\xff\xff\xff\xff\xff"};
  // Headers lie at either end.
  const auto place = [&] {
    const std::size_t near = random() % std::min<std::size_t>(bytes.size(), 2048);
    return std::array<std::size_t, 4>{near, bytes.size() - 1 - near, random() % bytes.size(), random() % bytes.size()}
        .at(random() % 4);
  };
  for (auto changes = 1 + random() % 8; changes > 0; --changes) {
    const std::string text =
        random() % 2 == 0 ? std::string(numbers.at(random() % 4)) : std::string(1, static_cast<char>(random()));
    bytes.replace(place(), text.size(), text);
  }
  return random() % 8 == 0 ? bytes.substr(0, place()) : bytes;
}

std::size_t changed_results(const std::string& parser, const std::string& seed, int rounds) {
  const Parser parse = parsers().at(parser);
  const std::size_t whole = parse(seed);
  std::mt19937 random(1);
  std::size_t changed = 0;
  for (int round = 0; round < rounds; ++round) {
    // On the heap and no larger than its content, so that ASan sees a read past its end.
    const std::string text = mutated(seed, random);
    const std::vector<char> bytes(text.begin(), text.end());
    changed += parse({bytes.data(), bytes.size()}) != whole ? 1U : 0U;
  }
  return changed;
}

}  // namespace kstat::test
