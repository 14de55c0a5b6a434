#include "read/binary/tunings.hpp"

#include <kstat/record.h>

#include <algorithm>

#include "classify/rules.hpp"
#include "classify/type_text.hpp"
#include "model/names/authorship.hpp"
#include "model/tuning/tuned_kernel.hpp"
#include "model/tuning/tuning_rule.hpp"
#include "read/elf/bytes.hpp"
#include "support/text.hpp"

namespace kstat::binary {
namespace {

constexpr std::string_view threshold_word = "threshold ";
constexpr std::string_view kernel_word = "for ";
constexpr std::string_view guard_words = "only safe moves";

void mark(Site& site, const kstat_tuning& head) {
  if (site.untuned_mechanism != Mechanism::unknown || site.linkage.route == Route::graph) return;
  site.flags |= KSTAT_FLAG_TUNING;
  const std::optional<std::uint64_t> least = site.closure_size ? site.closure_size : site.closure_min;
  const std::optional<std::uint64_t> most = site.closure_size ? site.closure_size : site.closure_max;
  if (!least || !most || site.mechanism == Mechanism::unknown) return;
  const Ladder ladder =
      rules_for(site.backend, head.kokkos_version, (head.flags & KSTAT_FLAG_GENERIC) != 0).ladder(site);
  const Mechanism own = ladder.mechanism(*least);
  if (own == ladder.mechanism(*most) && own != site.mechanism) site.untuned_mechanism = own;
}

void judge_rules(const std::string& header, std::vector<FoundKernel>& kernels, Tunings& tunings) {
  bool has_threshold = false;
  std::vector<std::pair<TuningRule, RuleFate*>> rules;
  for (const std::string& line : list_of(header, '\n')) {
    if (starts_with(line, threshold_word)) {
      has_threshold = true;
      continue;
    }
    if (starts_with(line, kernel_word) || line == guard_words) continue;
    RuleFate& fate = tunings.fates.try_emplace(line, RuleFate::fits_nothing).first->second;
    if (std::optional<TuningRule> rule = parse_rule(line)) rules.emplace_back(std::move(*rule), &fate);
  }
  for (FoundKernel& found : kernels) {
    Site& site = found.site;
    if (!is_on_gpu(site)) continue;
    const std::optional<KernelKey> key = !rules.empty() ? key_of(site) : std::nullopt;
    const auto first =
        std::find_if(rules.begin(), rules.end(), [&](const auto& rule) { return key && rule.first.key.fits(*key); });
    const bool is_ruled = has_threshold || first != rules.end();
    if (is_ruled && site.linkage.route != Route::graph) site.flags |= KSTAT_FLAG_RULED;
    if (first == rules.end()) continue;
    const Mechanism wanted = first->first.mechanism;
    const bool is_applied = wanted == Mechanism::unknown || wanted == site.mechanism;
    *first->second = std::max(*first->second, is_applied ? RuleFate::applied : RuleFate::ignored);
  }
}

// A kernel is split if its record has no device kernel, and a like device kernel with another mechanism has no record.
std::uint64_t count_split_kernels(const std::vector<FoundKernel>& kernels) {
  std::multimap<std::pair<Pattern, Policy>, const Site*> unrecorded;
  for (const FoundKernel& found : kernels) {
    const Site& site = found.site;
    if (site.source == Source::symbol && site.linkage.route != Route::graph && author_of({}, &site) != Author::kokkos) {
      unrecorded.emplace(std::pair(site.pattern, site.policy), &site);
    }
  }
  const auto is_split = [&](const FoundKernel& found) {
    const Site& site = found.site;
    if (site.source != Source::record || found.device_likeness != 0 || !is_on_gpu(site)) return false;
    const auto [first, last] = unrecorded.equal_range({site.pattern, site.policy});
    return std::any_of(first, last, [&](const auto& other) { return other.second->mechanism != site.mechanism; });
  };
  return static_cast<std::uint64_t>(std::count_if(kernels.begin(), kernels.end(), is_split));
}

// Its threshold, and the kernels that each rule was written for, which come after that rule.
std::map<std::string, std::uint64_t> notes_of(const std::string& header) {
  std::map<std::string, std::uint64_t> notes;
  std::string rule;
  for (const std::string& line : list_of(header, '\n')) {
    if (starts_with(line, threshold_word)) {
      notes[note::tuning_threshold] = leading_number(std::string_view(line).substr(threshold_word.size()));
    } else if (starts_with(line, kernel_word)) {
      ++notes[note::tuned_kernel + line.substr(kernel_word.size()) + ',' + rule];
    } else {
      rule = line;
    }
  }
  return notes;
}

}  // namespace

void add_tunings(const ElfFile& elf, Contents& contents) {
  Tunings& tunings = contents.tunings;
  std::optional<kstat_tuning> in_effect;
  for (const Note& note : elf.notes) {
    if (note.owner != "kstat") continue;
    tunings.hooked_files += note.type == KSTAT_NOTE_HOOKED_FILE ? 1 : 0;
    const auto head = note.type == KSTAT_NOTE_TUNING ? read_at<kstat_tuning>(note.content, 0) : std::nullopt;
    if (!head || (head->flags & KSTAT_FLAG_TUNING) == 0) continue;
    const std::string_view text = note.content.substr(sizeof(kstat_tuning));
    ++tunings.files_by_header[std::string(text.substr(0, text.find('\0')))];
    in_effect = head;
  }
  if (!in_effect) return;
  tunings.split_kernels = count_split_kernels(contents.kernels);
  for (FoundKernel& found : contents.kernels) {
    if (is_on_gpu(found.site)) mark(found.site, *in_effect);
  }
  for (const auto& [header, files] : tunings.files_by_header) judge_rules(header, contents.kernels, tunings);
}

void note_tunings(const Tunings& tunings, Run& run) {
  const auto raise = [&](const std::string& name, std::uint64_t value) {
    run.notes[name] = std::max(run.notes[name], value);
  };
  for (const auto& [rule, fate] : tunings.fates) raise(note::tuning_rule + rule, static_cast<std::uint64_t>(fate));
  std::uint64_t alike = 0;
  for (const auto& [header, files] : tunings.files_by_header) {
    alike = std::max(alike, files);
    for (const auto& [name, value] : notes_of(header)) raise(name, value);
  }
  if (alike == 0) return;
  if (tunings.split_kernels != 0) raise(note::split_kernels, tunings.split_kernels);
  raise(note::tuned_files, alike);
  if (tunings.hooked_files > alike) raise(note::differently_tuned_files, tunings.hooked_files - alike);
}

void Tunings::add(const Tunings& other) {
  hooked_files += other.hooked_files;
  split_kernels += other.split_kernels;
  for (const auto& [header, files] : other.files_by_header) files_by_header[header] += files;
  for (const auto& [rule, fate] : other.fates) fates[rule] = std::max(fates[rule], fate);
}

}  // namespace kstat::binary
