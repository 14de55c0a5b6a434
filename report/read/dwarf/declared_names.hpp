// The names that a scope declares, which decide whether code can call a member by its own.
#pragma once

#include <set>
#include <string_view>

#include "read/dwarf/scopes.hpp"

namespace kstat::dwarf {

using DeclaredNames = std::set<std::string_view>;

// Of a class's functions, types and static members.
DeclaredNames names_other_than_data(const Die& type);

// Of the variables and parameters of the functions that a lambda is written in. Empty if none is described.
DeclaredNames variables_around(const Die& lambda, Scopes& scopes);

}  // namespace kstat::dwarf
