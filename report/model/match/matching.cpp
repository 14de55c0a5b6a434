#include "model/match/matching.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <unordered_map>

#include "model/match/pairing.hpp"
#include "model/names/line_numbers.hpp"
#include "profile/ids.hpp"
#include "support/parallel.hpp"

namespace kstat {
namespace {

struct Candidate : Identity {
  Id program = 0;  // Zero for one that only this side has, which may have been renamed.
  Candidate* partner = nullptr;
  const Candidate* leader = nullptr;  // The same site under another label, which stands for this one against a scan.
  bool is_doubtful = false;
  bool is_renamed = false;
  bool has_changed = false;  // It differs from its partner, which was chosen by its function or members alone.

  bool is_scanned() const { return !row->kernel->label; }
  bool is_free() const { return partner == nullptr; }
  Mechanism mechanism() const { return row->placement.mechanism; }
};

using Candidates = std::vector<Candidate*>;
using OldRows = std::map<const KernelRow*, const KernelRow*>;
using Keys = Identity::Keys;

struct Round {
  Id Keys::*key;
  bool by_label = false;
  bool names_kernel = true;    // If each side has one kernel with this key, they are the same.
  bool names_functor = false;  // Several with this key share a functor, unless that is a lambda or local to a file.
  bool is_fallback = false;    // Only where one of the two lacks the linker's fuller spelling.
  bool only_same_source = false;
  bool allows_guess = false;
};

// From the surest key to the loosest.
constexpr std::array rounds{
    Round{.key = &Keys::label_and_function, .by_label = true, .names_functor = true},
    Round{.key = &Keys::label, .by_label = true, .allows_guess = true},
    Round{.key = &Keys::lineless_label_and_function, .by_label = true, .allows_guess = true},
    Round{.key = &Keys::build_and_site},
    Round{.key = &Keys::symbol},
    Round{.key = &Keys::type_and_file},
    Round{.key = &Keys::type, .names_functor = true, .allows_guess = true},
    Round{.key = &Keys::written, .names_functor = true, .is_fallback = true, .allows_guess = true},
    Round{.key = &Keys::signature},
    Round{.key = &Keys::function, .allows_guess = true},
    Round{.key = &Keys::written_function, .is_fallback = true, .allows_guess = true},
    Round{.key = &Keys::any_layout, .only_same_source = true},
    Round{.key = &Keys::members},
    Round{.key = &Keys::source_file, .names_kernel = false, .is_fallback = true, .only_same_source = true},
    Round{.key = &Keys::outline, .names_kernel = false, .allows_guess = true},
    Round{.key = &Keys::bare_name, .names_kernel = false, .allows_guess = true},
};

// For those that no name has found. It may join two labels.
constexpr Round by_figures{.key = &Keys::figures, .by_label = true};

// What must be equal besides the key.
struct Scope {
  bool program;
  bool side_of_gpu;      // A GPU build may have one functor both on the device and on the host.
  bool backend = false;  // One input may hold a GPU build and a host run of the same program.
};

struct AlikeKernels {
  Candidates before;
  Candidates after;
};

std::string_view own_label(const KernelRow& row) { return row.has_own_label ? *row.kernel->label : std::string_view(); }

std::set<std::string_view> own_labels(const Side& side) {
  std::set<std::string_view> labels;
  for (const KernelRow& row : side.rows) labels.insert(own_label(row));
  return labels;
}

std::vector<Candidate> candidates_of(const Side& side, const Side& other,
                                     const std::map<std::string_view, std::string_view>& moved = {}) {
  std::set<std::string_view> programs;
  for (const KernelRow& row : other.rows) programs.insert(row.program);
  std::vector<Candidate> candidates(side.rows.size());
  const bool has_lock = side.lock != nullptr || other.lock != nullptr;
  in_parallel(side.rows.size(), [&](std::size_t i) {
    const KernelRow& row = side.rows[i];
    const auto now = moved.find(own_label(row));
    candidates[i] = {
        has_lock ? locked_identity_of(row) : identity_of(row, now != moved.end() ? now->second : own_label(row)),
        programs.count(row.program) != 0 ? Hasher().add(row.program).id() : 0};
  });
  return candidates;
}

// A scan lists a site once, and a run once for each label. Against a scan, one label is matched for them all.
void choose_leaders(std::vector<Candidate>& side, const std::vector<Candidate>& other) {
  if (std::none_of(other.begin(), other.end(), [](const Candidate& one) { return one.is_scanned(); })) return;
  std::map<std::pair<std::string_view, Id>, Candidates> by_site;
  for (Candidate& one : side) {
    if (one.is_free() && one.row->site != nullptr) by_site[{one.row->program, *one.row->kernel->site}].push_back(&one);
  }
  for (auto& [site, labels] : by_site) {
    const auto by_id = [](const Candidate* a, const Candidate* b) { return a->row->id < b->row->id; };
    const Candidate* const leader = *std::min_element(labels.begin(), labels.end(), by_id);
    for (Candidate* one : labels) one->leader = one != leader ? leader : nullptr;
  }
}

Candidates free_of(const Candidates& list) {
  Candidates free;
  std::copy_if(list.begin(), list.end(), std::back_inserter(free), [](const Candidate* one) { return one->is_free(); });
  return free;
}

void sort_by_source(Candidates& list) {
  const bool has_lines = std::all_of(list.begin(), list.end(), [](const Candidate* one) { return one->line; });
  const auto order = [&](const Candidate* one) {
    return std::tuple<std::uint64_t, const decltype(one->order)&, Id, std::string_view>(
        has_lines ? *one->line : 0, one->order, one->row->id, one->row->program);
  };
  std::sort(list.begin(), list.end(), [&](const Candidate* a, const Candidate* b) { return order(a) < order(b); });
}

// Another compiler or backend gives the same kernel another size, and may give another kernel this one's.
bool sizes_compare(const AlikeKernels& group) {
  const Site* const a = group.before.front()->row->site;
  const Site* const b = group.after.front()->row->site;
  return a == nullptr || b == nullptr || a->backend == b->backend;
}

bool are_of_two_files(const Candidate& a, const Candidate& b) {
  const auto stem = [](const Candidate& one) {
    const std::string_view file = one.row->site != nullptr ? one.row->site->linkage.source_file : std::string_view();
    return file.substr(0, file.rfind('.'));
  };
  return !stem(a).empty() && !stem(b).empty() && stem(a) != stem(b);
}

bool is_slower(const Candidate& a, const Candidate& b) {
  return a.mechanism() > b.mechanism() && b.mechanism() != Mechanism::unknown && a.mechanism() != Mechanism::host;
}

class Matcher {
 public:
  Matcher(const Side& before, const Side& after, Sources sources)
      : before_(candidates_of(before, after, moved_labels(own_labels(before), own_labels(after)))),
        after_(candidates_of(after, before)),
        sources_(sources) {}

