#include "store/read.hpp"

#include <algorithm>

#include "profile/entry_counts.hpp"
#include "profile/limits.hpp"
#include "store/open.hpp"
#include "store/schema.hpp"

namespace kstat {
namespace {

void require(bool holds, const char* fault) {
  if (!holds) throw Error(fault);
}

// For a table whose columns are all read as keys.
constexpr auto no_fields = [](auto& /*row*/, auto /*use*/) {};

// One table's rows in the order of writing, whatever indexes a user has added. Each has `keys`, and then T's fields.
template <class T, class Fields>
class Rows {
 public:
  Rows(Checked& file, const std::string& table, std::vector<std::string> keys, Fields fields) : fields_(fields) {
    if (file.tables.count(table) == 0) return;
    T any{};
    fields(any, [&](const char* column, auto&& /*field*/) { keys.emplace_back(column); });
    const std::string from = " FROM main." + table + " NOT INDEXED";
    const std::vector<std::string> stored = Statement(file.database, "SELECT *" + from).column_names();
    std::string list;
    for (const std::string& column : keys) {
      const bool is_stored = std::find(stored.begin(), stored.end(), column) != stored.end();
      list += (list.empty() ? "" : ", ") + (is_stored ? column : "NULL");
    }
    statement_.emplace(file.database, "SELECT " + list + from);
  }

  bool next() { return statement_ && statement_->next(); }
  Statement& keys() { return *statement_; }
  // After the keys.
  T& read_into(T& row) {
    fields_(row, [&](const char* /*column*/, auto&& field) { statement_->read(field); });
    return row;
  }

 private:
  Fields fields_;
  std::optional<Statement> statement_;
};

class ProfileReader {
 public:
  explicit ProfileReader(Checked& file) : file_(file) {}

  Profile read(Timelines timelines) && {
    read_kernels();
    read_runs();
    read_regions();
    read_counts();
    read_shapes();
    read_notes();
    read_operations();
    if (timelines == Timelines::read) read_events();
    read_layouts();
    read_device_code();
    read_code_counts();
    return std::move(profile_);
  }

 private:
  template <class T = int, class Fields = decltype(no_fields)>
  Rows<T, Fields> rows_of(const std::string& table, std::vector<std::string> keys, Fields fields = no_fields) {
    return {file_, table, std::move(keys), fields};
  }

  static Id read_id(Statement& keys) {
    Id id = 0;
    keys.read(Bits{id});
    return id;
  }

  static std::size_t read_index(Statement& keys) {
    std::size_t index = 0;
    keys.read(index);
    return index;
  }

  Run& read_run(Statement& keys) {
    const auto found = runs_.find(read_index(keys));
    require(found != runs_.end(), "a row's run is missing");
    return *found->second;
  }

  static RegionIndex read_region(Statement& keys, const Run& run) {
    std::optional<RegionIndex> index;
    keys.read(index);
    require(!index || *index < run.regions.size(), "a row's region is missing");
    return index.value_or(no_region);
  }

  void read_kernels() {
    for (auto rows = rows_of<Site>("sites", {"id"}, schema::site_fields); rows.next();) {
      const Site& site = rows.read_into(profile_.sites[read_id(rows.keys())]);
      require(site.functor_size < impossible_size && site.closure_size < impossible_size &&
                  site.functor_align < impossible_size && site.functor_align != 0U &&
                  site.closure_min < impossible_size && site.closure_max < impossible_size,
              "a site has an impossible size");
    }
    for (auto rows = rows_of<Kernel>("labels", {"id"}, schema::kernel_fields); rows.next();) {
      const Kernel& kernel = rows.read_into(profile_.kernels[read_id(rows.keys())]);
      require(!kernel.site || profile_.sites.contains(*kernel.site), "a kernel's site is missing");
    }
  }

  void read_runs() {
    for (auto rows = rows_of<Run>("runs", {"id", "uid"}, schema::run_fields); rows.next();) {
      const std::size_t number = read_index(rows.keys());
      const auto [entry, is_new] = profile_.runs.try_emplace(read_id(rows.keys()));
      require(is_new, "two runs have one ID");
      require(rows.read_into(entry->second).ending != Ending::unknown, "a run has no ending");
      runs_[number] = &entry->second;
    }
    require(!runs_.empty(), "it holds no run");
    for (auto rows = rows_of<SourceFile>("source_files", {"run"}, schema::source_file_fields); rows.next();) {
      rows.read_into(read_run(rows.keys()).source_files.emplace_back());
    }
    for (auto rows = rows_of<HostAccess>("host_accesses", {"run"}, schema::host_access_fields); rows.next();) {
      rows.read_into(read_run(rows.keys()).host_accesses.emplace_back());
    }
  }

