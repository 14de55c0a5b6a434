#include "read/dwarf/declared_names.hpp"

#include "read/dwarf/types.hpp"

namespace kstat::dwarf {
namespace {

// Without a template's arguments, or the `#N` that GCC puts after one of a pack.
std::string_view bare_name(const Die& entry) { return entry.name().substr(0, entry.name().find_first_of("<#")); }

void add_variables(const Die& scope, int depth, DeclaredNames& names) {
  for (const Die entry : scope) {
    const int tag = entry.tag();
    const bool is_variable = tag == DW_TAG_variable || tag == DW_TAG_formal_parameter;
    if (is_variable && !entry.name().empty() && !entry.has(DW_AT_artificial)) names.insert(bare_name(entry));
    if ((tag == DW_TAG_lexical_block || tag == DW_TAG_GNU_formal_parameter_pack) && depth < deepest)
      add_variables(entry, depth + 1, names);
  }
}

}  // namespace

DeclaredNames names_other_than_data(const Die& type) {
  DeclaredNames names;
  for (const Die entry : type) {
    const bool is_parameter =
        entry.tag() == DW_TAG_template_type_parameter || entry.tag() == DW_TAG_template_value_parameter;
    if (!is_data(entry) && !is_parameter && !entry.name().empty()) names.insert(bare_name(entry));
  }
  return names;
}

DeclaredNames variables_around(const Die& lambda, Scopes& scopes) {
  DeclaredNames names;
  for (const Die& scope : scopes.path_to(lambda)) {
    if (scope.tag() == DW_TAG_subprogram) add_variables(scope, 0, names);
  }
  return names;
}

}  // namespace kstat::dwarf