  std::vector<Match> match(Origins* origins) && {
    // A scan files a library's kernels under that library, and a run under the program that loaded it.
    std::vector<Scope> scopes{{true, true, true}, {true, true}, {false, true}};
    if (sources_ == Sources::same) scopes.push_back({false, false});
    for (const bool by_label : {true, false}) {
      for (const Scope scope : scopes) {
        for (const Round& round : rounds) {
          if (round.by_label == by_label) for_each_group(round, scope, &Matcher::pair_surely);
        }
      }
      if (by_label) {
        choose_leaders(before_, after_);
        choose_leaders(after_, before_);
      }
    }
    if (sources_ == Sources::may_differ) {
      for (const Scope scope : scopes) for_each_group(by_figures, scope, &Matcher::pair_the_renamed);
    }
    for (const Scope scope : {Scope{true, true, true}, Scope{true, true}, Scope{false, false}}) {
      for (const Round& round : rounds) {
        if (round.allows_guess) for_each_group(round, scope, &Matcher::guess);
      }
    }
    if (sources_ == Sources::may_differ) {
      doubt_where_another_fits();
      share_partners();
    }
    if (origins != nullptr) *origins = {splits(), rivals()};
    return result();
  }

 private:
  // A group also holds the kernels that have a partner already. Otherwise the last one left over would seem unique.
  std::unordered_map<Id, AlikeKernels> groups_of(const Round& round, Scope scope) {
    std::unordered_map<Id, AlikeKernels> groups;
    const auto add = [&](std::vector<Candidate>& side, Candidates AlikeKernels::*list, bool free) {
      for (Candidate& one : side) {
        if (one.keys.*round.key == 0 || one.leader != nullptr || one.is_free() != free) continue;
        const Id key = key_of(one, round, scope);
        const auto found = free && list == &AlikeKernels::before ? groups.try_emplace(key).first : groups.find(key);
        if (found != groups.end()) (found->second.*list).push_back(&one);
      }
    };
    for (const bool free : {true, false}) {
      add(before_, &AlikeKernels::before, free);
      if (groups.empty()) break;
      add(after_, &AlikeKernels::after, free);
    }
    return groups;
  }

