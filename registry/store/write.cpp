#include "store/write.hpp"

#include <algorithm>

#include "profile/limits.hpp"
#include "store/schema.hpp"

namespace kstat {
namespace {

// Prepares its statement at the first row, whose fields name their columns.
class Inserter {
 public:
  Inserter(Database& database, const char* table, const char* keys) : database_(database), table_(table), keys_(keys) {}

  // Promises that this many rows come next. Most then go in several at a time, which halves SQLite's work.
  void expect(std::size_t rows) { rows_in_batches_ = rows - rows % batch_size; }

  template <class T, class Fields, class... Keys>
  void with_fields(const T& row, Fields fields, const Keys&... keys) {
    const bool is_in_batch = rows_in_batches_ != 0;
    std::optional<Statement>& statement = is_in_batch ? for_batch_ : for_row_;
    if (!statement) {
      std::string columns = keys_;
      std::string values = "?";
      for (std::size_t i = 1; i < sizeof...(Keys); ++i) values += ", ?";
      fields(row, [&](const char* column, const auto& /*field*/) {
        columns.append(", ").append(column);
        values += ", ?";
      });
      std::string sql = "INSERT INTO " + table_ + " (" + columns + ") VALUES (" + values + ")";
      for (std::size_t i = 1; is_in_batch && i < batch_size; ++i) sql += ", (" + values + ")";
      statement.emplace(database_, sql);
    }
    (statement->add(keys), ...);
    fields(row, [&](const char* /*column*/, const auto& field) { statement->add(field); });
    if (is_in_batch) --rows_in_batches_;
    if (rows_in_batches_ % batch_size == 0) statement->run();
  }

  template <class... Keys>
  void operator()(const Keys&... keys) {
    const auto only_keys = [](int /*row*/, auto /*use*/) {};
    with_fields(0, only_keys, keys...);
  }

 private:
  static constexpr std::size_t batch_size = 16;