  void read_regions() {
    for (auto rows = rows_of<Region>("regions", {"run", "id", "parent"}, schema::region_fields); rows.next();) {
      Run& run = read_run(rows.keys());
      require(read_index(rows.keys()) == run.regions.size(), "the regions are out of order");
      Region region;
      region.parent = read_region(rows.keys(), run);
      require(rows.read_into(region).kind != RegionKind::unknown, "a region has no kind");
      run.regions.push_back(std::move(region));
    }
  }

  void read_counts() {
    for (auto rows = rows_of<Count>("counts", {"run", "kernel", "region", "launches"}, schema::count_fields);
         rows.next();) {
      Run& run = read_run(rows.keys());
      Count count;
      count.kernel = read_id(rows.keys());
      require(profile_.kernels.contains(count.kernel), "a count's kernel is missing");
      count.region = read_region(rows.keys(), run);
      std::optional<std::uint64_t> launches;
      rows.keys().read(launches);
      rows.read_into(count);
      require(launches.has_value() != run.is_scan(), "a count does not suit its run");
      count.launches = launches.value_or(0);
      run.counts.push_back(count);
    }
    for (auto& [id, run] : profile_.runs) run.counts.shrink_to_fit();
  }

  void read_shapes() {
    for (auto rows = rows_of<Shape>("shapes", {"run", "kernel"}, schema::shape_fields); rows.next();) {
      Run& run = read_run(rows.keys());
      const Id kernel = read_id(rows.keys());
      require(profile_.kernels.contains(kernel), "a shape's kernel is missing");
      rows.read_into(run.shapes[kernel].emplace_back());
    }
  }

  void read_notes() {
    for (auto rows = rows_of("notes", {"run", "name", "value"}); rows.next();) {
      Run& run = read_run(rows.keys());
      std::string name;
      rows.keys().read(name);
      rows.keys().read(run.notes[name]);
    }
  }

  void read_operations() {
    for (auto rows = rows_of<Operation>("operations", {"run", "id", "region"}, schema::operation_fields);
         rows.next();) {
      Run& run = read_run(rows.keys());
      require(read_index(rows.keys()) == run.operations.size(), "the operations are out of order");
      Operation& operation = run.operations.emplace_back();
      operation.region = read_region(rows.keys(), run);
      require(rows.read_into(operation).kind > OperationKind::launch, "an operation has no kind");
    }
    for (auto rows = rows_of<Unevenness>("unevenness", {"run"}, schema::unevenness_fields); rows.next();) {
      Run& run = read_run(rows.keys());
      const Unevenness& one = rows.read_into(run.unevenness.emplace_back());
      const std::size_t items = one.kind == OperationKind::launch ? run.counts.size() : run.operations.size();
      require(one.region < run.regions.size() && one.kind != OperationKind::unknown && (!one.item || one.item < items),
              "an uneven count's region or subject is missing");
      require(EntryCounts::parse(one.by_entry).has_value(), "the counts of a region's entries are not a list");
    }
    for (auto rows = rows_of<Pointer>("pointers", {"run"}, schema::pointer_fields); rows.next();) {
      const Pointer& pointer = rows.read_into(read_run(rows.keys()).pointers.emplace_back());
      require(pointer.kind != PointerKind::unknown, "a pointer has no kind");
      require(profile_.kernels.contains(pointer.kernel), "a pointer's kernel is missing");
    }
  }

  void read_events() {
    for (auto rows = rows_of("event_names", {"run", "id", "name"}); rows.next();) {
      Run& run = read_run(rows.keys());
      require(read_index(rows.keys()) == run.event_names.size(), "the events' names are out of order");
      rows.keys().read(run.event_names.emplace_back());
    }
    for (auto rows = rows_of<Event>("events", {"run"}, schema::event_fields); rows.next();) {
      Run& run = read_run(rows.keys());
      const Event& event = rows.read_into(run.events.emplace_back());
      require(event.kind != EventKind::unknown, "an event has no kind");
      require(event.kind == EventKind::kernel ? profile_.kernels.contains(event.subject)
                                              : event.subject < run.event_names.size(),
              "an event's kernel or name is missing");
    }
  }