  static Id key_of(const Candidate& one, const Round& round, Scope scope) {
    Hasher key;
    key.add(one.keys.*round.key).add(scope.program ? one.program : 0);
    if (scope.backend && one.row->site != nullptr) key.add(word(std::max(one.row->site->backend, Backend::host)));
    return key.add(scope.side_of_gpu && one.mechanism() == Mechanism::host ? 1 : 0).id();
  }

  void for_each_group(const Round& round, Scope scope, void (Matcher::*pair)(const Round&, const AlikeKernels&)) {
    if (round.only_same_source && sources_ != Sources::same) return;
    for (auto& [key, group] : groups_of(round, scope)) {
      if (group.after.empty() || !group.after.front()->is_free()) continue;
      sort_by_source(group.before);
      sort_by_source(group.after);
      (this->*pair)(round, group);
    }
  }

  // Two labels that authors wrote are two kernels, whatever their functors.
  static bool join(const Round& round, Candidate& a, Candidate& b) {
    if (!a.is_free() || !b.is_free() || (!round.by_label && a.keys.label != 0 && b.keys.label != 0)) return false;
    if (round.is_fallback && a.has_linker_type && b.has_linker_type) return false;
    a.partner = &b;
    b.partner = &a;
    a.is_renamed = b.is_renamed =
        round.key == &Keys::figures || (round.key == &Keys::members && a.keys.outline != b.keys.outline);
    return true;
  }

  using Pairer = IndexPairs (*)(const Identities&, const Identities&);

  // Returns those of `before` that got a partner.
  static Candidates pair_with(Pairer pairer, const Round& round, const Candidates& before, const Candidates& after) {
    Candidates paired;
    if (before.empty() || after.empty()) return paired;
    for (const auto& [i, j] : pairer({before.begin(), before.end()}, {after.begin(), after.end()})) {
      if (join(round, *before[i], *after[j])) paired.push_back(before[i]);
    }
    return paired;
  }

  void pair_surely(const Round& round, const AlikeKernels& group) {
    const auto pair_the_free = [&](Pairer pairer) {
      return pair_with(pairer, round, free_of(group.before), free_of(group.after));
    };
    if (round.names_kernel && group.before.size() == 1 && group.after.size() == 1) {
      Candidate& one = *group.before.front();
      if (!join(round, one, *group.after.front())) return;
      const bool differs = !round.by_label && pair_the_unchanged({&one}, {one.partner}).empty();
      one.has_changed = differs && one.is_lambda;
      one.is_doubtful = one.partner->is_doubtful = differs && one.is_local && are_of_two_files(one, *one.partner);
      return;
    }
    if (round.key == &Keys::outline || round.key == &Keys::bare_name) return;
    const bool same_source = sources_ == Sources::same;
    // Those that have a partner take part too, so that their neighbours cannot be taken for them.
    if (same_source || !sizes_compare(group)) pair_with(pair_by_line, round, group.before, group.after);
    if (!round.names_kernel) return;
    if (sizes_compare(group)) {
      for (const Pairer pairer : {pair_by_code, pair_by_resources, pair_the_unchanged}) pair_the_free(pairer);
    }
    if (round.key == &Keys::members) return;

    const Candidate& any = *group.before.front();
    if (!any.is_lambda && !any.is_local) {
      if (!round.names_functor) return;
      for (Candidate* one : pair_the_free(guess_pairs)) one->has_changed = true;
      return;
    }
    if (same_source) pair_with(pair_by_order, round, group.before, group.after);
    for (Candidate* one : pair_the_free(pair_by_members)) {
      one->has_changed = true;
      one->is_doubtful = one->partner->is_doubtful = crosses_another(*one, group);
    }
  }

  // Equal device code is evidence enough. Without it, the members must agree too where they are known.
  void pair_the_renamed(const Round& round, const AlikeKernels& group) {
    const bool has_code = group.before.front()->row->shown_code().code_bytes.has_value();
    pair_with(has_code ? guess_pairs : pair_the_unchanged, round, free_of(group.before), free_of(group.after));
  }

  // If it has changed and also changed places with another, the two may have grown and shrunk instead.
  static bool crosses_another(const Candidate& one, const AlikeKernels& group) {
    const auto place = [](const Candidates& list, const Candidate* wanted) {
      return std::find(list.begin(), list.end(), wanted);
    };
    return std::any_of(group.before.begin(), group.before.end(), [&](const Candidate* other) {
      const auto there = place(group.after, other->partner);
      return there != group.after.end() && is_slower(*one.partner, *other) &&
             (place(group.before, other) < place(group.before, &one)) != (there < place(group.after, one.partner));
    });
  }

