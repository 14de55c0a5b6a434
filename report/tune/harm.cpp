#include "tune/harm.hpp"

#include <algorithm>
#include <array>

#include "classify/type_text.hpp"
#include "model/names/arrays.hpp"
#include "support/text.hpp"

namespace kstat {
namespace {

struct HarmWords {
  std::string_view label;
  std::string_view reason;
};

// In the order of Harm.
constexpr std::array<HarmWords, 7> harm_words{{
    {"", ""},
    {"writes to itself", "its functor writes to itself, which works only in an argument, where each thread has a copy"},
    {"may write to itself",
     "it may write to a mutable member, which only a trial build shows; add --build, with the command that builds it"},
    {"may write to itself",
     "it may write to a mutable member, and no trial in global memory ruled that out: there the closure's address "
     "went out of sight, or the code could not be built or read"},
    {"code collapsed", "its code collapsed in the trial build, as when a functor writes to itself"},
    {"smaller block", "it then needs more registers, so a tile or team that launches now might not"},
    {"block not known",
     "its registers limit its tile or team, and they are not known under both mechanisms; give a CUDA build for a "
     "real architecture, untuned or with --build"},
}};
static_assert(harm_words.size() == static_cast<std::size_t>(Harm::unknown_block) + 1);

// Only a class can have a mutable member, and a View has none. An enumeration's name looks like a class's.
bool has_no_mutable_member(std::string_view type) {
  while (!extents_of(type).empty()) type = element_type_of(type);
  type = without_constness(type);
  if (ends_with(type, "*")) return true;
  if (const auto parts = split_template(type)) return parts->name == "Kokkos::View";
  constexpr std::array<std::string_view, 9> numbers{"bool",   "char",     "short", "int",   "long",
                                                    "signed", "unsigned", "float", "double"};
  const std::vector<std::string> words = list_of(type, ' ');
  return !words.empty() && std::all_of(words.begin(), words.end(), [&](const std::string& one) {
    return std::count(numbers.begin(), numbers.end(), one) != 0;
  });
}

// A lambda's own captures are const in a kernel.
bool cannot_write_itself(const Tunable& kernel) {
  const Layout* const layout = kernel.row->layout;
  const auto is_plain = [](const Member& member) { return member.depth != 0 || has_no_mutable_member(member.type); };
  return kernel.key.is_lambda() && layout != nullptr && !layout->members.empty() &&
         std::all_of(layout->members.begin(), layout->members.end(), is_plain);
}

bool any_writes(const std::vector<DeviceCode>& code) {
  return std::any_of(code.begin(), code.end(), [](const DeviceCode& one) { return one.reads.writes == Writing::yes; });
}

// An argument's code writes to registers or to a copy, and in constant memory nvcc turns the store
// into a trap. In global memory every store shows.
bool is_shown_not_to_write(const CodeUnder& code) {
  const auto global = code.find(Mechanism::global);
  const auto is_clean = [](const DeviceCode& one) { return one.reads.writes == Writing::no; };
  return global != code.end() && !global->second.empty() &&
         std::all_of(global->second.begin(), global->second.end(), is_clean);
}

// Losing a copy to the stack also shrinks the code, and rightly.
bool has_collapsed(const DeviceCode& before, const DeviceCode& after, std::uint64_t functor_size) {
  if (before.reads.touch_before(functor_size) && after.reads.are_known() && !after.reads.touch_before(functor_size))
    return true;
  return before.stack_bytes == 0U && before.code_bytes && after.code_bytes &&
         *after.code_bytes * 4 < *before.code_bytes;
}

Harm harm_to_block(const Site& site, const std::vector<DeviceCode>& before, const std::vector<DeviceCode>& after) {
  if (!registers_limit_block(site)) return Harm::none;
  const Blocks now = largest_blocks(after);
  const Blocks earlier = largest_blocks(before);
  if (has_smaller_block(site, now, earlier)) return Harm::smaller_block;
  return earlier.empty() || earlier.size() != now.size() ? Harm::unknown_block : Harm::none;
}

}  // namespace

Harm harm_in_trials(const Tunable& kernel, const CodeUnder& code, Mechanism wanted) {
  const auto under = [&](Mechanism one) { return code.count(one) != 0 ? code.at(one) : std::vector<DeviceCode>(); };
  const std::vector<DeviceCode> before = under(kernel.own());
  const std::vector<DeviceCode> after = under(wanted);
  const bool leaves_argument = kernel.leaves_argument_for(wanted);
  if ((leaves_argument || wanted == Mechanism::constant) &&
      std::any_of(code.begin(), code.end(), [](const auto& one) { return any_writes(one.second); })) {
    return Harm::writes_itself;
  }
  for (const DeviceCode& one : before) {
    const auto is_broken = [&](const DeviceCode& other) {
      return other.arch == one.arch &&
             has_collapsed(one, other, kernel.row->site->functor_size.value_or(ReadSpan::to_the_end));
    };
    if (std::any_of(after.begin(), after.end(), is_broken)) return Harm::collapses;
  }
  if (leaves_argument && !cannot_write_itself(kernel) && !is_shown_not_to_write(code)) return Harm::unseen_in_trial;
  return harm_to_block(*kernel.row->site, before, after);
}

Harm harm_of(const Tunable& kernel, Mechanism wanted) {
  if (wanted == Mechanism::unknown || wanted == kernel.own()) return Harm::none;
  if (const auto tried = kernel.tried.find(wanted); tried != kernel.tried.end()) return tried->second;
  const bool leaves_argument = kernel.leaves_argument_for(wanted);
  if (any_writes(*kernel.code) && (leaves_argument || wanted == Mechanism::constant)) return Harm::writes_itself;
  if (leaves_argument && !cannot_write_itself(kernel)) return Harm::needs_trial;
  // Its rule keeps the block, which kstat check then holds the tuned build to.
  return registers_limit_block(*kernel.row->site) && kernel.blocks.empty() ? Harm::unknown_block : Harm::none;
}

std::string_view label_of(Harm harm) { return harm_words.at(static_cast<std::size_t>(harm)).label; }

std::string_view reason_of(Harm harm) { return harm_words.at(static_cast<std::size_t>(harm)).reason; }

// A launch through constant memory waits on the host for an event, and one through HIP's global memory for its stream.
// CUDA's global launch copies from the caller's stack into one buffer for the instance, which no lock guards.
Hazards hazards_of(const Tunable& kernel, Mechanism wanted) {
  if (wanted == kernel.own() || (wanted != Mechanism::constant && wanted != Mechanism::global)) return {};
  return {.stream_capture = kernel.may_be_argument() || wanted == Mechanism::constant,
          .host_threads = wanted == Mechanism::global && kernel.row->site->backend != Backend::hip};
}

bool moves_without_hazard(const Tunable& kernel, Mechanism wanted) {
  return kernel.is_moved_by(wanted) && !hazards_of(kernel, wanted).any();
}

}  // namespace kstat