  Database& database_;
  std::string table_;
  const char* keys_;
  std::optional<Statement> for_row_;
  std::optional<Statement> for_batch_;
  std::size_t rows_in_batches_ = 0;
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
  Inserter runs(database, "runs", "id, uid");
  Inserter regions(database, "regions", "run, id, parent");
  Inserter counts(database, "counts", "run, kernel, region, launches");
  Inserter notes(database, "notes", "run, name, value");
  Inserter event_names(database, "event_names", "run, id, name");
  Inserter events(database, "events", "run");
  Inserter operations(database, "operations", "run, id, region");
  Inserter unevenness(database, "unevenness", "run");
  Inserter pointers(database, "pointers", "run");
  Inserter files(database, "source_files", "run");
  std::size_t number = 0;
  for (const auto& [id, run] : profile.runs) {
    runs.with_fields(run, schema::run_fields, ++number, Bits{id});
    for (std::size_t i = 0; i < run.regions.size(); ++i) {
      regions.with_fields(run.regions[i], schema::region_fields, number, i, or_null(run.regions[i].parent));
    }
    counts.expect(run.counts.size());
    for (const Count& count : run.counts) {
      const auto launches = run.is_scan() ? std::nullopt : std::optional(count.launches);
      counts.with_fields(count, schema::count_fields, number, Bits{count.kernel}, or_null(count.region), launches);
    }
    for (const auto& [name, value] : run.notes) notes(number, name, value);
    for (std::size_t i = 0; i < run.event_names.size(); ++i) event_names(number, i, Verbatim{run.event_names[i]});
    events.expect(run.events.size());
    for (const Event& event : run.events) events.with_fields(event, schema::event_fields, number);
    for (std::size_t i = 0; i < run.operations.size(); ++i) {
      operations.with_fields(run.operations[i], schema::operation_fields, number, i, or_null(run.operations[i].region));
    }
    for (const Unevenness& one : run.unevenness) unevenness.with_fields(one, schema::unevenness_fields, number);
    for (const Pointer& pointer : run.pointers) pointers.with_fields(pointer, schema::pointer_fields, number);
    for (const SourceFile& file : run.source_files) files.with_fields(file, schema::source_file_fields, number);
  }
}

void write_shapes_and_accesses(const Profile& profile, Database& database) {
  Inserter shapes(database, "shapes", "run, kernel");
  Inserter accesses(database, "host_accesses", "run");
  std::size_t number = 0;
  for (const auto& [id, run] : profile.runs) {
    ++number;
    for (const auto& [kernel, largest] : run.shapes) {
      for (const Shape& shape : largest) shapes.with_fields(shape, schema::shape_fields, number, Bits{kernel});
    }
    for (const HostAccess& access : run.host_accesses) accesses.with_fields(access, schema::host_access_fields, number);
  }
}

void write_layouts(const Profile& profile, Database& database) {
  Inserter layouts(database, "layouts", "site");
  Inserter members(database, "members", "site, position");
  Inserter elements(database, "elements", "site, array_type, position");
  for (const auto& [site, layout] : profile.layouts) {
    layouts.with_fields(layout, schema::layout_fields, Bits{site});
    for (std::size_t i = 0; i < layout.members.size(); ++i) {
      members.with_fields(layout.members[i], schema::member_fields, Bits{site}, i);
    }
    for (const auto& [type, element] : layout.elements) {
      for (std::size_t i = 0; i < element.size(); ++i) {
        elements.with_fields(element[i], schema::member_fields, Bits{site}, Verbatim{type}, i);
      }
    }
  }
}

void write_device_code(const Profile& profile, Database& database) {
  Inserter device_code(database, "device_code", "site, position");
  Inserter reads(database, "reads", "site, device_code");
  Inserter counts(database, "code_counts", "site, device_code");
  Inserter lines(database, "code_lines", "site, device_code");
  Inserter shares(database, "code_shares", "site, device_code");
  for (const auto& [site, all] : profile.device_code) {
    for (std::size_t i = 0; i < all.size(); ++i) {
      device_code.with_fields(all[i], schema::device_code_fields, Bits{site}, i);
      for (const ReadSpan& span : all[i].reads.spans) reads.with_fields(span, schema::read_fields, Bits{site}, i);
      if (all[i].counts) counts.with_fields(*all[i].counts, schema::code_count_fields, Bits{site}, i);
      for (const LineCounts& line : all[i].lines) lines.with_fields(line, schema::code_line_fields, Bits{site}, i);
      for (const CodeShare& share : all[i].shares) shares.with_fields(share, schema::code_share_fields, Bits{site}, i);
    }
  }
}

}  // namespace

void write_profile(const Profile& profile, const std::filesystem::path& path, const std::function<void()>& opened) {
  if (std::max(profile.kernels.size(), profile.sites.size()) > most_kernels) throw Error(too_many_kernels);
  Database database(path, Database::Mode::write);
  if (opened) opened();
  database.execute("BEGIN; PRAGMA application_id = " + std::to_string(schema::application_id) +
                   "; PRAGMA user_version = " + std::to_string(current_format) + ";" + schema::tables_by_format.back() +
                   schema::view);
  Inserter sites(database, "sites", "id");
  for (const auto* site : sorted(profile.sites))
    sites.with_fields(site->second, schema::site_fields, Bits{site->first});
  Inserter labels(database, "labels", "id");
  for (const auto* kernel : sorted(profile.kernels)) {
    labels.with_fields(kernel->second, schema::kernel_fields, Bits{kernel->first});
  }
  write_runs(profile, database);
  write_shapes_and_accesses(profile, database);
  write_layouts(profile, database);
  write_device_code(profile, database);
  database.execute("COMMIT");
  Statement size(database, "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size");
  std::uint64_t bytes = 0;
  if (size.next()) size.read(bytes);
  if (bytes > most_file_bytes) throw Error(too_many_bytes);
}

}  // namespace kstat
