// From a record to its functor's type. The hook keeps each record as the member `stored` of `Site<Functor, …>`, so
// its address leads to one type, however alike the compiler spells two lambdas.
#pragma once

#include <vector>

#include "read/dwarf/scopes.hpp"

namespace kstat::dwarf {

struct DescribedRecord {
  Die declaration;
  std::optional<std::uint64_t> address;
  std::string_view value;  // What GCC may state in place of the address.
};

// Throws Damage.
std::vector<DescribedRecord> records_in(const Die& unit);

// Empty if the debug info leaves out types or template arguments.
std::optional<Die> functor_of(const DescribedRecord& record, Scopes& scopes);

}  // namespace kstat::dwarf
