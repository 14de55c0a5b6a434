#include "store/write.hpp"

#include "store/limits.hpp"
#include "store/schema.hpp"

namespace kstat {
namespace {

// Prepares its statement at the first row, which tells how many columns there are.
class Inserter {
 public:
  Inserter(Database& database, const char* table) : database_(database), table_(table) {}

  template <class... T>
  void operator()(const T&... values) {
    if (!statement_) {
      std::string sql = "INSERT INTO " + table_ + " VALUES (?";
      for (std::size_t i = 1; i < sizeof...(T); ++i) sql += ", ?";
      statement_.emplace(database_, sql + ")");
    }
    statement_->run(values...);
  }

 private:
  Database& database_;
  std::string table_;
  std::optional<Statement> statement_;
};

// In the order of SQLite's keys, which fills each page in turn.
template <class Map>
std::vector<const typename Map::value_type*> sorted(const Map& map) {
  std::vector<const typename Map::value_type*> entries;
  entries.reserve(map.size());
  for (const auto& entry : map) entries.push_back(&entry);
  std::sort(entries.begin(), entries.end(), [](const auto* a, const auto* b) {
    return static_cast<std::int64_t>(a->first) < static_cast<std::int64_t>(b->first);
  });
  return entries;
}

std::optional<RegionIndex> or_null(RegionIndex region) {
  return region == no_region ? std::nullopt : std::optional(region);
}

void write_runs(const Profile& profile, Database& database) {
  Inserter runs(database, "runs");
  Inserter regions(database, "regions");
  Inserter counts(database, "counts");
  Inserter notes(database, "notes");
  Inserter event_names(database, "event_names");
  Inserter events(database, "events");
  std::size_t number = 0;
  for (const auto& entry : profile.runs) {
    const Run& run = entry.second;
    ++number;
    schema::run_fields(run, [&](const auto&... fields) { runs(number, Bits{entry.first}, fields...); });
    for (std::size_t i = 0; i < run.regions.size(); ++i) {
      const Region& region = run.regions[i];
      schema::region_fields(region,
                            [&](const auto&... fields) { regions(number, i, or_null(region.parent), fields...); });
    }
    for (const Count& count : run.counts) {
      const auto launches = run.is_scan() ? std::nullopt : std::optional(count.launches);
      counts(number, Bits{count.kernel}, or_null(count.region), launches, count.total_ns);
    }
    for (const auto& [name, value] : run.notes) notes(number, name, value);
    for (std::size_t i = 0; i < run.event_names.size(); ++i) event_names(number, i, Verbatim{run.event_names[i]});
    for (const Event& event : run.events)
      schema::event_fields(event, [&](const auto&... fields) { events(number, fields...); });
  }
}

void write_layouts(const Profile& profile, Database& database) {
  Inserter layouts(database, "layouts");
  Inserter members(database, "members");
  for (const auto& entry : profile.layouts) {
    const Layout& layout = entry.second;
    schema::layout_fields(layout, [&](const auto&... fields) { layouts(Bits{entry.first}, fields...); });
    for (std::size_t i = 0; i < layout.members.size(); ++i) {
      schema::member_fields(layout.members[i],
                            [&](const auto&... fields) { members(Bits{entry.first}, i, fields...); });
    }
  }
}

}  // namespace

void write_profile(const Profile& profile, const std::filesystem::path& path, const std::function<void()>& opened) {
  if (std::max(profile.kernels.size(), profile.sites.size()) > most_kernels) throw Error(too_many_kernels);
  Database database(path, Database::Mode::write);
  if (opened) opened();
  database.execute("BEGIN; PRAGMA application_id = " + std::to_string(schema::application_id) +
                   "; PRAGMA user_version = " + std::to_string(schema::format) + ";" + schema::tables);
  Inserter sites(database, "sites");
  for (const auto* site : sorted(profile.sites)) {
    schema::site_fields(site->second, [&](const auto&... fields) { sites(Bits{site->first}, fields...); });
  }
  Inserter labels(database, "labels");
  for (const auto* kernel : sorted(profile.kernels)) {
    schema::kernel_fields(kernel->second, [&](const auto&... fields) { labels(Bits{kernel->first}, fields...); });
  }
  write_runs(profile, database);
  write_layouts(profile, database);
  database.execute("COMMIT");
  Statement size(database, "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size");
  std::uint64_t bytes = 0;
  if (size.next()) size.read(bytes);
  if (bytes > most_file_bytes) throw Error(too_many_bytes);
}

}  // namespace kstat
