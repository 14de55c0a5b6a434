#include "store/open.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include <algorithm>

#include "profile/limits.hpp"
#include "store/read.hpp"
#include "store/schema.hpp"
#include "support/file.hpp"

namespace kstat {
namespace {

// The fields of SQLite's file header that tell whose file this is. Reading them first spares SQLite a stranger's file.
class FileHeader {
 public:
  explicit FileHeader(const std::string& path) {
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
    using namespace std::string_view_literals;
    const auto magic = "SQLite format 3\0"sv;
    if (bytes_.compare(0, magic.size(), magic.substr(0, bytes_.size())) != 0) {
      throw Error(path + ": not an SQLite database");
    }
    if (bytes_.size() < full_size) throw_damaged(path, "cut short");
    file_size_ = static_cast<std::uint64_t>(status.st_size);
  }

  std::uint64_t file_size() const { return file_size_; }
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

void check_header(const std::string& path, const FileHeader& header) {
  if (header.application() != schema::application_id) throw Error(path + ": an SQLite database, but not kstat's");
  if (header.format() > current_format) {
    throw Error(path + ": written by a newer kstat (format " + std::to_string(header.format()) +
                "); upgrade to read it");
  }
  if (header.format() == 0) throw_damaged(path, "no format version");
  if (header.cut_short()) throw_damaged(path, "cut short");
  if (header.file_size() > most_file_bytes) throw Error(path + ": " + too_many_bytes);
}

std::string single_spaced(std::string text) {
  std::replace(text.begin(), text.end(), '\n', ' ');
  text.erase(std::unique(text.begin(), text.end(), [](char a, char b) { return a == ' ' && b == ' '; }), text.end());
  return text;
}

// The statement that makes each table, by the table's name.
std::map<std::string, std::string> table_definitions(std::uint32_t format) {
  constexpr std::string_view opening = "CREATE TABLE ";
  const std::string all = single_spaced(schema::tables_by_format.at(format - 1));
  std::map<std::string, std::string> definitions;
  for (std::size_t start = all.find(opening); start != std::string::npos; start = all.find(opening, start + 1)) {
    const std::size_t name = start + opening.size();
    definitions[all.substr(name, all.find(' ', name) - name)] = all.substr(start, all.find(';', start) - start);
  }
  return definitions;
}

// A view in a table's place, or a generated column, could compute for ever. Whatever else is in the file, such as a
// user's own index or view, is never used.
void check_definitions(Database& database, std::map<std::string, std::string> unseen) {
  for (Statement rows(database, "SELECT name, sql FROM main.sqlite_master WHERE type = 'table'"); rows.next();) {
    std::string name;
    std::string sql;
    rows.read(name, sql);
    const auto expected = unseen.find(name);
    if (expected == unseen.end()) continue;
    if (single_spaced(sql) != expected->second) throw Error("the table " + name + " has other columns than kstat's");
    unseen.erase(expected);
  }
  if (!unseen.empty()) throw Error("the table " + unseen.begin()->first + " is missing");
}

// A row takes at least a cell's pointer, its size and its key, so a small file needs no counting.
bool has_too_many_kernels(Database& database, std::uint64_t file_size) {
  const auto overflows = [&](const std::string& table) {
    const std::string sql = "SELECT 1 FROM main." + table + " LIMIT 1 OFFSET " + std::to_string(most_kernels);
    return Statement(database, sql).next();
  };
  return file_size > 4 * most_kernels && (overflows("labels") || overflows("sites"));
}

// Table by table, since a check of the whole file would run the expressions in tables that are not kstat's.
void check_pages(Database& database, const std::string& table) {
  Statement check(database, "PRAGMA main.quick_check(" + table + ")");
  std::string result;
  if (check.next()) check.read(result);
  if (result != "ok") throw Error("the table " + table + " fails SQLite's integrity check");
}

bool has_rows(Database& database, const std::string& table) {
  return Statement(database, "SELECT 1 FROM main." + table + " NOT INDEXED").next();
}

Database open_database(const std::string& path) {
  require_sqlite();  // A failure to load SQLite is not the file's fault.
  try {
    return {path, Database::Mode::read};
  } catch (const Error& error) {
    throw Error(path + ": cannot open it (" + error.what() + ")");
  }
}

}  // namespace

void throw_damaged(const std::string& path, const std::string& cause) {
  throw Error(path + ": damaged (" + cause + ")");
}

Checked open_checked(const std::string& path) {
  const FileHeader header(path);
  check_header(path, header);
  const std::map<std::string, std::string> definitions = table_definitions(header.format());
  Database database = open_database(path);
  database.limit_work(header.file_size());
  try {
    check_definitions(database, definitions);
    if (!has_too_many_kernels(database, header.file_size())) {
      std::set<std::string> tables;
      for (const auto& [table, sql] : definitions) {
        check_pages(database, table);
        if (has_rows(database, table)) tables.insert(table);
      }
      return {std::move(database), std::move(tables)};
    }
  } catch (const Error& error) {
    throw_damaged(path, error.what());
  }
  throw Error(path + ": " + too_many_kernels);
}

bool looks_like_profile(const std::filesystem::path& path) {
  try {
    return FileHeader(path).application() == schema::application_id;
  } catch (const Error&) {
    return false;
  }
}

}  // namespace kstat
