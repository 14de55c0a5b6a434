// Owners of SQLite's handles, which move a profile's field types in and out. Each failure is an Error whose message
// gives the cause but not the file.
#pragma once

#include <algorithm>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <type_traits>
#include <vector>

#include "profile/words.hpp"
#include "support/error.hpp"

struct sqlite3;
struct sqlite3_stmt;
struct sqlite3_value;

namespace kstat {

struct SqliteLibrary;

// Throws Error unless SQLite can be loaded.
void require_sqlite();

// Stops SQLite counting its memory, for which every thread takes one lock at each allocation. It holds for the whole
// process, so it is not for the library. It does nothing once a database has been opened.
void stop_sqlite_memory_statistics();

// Takes no file lock and makes no journal, in either mode.
class Database {
 public:
  enum class Mode { read, write };
  Database(const std::filesystem::path& path, Mode mode);

  // Makes every statement fail once SQLite has done far more than reading a file of this size can need. Pages that
  // point at each other could otherwise keep it busy for ever.
  void limit_work(std::uint64_t file_size);

  void execute(const std::string& sql);
  [[noreturn]] void fail() const;
  sqlite3* handle() const { return handle_.get(); }

 private:
  std::unique_ptr<std::int64_t> rounds_left_;  // SQLite holds its address.
  std::unique_ptr<sqlite3, int (*)(sqlite3*)> handle_;
};

// A 64-bit hash or address, which the database holds as the signed number with the same bits.
template <class T>
struct Bits {
  T& value;
};
template <class T>
Bits(T&) -> Bits<T>;

// A text that may be empty without being unknown. Elsewhere an empty string is stored as NULL.
template <class T>
struct Verbatim {
  T& value;
};
template <class T>
Verbatim(T&) -> Verbatim<T>;

// A number whose zero is stored as NULL.
template <class T>
struct ZeroIfNull {
  T& value;
};
template <class T>
ZeroIfNull(T&) -> ZeroIfNull<T>;

// One number of a struct that is known or unknown as a whole.
template <class Optional>
struct PartOf {
  Optional& whole;
  std::uint64_t Optional::value_type::*part;
};
template <class Optional, class Member>
PartOf(Optional&, Member) -> PartOf<Optional>;

class Statement {
 public:
  Statement(Database& database, const std::string& sql);

  // Gives the next parameter its value. A text must live until `run`.
  template <class T>
  void add(const T& value) {
    ++column_;
    bind(value);
  }
  // Runs the statement once, and readies it for new parameters.
  void run();

  std::vector<std::string> column_names() const;

  // Moves to the next row of the result.
  bool next();

  // Reads the next columns of the row, and checks each one's type and range.
  template <class... T>
  void read(T&&... values) {
    ((fetch(), get(values), ++column_), ...);
  }

 private:
  void bind_null();
  void bind_number(std::int64_t number);
  void bind_text(std::string_view text);
  void fetch();
  bool is_null() const;
  std::int64_t number() const;
  std::string_view text() const;
  [[noreturn]] void bad_value() const;

  template <class T>
  void bind(const T& value) {
    if constexpr (std::is_enum_v<T>) {
      bind(word(value));
    } else if constexpr (std::is_integral_v<T>) {
      // A larger number would come back negative, and make the whole file unreadable.
      bind_number(static_cast<std::int64_t>(std::min<std::uint64_t>(value, INT64_MAX)));
    } else if (value.empty()) {
      bind_null();
    } else {
      bind_text(value);
    }
  }
  template <class T>
  void bind(const std::optional<T>& value) {
    value ? bind(*value) : bind_null();
  }
  void bind(std::int64_t value) { bind_number(value); }
  void bind(const Bits<const std::uint64_t>& bits) { bind_number(static_cast<std::int64_t>(bits.value)); }
  void bind(const Bits<const std::optional<std::uint64_t>>& bits) {
    bits.value ? bind(Bits{*bits.value}) : bind_null();
  }
  void bind(const ZeroIfNull<const std::uint64_t>& number) { number.value != 0 ? bind(number.value) : bind_null(); }
  template <class T>
  void bind(const PartOf<T>& number) {
    number.whole ? bind((*number.whole).*number.part) : bind_null();
  }
  void bind(const Verbatim<const std::string>& verbatim) { bind_text(verbatim.value); }
  void bind(const Verbatim<const std::optional<std::string>>& verbatim) {
    verbatim.value ? bind_text(*verbatim.value) : bind_null();
  }

  template <class T>
  void get(T& value) {
    if constexpr (std::is_enum_v<T>) {
      const std::optional<T> found = is_null() ? T::unknown : from_word<T>(text());
      if (!found) bad_value();
      value = *found;
    } else if constexpr (std::is_integral_v<T>) {
      const std::int64_t stored = number();
      value = static_cast<T>(stored);
      if (stored < 0 || static_cast<std::int64_t>(value) != stored) bad_value();
    } else {
      value = is_null() ? std::string_view{} : text();
    }
  }
  template <class T>
  void get(std::optional<T>& value) {
    is_null() ? value.reset() : get(value.emplace());
  }
  void get(std::int64_t& value) { value = number(); }
  void get(Bits<std::uint64_t> bits) { bits.value = static_cast<std::uint64_t>(number()); }
  void get(Bits<std::optional<std::uint64_t>> bits) {
    if (!is_null()) bits.value = static_cast<std::uint64_t>(number());
  }
  void get(ZeroIfNull<std::uint64_t> number) {
    if (!is_null()) get(number.value);
  }
  template <class T>
  void get(PartOf<T> number) {
    if (is_null()) return;
    if (!number.whole) number.whole.emplace();
    get((*number.whole).*number.part);
  }
  template <class T>
  void get(Verbatim<T> verbatim) {
    get(verbatim.value);
  }

  const SqliteLibrary& sqlite_;
  Database& database_;
  std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> handle_;
  int column_ = 0;
  sqlite3_value* value_ = nullptr;
  int type_ = 0;
};

}  // namespace kstat