  void read_layouts() {
    for (auto rows = rows_of<Layout>("layouts", {"site"}, schema::layout_fields); rows.next();) {
      const Id site = read_id(rows.keys());
      require(profile_.sites.contains(site), "a layout's site is missing");
      rows.read_into(profile_.layouts[site]);
    }
    for (auto rows = rows_of<Member>("members", {"site", "position"}, schema::member_fields); rows.next();) {
      const Id site = read_id(rows.keys());
      read_member(rows, site, layout_of(site).members);
    }
    for (auto rows = rows_of<Member>("elements", {"site", "array_type", "position"}, schema::member_fields);
         rows.next();) {
      const Id site = read_id(rows.keys());
      std::string type;
      rows.keys().read(type);
      read_member(rows, site, layout_of(site).elements[type]);
    }
  }

  Layout& layout_of(Id site) {
    const auto layout = profile_.layouts.find(site);
    require(layout != profile_.layouts.end(), "a member's layout is missing");
    return layout->second;
  }

  template <class MemberRows>
  void read_member(MemberRows& rows, Id site, std::vector<Member>& members) {
    const std::size_t position = read_index(rows.keys());
    Member member;
    rows.read_into(member);
    require(position == members.size() && member.depth <= (members.empty() ? 0 : members.back().depth + 1),
            "the members are out of order");
    require(member.offset + member.size <= profile_.sites.at(site).functor_size.value_or(0),
            "a member lies outside its functor");
    require(member.align.value_or(1) != 0 && member.align < impossible_size, "a member has an impossible alignment");
    members.push_back(std::move(member));
  }

  void read_device_code() {
    for (auto rows = rows_of<DeviceCode>("device_code", {"site", "position"}, schema::device_code_fields);
         rows.next();) {
      const Id site = read_id(rows.keys());
      require(profile_.sites.contains(site), "the site of some device code is missing");
      std::vector<DeviceCode>& all = profile_.device_code[site];
      require(read_index(rows.keys()) == all.size(), "the device code is out of order");
      rows.read_into(all.emplace_back());
    }
    for (auto rows = rows_of<ReadSpan>("reads", {"site", "device_code"}, schema::read_fields); rows.next();) {
      const ReadSpan& span = rows.read_into(read_code(rows.keys()).reads.spans.emplace_back());
      constexpr std::int64_t far = 4 * ReadSpan::to_the_end;
      require(span.size >= 0 && span.size < far && span.offset > -far && span.offset < far,
              "a read has an impossible size");
    }
  }

  void read_code_counts() {
    const std::vector<std::string> keys{"site", "device_code"};
    for (auto rows = rows_of<CodeCounts>("code_counts", keys, schema::code_count_fields); rows.next();) {
      rows.read_into(read_code(rows.keys()).counts.emplace());
    }
    for (auto rows = rows_of<LineCounts>("code_lines", keys, schema::code_line_fields); rows.next();) {
      rows.read_into(read_code(rows.keys()).lines.emplace_back());
    }
    for (auto rows = rows_of<CodeShare>("code_shares", keys, schema::code_share_fields); rows.next();) {
      require(rows.read_into(read_code(rows.keys()).shares.emplace_back()).bytes < impossible_size,
              "some device code has an impossible size");
    }
  }

  DeviceCode& read_code(Statement& keys) {
    const auto all = profile_.device_code.find(read_id(keys));
    const std::size_t index = read_index(keys);
    require(all != profile_.device_code.end() && index < all->second.size(), "a row's device code is missing");
    return all->second[index];
  }

  Checked& file_;
  Profile profile_;
  std::map<std::uint64_t, Run*> runs_;
};

}  // namespace

Profile read_profile(const std::filesystem::path& path, Timelines timelines) {
  Checked file = open_checked(path);
  try {
    return ProfileReader(file).read(timelines);
  } catch (const Error& error) {
    throw_damaged(path, error.what());
  }
}

}  // namespace kstat
