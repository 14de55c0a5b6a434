#include "store/read.hpp"

#include "store/limits.hpp"
#include "store/open.hpp"
#include "store/schema.hpp"

namespace kstat {
namespace {

void require(bool holds, const char* fault) {
  if (!holds) throw Error(fault);
}

class Reader {
 public:
  explicit Reader(Database& database) : database_(database) {}

  Profile read(Timelines timelines) && {
    read_kernels();
    read_runs();
    read_regions();
    read_counts();
    read_notes();
    if (timelines == Timelines::read) read_events();
    read_layouts();
    read_members();
    return std::move(profile_);
  }

 private:
  // In the order of writing, whatever indexes a user has added.
  Statement rows_of(const std::string& table) { return {database_, "SELECT * FROM main." + table + " NOT INDEXED"}; }

  void read_kernels() {
    for (Statement rows = rows_of("sites"); rows.next();) {
      Id id = 0;
      rows.read(Bits{id});
      Site& site = profile_.sites[id];
      schema::site_fields(site, [&](auto&&... fields) { rows.read(fields...); });
      require(site.functor_size < impossible_size && site.closure_size < impossible_size &&
                  site.functor_align < impossible_size && site.functor_align != 0U,
              "a site has an impossible size");
    }
    for (Statement rows = rows_of("labels"); rows.next();) {
      Id id = 0;
      rows.read(Bits{id});
      Kernel& kernel = profile_.kernels[id];
      schema::kernel_fields(kernel, [&](auto&&... fields) { rows.read(fields...); });
      require(!kernel.site || profile_.sites.contains(*kernel.site), "a kernel's site is missing");
    }
  }

  void read_runs() {
    for (Statement rows = rows_of("runs"); rows.next();) {
      std::uint64_t number = 0;
      Id id = 0;
      rows.read(number, Bits{id});
      const auto [entry, is_new] = profile_.runs.try_emplace(id);
      require(is_new, "two runs have one ID");
      schema::run_fields(entry->second, [&](auto&&... fields) { rows.read(fields...); });
      require(entry->second.ending != Ending::unknown, "a run has no ending");
      runs_[number] = &entry->second;
    }
    require(!runs_.empty(), "it holds no run");
  }

  Run& read_run(Statement& rows) {
    std::uint64_t number = 0;
    rows.read(number);
    const auto found = runs_.find(number);
    require(found != runs_.end(), "a row's run is missing");
    return *found->second;
  }

  static RegionIndex read_region(Statement& rows, const Run& run) {
    std::optional<RegionIndex> index;
    rows.read(index);
    require(!index || *index < run.regions.size(), "a row's region is missing");
    return index.value_or(no_region);
  }

  void read_regions() {
    for (Statement rows = rows_of("regions"); rows.next();) {
      Run& run = read_run(rows);
      RegionIndex index = 0;
      rows.read(index);
      require(index == run.regions.size(), "the regions are out of order");
      Region region;
      region.parent = read_region(rows, run);
      schema::region_fields(region, [&](auto&&... fields) { rows.read(fields...); });
      require(region.kind != RegionKind::unknown, "a region has no kind");
      run.regions.push_back(std::move(region));
    }
  }

  void read_counts() {
    for (Statement rows = rows_of("counts"); rows.next();) {
      Run& run = read_run(rows);
      Count count;
      rows.read(Bits{count.kernel});
      require(profile_.kernels.contains(count.kernel), "a count's kernel is missing");
      count.region = read_region(rows, run);
      std::optional<std::uint64_t> launches;
      rows.read(launches, count.total_ns);
      require(launches.has_value() != run.is_scan(), "a count does not suit its run");
      count.launches = launches.value_or(0);
      run.counts.push_back(count);
    }
    for (auto& [id, run] : profile_.runs) run.counts.shrink_to_fit();
  }

  void read_notes() {
    for (Statement rows = rows_of("notes"); rows.next();) {
      Run& run = read_run(rows);
      std::string name;
      rows.read(name);
      rows.read(run.notes[name]);
    }
  }

  void read_events() {
    for (Statement rows = rows_of("event_names"); rows.next();) {
      Run& run = read_run(rows);
      std::size_t index = 0;
      rows.read(index);
      require(index == run.event_names.size(), "the events' names are out of order");
      rows.read(run.event_names.emplace_back());
    }
    for (Statement rows = rows_of("events"); rows.next();) {
      Run& run = read_run(rows);
      Event& event = run.events.emplace_back();
      schema::event_fields(event, [&](auto&&... fields) { rows.read(fields...); });
      require(event.kind != EventKind::unknown, "an event has no kind");
      require(event.kind == EventKind::kernel ? profile_.kernels.contains(event.subject)
                                              : event.subject < run.event_names.size(),
              "an event's kernel or name is missing");
    }
  }

  void read_layouts() {
    for (Statement rows = rows_of("layouts"); rows.next();) {
      Id site = 0;
      rows.read(Bits{site});
      require(profile_.sites.contains(site), "a layout's site is missing");
      schema::layout_fields(profile_.layouts[site], [&](auto&&... fields) { rows.read(fields...); });
    }
  }

  void read_members() {
    for (Statement rows = rows_of("members"); rows.next();) {
      Id site = 0;
      std::size_t position = 0;
      rows.read(Bits{site}, position);
      const auto layout = profile_.layouts.find(site);
      require(layout != profile_.layouts.end(), "a member's layout is missing");
      std::vector<Member>& members = layout->second.members;
      Member member;
      schema::member_fields(member, [&](auto&&... fields) { rows.read(fields...); });
      require(position == members.size() && member.depth <= (members.empty() ? 0 : members.back().depth + 1),
              "the members are out of order");
      require(member.offset + member.size <= profile_.sites.at(site).functor_size.value_or(0),
              "a member lies outside its functor");
      require(member.align.value_or(1) != 0 && member.align < impossible_size, "a member has an impossible alignment");
      members.push_back(std::move(member));
    }
  }

  Database& database_;
  Profile profile_;
  std::map<std::uint64_t, Run*> runs_;
};

}  // namespace

Profile read_profile(const std::filesystem::path& path, Timelines timelines) {
  Database database = open_checked(path);
  try {
    return Reader(database).read(timelines);
  } catch (const Error& error) {
    throw_damaged(path, error.what());
  }
}

}  // namespace kstat
