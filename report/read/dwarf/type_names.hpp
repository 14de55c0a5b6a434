// Spells a type as C++ does: with its namespaces, and with no typedef left in it.
#pragma once

#include <unordered_map>

#include "read/dwarf/scopes.hpp"

namespace kstat::dwarf {

class TypeNames {
 public:
  explicit TypeNames(Scopes& scopes) : scopes_(scopes) {}

  // An empty `type` is void. A lambda is `<lambda>` after its function, with no line that an edit would change.
  const std::string& of(const std::optional<Die>& type);

 private:
  // `inner` is the declarator so far, such as `*const` or `[3]`.
  std::string spelled(const std::optional<Die>& type, const std::string& inner);
  std::string qualified_by(const std::string& qualifier, const Die& type, const std::string& inner);
  std::string parameters(const Die& function);
  std::string scoped(const Die& type);

  Scopes& scopes_;
  std::unordered_map<const void*, std::string> known_;
  int steps_ = 0;  // For the name that is being spelled.
};

}  // namespace kstat::dwarf
