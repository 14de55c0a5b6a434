#include "read/dwarf/site_reader.hpp"

#include <cstring>

#include "profile/ids.hpp"
#include "read/dwarf/debug_info.hpp"

namespace kstat::dwarf {
namespace {

constexpr const char* not_described =
    "its debug info does not describe this kernel. Compile the kernel's file with $(kstat flags --debug), "
    "and record it again";
constexpr const char* only_declared =
    "its debug info only declares the functor's class. Compile with $(kstat flags --debug), and record it again";
constexpr const char* not_told_apart =
    "its debug info gives no address for this kernel, and another has the same name and size. Give the functor a name";

std::string damaged(const Damage& damage) { return std::string("its debug info is damaged (") + damage.what() + ")"; }

// The hook keeps each record as the member `stored` of `Site<Functor, …>`, so its address leads to one type, however
// alike the compiler spells two lambdas.
struct DescribedRecord {
  Die declaration;
  std::optional<std::uint64_t> address;
  std::string_view value;  // What GCC may state in place of the address.
};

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

std::vector<DescribedRecord> records_in(const Die& unit) {
  std::vector<DescribedRecord> records;
  collect(unit, 0, records);
  return records;
}

// Empty if the debug info leaves out types or template arguments.
std::optional<Die> functor_of(const DescribedRecord& record, Scopes& scopes) {
  const std::vector<Die> path = scopes.path_to(record.declaration);
  if (path.size() < 2) return std::nullopt;
  const Die& site = path[path.size() - 2];
  for (const Die entry : site.reference(DW_AT_signature).value_or(site)) {
    if (entry.tag() == DW_TAG_template_type_parameter && entry.name() == "F") return entry.type();
  }
  return std::nullopt;
}

class SiteReader {
 public:
  SiteReader(const DebugFile& file, const std::map<Id, const Site*>& sites, Deadline deadline, LayoutsRead& reading)
      : sites_(sites), info_(file, deadline), reading_(reading) {
    for (const auto& [id, site] : sites) wanted_.emplace(file.address_of(site->record_offset.value_or(0)), id);
  }

  void read() {
    std::string trouble;
    for (std::optional<Die> unit; !wanted_.empty() && (unit = info_.units.next());) {
      try {
        for (const DescribedRecord& record : records_in(*unit)) meet(record);
      } catch (const Damage& damage) {
        trouble = damaged(damage);
      }
    }
    if (trouble.empty()) trouble = info_.units.trouble();
    for (const auto& [address, id] : wanted_) {
      if (trouble.empty()) read_by_value(id);
      if (reading_.layouts.count(id) == 0) reading_.failures.try_emplace(id, trouble.empty() ? not_described : trouble);
    }
  }

 private:
  void meet(const DescribedRecord& record) {
    if (!record.address) {
      if (!record.value.empty()) by_value_[record.value].push_back(record);
      return;
    }
    const auto found = wanted_.find(*record.address);
    if (found == wanted_.end()) return;
    // If this unit fails, another that instantiates the same kernel may not.
    if (std::optional<Layout> layout = layout_of(record, found->second)) {
      reading_.layouts[found->second] = std::move(*layout);
      reading_.failures.erase(found->second);
      wanted_.erase(found);
    }
  }

  // Two lambdas of one function can have equal records. Then only the facts that both layouts share are kept.
  void read_by_value(Id id) {
    const Site& site = *sites_.at(id);
    std::optional<Layout> agreed;
    for (const auto& [value, records] : by_value_) {
      std::uint64_t size = 0;
      std::memcpy(&size, value.data(), std::min(sizeof(size), value.size()));
      if (size != site.functor_size || site_id(value, site.record_offset.value_or(0)) != id) continue;
      for (const DescribedRecord& record : records) {
        const std::optional<Layout> layout = layout_of(record, id);
        if (!layout) return;
        if (!agreed) agreed = layout;
        if (layout->members != agreed->members) {
          reading_.failures[id] = not_told_apart;
          return;
        }
        if (layout->file != agreed->file) agreed->file.clear();
        if (layout->line != agreed->line || agreed->file.empty()) agreed->line.reset();
      }
    }
    if (agreed) reading_.layouts[id] = std::move(*agreed);
  }

  std::optional<Layout> layout_of(const DescribedRecord& record, Id id) {
    try {
      const std::optional<Die> functor = functor_of(record, info_.scopes);
      std::optional<Layout> layout;
      if (functor) layout = info_.members.layout_of(*functor, *sites_.at(id));
      if (!layout) reading_.failures[id] = functor ? only_declared : not_described;
      return layout;
    } catch (const Damage& damage) {
      reading_.failures[id] = damaged(damage);
      return std::nullopt;
    }
  }

  const std::map<Id, const Site*>& sites_;
  DebugInfo info_;
  std::map<std::uint64_t, Id> wanted_;  // By address, those not read yet.
  std::unordered_map<std::string_view, std::vector<DescribedRecord>> by_value_;
  LayoutsRead& reading_;
};

}  // namespace

LayoutsRead read_sites(const DebugFile& file, const std::map<Id, const Site*>& sites, Deadline deadline) {
  LayoutsRead reading;
  try {
    SiteReader(file, sites, deadline, reading).read();
  } catch (const Damage& damage) {
    for (const auto& [id, site] : sites) reading.failures[id] = damaged(damage);
  } catch (const OutOfTime&) {
    reading.ran_out_of_time = true;
  }
  return reading;
}

}  // namespace kstat::dwarf
