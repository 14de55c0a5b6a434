#include "read/dwarf/site_reader.hpp"

#include <cstring>

#include "profile/ids.hpp"
#include "read/dwarf/members.hpp"
#include "read/dwarf/records.hpp"

namespace kstat::dwarf {
namespace {

constexpr const char* not_described =
    "its debug info does not describe this kernel. Compile the kernel's file with -g (not -g1 or -gline-tables-only) "
    "and record it again";
constexpr const char* only_declared =
    "its debug info only declares the functor's class. Compile with Clang's -fstandalone-debug or GCC's "
    "-femit-class-debug-always, and record it again";
constexpr const char* not_told_apart =
    "its debug info gives no address for this kernel, and another has the same name and size. Give the functor a name";

std::string damaged(const Damage& damage) { return std::string("its debug info is damaged (") + damage.what() + ")"; }

class SiteReader {
 public:
  SiteReader(const DebugFile& file, const std::map<Id, const Site*>& sites, Deadline deadline, LayoutsRead& reading)
      : sites_(sites), units_(file.debug_info(), deadline), definitions_(units_, scopes_), reading_(reading) {
    for (const auto& [id, site] : sites) wanted_.emplace(file.address_of(site->record_offset.value_or(0)), id);
  }

  void read() {
    std::string trouble;
    for (std::optional<Die> unit; !wanted_.empty() && (unit = units_.next());) {
      try {
        for (const DescribedRecord& record : records_in(*unit)) meet(record);
      } catch (const Damage& damage) {
        trouble = damaged(damage);
      }
    }
    if (trouble.empty()) trouble = units_.trouble();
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
      const std::optional<Die> functor = functor_of(record, scopes_);
      std::optional<Layout> layout;
      if (functor) layout = members_.layout_of(*functor, *sites_.at(id));
      if (!layout) reading_.failures[id] = functor ? only_declared : not_described;
      return layout;
    } catch (const Damage& damage) {
      reading_.failures[id] = damaged(damage);
      return std::nullopt;
    }
  }

  const std::map<Id, const Site*>& sites_;
  Units units_;
  Scopes scopes_;
  Definitions definitions_;
  Types types_{definitions_};
  TypeNames names_{scopes_};
  Members members_{types_, names_, scopes_};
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
