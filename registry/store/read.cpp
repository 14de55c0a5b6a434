#include "store/read.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include "store/file.hpp"
#include "store/schema.hpp"

namespace kstat {
namespace {

// The fields of SQLite's file header that tell whose file this is. Reading them first spares SQLite a stranger's file.
class Header {
 public:
  explicit Header(const std::string& path) {
    // Without O_NONBLOCK, a named pipe would hang here.
    const File file(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
    if (!file && errno == ENOENT) throw Error(path + ": no such file");
    struct stat status {};
    if (!file || fstat(file.descriptor(), &status) != 0) throw_system_error(path + ": cannot read it", errno);
    if (!S_ISREG(status.st_mode)) throw Error(path + ": not a regular file");
    const ssize_t size = pread(file.descriptor(), bytes_.data(), bytes_.size(), 0);
    if (size < 0) throw_system_error(path + ": cannot read it", errno);
    if (size == 0) throw Error(path + ": the file is empty");
    bytes_.resize(static_cast<std::size_t>(size));
    const std::string_view magic("SQLite format 3", 16);
    if (bytes_.compare(0, magic.size(), magic.substr(0, bytes_.size())) != 0) {
      throw Error(path + ": not an SQLite database");
    }
    if (bytes_.size() < full_size) throw Error(path + ": damaged (cut short)");
    file_size_ = static_cast<std::uint64_t>(status.st_size);
  }

  std::uint32_t format() const { return big_endian(60, 4); }
  std::uint32_t application() const { return big_endian(68, 4); }
  bool cut_short() const {
    const std::uint64_t page_size = big_endian(16, 2) == 1 ? 65536 : big_endian(16, 2);
    return file_size_ < page_size * big_endian(28, 4);
  }

 private:
  static constexpr std::size_t full_size = 100;

  std::uint32_t big_endian(std::size_t offset, std::size_t size) const {
    std::uint32_t value = 0;
    for (const char byte : bytes_.substr(offset, size)) value = value << 8U | static_cast<unsigned char>(byte);
    return value;
  }

  std::string bytes_ = std::string(full_size, '\0');
  std::uint64_t file_size_ = 0;
};

void check_header(const std::string& path) {
  const Header header(path);
  if (header.application() != schema::application_id) throw Error(path + ": an SQLite database, but not kstat's");
  if (header.format() > schema::format) {
    throw Error(path + ": written by a newer kstat (format " + std::to_string(header.format()) +
                "); upgrade to read it");
  }
  if (header.format() == 0) throw Error(path + ": damaged (no format version)");
  if (header.cut_short()) throw Error(path + ": damaged (cut short)");
}

void require(bool holds, const char* fault) {
  if (!holds) throw Error(fault);
}

// A view in a table's place could compute for ever.
void check_structure(Database& database) {
  Statement tables(database,
                   "SELECT count(*) FROM sqlite_master WHERE type = 'table' AND rootpage > 0 AND name IN "
                   "('runs', 'sites', 'labels', 'regions', 'counts', 'notes', 'layouts', 'members')");
  std::size_t count = 0;
  if (tables.next()) tables.read(count);
  require(count == 8, "a table is missing");

  Statement check(database, "PRAGMA quick_check(1)");
  std::string result;
  if (check.next()) check.read(result);
  require(result == "ok", "it fails SQLite's integrity check");
}

class Reader {
 public:
  explicit Reader(Database& database) : database_(database) {}

  Profile read() && {
    read_kernels();
    read_runs();
    read_regions();
    read_counts();
    read_notes();
    read_layouts();
    read_members();
    return std::move(profile_);
  }

 private:
  void read_kernels() {
    for (Statement rows(database_, "SELECT * FROM sites"); rows.next();) {
      Id id = 0;
      rows.read(Bits{id});
      schema::site_fields(profile_.sites[id], [&](auto&&... fields) { rows.read(fields...); });
    }
    for (Statement rows(database_, "SELECT * FROM labels"); rows.next();) {
      Id id = 0;
      rows.read(Bits{id});
      Kernel& kernel = profile_.kernels[id];
      schema::kernel_fields(kernel, [&](auto&&... fields) { rows.read(fields...); });
      require(!kernel.site || profile_.sites.count(*kernel.site) != 0, "a kernel's site is missing");
    }
  }

  void read_runs() {
    for (Statement rows(database_, "SELECT * FROM runs"); rows.next();) {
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
    for (Statement rows(database_, "SELECT * FROM regions"); rows.next();) {
      Run& run = read_run(rows);
      RegionIndex index = 0;
      rows.read(index);
      require(index == run.regions.size(), "the regions are out of order");
      Region region;
      region.parent = read_region(rows, run);
      schema::region_fields(region, [&](auto&&... fields) { rows.read(fields...); });
      run.regions.push_back(std::move(region));
    }
  }

  void read_counts() {
    for (Statement rows(database_, "SELECT * FROM counts"); rows.next();) {
      Run& run = read_run(rows);
      Count count;
      rows.read(Bits{count.kernel});
      require(profile_.kernels.count(count.kernel) != 0, "a count's kernel is missing");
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
    for (Statement rows(database_, "SELECT * FROM notes"); rows.next();) {
      Run& run = read_run(rows);
      std::string name;
      rows.read(name);
      rows.read(run.notes[name]);
    }
  }

  void read_layouts() {
    for (Statement rows(database_, "SELECT * FROM layouts"); rows.next();) {
      Id site = 0;
      rows.read(Bits{site});
      require(profile_.sites.count(site) != 0, "a layout's site is missing");
      schema::layout_fields(profile_.layouts[site], [&](auto&&... fields) { rows.read(fields...); });
    }
  }

  void read_members() {
    for (Statement rows(database_, "SELECT * FROM members"); rows.next();) {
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
      require(member.align != 0U, "a member's alignment is zero");
      members.push_back(std::move(member));
    }
  }

  Database& database_;
  Profile profile_;
  std::map<std::uint64_t, Run*> runs_;
};

}  // namespace

Profile read_profile(const std::filesystem::path& path) {
  check_header(path);
  require_sqlite();  // A failure to load SQLite is not the file's fault.
  std::optional<Database> database;
  try {
    database.emplace(path, Database::Mode::read);
    check_structure(*database);
    return Reader(*database).read();
  } catch (const Error& error) {
    throw Error(path.string() + (database ? ": damaged (" : ": cannot open it (") + error.what() + ")");
  }
}

bool looks_like_profile(const std::filesystem::path& path) {
  try {
    return Header(path).application() == schema::application_id;
  } catch (const Error&) {
    return false;
  }
}

}  // namespace kstat
