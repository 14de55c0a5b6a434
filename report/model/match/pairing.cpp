#include "model/match/pairing.hpp"

#include <algorithm>
#include <iterator>
#include <map>
#include <utility>

#include "classify/lambdas.hpp"
#include "profile/ids.hpp"

namespace kstat {
namespace {

// nvcc moves a lambda to the first line of its statement, which is never far above it.
constexpr std::uint64_t longest_statement = 30;
// Past this many pairs, comparing each with each would take too long.
constexpr std::size_t most_comparisons = 1'000'000;

template <class Holds>
bool all_of(const Identities& before, const Identities& after, Holds holds) {
  return std::all_of(before.begin(), before.end(), holds) && std::all_of(after.begin(), after.end(), holds);
}

// Only what every one of them knows can be compared.
std::pair<Outlines, Outlines> outlines_of(const Identities& before, const Identities& after) {
  const bool by_functor = all_of(
      before, after, [](const Identity* one) { return one->row->site != nullptr && one->row->site->functor_size; });
  const auto outline_of = [&](const Identity* one) {
    const KernelRow& row = *one->row;
    Outline outline;
    Hasher facts;
    if (row.site == nullptr) return outline;
    if (by_functor) {
      outline.size = *row.site->functor_size;
    } else if (row.site->mechanism == Mechanism::argument) {
      outline.size = row.site->closure_size.value_or(0);
    }
    facts.add(word(row.site->hint)).add(word(row.site->policy)).add(row.site->rank.value_or(0));
    facts.add(row.site->max_threads.value_or(0));
    outline.facts = facts.add(word(row.placement.mechanism)).id();
    outline.members = one->sized_members;
    const DeviceCode& code = row.resources();
    outline.resources = Hasher().add(code.registers.value_or(0)).add(code.stack_bytes.value_or(0)).id();
    return outline;
  };
  std::pair<Outlines, Outlines> outlines;
  std::transform(before.begin(), before.end(), std::back_inserter(outlines.first), outline_of);
  std::transform(after.begin(), after.end(), std::back_inserter(outlines.second), outline_of);
  return outlines;
}

bool members_may_agree(const Identity& a, const Identity& b) {
  return a.member_names.empty() || b.member_names.empty() || shared_members(a, b) >= 0.5;
}

// The pairs in which each has a score above zero with the other, and a lower one with all the rest.
template <class Score>
IndexPairs mutual_best(const Identities& before, const Identities& after, Score score) {
  if (before.size() * after.size() > most_comparisons) return {};
  struct Best {
    double score = 0;
    std::optional<std::size_t> index;

    void offer(double other, std::size_t at) {
      if (other >= score) index = other > score ? std::optional(at) : std::nullopt;
      score = std::max(score, other);
    }
  };
  std::vector<Best> forward(before.size());
  std::vector<Best> backward(after.size());
  for (std::size_t i = 0; i < before.size(); ++i) {
    for (std::size_t j = 0; j < after.size(); ++j) {
      const double value = score(*before[i], *after[j]);
      forward[i].offer(value, j);
      backward[j].offer(value, i);
    }
  }
  IndexPairs pairs;
  for (std::size_t i = 0; i < before.size(); ++i) {
    if (forward[i].index && backward[*forward[i].index].index == i) pairs.emplace_back(i, *forward[i].index);
  }
  return pairs;
}

// How many template arguments the two have in the same order, and then how many of those they both begin with.
std::pair<std::size_t, std::size_t> shared_arguments(const Identity& a, const Identity& b) {
  std::vector<std::size_t> longest(b.arguments.size() + 1);
  for (const Id argument : a.arguments) {
    for (std::size_t j = 0, diagonal = 0; j < b.arguments.size(); ++j) {
      const std::size_t here = argument == b.arguments[j] ? diagonal + 1 : std::max(longest[j], longest[j + 1]);
      diagonal = std::exchange(longest[j + 1], here);
    }
  }
  const auto parted = std::mismatch(a.arguments.begin(), a.arguments.end(), b.arguments.begin(), b.arguments.end());
  return {longest.back(), static_cast<std::size_t>(parted.first - a.arguments.begin())};
}

template <class Figures>
IndexPairs pair_by_figures(const Identities& before, const Identities& after, Figures figures) {
  if (!all_of(before, after, [](const Identity* one) { return one->row->shown_code().registers.has_value(); }))
    return {};
  const auto outlines = outlines_of(before, after);
  std::multimap<Id, std::size_t> waiting;
  for (std::size_t j = 0; j < after.size(); ++j) waiting.emplace(figures(*after[j]), j);
  IndexPairs pairs;
  for (std::size_t i = 0; i < before.size(); ++i) {
    const auto [first, last] = waiting.equal_range(figures(*before[i]));
    const auto found = std::find_if(
        first, last, [&](const auto& entry) { return same_outline(outlines.first[i], outlines.second[entry.second]); });
    if (found == last) continue;
    pairs.emplace_back(i, found->second);
    waiting.erase(found);
  }
  return pairs;
}

bool is_from_nvcc(const Identity& one) { return mentions_nvcc_wrapper(one.row->site->functor_type); }

}  // namespace

double shared_members(const Identity& a, const Identity& b) { return share_in_common(a.member_names, b.member_names); }

IndexPairs pair_by_code(const Identities& before, const Identities& after) {
  return pair_by_figures(before, after, [](const Identity& one) { return one.keys.figures; });
}

IndexPairs pair_by_resources(const Identities& before, const Identities& after) {
  return pair_by_figures(before, after, [](const Identity& one) {
    const DeviceCode& code = one.row->shown_code();
    return Hasher().add(code.warps.value_or(0)).add(code.stack_bytes.value_or(0)).id();
  });
}

IndexPairs pair_the_unchanged(const Identities& before, const Identities& after) {
  const auto outlines = outlines_of(before, after);
  IndexPairs pairs = pair_sequences(outlines.first, outlines.second);
  const auto differs = [&](const auto& pair) {
    return !same_outline(outlines.first[pair.first], outlines.second[pair.second]);
  };
  pairs.erase(std::remove_if(pairs.begin(), pairs.end(), differs), pairs.end());
  return pairs;
}

IndexPairs pair_by_line(const Identities& before, const Identities& after) {
  return mutual_best(before, after, [](const Identity& a, const Identity& b) {
    if (a.keys.source_file == 0 || a.keys.source_file != b.keys.source_file || !members_may_agree(a, b)) return 0.0;
    const auto [upper, lower] = *a.line < *b.line ? std::pair(&a, &b) : std::pair(&b, &a);
    const std::uint64_t distance = *lower->line - *upper->line;
    if (distance > (is_from_nvcc(*upper) && !is_from_nvcc(*lower) ? longest_statement : 0)) return 0.0;
    return static_cast<double>(longest_statement + 1 - distance);
  });
}

IndexPairs pair_by_members(const Identities& before, const Identities& after) {
  return mutual_best(before, after, [](const Identity& a, const Identity& b) {
    const double share = shared_members(a, b);
    return share >= 0.5 ? share : 0;
  });
}

// Some compilers count the lambdas of each signature apart.
IndexPairs pair_by_order(const Identities& before, const Identities& after) {
  const auto is_ordered = [](const Identities& list) {
    const auto differ = [](const Identity* a, const Identity* b) {
      return a->call != b->call || std::get<0>(a->order) == std::get<0>(b->order);
    };
    return std::adjacent_find(list.begin(), list.end(), differ) == list.end();
  };
  if (before.size() != after.size() || !is_ordered(before) || !is_ordered(after)) return {};
  IndexPairs pairs;
  for (std::size_t i = 0; i < before.size(); ++i) {
    if (!members_may_agree(*before[i], *after[i])) return {};
    pairs.emplace_back(i, i);
  }
  return pairs;
}

IndexPairs pair_by_arguments(const Identities& before, const Identities& after) {
  if (before.size() * after.size() > most_comparisons) return {};
  // The lambdas of one instance have the same arguments, and are paired among themselves by order and likeness.
  using Indexes = std::vector<std::size_t>;
  const auto instances_of = [](const Identities& list) {
    std::map<std::vector<Id>, Indexes> by_arguments;
    for (std::size_t i = 0; i < list.size(); ++i) by_arguments[list[i]->arguments].push_back(i);
    std::vector<Indexes> instances;
    instances.reserve(by_arguments.size());
    for (auto& [arguments, indexes] : by_arguments) instances.push_back(std::move(indexes));
    return instances;
  };
  std::vector<Indexes> old_instances = instances_of(before);
  std::vector<Indexes> new_instances = instances_of(after);
  std::vector<std::tuple<std::pair<std::size_t, std::size_t>, Indexes*, Indexes*>> offers;
  for (Indexes& olds : old_instances) {
    for (Indexes& news : new_instances) {
      const auto shared = shared_arguments(*before[olds.front()], *after[news.front()]);
      if (shared.first != 0) offers.emplace_back(shared, &olds, &news);
    }
  }
  std::sort(offers.rbegin(), offers.rend());
  const auto taken_from = [](const Identities& list, const Indexes& indexes) {
    Identities some;
    for (const std::size_t index : indexes) some.push_back(list[index]);
    return some;
  };
  IndexPairs pairs;
  for (const auto& [shared, olds, news] : offers) {
    if (olds->empty() || news->empty()) continue;
    for (const auto& [i, j] : guess_pairs(taken_from(before, *olds), taken_from(after, *news)))
      pairs.emplace_back((*olds)[i], (*news)[j]);
    olds->clear();
    news->clear();
  }
  return pairs;
}

const Identity* with_fewer_arguments(const Identities& before, const Identity& one) {
  const Identity* best = nullptr;
  const auto likeness = [&](const Identity& other) {
    return std::tuple(shared_arguments(other, one), std::get<0>(other.order) == std::get<0>(one.order));
  };
  for (const Identity* other : before) {
    const std::size_t count = other->arguments.size();
    if (count >= one.arguments.size() || shared_arguments(*other, one).first != count) continue;
    if (best == nullptr || likeness(*other) > likeness(*best)) best = other;
  }
  return best;
}

IndexPairs guess_pairs(const Identities& before, const Identities& after) {
  const auto outlines = outlines_of(before, after);
  return pair_sequences(outlines.first, outlines.second);
}

}  // namespace kstat