  void guess(const Round& round, const AlikeKernels& group) {
    const auto guess_with = [&](Pairer pairer) {
      for (Candidate* one : pair_with(pairer, round, free_of(group.before), free_of(group.after)))
        one->is_doubtful = one->partner->is_doubtful = true;
    };
    if (round.key != &Keys::outline) return guess_with(guess_pairs);
    guess_with(pair_by_arguments);
    guess_with(guess_pairs);
  }

  // An origin is an instance that no name has found again, whichever of its successors became its partner.
  OldRows splits() const {
    std::unordered_map<Id, Identities> origins;
    for (const Candidate& one : before_) {
      if (one.leader == nullptr && (one.is_free() || one.is_doubtful || one.is_renamed) && one.keys.outline != 0)
        origins[one.keys.outline].push_back(&one);
    }
    OldRows found;
    for (const Candidate& one : after_) {
      const auto alike = one.leader == nullptr && one.is_free() ? origins.find(one.keys.outline) : origins.end();
      const Identity* const origin = alike != origins.end() ? with_fewer_arguments(alike->second, one) : nullptr;
      if (origin != nullptr) found[one.row] = origin->row;
    }
    return found;
  }

  // A changed kernel beside a new one with its captures: only their order says which of them is the old one.
  OldRows rivals() const {
    std::unordered_multimap<Id, const Candidate*> changed;
    for (const Candidate& one : before_) {
      if (!one.is_free() && one.keys.type != 0 && one.keys.figures != one.partner->keys.figures && one.keys.label == 0)
        changed.emplace(one.keys.type, &one);
    }
    OldRows found;
    for (const Candidate& one : after_) {
      if (!one.is_free() || one.leader != nullptr) continue;
      for (auto [old, end] = changed.equal_range(one.keys.type); old != end; ++old) {
        if (!pair_the_unchanged({old->second}, {&one}).empty()) found[one.row] = old->second->row;
      }
    }
    return found;
  }

  // A library's kernel is no new one in a further program that links it.
  void share_partners() {
    const auto key = [](const Candidate& one) {
      return Hasher().add(one.keys.type).add(one.keys.figures).add(one.keys.label).id();
    };
    std::unordered_map<Id, const Candidate*> matched;
    for (const Candidate& one : after_) {
      if (!one.is_free() && one.keys.type != 0) matched.emplace(key(one), &one);
    }
    for (Candidate& one : after_) {
      const auto copy = one.is_free() && one.leader == nullptr ? matched.find(key(one)) : matched.end();
      if (copy != matched.end() && copy->second->row->program != one.row->program) one.partner = copy->second->partner;
    }
  }

  // A kernel that changed may really be a faster one that seems to be gone: one of its function, or with its members.
  void doubt_where_another_fits() {
    Candidates left;
    for (Candidate& one : before_) {
      if (one.leader == nullptr && (one.is_free() || one.is_doubtful)) left.push_back(&one);
    }
    for (Candidate& one : before_) {
      if (!one.has_changed || one.is_doubtful) continue;
      const Candidate& now = *one.partner;
      const auto fits = [&](const Candidate* other) {
        const double share = shared_members(*other, now);
        return is_slower(now, *other) && other->program == one.program &&
               (other->keys.outline == now.keys.outline || (share > 0 && share >= shared_members(one, now)));
      };
      one.is_doubtful = one.partner->is_doubtful = !is_slower(now, one) && std::any_of(left.begin(), left.end(), fits);
    }
  }

  std::vector<Match> result() const {
    // A leader's partner is its followers' too only if that is a scanned site.
    const auto partner_of = [](const Candidate& one) {
      const Candidate* const partner = one.leader != nullptr ? one.leader->partner : one.partner;
      return partner != nullptr && (one.leader == nullptr || partner->is_scanned()) ? partner : nullptr;
    };
    std::vector<Match> matches;
    for (const Candidate& one : before_) {
      const Candidate* const partner = partner_of(one);
      matches.push_back(partner != nullptr ? Match{one.row, partner->row, partner->is_doubtful, partner->is_renamed}
                                           : Match{one.row});
    }
    for (const Candidate& one : after_) {
      const Candidate* const partner = partner_of(one);
      if (partner == nullptr) matches.push_back({nullptr, one.row, false});
      if (partner != nullptr && partner->partner != &one)
        matches.push_back({partner->row, one.row, partner->is_doubtful, partner->is_renamed});
    }
    return matches;
  }

  std::vector<Candidate> before_;
  std::vector<Candidate> after_;
  Sources sources_;
};

}  // namespace

std::vector<Match> match_kernels(const Side& before, const Side& after, Sources sources, Origins* origins) {
  return Matcher(before, after, sources).match(origins);
}

}  // namespace kstat
