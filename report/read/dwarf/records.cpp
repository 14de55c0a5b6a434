#include "read/dwarf/records.hpp"

namespace kstat::dwarf {
namespace {

// Link-time optimisation puts one more entry between a definition and its declaration.
Die declaration_of(Die variable) {
  for (const unsigned link : {DW_AT_abstract_origin, DW_AT_specification}) {
    variable = variable.reference(link).value_or(variable);
  }
  return variable;
}

// A definition lies at the top of its unit, or in the namespaces of its class.
void collect(const Die& scope, int depth, std::vector<DescribedRecord>& records) {
  for (const Die entry : scope) {
    const int tag = entry.tag();
    if (tag == DW_TAG_namespace && depth < 2 && entry.name() == (depth == 0 ? "kstat" : "detail")) {
      collect(entry, depth + 1, records);
    } else if (tag == DW_TAG_variable && entry.name() == "stored") {
      const Die declaration = declaration_of(entry);
      records.push_back({declaration, entry.operand(DW_AT_location, DW_OP_addr), declaration.bytes(DW_AT_const_value)});
    }
  }
}

}  // namespace

std::vector<DescribedRecord> records_in(const Die& unit) {
  std::vector<DescribedRecord> records;
  collect(unit, 0, records);
  return records;
}

std::optional<Die> functor_of(const DescribedRecord& record, Scopes& scopes) {
  const std::vector<Die> path = scopes.path_to(record.declaration);
  if (path.size() < 2) return std::nullopt;
  const Die& site = path[path.size() - 2];
  for (const Die entry : site.reference(DW_AT_signature).value_or(site)) {
    if (entry.tag() == DW_TAG_template_type_parameter && entry.name() == "F") return entry.type();
  }
  return std::nullopt;
}

}  // namespace kstat::dwarf
