#include "store/sqlite.hpp"

#include "store/sqlite_library.hpp"
#include "support/hex.hpp"

namespace kstat {
namespace {

// Every byte is escaped, so that `?`, `#` and `%` in a path stay part of it.
std::string uri(const std::filesystem::path& path, Database::Mode mode) {
  std::string text = "file://";
  for (const char c : std::filesystem::absolute(path).string()) text += c == '/' ? "/" : '%' + hex({&c, 1});
  return text + (mode == Database::Mode::read ? "?immutable=1" : "?nolock=1");
}

}  // namespace

void require_sqlite() { sqlite(); }

void stop_sqlite_memory_statistics() { sqlite().config(SQLITE_CONFIG_MEMSTATUS, 0); }

Database::Database(const std::filesystem::path& path, Mode mode) : handle_(nullptr, sqlite().close) {
  sqlite3* opened = nullptr;
  const int access = mode == Mode::read ? SQLITE_OPEN_READONLY : SQLITE_OPEN_READWRITE;
  const int status =
      sqlite().open_v2(uri(path, mode).c_str(), &opened, access | SQLITE_OPEN_URI | SQLITE_OPEN_NOMUTEX, nullptr);
  handle_.reset(opened);
  if (status != SQLITE_OK) fail();
  if (mode == Mode::write) execute("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF");
}

void Database::limit_work(std::uint64_t file_size) {
  constexpr int steps_in_a_round = 1000;
  constexpr std::uint64_t steps_for_a_byte = 20;
  rounds_left_ = std::make_unique<std::int64_t>(100 + file_size * steps_for_a_byte / steps_in_a_round);
  const auto is_spent = [](void* rounds) { return --*static_cast<std::int64_t*>(rounds) < 0 ? 1 : 0; };
  sqlite().progress_handler(handle(), steps_in_a_round, is_spent, rounds_left_.get());
  sqlite().limit(handle(), SQLITE_LIMIT_LENGTH, static_cast<int>(std::min<std::uint64_t>(file_size, INT32_MAX)));
}

void Database::execute(const std::string& sql) {
  if (sqlite().exec(handle(), sql.c_str(), nullptr, nullptr, nullptr) != SQLITE_OK) fail();
}

void Database::fail() const {
  const int last_errno = errno;
  if (rounds_left_ && *rounds_left_ < 0) throw Error("reading it does not end");
  const std::string message = sqlite().errmsg(handle());
  if (message == "out of memory") throw std::bad_alloc();  // Which says nothing about the file.
  const int code = sqlite().system_errno(handle());
  if (code != 0) throw_system_error(message, code);
  // SQLite keeps no errno from a failed commit.
  if (message == "disk I/O error" && last_errno != 0) throw_system_error(message, last_errno);
  throw Error(message);
}

Statement::Statement(Database& database, const std::string& sql)
    : sqlite_(sqlite()), database_(database), handle_(nullptr, sqlite().finalize) {
  sqlite3_stmt* prepared = nullptr;
  if (sqlite_.prepare_v2(database.handle(), sql.c_str(), -1, &prepared, nullptr) != SQLITE_OK) database.fail();
  handle_.reset(prepared);
}

bool Statement::next() {
  column_ = 0;
  const int status = sqlite_.step(handle_.get());
  if (status != SQLITE_ROW && status != SQLITE_DONE) database_.fail();
  return status == SQLITE_ROW;
}

std::vector<std::string> Statement::column_names() const {
  std::vector<std::string> names;
  while (const char* const name = sqlite_.column_name(handle_.get(), static_cast<int>(names.size()))) {
    names.emplace_back(name);
  }
  return names;
}

void Statement::run() {
  next();
  sqlite_.reset(handle_.get());
}

void Statement::bind_null() {
  if (sqlite_.bind_null(handle_.get(), column_) != SQLITE_OK) database_.fail();
}

void Statement::bind_number(std::int64_t number) {
  if (sqlite_.bind_int64(handle_.get(), column_, number) != SQLITE_OK) database_.fail();
}

// A null destructor is SQLITE_STATIC: the text outlives the statement's run.
void Statement::bind_text(std::string_view text) {
  if (sqlite_.bind_text64(handle_.get(), column_, text.data(), text.size(), nullptr, SQLITE_UTF8) != SQLITE_OK) {
    database_.fail();
  }
}

// SQLite allows its value functions on a column where, as here, the connection has no mutex.
void Statement::fetch() {
  value_ = sqlite_.column_value(handle_.get(), column_);
  type_ = sqlite_.value_type(value_);
}

bool Statement::is_null() const { return type_ == SQLITE_NULL; }

std::int64_t Statement::number() const {
  if (type_ != SQLITE_INTEGER) bad_value();
  return sqlite_.value_int64(value_);
}

std::string_view Statement::text() const {
  const auto* const data = reinterpret_cast<const char*>(sqlite_.value_text(value_));
  if (data == nullptr) return {};
  return {data, static_cast<std::size_t>(sqlite_.value_bytes(value_))};
}

void Statement::bad_value() const {
  const char* const name = sqlite_.column_name(handle_.get(), column_);
  throw Error(name == nullptr ? "a column is missing" : "column " + std::string(name) + " holds an impossible value");
}

}  // namespace kstat
