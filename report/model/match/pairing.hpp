// Which kernel is which among several that one key leaves alike, such as the lambdas of one function.
#pragma once

#include <vector>

#include "model/match/identity.hpp"
#include "model/match/sequences.hpp"

namespace kstat {

using Identities = std::vector<const Identity*>;

// Each list is in the order of the source, and each pair is of indexes into the two.

// Those of one outline whose device code is the same too, as far as its figures show, or else whose occupancy and stack
// are. Their order makes no difference.
IndexPairs pair_by_code(const Identities& before, const Identities& after);
IndexPairs pair_by_resources(const Identities& before, const Identities& after);

// Those of one size, mechanism and members. Among several such it makes no difference which is which.
IndexPairs pair_the_unchanged(const Identities& before, const Identities& after);

// Lambdas of one source, from two compilers, by the lines that they begin on.
IndexPairs pair_by_line(const Identities& before, const Identities& after);

// Those that share most of their members' names, and share fewer with any other.
IndexPairs pair_by_members(const Identities& before, const Identities& after);

// Lambdas of one source, if there are as many on each side and their order can be trusted.
IndexPairs pair_by_order(const Identities& before, const Identities& after);

// Instances of one template, those with the most template arguments in common first. These are guesses.
IndexPairs pair_by_arguments(const Identities& before, const Identities& after);

// The one of `before` whose template arguments `one` has too, beside others. Null if there is none.
const Identity* with_fewer_arguments(const Identities& before, const Identity& one);

// A partner for each of the shorter list, by order and likeness. These are guesses.
IndexPairs guess_pairs(const Identities& before, const Identities& after);

// From 0 to 1: the members' names that both have, over those of the larger. Zero if either's are not known.
double shared_members(const Identity& a, const Identity& b);

}  // namespace kstat
